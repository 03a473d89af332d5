#include "gp_lab.h"

namespace credence::labs::gp {
namespace {

constexpr std::size_t mostChecked = 500;

/// Predictions for the rows that the model has not seen, or for a sample of them.
struct UnseenRows {
    UnseenRows(const Scene& scene, const Predictive& model) {
        const std::size_t seen = scene[param::seen];
        const Dataset rows = scene.data->select(transformed(sampleRows(scene.data->size() - seen, mostChecked),
                                                            [&](std::size_t row) { return seen + row; }));
        y = toVector(rows.y());
        if (y.size() > 0) {
            const Marginals predicted = model.summary(inputsOf(rows), scene[param::level]);
            mean = predicted.mean;
            bands = predicted.bandsAt(scene[param::level]);
        }
    }

    double error() const { return std::sqrt((y - mean).cwiseAbs2().mean()); }
    double coverage() const {
        return (y.array() >= bands.col(2).array() && y.array() <= bands.col(3).array()).cast<double>().mean();
    }

    Vector y;
    Vector mean;
    Matrix bands;
};

Panel unseenPanel(const Scene& scene, const Predictive& model) {
    const UnseenRows rows(scene, model);
    if (rows.y.size() == 0) {
        return notePanel(panels::unseen, "Every row has been seen");
    }
    const Interval range = holding(scene.data->frame.y, toNumbers(rows.y));
    Panel panel = panels::unseen.framed(scene, {.readout = "RMSE " + formatNumber(rows.error(), 2),
                                                .x = {"Observed", range},
                                                .y = {"Predicted", range},
                                                .square = true});
    Curve bars{.stroke = Stroke::Thin};
    for (Index i = 0; i < rows.y.size(); ++i) {
        addPoint(bars, rows.y[i], rows.bands(i, 2));
        addPoint(bars, rows.y[i], rows.bands(i, 3));
        addPoint(bars, NAN, NAN);
    }
    const Numbers ends{range.low, range.high};
    panel.add({"bands", levelText(scene) + " for y", Role::Noise, bars});
    panel.add({"perfect", "Perfect", Role::Truth, Curve{ends, ends, Stroke::Dashed}});
    panel.add({"mean", "Mean", beliefRole(scene), Points{toNumbers(rows.y), toNumbers(rows.mean)}});
    return panel;
}

/// Between every two of at most 200 seen rows, as the kernel measures them.
Numbers pairDistances(const Scene& scene) {
    const Inputs x =
        usedSettingOf(scene).units().standardised(inputsOf(scene.data->select(sampleRows(scene[param::seen], 200))));
    Numbers distances;
    distances.reserve(x.rows() * x.rows() / 2);
    for (Index i = 0; i < x.rows(); ++i) {
        for (Index j = 0; j < i; ++j) {
            distances.push_back((x.row(i) - x.row(j)).norm());
        }
    }
    return distances;
}

Panel distancePanel(const Scene& scene) {
    const Numbers distances = pairDistances(scene);
    if (distances.empty()) {
        return notePanel(panels::distances, "For two rows or more");
    }
    const Index inputs = std::ssize(scene.data->inputs);
    const Interval reach = Interval{0, extentOf(distances).high}.widenedIfFlat().rounded();
    Panel panel = panels::distances.framed(
        scene, {.x = {inputs > 1 ? "Distance, in scaled inputs" : "Distance", reach}, .y = {"Relative", {0, 1.25}}});
    Bars bars = histogramOf(distances, panel.x.range, 32);
    const double tallest = std::max(extentOf(bars.high).high, 1e-300);
    bars.high = transformed(bars.high, [&](double height) { return height / tallest; });
    panel.add({"pairs", "Pairs of rows", Role::Likelihood, bars});

    const Numbers grid = evenGrid(panel.x.range, 161);
    Inputs places = Inputs::Zero(std::ssize(grid), inputs);
    places.col(0) = toVector(grid);
    const Vector values = gpPriorOf(scene).kernel(places, Inputs::Zero(1, inputs));
    panel.add({"kernel", "Kernel", Role::Prior,
               Curve{grid, toNumbers(values / std::max(values.cwiseAbs().maxCoeff(), 1e-300))}});
    return panel;
}

}  // namespace

void addCheckPanels(Report& report, const Scene& scene, const Predictive& model) {
    addPanel(report, scene, panels::distances, [&] { return distancePanel(scene); });
    addPanel(report, scene, panels::unseen, [&] { return unseenPanel(scene, model); });
}

Results checkResults(const Scene& scene, const Predictive& model) {
    Results results;
    if (const UnseenRows rows(scene, model); rows.y.size() > 0) {
        results = {{"unseen_rmse", rows.error()}, {"unseen_coverage", rows.coverage()}};
    }
    if (hasSeveralInputs(scene) && scene.has(param::lengthScale)) {
        results.emplace_back("length_scales", toNumbers(scene[param::lengthScale] * usedSettingOf(scene).scales));
    }
    return results;
}

}  // namespace credence::labs::gp
