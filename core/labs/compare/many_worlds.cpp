#include "core/labs/compare/many_worlds.h"

#include <fmt/format.h>

#include "core/base/parallel.h"
#include "core/base/text.h"

namespace credence {

ManyWorlds::ManyWorlds(const Scene& scene)
    : kinds_(chosenEntrants(scene)), units_(Units::of(scene)), places_(evenGrid(scene.data->frame.x, 48)) {}

ManyWorlds::Visit ManyWorlds::visit(const Scene& scene, const EntrantKind& kind, int world) const {
    const std::uint64_t seed = scene.seed() + (static_cast<std::uint64_t>(world + 1) << 40U);
    RandomStream stream(seed, "world");
    const Index rows = std::min(scene.integer("seen"), 50);
    const auto places = std::ssize(places_);
    Vector x(rows + places);
    for (double& value : x.head(rows)) {
        value = scene.data->x()[static_cast<std::size_t>(stream.uniform() * scene.number("seen"))];
    }
    x.tail(places) = toVector(places_);
    const Vector truth =
        scene.text("truth") == "prior" ? priorFunction(kind, scene, units_, x, seed) : foreignFunction(units_, x, seed);
    Vector y = truth.head(rows);
    for (double& value : y) {
        value += scene.number("noise_sd") * units_.target.scale * stream.normal();
    }

    // Hundreds of fits allow each sampler only one short chain.
    TrainingSettings settings = trainingSettings(scene);
    settings.seed = seed;
    settings.chains = 1;
    settings.samples = std::min(settings.samples, 120);
    Entrant entrant(kind, scene, units_, x.head(rows), y, settings);
    while (!entrant.done()) {
        entrant.tick();
    }
    // `Points` is named for GCC 12's sake: see Cancelled.
    return {Points{toNumbers(x.head(rows)), toNumbers(y)}, truth.tail(places),
            entrant.predictive().marginals(x.tail(places))};
}

void ManyWorlds::advance(const Scene& scene) {
    const auto entrants = std::ssize(kinds_);
    std::vector<Visit> visits(std::min(2, scene.integer("worlds") - worldsDone()) * entrants);
    parallelFor(std::ssize(visits), [&](Index i) {
        visits[i] = visit(scene, kinds_[i % entrants], worldsDone() + static_cast<int>(i / entrants));
    });
    const double z = centralZ(scene.number("level"));
    for (Index i = 0; i < std::ssize(visits); ++i) {
        if (i % entrants == 0) {
            shares_.emplace_back();
        }
        shares_.back().push_back(
            ((visits[i].truth - visits[i].fit.mean).array().abs() <= z * visits[i].fit.epistemicSd().array())
                .cast<double>()
                .mean());
    }
    latest_ = visits.back();
}

Numbers ManyWorlds::coverage() const {
    Vector total = Vector::Zero(std::ssize(kinds_));
    for (const Numbers& world : shares_) {
        total += toVector(world);
    }
    return toNumbers(total / std::max(1, worldsDone()));
}

Panel ManyWorlds::coveragePanel(const Scene& scene) const {
    const auto count = static_cast<double>(kinds_.size());
    Panel panel{.name = "worlds",
                .title = "How often the band holds the truth",
                .description =
                    "For each method, the share of worlds and places in which its band for f holds the true function.",
                .readout = counted(shares_.size(), "world"),
                .x = {.label = "Method", .range = {-0.6, count - 0.4}, .wholeNumbers = true},
                .y = {"Coverage (%)", {0, 102}}};
    Bars bars;
    Curve errors{.stroke = Stroke::Thin};
    const Numbers means = coverage();
    for (std::size_t i = 0; i < kinds_.size(); ++i) {
        const auto place = static_cast<double>(i);
        Numbers shares(shares_.size());
        std::ranges::transform(shares_, shares.begin(), [&](const Numbers& world) { return world[i]; });
        const double error = 2 * sdOf(shares) / std::sqrt(std::max(1, worldsDone() - 1));
        panel.x.ticks.push_back({place, kinds_[i].tick});
        bars.x.push_back(place);
        bars.low.push_back(0);
        bars.high.push_back(100 * means[i]);
        errors.x.insert(errors.x.end(), {place, place, NAN});
        errors.y.insert(errors.y.end(), {100 * (means[i] - error), 100 * (means[i] + error), NAN});
    }
    panel = framed(scene, std::move(panel));
    panel.marks.push_back({"coverage", "", Role::Posterior, bars});
    panel.marks.push_back({"errors", "±2 standard errors", Role::Data, errors});
    panel.marks.push_back({"promised", "Promised, " + levelText(scene), Role::Truth,
                           Curve{{-1, count}, Numbers(2, 100 * scene.number("level")), Stroke::Dashed}});
    return panel;
}

Panel ManyWorlds::examplePanel(const Scene& scene) const {
    const Interval usual = around(units_.target.shift, 4 * units_.target.scale);
    const Interval heights = (latest_ ? usual.united(extentOf(toNumbers(latest_->truth))) : usual).rounded();
    Panel panel = framed(scene, {.name = "example",
                                 .title = "The latest world",
                                 .description = "The latest truth and data, with the last method's band.",
                                 .readout = kinds_.back().label,
                                 .x = inputAxis(scene),
                                 .y = {scene.data->target.name, heights}});
    if (!latest_) {
        return panel;
    }
    panel.marks.push_back(
        {"epistemic", levelText(scene) + " for f", Role::Posterior,
         bandOf(places_, latest_->fit.mean, centralZ(scene.number("level")) * latest_->fit.epistemicSd())});
    panel.marks.push_back({"truth", "Truth", Role::Truth, Curve{places_, toNumbers(latest_->truth), Stroke::Dashed}});
    panel.marks.push_back({"data", "Synthetic data", Role::Data, latest_->data});
    return panel;
}

}  // namespace credence
