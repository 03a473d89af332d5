#include "core/labs/compare/arena.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/scene/toy_data.h"

namespace credence {

Arena::Arena(const Scene& scene)
    : frame_(toVector(evenGrid(scene.data->frame.x, 32))), heldOut_(!ToyGenerator::of(scene)) {
    std::vector<std::size_t> training;
    std::vector<std::size_t> held;
    for (std::size_t row = 0; row < static_cast<std::size_t>(scene.number("seen")); ++row) {
        (heldOut_ && row % 5 == 4 && held.size() < 1000 ? held : training).push_back(row);
    }
    const Dataset test = heldOut_ ? scene.data->select(held) : ToyGenerator::of(scene)->generate(120, maxRows);
    testX_ = toVector(test.x());
    testY_ = toVector(test.y());
    const Dataset data = scene.data->select(training);
    for (const EntrantKind& kind : chosenEntrants(scene)) {
        entrants_.emplace_back(kind, scene, Units::of(scene), toVector(data.x()), toVector(data.y()),
                               trainingSettings(scene));
    }
}

void Arena::tick() {
    for (; next_ < entrants_.size(); ++next_) {
        if (entrants_[next_].done()) {
            continue;
        }
        scored_.erase(next_);
        plotted_.erase(next_);
        entrants_[next_].tick();
    }
    next_ = 0;
    ++ticks_;
}

const Arena::Scored& Arena::scored(std::size_t entrant) const {
    const Predictive& model = entrants_[entrant].predictive();
    if (!scored_.contains(entrant)) {
        scored_[entrant] = {model.marginals(testX_), model.marginals(frame_)};
    }
    return scored_.at(entrant);
}

const Marginals& Arena::plotted(std::size_t entrant, const Numbers& grid) const {
    if (plotted_[entrant].first != grid) {
        plotted_[entrant] = {grid, entrants_[entrant].predictive().marginals(toVector(grid))};
    }
    return plotted_[entrant].second;
}

double Arena::logLikelihood(std::size_t entrant) const {
    const Marginals& at = scored(entrant).test;
    const Eigen::ArrayXd sd = at.totalSd();
    return (-0.5 * (((testY_ - at.mean).array() / sd).square() + logTwoPi) - sd.log()).mean();
}

double Arena::coverage(std::size_t entrant) const {
    const Marginals& at = scored(entrant).test;
    return ((testY_ - at.mean).array().abs() <= centralZ(0.95) * at.totalSd().array()).cast<double>().mean();
}

std::optional<double> Arena::distanceFromHmc(std::size_t entrant) const {
    const auto reference = std::ranges::find(entrants_, "hmc", [](const Entrant& other) { return other.kind().name; });
    if (reference == entrants_.end()) {
        return std::nullopt;
    }
    // The 2-Wasserstein distance between the Gaussian marginals of f, as a root mean square across the frame.
    const Marginals& a = scored(entrant).frame;
    const Marginals& b = scored(reference - entrants_.begin()).frame;
    return std::sqrt(((a.mean - b.mean).cwiseAbs2() + (a.epistemicSd() - b.epistemicSd()).cwiseAbs2()).mean());
}

std::vector<Panel> Arena::fitPanels(const Scene& scene) const {
    const Axis x = zoomedX(scene, "arena", inputAxis(scene));
    const Axis y = zoomedY(scene, "arena", targetAxis(scene));
    const Numbers grid = evenGrid(x.range, entrants_.size() > 4 ? 88 : 176);
    const auto truth = scene.flag("show_truth") ? ToyGenerator::of(scene) : std::nullopt;
    const double z = centralZ(scene.number("level"));
    Panel key{
        .name = "arena.key", .title = "Key", .description = "The legend of the fits beside it.", .hasAxes = false};
    std::vector<Panel> panels;
    for (std::size_t i = 0; i < entrants_.size(); ++i) {
        const Marginals& marginals = plotted(i, grid);
        Panel panel{.name = "arena." + entrants_[i].kind().name,
                    .title = entrants_[i].kind().label,
                    .description = "One method's fit to the data, which can be edited here.",
                    .x = x,
                    .y = y,
                    .data = {.kind = DataBinding::Kind::Plane, .nextRow = scene.integer("seen")},
                    .sharesAxes = true};
        panel.marks.push_back({"total", levelText(scene) + " for y (with noise)", Role::Noise,
                               bandOf(grid, marginals.mean, z * marginals.totalSd())});
        panel.marks.push_back({"epistemic", levelText(scene) + " for f (epistemic)", beliefRole(scene),
                               bandOf(grid, marginals.mean, z * marginals.epistemicSd())});
        if (truth) {
            panel.marks.push_back({"truth", "Truth", Role::Truth,
                                   sampledCurve(grid, [&](double at) { return truth->truth(at); }, Stroke::Dashed)});
        }
        panel.marks.push_back({"mean", "Mean", beliefRole(scene), Curve{grid, toNumbers(marginals.mean)}});
        addData(panel, scene);
        if (heldOut_ && testX_.size() > 0) {
            panel.marks.push_back({"held_out", "Held out", Role::Unseen, Points{toNumbers(testX_), toNumbers(testY_)}});
        }
        if (i == 0) {
            key.marks = samplesOf(panel.marks);
        }
        for (Mark& mark : panel.marks) {
            mark.legend.clear();
        }
        if (const auto& network = entrants_[i].network()) {
            addAlarm(panel, network->alarm());
        }
        panels.push_back(std::move(panel));
    }
    panels.push_back(std::move(key));
    return panels;
}

Panel Arena::scorePanel() const {
    Panel panel{.name = "scores",
                .title = "Scores",
                .description = "Each method's test log-likelihood, coverage, time and distance from HMC.",
                .readout = testY_.size() == 0
                               ? "too few rows to hold any out"
                               : "on " + counted(testY_.size(), heldOut_ ? "held-out row" : "fresh point"),
                .hasAxes = false,
                .table = {{"Method", "Test log-likelihood", "In the 95% band (%)", "Time (ms)", "Distance from HMC"}}};
    for (std::size_t i = 0; i < entrants_.size(); ++i) {
        const bool tested = testY_.size() > 0;
        const auto distance = distanceFromHmc(i);
        panel.table.push_back({entrants_[i].kind().label, tested ? formatNumber(logLikelihood(i)) : "–",
                               tested ? fmt::format("{:.0f}", 100 * coverage(i)) : "–",
                               formatNumber(1000 * entrants_[i].seconds(), 2),
                               distance ? formatNumber(*distance, 2) : "–"});
    }
    return panel;
}

Results Arena::results() const {
    Numbers likelihoods;
    Numbers coverages;
    Numbers distances;
    for (std::size_t i = 0; i < entrants_.size(); ++i) {
        if (testY_.size() > 0) {
            likelihoods.push_back(logLikelihood(i));
            coverages.push_back(coverage(i));
        }
        if (const auto distance = distanceFromHmc(i)) {
            distances.push_back(*distance);
        }
    }
    return {{"test_log_likelihood", likelihoods}, {"coverage", coverages}, {"distance_from_hmc", distances}};
}

std::vector<std::string> Arena::notices() const {
    std::vector<std::string> notices;
    for (const Entrant& entrant : entrants_) {
        if (entrant.network()) {
            std::ranges::move(entrant.network()->notices(), std::back_inserter(notices));
        }
    }
    return notices;
}

}  // namespace credence
