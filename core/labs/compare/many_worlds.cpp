#include "many_worlds.h"

#include "compare_lab.h"
#include "core/models/gp.h"

namespace credence::labs::compare {

namespace {

constexpr int placesInGap = 9;

/// A function from the method's prior, at `x`, in the model's units. One without a prior borrows the linear model's.
Vector priorFunction(const Method& method, const ModelSettings& settings, const Inputs& x, std::uint64_t seed) {
    if (!method.traits.isNetwork) {
        const auto prior = (method.traits.hasPrior ? method : linearMethod()).start({Inputs(0, 1)}, settings);
        return prior->model().values->draws(x, {.seed = seed, .count = 1});
    }
    const NetworkProblem problem = NetworkProblem::of(settings.network, {x, Vector::Zero(x.rows())});
    RandomStream stream(seed, "truth");
    return firstOutputs(problem.architecture, problem.priorDraw(stream), problem.x);
}

/// A jagged one that none of the priors expects.
Vector foreignFunction(const Inputs& x, std::uint64_t seed) {
    const Kernel jagged(KernelExpression::parse("matern12"), {1.5, extentOf(toNumbers(x)).widenedIfFlat().span() / 8});
    return ExactGp({.kernel = jagged}, Inputs(0, 1), Vector()).draws(x, {.seed = seed, .count = 1});
}

}  // namespace

ManyWorlds::ManyWorlds(const Scene& scene)
    : methods_(chosenMethods(scene)),
      units_(unitsOf(scene, teachingData(scene))),
      places_(evenGrid(scene.data->frame.x, 48)),
      gap_(scoredGap(scene)),
      divergences_(methods_.size()) {
    if (gap_) {
        std::erase_if(places_, [&](double x) { return x >= gap_->low && x <= gap_->high; });
        append(places_, evenGrid(*gap_, placesInGap));
        std::ranges::sort(places_);
    }
}

ManyWorlds::Visit ManyWorlds::visit(const Scene& scene, const Method& method, int world) const {
    const std::uint64_t seed = scene[param::seed] + (static_cast<std::uint64_t>(world + 1) << 40U);
    RandomStream stream(seed, "world");
    const Index rows = std::min(scene[param::seen], 50);
    const auto places = std::ssize(places_);
    Vector x(rows + places);
    for (double& value : x.head(rows)) {
        value = scene.data->x()[static_cast<std::size_t>(stream.uniform() * scene[param::seen])];
    }
    x.tail(places) = toVector(places_);
    ModelSettings settings = comparisonSettings(scene, units_);
    // A world's prior and noise are known, so there is nothing to estimate.
    settings.estimated = {};
    settings.training.tunesPrior = settings.training.tunesNoise = false;
    const Inputs scaled = units_.standardised(x);
    const Vector drawn = scene[own::truth] == Truth::Prior ? priorFunction(method, settings, scaled, seed)
                                                           : foreignFunction(scaled, seed);
    const Vector truth = units_.target.scale * drawn.array() + units_.target.shift;
    Vector y = truth.head(rows);
    for (double& value : y) {
        value += scene[param::noiseSd] * units_.target.scale * stream.normal();
    }

    // Hundreds of fits allow each sampler only one short chain.
    settings.training.seed = seed;
    settings.training.chains = 1;
    settings.training.samples = std::min(settings.training.samples, 120);
    const auto fitting = units_.start(method, {x.head(rows), y}, settings);
    fitting->finish();
    return {Points{toNumbers(x.head(rows)), toNumbers(y)}, truth.tail(places),
            method.forecast(fitting->model(), x.tail(places)).values, fitting->diverged()};
}

void ManyWorlds::advance(const Scene& scene) {
    const auto methods = std::ssize(methods_);
    std::vector<Visit> visits(std::min(2, scene[own::worlds] - worldsDone()) * methods);
    parallelFor(std::ssize(visits), [&](Index i) {
        visits[i] = visit(scene, methods_[i % methods], worldsDone() + static_cast<int>(i / methods));
    });
    const double z = centralZ(scene[param::level]);
    const Index first = gap_ ? std::ranges::lower_bound(places_, gap_->low) - places_.begin() : 0;
    const Index count = gap_ ? placesInGap : std::ssize(places_);
    for (Index i = 0; i < std::ssize(visits); ++i) {
        if (i % methods == 0) {
            shares_.emplace_back();
        }
        divergences_[i % methods] += visits[i].diverged ? 1 : 0;
        shares_.back().push_back(
            ((visits[i].truth - visits[i].fit.mean).array().abs() <= z * visits[i].fit.epistemicSd().array())
                .segment(first, count)
                .cast<double>()
                .mean());
    }
    latest_ = visits.back();
}

Numbers ManyWorlds::coverage() const {
    Vector total = Vector::Zero(std::ssize(methods_));
    for (const Numbers& world : shares_) {
        total += toVector(world);
    }
    return toNumbers(total / std::max(1, worldsDone()));
}

std::vector<std::string> ManyWorlds::notices() const {
    std::vector<std::string> notices;
    for (std::size_t i = 0; i < methods_.size(); ++i) {
        if (divergences_[i] > 0) {
            notices.push_back(fmt::format("{} diverged in {} of {}, most likely because learning_rate is too high.",
                                          methods_[i].label, divergences_[i],
                                          counted(shares_.size(), "simulated data set")));
        }
    }
    return notices;
}

Panel ManyWorlds::coveragePanel(const Scene& scene) const {
    const auto count = static_cast<double>(methods_.size());
    Panel panel =
        panels::worlds.with({.readout = counted(shares_.size(), "simulated data set") + (gap_ ? ", in the gap" : ""),
                             .x = {.label = "Method", .range = {-0.6, count - 0.4}, .wholeNumbers = true},
                             .y = {"Coverage (%)", {0, 102}}});
    Bars bars;
    Curve errors{.stroke = Stroke::Thin};
    const Numbers means = coverage();
    for (std::size_t i = 0; i < methods_.size(); ++i) {
        const auto place = static_cast<double>(i);
        Numbers shares = transformed(shares_, [&](const Numbers& world) { return world[i]; });
        const double error = 2 * sdOf(shares) / std::sqrt(std::max(1, worldsDone() - 1));
        panel.x.ticks.push_back({place, methods_[i].shortLabel});
        bars.x.push_back(place);
        bars.low.push_back(0);
        bars.high.push_back(100 * means[i]);
        errors.x.insert(errors.x.end(), {place, place, NAN});
        errors.y.insert(errors.y.end(), {100 * (means[i] - error), 100 * (means[i] + error), NAN});
    }
    panel = framed(scene, std::move(panel));
    panel.add({"coverage", "", Role::Posterior, bars});
    panel.add({"errors", "±2 standard errors", Role::Data, errors});
    panel.add({"promised", "Nominal, " + levelText(scene), Role::Truth,
               Curve{{-1, count}, Numbers(2, 100 * scene[param::level]), Stroke::Dashed}});
    return panel;
}

Panel ManyWorlds::examplePanel(const Scene& scene) const {
    const Interval usual = around(units_.target.shift, 4 * units_.target.scale);
    const Interval heights = (latest_ ? usual.united(extentOf(toNumbers(latest_->truth))) : usual).rounded();
    Panel panel = panels::example.framed(
        scene, {.readout = methods_.back().label, .x = inputAxis(scene), .y = {scene.data->target.name, heights}});
    if (!latest_) {
        return panel;
    }
    panel.add(Fit(scene, places_, latest_->fit).bandForF(Role::Posterior, levelText(scene) + " for f"));
    panel.add({"truth", "Truth", Role::Truth, Curve{places_, toNumbers(latest_->truth), Stroke::Dashed}});
    panel.add({"data", "Synthetic data", Role::Data, latest_->data, Part::Data});
    addScoredGap(panel, scene);
    return panel;
}

}  // namespace credence::labs::compare
