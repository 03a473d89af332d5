#pragma once

#include <QString>
#include <QTest>

#include "core/data/tables/table.h"
#include "core/engine/lab.h"
#include "core/models/kernels/kernel_kind.h"

namespace credence {

/// Gives the engine its labs and Unicode's tables, as the program does when it starts.
void prepareEngine();

class Test : public QObject {
public:
    Test() { prepareEngine(); }
};

/// Lets a test that goes through a long list name everything that is wrong, and not only the first.
class Faults {
public:
    void expect(bool holds, const std::string& fault) {
        if (!holds && found_.insert(fault).second) {
            qWarning().noquote() << fault.c_str();
        }
    }
    bool none() const { return found_.empty(); }

private:
    std::set<std::string> found_;
};

/// The whole lab that docs/adding-a-lab.md shows.
Lab documentedLab();

/// Whether they differ by at most `tolerance`, relative to the expected size if that is above 1. Logs a mismatch.
bool near(double actual, double expected, double tolerance);
bool near(const Numbers& actual, const Numbers& expected, double tolerance);

/// The message of the Error that `action` throws; empty if it throws none.
QString errorFrom(const std::function<void()>& action);

/// The code of the Error that `action` throws; nothing if it throws none.
std::optional<ErrorCode> errorCodeFrom(const std::function<void()>& action);

/// In one text.
inline QString warningsOf(const LoadedData& loaded) {
    return QString::fromStdString(joined(loaded.warnings, " "));
}

/// The integral by Simpson's rule.
double integrate(const std::function<double(double)>& function, Interval range, int steps = 4000);

Scene sceneOf(const std::string& lab, const Parameters& values = {});
Scene sceneWithPoints(const std::string& lab, const std::vector<Point>& points, const Parameters& values = {});
/// With as many of the table's columns as the lab takes.
Scene sceneWithTable(const std::string& lab, const std::string& text, const Parameters& values = {});
/// The scene with any training cut down to milliseconds.
Scene quick(const Scene& scene);
Scene withAllPanels(Scene scene);

/// The scene after its lab's trigger, if it has one.
Scene learnedFrom(const Scene& scene);

/// One result of the finished fit, flattened.
Numbers resultOf(const Scene& scene, const std::string& name, const Places& at = std::nullopt);
Report reportOf(const Scene& scene);
/// The rows that `predict` writes for a table of new rows. A cell that is no number becomes NaN.
std::vector<Numbers> predictionsFor(const Scene& scene, std::string text);

/// Throws if there is none.
const Panel& panelOf(const Report& report, const std::string& name);

/// The first shape of that type in the layer. Throws if there is none.
template <typename Shape>
Shape shapeOf(const Report& report, const std::string& panel, const std::string& layer) {
    for (const Mark& mark : panelOf(report, panel).marks) {
        if (mark.layer == layer && std::holds_alternative<Shape>(mark.shape)) {
            return std::get<Shape>(mark.shape);
        }
    }
    throw std::out_of_range("No such mark: " + layer);
}

}  // namespace credence
