#include "core/kit/class_panels.h"

#include "core/engine/data_parameters.h"
#include "core/kit/panels.h"

namespace credence {
namespace {

/// A column for each corner, the first at the top and then anticlockwise.
Matrix cornersOf(Index classes) {
    Matrix corners(2, classes);
    for (Index k = 0; k < classes; ++k) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(classes);
        corners.col(k) << -std::sin(angle), std::cos(angle);
    }
    return corners;
}

}  // namespace

ClassList::ClassList(const Column& target, std::size_t rows)
    : codes(distinctValues(std::span(target.values).first(rows))) {
    for (int code = 0; codes.size() < 2; ++code) {
        appendOnce(codes, 1.0 * code);
    }
    std::ranges::sort(codes);
    for (const double code : codes) {
        names.push_back(target.textOf(code));
    }
}

ClassList::ClassList(std::vector<std::string> labels) : names(std::move(labels)) {
    while (codes.size() < names.size()) {
        codes.push_back(static_cast<double>(codes.size()));
    }
}

ParamSpec brushParameter(const Scene& scene) {
    std::vector<Option> options;
    for (const std::string& label : scene.data ? scene.data->target.labels : std::vector<std::string>{"A"}) {
        options.push_back({std::to_string(options.size() + 1), label});
    }
    return param::brush.offering(options);
}

void addClassPoints(Panel& panel, const Dataset& data, std::size_t rows, double size) {
    constexpr std::array glyphs{Glyph::Dot, Glyph::Triangle, Glyph::Square, Glyph::Diamond, Glyph::Cross};
    for (const double code : distinctValues(std::span(data.y()).first(rows))) {
        const auto k = static_cast<std::size_t>(code);
        Points points{.glyph = glyphs.at(k), .size = size};
        for (std::size_t row = 0; row < rows; ++row) {
            if (data.y()[row] != code) {
                continue;
            }
            addPoint(points, data.x()[row], data.inputs[1].values[row]);
            points.rows.push_back(static_cast<int>(row));
        }
        panel.add({"class_" + std::to_string(k + 1), data.target.labels[k], categoryRole(static_cast<Index>(k)),
                   std::move(points)});
    }
}

Points simplexPoints(const Matrix& probabilities) {
    const Matrix places = product(probabilities, cornersOf(probabilities.cols()).transpose());
    return {toNumbers(places.col(0)), toNumbers(places.col(1))};
}

Panel simplexFrame(Panel panel, const ClassList& classes) {
    const Matrix corners = cornersOf(classes.size());
    panel = asDiagram(std::move(panel), around(0, corners.row(0).maxCoeff() + 0.14),
                      {corners.row(1).minCoeff() - 0.22, 1.22});
    Curve outline{.stroke = Stroke::Thin};
    for (Index k = 0; k <= classes.size(); ++k) {
        const Vector2 corner = corners.col(k % classes.size());
        addPoint(outline, corner.x(), corner.y());
        if (k < classes.size()) {
            panel.add({"corners", "", classes.role(k),
                       Label{.x = corner.x(),
                             .y = corner.y() + (corner.y() > -0.1 ? 0.13 : -0.13),
                             .text = classes.names[k],
                             .centred = true}});
        }
    }
    panel.add({"outline", "", Role::Guide, outline});
    return panel;
}

Panel drawsPanel(const Scene& scene, Panel panel, const ClassList& classes, const Matrix& draws, const Vector& mean) {
    if (classes.size() > 2) {
        panel = simplexFrame(std::move(panel), classes);
        Points dots = simplexPoints(draws);
        dots.size = 0.9;
        panel.add({"draws", "Samples", Role::Posterior, dots});
        Points centre = simplexPoints(mean.transpose());
        centre.glyph = Glyph::Ring;
        panel.add({"mean", "Mean", Role::Data, centre});
        return panel;
    }
    panel.x = {"p(" + classes.names[1] + ")", {0, 1}};
    panel.y = {"Density", {0, 20}};
    panel = framed(scene, std::move(panel));
    panel.add({"draws", "Samples", Role::Posterior, histogramOf(toNumbers(draws.col(1)), {0, 1}, 20)});
    panel.add({"mean", "Mean", Role::Data, Rule{mean[1]}});
    return panel;
}

Results forecastResults(const ClassForecast& forecast) {
    return {{"probabilities", toRows(forecast.probabilities)},
            {"total", toNumbers(forecast.total)},
            {"aleatoric", toNumbers(forecast.aleatoric)},
            {"epistemic", toNumbers(forecast.epistemic())}};
}

std::vector<ResultSpec> forecastResultSpecs(const std::string& where) {
    return {{"probabilities", "The mean probability of each class" + where + "."},
            {"total", "The entropy of that mean, in nats."},
            {"aleatoric", "The mean entropy."},
            {"epistemic", "Their difference, the mutual information."}};
}

std::vector<Metric> entropyMetrics(const ClassForecast& forecast, Index row) {
    return {{"Total", forecast.total[row], "The entropy of the mean probabilities, in nats.", 2},
            {"Aleatoric", forecast.aleatoric[row], "The mean entropy: noise that more data would not remove.", 2},
            {"Epistemic", forecast.epistemic()[row], "The mutual information: how far the samples disagree.", 2}};
}

Interval entropyRange(Index classes) {
    return {0, std::log(classes)};
}

Curve decisionBoundary(const Panel& panel, const Matrix& probabilities, const Field& grid) {
    constexpr double leastPreference = 0.01;
    const Index classes = probabilities.cols();
    const auto isInformed = [&](double x, double y) {
        const auto nearest = [&](double share) { return std::lround(Interval{}.clamp(share) * (grid.columns - 1)); };
        // The samples about it count too, since two classes are equally probable on the boundary itself.
        const Index middle = nearest(grid.y.fractionOf(y)) * grid.columns + nearest(grid.x.fractionOf(x));
        return std::ranges::any_of(
            std::array<Index, 4>{-2, 2, Index{-2} * grid.columns, Index{2} * grid.columns}, [&](Index step) {
                const auto row = probabilities.row(std::clamp<Index>(middle + step, 0, probabilities.rows() - 1));
                return row.maxCoeff() - row.minCoeff() > leastPreference;
            });
    };
    Curve boundary{.stroke = Stroke::Thin};
    for (Index k = 0; k + 1 < classes; ++k) {
        Matrix others = probabilities;
        others.col(k).setZero();
        Field lead = grid;
        lead.values = toNumbers(probabilities.col(k) - others.rowwise().maxCoeff());
        // Not quite 0, so that rounding draws no lines where the model knows nothing.
        const Curve lines = contoursOf(lead, panel, {1e-4});
        for (std::size_t i = 0; i < lines.x.size(); ++i) {
            const bool isShown = std::isfinite(lines.x[i] + lines.y[i]) && isInformed(lines.x[i], lines.y[i]);
            addPoint(boundary, isShown ? lines.x[i] : NAN, isShown ? lines.y[i] : NAN);
        }
        addPoint(boundary, NAN, NAN);
    }
    return boundary;
}

void addClassTints(Panel& panel, const ClassList& classes, const Matrix& probabilities, const Field& grid) {
    for (Index k = 0; k < classes.size(); ++k) {
        Field tint = grid;
        tint.values = toNumbers(probabilities.col(k));
        tint.scale = {0, 1};
        tint.tint = true;
        panel.add({"probability_" + std::to_string(k + 1), "", classes.role(k), std::move(tint)});
    }
}

}  // namespace credence
