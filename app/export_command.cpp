
#include <QRegularExpression>

#include "application.h"
#include "commands.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/labs/editing.h"
#include "core/labs/pipeline.h"
#include "target.h"
#include "ui/document/scene_store.h"
#include "ui/shell/figure_file.h"

namespace credence {
namespace {

constexpr double layoutDpi = 96;

/// A figure with its size and theme, and no panels yet.
Figure blankFigure(const Arguments& arguments) {
    const std::string text = arguments.value("size").value_or("1600x900");
    const auto match = QRegularExpression(R"(^\s*([\d.,]+)\s*(?:px|cm|mm|in)?\s*[x×]\s*([\d.,]+)\s*(px|cm|mm|in)?\s*$)")
                           .match(QString::fromStdString(asciiLower(text)));
    const auto width = parseTypedNumber(match.captured(1).toStdString());
    const auto height = parseTypedNumber(match.captured(2).toStdString());
    if (!width || !height) {
        throw InputError("--size must look like 1600x900 or 8.5x6cm, not " + inQuotes(text) + ".");
    }

    const std::map<QString, double> unitsPerInch{{"cm", 2.54}, {"mm", 25.4}, {"in", 1}};
    const bool physical = unitsPerInch.contains(match.captured(3));
    const double dpi = arguments.wholeNumber("dpi", 24, 2400).value_or(physical ? 300 : 96);
    const QSizeF inches = QSizeF(*width, *height) / (physical ? unitsPerInch.at(match.captured(3)) : dpi);
    Figure figure{.theme = &findTheme(arguments.value("theme").value_or("light")),
                  .size = inches * layoutDpi,
                  .pixelRatio = dpi / layoutDpi};
    figure.checkSize();
    return figure;
}

}  // namespace

void exportCommand(const Arguments& arguments) {
    const auto path = arguments.value("output");
    if (!path) {
        throw InputError("export needs a file to write: add -o FILE.");
    }
    if (!isSceneFile(*path)) {
        checkFigureExtension(*path);
    }
    Figure figure = blankFigure(arguments);
    Target target(arguments);
    target.learn();
    if (isSceneFile(*path)) {
        if (const auto trigger = pendingTrigger(target.scene)) {
            target.scene.parameters[*trigger] = false;
        }
        saveScene(target.scene, *path);
    } else {
        figure.panels = target.fit().finalReport().panels;

        qputenv("QT_QPA_PLATFORM", "offscreen");
        const auto application = startApplication();
        writeFigure(figure, *path);
    }
    target.printWarnings();
}

}  // namespace credence
