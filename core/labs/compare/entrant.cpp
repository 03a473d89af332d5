#include "core/labs/compare/entrant.h"

#include <chrono>

#include "core/inference/gp_problem.h"
#include "core/models/linear.h"

namespace credence {
namespace {

double secondsOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Gaussian bumps across the frame.
LinearSpace bumps(const Scene& scene, const Units& units) {
    const Interval frame{units.input.standardised(scene.data->frame.x.low),
                         units.input.standardised(scene.data->frame.x.high)};
    const double size = scene.number("size");
    return {{Basis::Kind::Gaussian, scene.integer("size"), frame, 0.8 * frame.span() / std::max(size - 2, 2.0)},
            units.input,
            units.target};
}

std::unique_ptr<Predictive> closedForm(const std::string& name, const Scene& scene, const Units& units, const Vector& x,
                                       const Vector& y) {
    const double noiseSd = scene.number("noise_sd");
    const double signalSd = scene.number("signal_sd");
    if (name == "gp") {
        const Kernel kernel(KernelExpression::parse("rbf"),
                            {signalSd * units.target.scale, scene.number("length_scale") * units.input.scale});
        return GpProblem::summarisedIfLarge(x, y).fit({kernel, noiseSd * units.target.scale, units.target.shift});
    }
    const LinearData data(bumps(scene, units), x, y);
    return std::make_unique<LinearPredictive>(bumps(scene, units),
                                              name == "mle" ? WeightBelief::exactly(data.leastSquares().solution)
                                                            : LinearPosterior(data, signalSd, noiseSd).weights,
                                              noiseSd);
}

}  // namespace

const std::vector<EntrantKind>& entrantKinds() {
    static const std::vector<EntrantKind> kinds = [] {
        std::vector<EntrantKind> made{
            {"mle", "Least squares", "LS"}, {"linear", "Bayesian linear", "Lin"}, {"gp", "GP", "GP"}};
        for (const NetworkMethodKind& method : networkMethods()) {
            made.push_back({method.name, method.label, method.shortLabel, true});
        }
        return made;
    }();
    return kinds;
}

std::vector<EntrantKind> chosenEntrants(const Scene& scene) {
    std::vector<EntrantKind> chosen;
    std::ranges::copy_if(entrantKinds(), std::back_inserter(chosen),
                         [&](const EntrantKind& kind) { return scene.valueOr("with_" + kind.name, true); });
    return chosen;
}

Entrant::Entrant(const EntrantKind& kind, const Scene& scene, const Units& units, const Vector& x, const Vector& y,
                 const TrainingSettings& settings)
    : kind_(kind) {
    seconds_ = secondsOf([&] {
        if (kind.isNetwork) {
            network_.emplace(findNetworkMethod(kind.name), networkProblem(scene, units, x, y), settings, units,
                             scene.data->frame.x);
        } else {
            closedForm_ = closedForm(kind.name, scene, units, x, y);
        }
    });
}

void Entrant::tick() {
    if (!done()) {
        seconds_ += secondsOf([this] { network_->tick(); });
    }
}

Vector priorFunction(const EntrantKind& kind, const Scene& scene, const Units& units, const Vector& x,
                     std::uint64_t seed) {
    if (!kind.isNetwork) {
        return closedForm(kind.name == "gp" ? "gp" : "linear", scene, units, {}, {})
            ->draws(x, {.seed = seed, .count = 1});
    }
    const NetworkProblem problem = networkProblem(scene, units, x, Vector::Constant(x.size(), units.target.shift));
    RandomStream stream(seed, "truth");
    return units.target.scale * firstOutputs(problem.architecture, problem.priorDraw(stream), problem.x).array() +
           units.target.shift;
}

Vector foreignFunction(const Units& units, const Vector& x, std::uint64_t seed) {
    const Kernel jagged(KernelExpression::parse("matern12"),
                        {1.5 * units.target.scale, extentOf(toNumbers(x)).widenedIfFlat().span() / 8});
    return ExactGp({.kernel = jagged, .mean = units.target.shift}, Inputs(0, 1), Vector())
        .draws(x, {.seed = seed, .count = 1});
}

}  // namespace credence
