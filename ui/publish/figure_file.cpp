#include "ui/publish/figure_file.h"

#include <QBuffer>

#include "core/page/python_script.h"
#include "core/page/report_csv.h"
#include "ui/publish/web_page.h"
#include "ui/system/files.h"
#include "ui/system/scene_store.h"

namespace credence {

namespace {

/// The prediction of a lab that has a script for it is computed there. Small multiples carry their numbers.
std::string scriptOf(const Scene& scene, const std::vector<Panel>& panels, QSizeF size) {
    // The default size is one for a screen, in pixels; a script then takes Matplotlib's kind.
    const auto inches =
        size == FigureSettings{}.inches ? std::nullopt : std::optional(Size{size.width(), size.height()});
    const Lab& lab = findLab(scene.lab);
    const Panel& main = panels.front();
    const bool computed =
        lab.script != nullptr && main.name == lab.panels.front().name && !main.x.logarithmic && !main.y.logarithmic;
    const PythonModel model = computed ? lab.script(scene) : PythonModel{};
    return !model.code.empty()
               ? pythonScript(lab.title, model, panels, inches)
               : plottingScript(lab.title,
                                lab.formulas != nullptr && !scene.view.figure.hasMultiples() ? lab.formulas(scene)
                                                                                             : PythonFormulas{},
                                panels, inches);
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
            bytes_ = scriptOf(scene_, figure_.panels, settings_.inches);
        } else if (format_ != "pdf" && settings_.withScene) {
            stamp_ = stampFor(scene_);
            if (stamp_.empty()) {
                warnings.emplace_back(
                    "The data are too large to go with the picture, so it will not reopen. Save the scene as well.");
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
    static const std::set<std::string> known{"png", "svg", "pdf", "csv", "gif", "py", "html"};
    if (!known.contains(extensionOf(path))) {
        throw InputError("Cannot export " + inQuotes(fileNameOf(path)) +
                         ": the name must end in .png, .svg, .pdf, .gif, .csv, .py, .html, .json or .credence.");
    }
}

std::shared_ptr<Production> figureProduction(const std::string& path, const Scene& scene, std::vector<Panel> panels,
                                             const FigureSettings& settings) {
    checkFigureExtension(path);
    if (extensionOf(path) == "html") {
        return webPageProduction(
            {.scene = scene, .theme = settings.theme == &allThemes().front() ? nullptr : settings.theme});
    }
    if (extensionOf(path) == "gif") {
        return gifProduction(scene, settings);
    }
    return std::make_shared<StillFigure>(extensionOf(path), scene, settings.figure(std::move(panels), scene), settings);
}

}  // namespace credence
