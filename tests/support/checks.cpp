#include "support/checks.h"

#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "core/engine/new_rows.h"
#include "core/engine/pipeline.h"
#include "core/labs/lab_list.h"
#include "ui/course_maths/course_maths.h"
#include "ui/maths/mathjax.h"
#include "ui/system/picture_file.h"
#include "ui/system/table_file.h"

namespace credence {

namespace labs::documented {
Lab lab();
}

Lab documentedLab() {
    return labs::documented::lab();
}

void prepareEngine() {
    addBuiltInLabs();
    useUnicodeFolding();
    offerBundledPictures();
    offerCourseMaths();
    useMathJax();
}

bool near(double actual, double expected, double tolerance) {
    const bool close = std::abs(actual - expected) <= tolerance * std::max(1.0, std::abs(expected));
    if (!close) {
        qWarning("%.12g is not within %g of %.12g", actual, tolerance, expected);
    }
    return close;
}

bool near(const Numbers& actual, const Numbers& expected, double tolerance) {
    return std::ranges::equal(actual, expected, [&](double a, double b) { return near(a, b, tolerance); });
}

std::optional<ErrorCode> errorCodeFrom(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.code;
    }
    return std::nullopt;
}

QString errorFrom(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return QString::fromUtf8(error.what());
    }
    return {};
}

double integrate(const std::function<double(double)>& function, Interval range, int steps) {
    double total = function(range.low) + function(range.high);
    for (int i = 1; i < steps; ++i) {
        total += (i % 2 == 1 ? 4 : 2) * function(range.at(static_cast<double>(i) / steps));
    }
    return total * range.span() / (3 * steps);
}

Scene sceneOf(const std::string& lab, const Parameters& values) {
    return completed({.lab = lab, .parameters = values});
}

Scene sceneWithPoints(const std::string& lab, const std::vector<Point>& points, const Parameters& values) {
    Dataset data{.inputs = {{.name = "x"}}, .target = {.name = "y"}, .source = "test"};
    for (const Point& point : points) {
        data.insert(data.size(), point.x, point.y);
    }
    data.frame = frameAround(data);
    return completed({.lab = lab, .parameters = values, .data = std::make_shared<Dataset>(data)});
}

Scene sceneWithTable(const std::string& lab, const std::string& text, const Parameters& values) {
    DataSchema taken = findLab(lab).schema();
    taken.allInputs = taken.moreInputs;
    const LoadedData loaded = selectData(parseTable(text, "t.csv"), {}, taken);
    return completed({.lab = lab, .parameters = values, .data = std::make_shared<Dataset>(loaded.data)});
}

Scene quick(const Scene& scene) {
    Parameters small{{"steps", 30.0}, {"samples", 10.0}, {"worlds", 2.0}, {"hidden", "3"}, {"chains", 2.0},
                     {"splits", 1.0}, {"repeats", 2.0},  {"budget", 5.0}, {"cases", 70.0}};
    std::erase_if(small, [&](const auto& entry) { return !scene.has(entry.first); });
    if (scene.has("convolutions") && scene.has("features")) {
        small["convolutions"] = std::string("4");
    }
    if (scene.lab == "pictures") {
        small["dataset"] = std::string("digits");
        small["hidden"] = std::string("8");
    } else if (scene[param::dataset] == "digits") {
        small["dataset"] = std::string("penguins");
    }
    return edited(scene, SetParameters{small});
}

Scene withAllPanels(Scene scene) {
    for (const PanelSpec& panel : chosenPanels(scene)) {
        scene.view.panels[panel.name] = true;
    }
    return scene;
}

Scene learnedFrom(const Scene& scene) {
    const auto learn = findLab(scene.lab).learn;
    return learn == nullptr ? scene : edited(scene, SetParameters{learn(scene, [](double /*share*/) {}).values});
}

Numbers resultOf(const Scene& scene, const std::string& name, const Places& at) {
    for (const auto& [key, value] : Pipeline(scene).finalResults(at)) {
        if (key == name) {
            return flattened(value);
        }
    }
    throw std::out_of_range("No such result: " + name);
}

Report reportOf(const Scene& scene) {
    return Pipeline(withPanelsUnfolded(scene)).finalReport();
}

std::vector<Numbers> predictionsFor(const Scene& scene, std::string text) {
    std::string written;
    NewRows(scene, [&](std::string_view part) {
        written += part;
    }).readText("new.csv", [&] { return std::exchange(text, ""); }, {});
    return transformed(splitList(written.substr(written.find('\n')), '\n'), [](const std::string& line) {
        return transformed(splitList(line), [](const std::string& cell) { return parseNumber(cell).value_or(NAN); });
    });
}

const Panel& panelOf(const Report& report, const std::string& name) {
    return report.panels.at(std::ranges::find(report.panels, name, &Panel::name) - report.panels.begin());
}

}  // namespace credence
