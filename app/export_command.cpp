#include <QRegularExpression>

#include "app/commands.h"
#include "app/target.h"
#include "app/terminal_progress.h"
#include "core/engine/editing.h"
#include "core/report/report_json.h"
#include "core/scene/param_json.h"
#include "ui/publish/figure_file.h"
#include "ui/system/files.h"
#include "ui/system/scene_store.h"

namespace credence {

namespace {

void applyPreset(FigureSettings& settings, const std::string& name) {
    const FigurePreset& preset = findNamed(figurePresets(), asciiLower(name), "preset");
    settings.inches = preset.centimetres / 2.54;
    settings.dpi = preset.dpi;
    settings.fontPoints = preset.fontPoints;
}

void applySize(FigureSettings& settings, const std::string& text, std::optional<int> dpi) {
    const auto match = QRegularExpression(R"(^\s*([\d.,]+)\s*(?:px|cm|mm|in)?\s*[x×]\s*([\d.,]+)\s*(px|cm|mm|in)?\s*$)")
                           .match(QString::fromStdString(asciiLower(text)));
    const auto width = parseTypedNumber(match.captured(1).toStdString());
    const auto height = parseTypedNumber(match.captured(2).toStdString());
    if (!width || !height) {
        throw InputError("--size must look like 1600x900 or 8.5x6cm, not " + inQuotes(text) + ".");
    }
    const std::map<QString, double> unitsPerInch{{"cm", 2.54}, {"mm", 25.4}, {"in", 1}};
    const bool physical = unitsPerInch.contains(match.captured(3));
    settings.dpi = dpi.value_or(physical ? 300 : 96);
    settings.inches = QSizeF(*width, *height) / (physical ? unitsPerInch.at(match.captured(3)) : settings.dpi);
}

FigureSettings settingsFrom(const Arguments& arguments) {
    FigureSettings settings{.theme = &findTheme(arguments.value("theme").value_or("light")),
                            .words = {arguments.value("title"), arguments.value("x-label"), arguments.value("y-label")},
                            .withScene = !arguments.has("no-scene")};
    std::optional<int> dpi = arguments.wholeNumber("dpi", 24, 2400);
    if (const auto preset = arguments.value("preset")) {
        applyPreset(settings, *preset);
        settings.dpi = *(dpi = dpi.value_or(settings.dpi));
    }
    if (arguments.has("size") || !arguments.has("preset")) {
        applySize(settings, arguments.value("size").value_or("1600x900"), dpi);
    }
    if (const auto text = arguments.value("font-size")) {
        settings.fontPoints = parseTypedNumber(replaced(*text, "pt", ""));
        if (!Interval{4, 72}.contains(settings.fontPoints.value_or(0))) {
            throw InputError("--font-size must be from 4 to 72 points, not " + inQuotes(*text) + ".");
        }
    }
    if (const auto sweep = arguments.value("animate")) {
        settings.sweep = Sweep::parse(*sweep);
    }
    settings.figure({});  // refuses a size before any long fit
    return settings;
}

void writeProduction(Production& production, const std::string& path, Target& target) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const auto application = startApplication();
    {
        const TerminalProgress progress("Exporting");
        for (int piece = 0; piece < production.pieceCount(); ++piece) {
            progress(1.0 * piece / production.pieceCount());
            production.compute(piece);
            production.paint(piece);
        }
    }
    writeAtomically(path, production.finish());
    append(target.warnings, production.warnings);
}

void exportLesson(Target& target, const Arguments& arguments, const std::string& path, const Theme& theme) {
    for (const auto& option : arguments.options) {
        if (option.first != "output" && option.first != "theme" && option.first != "threads") {
            throw InputError(optionText(option.first) + " does not apply to a whole lesson: name a step, as in " +
                             inQuotes(arguments.words.front() + ":1") + ".");
        }
    }
    if (isSceneFile(path)) {
        saveLesson(*target.lesson, path);
    } else {
        writeProduction(*handoutProduction(*target.lesson, theme), path, target);
    }
}

/// A saved scene or a whole lesson may be brought up to date in place, since the new file holds all of the old.
void refuseToOverwriteInput(const Target& target, const Arguments& arguments, const std::string& path) {
    std::vector<std::string> inputs = concatenated(arguments.values("data"), arguments.values("test"));
    if (target.savedPath.empty() && target.lessonName.empty()) {
        append(inputs, arguments.words);
    } else if (target.step || arguments.has("no-scene") || extensionOf(path) != extensionOf(target.savedPath)) {
        inputs.push_back(target.savedPath);
    }
    std::ranges::for_each(inputs, std::bind_front(refuseToOverwrite, path));
}

void exportScene(Target& target, const std::string& path, const FigureSettings& settings) {
    target.learn();
    takeTrigger(target.scene);
    if (isSceneFile(path)) {
        saveScene(target.scene, path);
        return;
    }
    if (extensionOf(path) == "json") {
        return writeAtomically(path, jsonText(toJson(target.fit().finalReport())));
    }
    const bool needsPanels = extensionOf(path) != "gif" && extensionOf(path) != "py";
    writeProduction(*figureProduction(path, target.scene,
                                      needsPanels ? target.fit().finalReport().panels : std::vector<Panel>{}, settings),
                    path, target);
}

}  // namespace

void exportCommand(const Arguments& arguments) {
    const auto path = arguments.value("output");
    if (!path) {
        throw InputError("export needs a file to write: add -o FILE.");
    }
    if (!isSceneFile(*path) && extensionOf(*path) != "json") {
        checkFigureExtension(*path);
    }
    refuseIf(arguments.has("animate") && extensionOf(*path) != "gif",
             "--animate makes a GIF: end the file's name in .gif.");
    const FigureSettings settings = settingsFrom(arguments);
    Target target(arguments);
    refuseToOverwriteInput(target, arguments, *path);
    if (target.lesson && !target.step && (isSceneFile(*path) || extensionOf(*path) == "pdf")) {
        exportLesson(target, arguments, *path, *settings.theme);
    } else {
        exportScene(target, *path, settings);
    }
    target.printWarnings();
}

}  // namespace credence
