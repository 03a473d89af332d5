#include "glm_lab.h"

namespace credence::labs::glm {
namespace {

double statisticOf(const Numbers& values, Statistic statistic) {
    const Interval extent = extentOf(values);
    const auto zeros = static_cast<double>(std::ranges::count_if(values, [](double y) { return std::abs(y) < 1e-9; }));
    return std::array{sdOf(values), meanOf(values), extent.low, extent.high, zeros}.at(
        static_cast<std::size_t>(statistic));
}

/// The chosen statistic of the response, and of data sets simulated from the posterior at the same rows.
struct Replicates {
    Replicates(const Scene& scene, const Posterior& posterior) {
        const MultilevelModel& model = posterior.model;
        const MultilevelRows rows = model.rows->select(sampleRows(model.rows->y.size(), 1000));
        const auto measured = [&](const Numbers& y) {
            const double value =
                statisticOf(transformed(y, [&](double each) { return posterior.table.target.restored(each); }),
                            scene[own::statistic]);
            return std::isfinite(value) ? value : largestValue;
        };
        observed = measured(toNumbers(rows.y));
        RandomStream stream(scene[param::seed], "replicates");
        const Matrix draws = posterior.someDraws(1000);
        const Matrix eta = model.layout.predictor(rows, draws);
        simulated.reserve(draws.cols());
        for (Index set = 0; set < draws.cols(); ++set) {
            simulated.push_back(
                measured(model.simulated(rows, eta.col(set), model.layout.noiseOf(draws.col(set)), stream)));
        }
    }

    double shareAsLarge() const {
        return static_cast<double>(std::ranges::count_if(simulated, [&](double each) { return each >= observed; })) /
               static_cast<double>(simulated.size());
    }

    double observed;
    Numbers simulated;
};

}  // namespace

Panel statisticPanel(const Scene& scene, const Posterior& posterior) {
    const Replicates sets(scene, posterior);
    const Statistic chosen = scene[own::statistic];
    Interval range = Interval{quantileOf(sets.simulated, 0.002), quantileOf(sets.simulated, 0.998)}
                         .united({sets.observed, sets.observed})
                         .widenedIfFlat()
                         .padded(0.1);
    int bins = 40;
    const bool whole = chosen == Statistic::Zeros || (posterior.model.family->isDiscrete() && chosen > Statistic::Mean);
    if (whole && range.span() < 1e6) {  // each bin has as many whole numbers
        range.low = std::floor(range.low) - 0.5;
        const double width = std::ceil(range.span() / bins);
        bins = static_cast<int>(std::ceil(range.span() / width));
        range.high = range.low + bins * width;
    }
    const Bars bars = histogramOf(sets.simulated, range, bins);
    Panel panel = panels::statistic.framed(
        scene, {.readout = fmt::format("{:.0f}% reach the data's", 100 * sets.shareAsLarge()),
                .x = {.label = own::statistic.options.at(static_cast<std::size_t>(chosen)).label + ": " +
                               shortened(responseLabel(posterior.design()), 24),
                      .range = range,
                      .wholeNumbers = whole},
                .y = {"Density", densityRange(extentOf(bars.high).high)}});
    panel.add({"simulated", "Simulated", Role::Posterior, bars});
    panel.add({"data", "Data", Role::Data, Rule{sets.observed, Stroke::Bold}});
    return panel;
}

Results statisticResults(const Scene& scene, const Posterior& posterior) {
    const Replicates sets(scene, posterior);
    return {{"statistic_observed", sets.observed},
            {"statistic_simulated", meanOf(sets.simulated)},
            {"statistic_share", sets.shareAsLarge()}};
}

Panel checkPanel(const Scene& scene, const Posterior& posterior, bool ofPrior) {
    const MultilevelModel& model = posterior.model;
    const Scaling target = posterior.table.target;
    const MultilevelRows rows = model.rows->select(sampleRows(model.rows->y.size(), 1000));
    RandomStream stream(scene[param::seed], "predictive check");
    Matrix draws = posterior.someDraws(PredictiveCheck::sets);
    for (Index set = 0; ofPrior && set < draws.cols(); ++set) {
        draws.col(set) = model.priorDraw(stream);
    }
    const Matrix eta = model.layout.predictor(rows, draws);
    const auto restored = [&](const Numbers& values) {
        return transformed(values, [&](double y) { return target.restored(y); });
    };
    PredictiveCheck check{ofPrior, responseLabel(posterior.design()), restored(toNumbers(rows.y))};
    for (Index set = 0; set < draws.cols(); ++set) {
        check.simulated.push_back(
            restored(model.simulated(rows, eta.col(set), model.layout.noiseOf(draws.col(set)), stream)));
    }
    if (model.family->isDiscrete()) {
        check.nearest = [&](double value) { return model.family->nearest(value); };
    }
    return checkPanel(scene, check);
}

}  // namespace credence::labs::glm
