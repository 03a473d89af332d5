#pragma once

#include "core/engine/lab.h"
#include "core/models/classes/classifier.h"

namespace credence {

/// The classes that a model tells apart: those in the rows, and the first others if that makes fewer than two.
struct ClassList {
    ClassList(const Column& target, std::size_t rows);
    explicit ClassList(std::vector<std::string> labels);

    Index size() const { return std::ssize(codes); }
    Role role(Index k) const { return categoryRole(static_cast<Index>(codes[k])); }
    /// The model's number for a value of the target.
    double numberOf(double code) const {
        return static_cast<double>(std::ranges::lower_bound(codes, code) - codes.begin());
    }

    Numbers codes;
    std::vector<std::string> names;
};

/// Which class the mouse paints.
ParamSpec brushParameter(const Scene& scene);
/// The data's rows as editable points, in each class's colour and shape.
void addClassPoints(Panel& panel, const Dataset& data, std::size_t rows, double size);

/// An empty polygon with a class at each corner.
Panel simplexFrame(Panel panel, const ClassList& classes);
/// Where each row of probabilities lies in it.
Points simplexPoints(const Matrix& probabilities);
/// Drawn probabilities, a row for each, and their mean: in the polygon, or as a histogram for two classes.
Panel drawsPanel(const Scene& scene, Panel panel, const ClassList& classes, const Matrix& draws, const Vector& mean);

/// `probabilities`, `total`, `aleatoric` and `epistemic`, with a row for each case.
Results forecastResults(const ClassForecast& forecast);
std::vector<ResultSpec> forecastResultSpecs(const std::string& where);
std::vector<Metric> entropyMetrics(const ClassForecast& forecast, Index row = 0);
/// From 0 to ln(classes).
Interval entropyRange(Index classes);

/// Each class's probability as a wash of its colour, over a grid that runs row by row from the lowest y.
void addClassTints(Panel& panel, const ClassList& classes, const Matrix& probabilities, const Field& grid);

/// Where the most probable class changes. It is left out where every class is about as probable as any other.
Curve decisionBoundary(const Panel& panel, const Matrix& probabilities, const Field& grid);

}  // namespace credence
