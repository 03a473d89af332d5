#include "mcmc_lab.h"

namespace credence::labs::mcmc {
namespace {

ParamSpecs parameters(const Scene& scene) {
    const bool isChain = !proposesIndependently(scene);
    return paramList(PlaneProblem::parameters(scene), own::sampler,
                     own::stepSize.when(isChain && scene[own::sampler] != SamplerName::Gibbs),
                     own::leapfrogSteps.when(scene[own::sampler] == SamplerName::Hmc),
                     own::proposalWidth.when(!isChain).over(
                         {scene[own::sampler] == SamplerName::Rejection ? 1 : own::proposalWidth.slider.low,
                          own::proposalWidth.slider.high}),
                     own::dimensions.when(!isChain), own::samples, own::showQ.when(isChain), own::startX.when(isChain),
                     own::startY.when(isChain), param::seed);
}

void validate(const Scene& scene) {
    PlaneProblem::validate(scene);
    refuseIf(scene[own::sampler] == SamplerName::Rejection && scene[own::proposalWidth] < 1,
             "Rejection sampling needs a proposal that is at least as wide as the target. Raise proposal_width to 1 "
             "or more.");
}

/// A proposal that was narrowed for importance sampling is widened again for rejection sampling.
void updateDependents(Scene& scene, const Scene& /*before*/, const Parameters& given) {
    if (scene[own::sampler] == SamplerName::Rejection && !given.contains(own::proposalWidth.name) &&
        scene.valueOr(own::proposalWidth, 1.0) < 1) {
        scene.set(own::proposalWidth(1));
    }
}

std::unique_ptr<Run> startSampler(const Scene& scene, const Run* /*previous*/) {
    return proposesIndependently(scene) ? startIndependentProposals(scene) : startChains(scene);
}

}  // namespace

Panel marginalPanel(const Scene& scene, const PlaneProblem& problem, Index axis, const Numbers& values,
                    const Numbers& shares) {
    const PanelSpec spec = panels::histograms.part(std::to_string(axis + 1));
    const Axis across = spec.zoomedX(scene, problem.axes.at(axis));
    const Normal rough = problem.target->moments().marginal(axis);
    const Curve truth = sampledCurve(refinedGrid(across.range, around(rough.mean, 4 * rough.sd)),
                                     [&](double value) { return problem.target->marginalDensity(axis, value); });
    Panel panel = spec.framed(scene, {.x = across, .y = {"Density", densityRange(1.25 * extentOf(truth.y).high)}});
    panel.add({"draws", "Samples", Role::Guide, histogramOf(values, across.range, 40, shares)});
    panel.add({"truth", "Exact", Role::Posterior, truth});
    return panel;
}

Results momentResults(const Matrix& samples, const Vector& shares) {
    const Vector mean = samples.transpose() * shares;
    const Matrix deviations = shares.cwiseSqrt().asDiagonal() * (samples.rowwise() - mean.transpose());
    return {{"sample_mean", toNumbers(mean)}, {"sample_covariance", toRows(gram(deviations))}};
}

Lab lab() {
    return {.name = "mcmc",
            .title = "Sampling a posterior",
            .section = "Approximate inference",
            .summary =
                "A sampler turns a density into points. A random walk moves slowly. HMC follows the gradient a long "
                "way, and its proposals are still accepted.",
            .hint = "Pause, and step one proposal at a time. Click the plane to start the chain there.",
            .timeline = {.noun = "proposals", .pace = 8},
            .results =
                {{"acceptance",
                  "The mean probability of accepting a proposal; for rejection sampling, the share that was accepted."},
                 {"ess",
                  "The effective sample size. For chains, the smaller of the two coordinates'; for importance "
                  "sampling, 1 over the sum of the squared normalised weights."},
                 {"r_hat", "For chains: the larger split R-hat of the two coordinates."},
                 {"divergences", "How many trajectories diverged, in all the chains."},
                 {"envelope", "For rejection sampling: the bound B for which B q lies above the normalised target."},
                 {"largest_weight", "For importance and rejection sampling: the largest share that one sample has."},
                 {"sample_mean",
                  "Of all the chains, without the first tenth of each. Importance samples count by their weights."},
                 {"sample_covariance", "Likewise."}},
            .panels = {panels::path, panels::histograms, panels::traces},
            .parameters = parameters,
            .start = startSampler,
            .revising = {.updateDependents = updateDependents, .validate = validate}};
}

}  // namespace credence::labs::mcmc
