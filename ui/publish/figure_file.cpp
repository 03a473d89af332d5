#include "ui/publish/figure_file.h"

#include <QBuffer>

#include "core/course/sharing.h"
#include "core/engine/data_parameters.h"
#include "core/page/cropping.h"
#include "core/page/python_script.h"
#include "core/page/report_csv.h"
#include "ui/publish/web_page.h"
#include "ui/system/files.h"
#include "ui/system/scene_store.h"

namespace credence {

namespace {

/// Without any code if none of the panels' marks has a formula.
PythonFormulas formulasFor(const Scene& scene, const std::vector<Panel>& panels) {
    const Lab& lab = findLab(scene.lab);
    if (lab.scripting.formulas == nullptr || scene.view.figure.hasMultiples()) {
        return {};
    }
    PythonFormulas formulas = lab.scripting.formulas(scene);
    const auto usesOne = [&](const Panel& panel) {
        return std::ranges::any_of(panel.marks, [&](const Mark& mark) {
            return panel.shows(mark) && formulas.byLayer.contains(panel.name + "/" + mark.layer);
        });
    };
    return std::ranges::any_of(panels, usesOne) ? formulas : PythonFormulas{};
}

/// What a script says about the user's rows, in its first lines and to whoever exports it.
std::string scriptDataNotice(const Scene& scene, bool refits) {
    if (!refits) {
        return "The script holds the values that the figure shows, and no row that is hidden or beyond the axes.";
    }
    std::vector<std::string> columns = transformed(namesOf(scene.data->inputs), inQuotes);
    columns.push_back(inQuotes(scene.data->target.name));
    return fmt::format(
        "The script fits the model again, so it holds all {} of the fit, even any that are hidden or beyond the axes. "
        "Their columns are {}.",
        counted(scene[param::seen], "row"), joined(columns, ", "));
}

/// The prediction of a lab that has a script for it is computed there. Small multiples carry their numbers.
std::string scriptOf(const Scene& scene, std::vector<Panel> panels, QSizeF size, std::vector<std::string>& notices) {
    // The default size is one for a screen, in pixels; a script then takes Matplotlib's kind.
    const auto inches =
        size == FigureSettings{}.inches ? std::nullopt : std::optional(Size{size.width(), size.height()});
    const bool isPrivate = holdsUsersData(scene);
    if (isPrivate) {
        panels = transformed(panels, croppedToAxes);
    }
    const Lab& lab = findLab(scene.lab);
    const Panel& main = panels.front();
    const bool computed = lab.scripting.model != nullptr && main.name == lab.panels.front().name &&
                          !main.x.logarithmic && !main.y.logarithmic && scene.view.figure.style.empty();
    const PythonModel model = computed ? lab.scripting.model(scene) : PythonModel{};
    const PythonFormulas formulas = model.code.empty() ? formulasFor(scene, panels) : PythonFormulas{};
    std::string script = model.code.empty() ? plottingScript(lab.title, formulas, panels, inches)
                                            : pythonScript(lab.title, model, panels, inches);
    if (isPrivate) {
        notices.push_back(scriptDataNotice(scene, !model.code.empty() || !formulas.code.empty()));
        script.insert(script.find('\n') + 1, "# " + notices.back() + "\n");
    }
    return script;
}

class StillFigure final : public Production {
public:
    StillFigure(std::string format, Scene scene, Figure figure, FigureSettings settings)
        : format_(std::move(format)),
          scene_(std::move(scene)),
          figure_(std::move(figure)),
          settings_(std::move(settings)) {}

    void compute(int /*piece*/) override {
        if (format_ == "csv") {
            bytes_ = panelsToCsv(figure_.panels);
        } else if (format_ == "py") {
            bytes_ = scriptOf(scene_, figure_.panels, settings_.inches, warnings);
        } else if (format_ != "pdf" && settings_.withScene.value_or(!holdsUsersData(scene_))) {
            const Scene shared = withOnlyUsedData(scene_);
            stamp_ = stampFor(shared);
            if (stamp_.empty()) {
                warnings.emplace_back(
                    "The data are too large to go with the image, so it will not reopen. Save the scene as well.");
            } else {
                append(warnings, heldDataNotices("The figure", shared));
            }
        }
    }

    void paint(int /*piece*/) override {
        if (format_ != "csv" && format_ != "py") {
            append(warnings, figure_.warnings(format_ == "png"));
        }
        if (format_ == "png") {
            image_ = figure_.image();
        } else if (format_ == "svg") {
            bytes_ = figure_.svg().toStdString();
        } else if (format_ == "pdf") {
            bytes_ = figure_.pdf().toStdString();
        }
    }

    std::string finish() override {
        if (format_ == "png") {
            if (!stamp_.empty()) {
                image_.setText(stampKey, QString::fromStdString(stamp_));
            }
            QBuffer buffer;
            image_.save(&buffer, "PNG");
            return buffer.data().toStdString();
        }
        if (!stamp_.empty()) {
            bytes_.insert(bytes_.rfind("</svg>"), fmt::format("<metadata id=\"{}\">{}</metadata>\n", stampKey, stamp_));
        }
        return std::move(bytes_);
    }

private:
    std::string format_;
    Scene scene_;
    Figure figure_;
    FigureSettings settings_;
    std::string stamp_;
    QImage image_;
    std::string bytes_;
};

}  // namespace

void checkFigureExtension(const std::string& path) {
    static const std::set<std::string> known{"png", "svg", "pdf", "csv", "gif", "mp4", "py", "html"};
    if (!known.contains(extensionOf(path))) {
        throw InputError("Cannot export " + inQuotes(fileNameOf(path)) +
                         ": the name must end in .png, .svg, .pdf, .gif, .mp4, .csv, .py, .html, .json or .credence.");
    }
}

std::shared_ptr<Production> figureProduction(const std::string& path, const Scene& scene, std::vector<Panel> panels,
                                             const FigureSettings& settings) {
    checkFigureExtension(path);
    refuseToShadowPackage(path);
    if (extensionOf(path) == "html") {
        return webPageProduction(
            {.scene = scene, .theme = settings.theme == &allThemes().front() ? nullptr : settings.theme});
    }
    refuseIf(settings.sweep && extensionOf(path) == "png" && !isAnimation(path, settings),
             "Numbered images need a place for the number in their name, as in frame-%03d.png.");
    if (isAnimation(path, settings)) {
        return animationProduction(path, scene, settings);
    }
    return std::make_shared<StillFigure>(extensionOf(path), scene, settings.figure(std::move(panels), scene), settings);
}

}  // namespace credence
