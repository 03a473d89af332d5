#include "arena.h"

#include "compare_lab.h"
#include "core/math/band_check.h"

namespace credence::labs::compare {

Arena::Arena(const Scene& scene)
    : gap_(scoredGap(scene)),
      frame_(toVector(evenGrid(gap_.value_or(scene.data->frame.x), 32))),
      heldOut_(!generatorOf(scene)),
      checksItself_(isAutomatic(scene)),
      methods_(chosenMethods(scene)) {
    const std::vector<std::size_t> training = comparedRows(scene, scene[param::seen], false);
    const std::vector<std::size_t> held = comparedRows(scene, scene[param::seen], true);
    const Dataset test = heldOut_ ? scene.data->select(held) : generatorOf(scene)->generate(120, maxRows);
    testX_ = toVector(test.x());
    testY_ = toVector(test.y());
    if (const auto generator = generatorOf(scene); generator && gap_) {
        // Each fresh point moves into the gap, and keeps its noise.
        const auto truth = [&](double x) { return generator->truth(x); };
        testY_ -= testX_.unaryExpr(truth);
        testX_ = toVector(evenGrid(*gap_, static_cast<int>(testX_.size())));
        testY_ += testX_.unaryExpr(truth);
    }
    const Dataset data = scene.data->select(training);
    const Units units = unitsOf(scene, teachingData(scene));
    fits = FittingGroup(methods_, units, {toVector(data.x()), toVector(data.y())}, comparisonSettings(scene, units),
                        false);
}

const Arena::Scored& Arena::scored(Index method) const {
    const auto at = [&](const Vector& x) { return methods_[method].forecast(fits[method].model(), x).values; };
    return scored_[method](fits[method].revision(), [&] { return Scored{at(testX_), at(frame_)}; });
}

double Arena::logLikelihood(Index method) const {
    return scored(method).test.logDensities(testY_).mean();
}

double Arena::coverage(Index method) const {
    const Marginals& at = scored(method).test;
    return ((testY_ - at.mean).array().abs() <= centralZ(0.95) * at.totalSd().array()).cast<double>().mean();
}

std::optional<std::string> Arena::contradiction(Index method) const {
    if (!checksItself_ || !fits[method].done()) {
        return std::nullopt;
    }
    const Marginals& at = scored(method).test;
    return bandContradiction((testY_ - at.mean).cwiseQuotient(at.totalSd()), testX_);
}

std::vector<std::string> Arena::contradictions() const {
    std::vector<std::string> sentences;
    for (Index i = 0; i < fits.size(); ++i) {
        if (const auto sentence = contradiction(i)) {
            sentences.push_back(methods_[i].says(*sentence));
        }
    }
    return sentences;
}

std::optional<double> Arena::distanceFromHmc(Index method) const {
    const auto reference = std::ranges::find_if(methods_, [](const Method& other) { return other.traits.samples; });
    if (reference == methods_.end()) {
        return std::nullopt;
    }
    // The 2-Wasserstein distance between the Gaussian marginals of f, as a root mean square across the frame.
    const Marginals& a = scored(method).frame;
    const Marginals& b = scored(reference - methods_.begin()).frame;
    return std::sqrt(((a.mean - b.mean).cwiseAbs2() + (a.epistemicSd() - b.epistemicSd()).cwiseAbs2()).mean());
}

std::vector<Panel> Arena::fitPanels(const Scene& scene) const {
    const Axis x = panels::arena.zoomedX(scene, inputAxis(scene));
    const Axis y = panels::arena.zoomedY(scene, targetAxis(scene));
    const Numbers smoothGrid = evenGrid(x.range, methods_.size() > 4 && !heldOut_ ? 88 : 176);
    Panel key = panels::arena.part("key").with(
        {.title = "Key", .description = "The legend of the fits beside it.", .hasAxes = false});
    std::vector<Panel> panels;
    for (Index i = 0; i < fits.size(); ++i) {
        // On real data, a closed form can follow a fine cycle, which a coarse grid would show as a slower one.
        const Numbers grid = heldOut_ && !methods_[i].traits.isNetwork ? plotGrid(scene, x.range) : smoothGrid;
        const auto onGrid = [&] { return fits[i].model().values->marginals(toVector(grid)); };
        const Fit fit(scene, grid, plotted_[i]({fits[i].revision(), grid}, onGrid));
        Panel panel = panels::arena.part(methods_[i].name)
                          .with({.title = methods_[i].label,
                                 .description = "One method's fit to the data, which can be edited here.",
                                 .x = x,
                                 .y = y,
                                 .marks = fit.bands(beliefRole(scene)),
                                 .sharesAxes = true});
        addTruth(panel, scene, grid);
        panel.add(fit.mean(beliefRole(scene), "Mean"));
        addData(panel, scene);
        if (heldOut_ && testX_.size() > 0) {
            panel.add({"held_out", "Held out", Role::Unseen, Points{toNumbers(testX_), toNumbers(testY_)}});
        }
        if (i == 0) {
            key.marks = samplesOf(panel.marks);
        }
        addScoredGap(panel, scene);
        for (Mark& mark : panel.marks) {
            mark.legend.clear();
        }
        const std::string& alarm = fits[i].findings().alarm;
        addAlarm(panel, alarm.empty() ? contradiction(i).value_or("") : alarm);
        panels.push_back(std::move(panel));
    }
    panels.push_back(std::move(key));
    return panels;
}

Panel Arena::scorePanel() const {
    Panel panel = panels::scores.with(
        {.readout = testY_.size() == 0 ? "too few rows to hold any out"
                                       : "on " + counted(testY_.size(), heldOut_ ? "held-out row" : "fresh point") +
                                             (gap_ ? " in the gap" : ""),
         .hasAxes = false,
         .table = {{"Method", "Test log-likelihood", "In the 95% band (%)", "Time (ms)", "Distance from HMC"}}});
    for (Index i = 0; i < fits.size(); ++i) {
        const bool tested = testY_.size() > 0;
        const auto distance = distanceFromHmc(i);
        panel.table.push_back({methods_[i].label, tested ? formatNumber(logLikelihood(i)) : "–",
                               tested ? fmt::format("{:.0f}", 100 * coverage(i)) : "–",
                               formatNumber(1000 * fits.seconds(i), 2), distance ? formatNumber(*distance, 2) : "–"});
    }
    return panel;
}

Panel Arena::spreadPanel(const Scene& scene) const {
    const Axis x = panels::spread.zoomedX(scene, inputAxis(scene));
    const Interval heights{0, roundStep(scene.data->frame.y.span() / 4)};
    Panel panel =
        panels::spread.with({.x = x, .y = panels::spread.zoomedY(scene, {"Standard deviation of f", heights})});
    const Numbers grid = evenGrid(x.range, 121);
    for (Index i = 0; i < fits.size(); ++i) {
        const bool reference = methods_[i].traits.samples;
        const Vector sd = fits[i].model().values->marginals(toVector(grid)).epistemicSd();
        panel.add({methods_[i].name, methods_[i].label, reference ? Role::Data : categoryRole(i),
                   Curve{grid, toNumbers(sd), reference || i < 5 ? Stroke::Bold : Stroke::Dashed}});
    }
    Numbers seen = scene.data->x();
    seen.resize(scene[param::seen]);
    panel.add({"inputs", "Inputs", Role::Data, Points{seen, Numbers(seen.size(), panel.y.at(0.02)), Glyph::Tick}});
    addScoredGap(panel, scene);
    return panel;
}

Results Arena::results() const {
    Numbers likelihoods;
    Numbers coverages;
    Numbers distances;
    Numbers spreads;
    for (Index i = 0; i < fits.size(); ++i) {
        if (testY_.size() > 0) {
            likelihoods.push_back(logLikelihood(i));
            coverages.push_back(coverage(i));
            spreads.push_back(scored(i).test.epistemicSd().mean());
        }
        if (const auto distance = distanceFromHmc(i)) {
            distances.push_back(*distance);
        }
    }
    return {{"test_log_likelihood", likelihoods},
            {"coverage", coverages},
            {"distance_from_hmc", distances},
            {"test_spread", spreads}};
}

}  // namespace credence::labs::compare
