#pragma once

#include "core/kit/kit.h"
#include "core/kit/plane_problem.h"

namespace credence::labs::mcmc {

enum class SamplerName { Metropolis, Hmc, Nuts, Gibbs, Langevin, Importance, Rejection };

namespace own {

inline constexpr auto sampling = "Sampler";
inline const ParamRules places{.slider = {-4, 4}, .limits = {-1000, 1000}, .group = group::advanced};

inline const Param<SamplerName> sampler({"sampler", "Sampler", "", "How the next point is proposed."}, SamplerName::Hmc,
                                        {.options = {{"metropolis", "Random walk"},
                                                     {"hmc", "HMC"},
                                                     {"nuts", "NUTS"},
                                                     {"gibbs", "Gibbs"},
                                                     {"langevin", "Langevin"},
                                                     {"importance", "Importance sampling"},
                                                     {"rejection", "Rejection sampling"}},
                                         .group = sampling});
inline const Param<double> stepSize(
    {"step_size", "Step size", "δ", "The standard deviation of a random step, or the length of a leapfrog step."}, 0.2,
    {.slider = {0.02, 3}, .limits = {1e-4, 100}, .scale = Scale::Log, .group = sampling});
inline const Param<int> leapfrogSteps({"leapfrog_steps", "Leapfrog steps", "L",
                                       "How many make one of HMC's trajectories."},
                                      12, {.slider = {1, 50}, .limits = {1, 1000}, .group = sampling});
inline const Param<int> samples({"samples", "Proposals", "",
                                 "For each of the four chains; for importance and rejection sampling, in all."},
                                1000, {.slider = {20, 5000}, .limits = {10, 100'000}, .group = sampling});
inline const Param<double> proposalWidth(
    {"proposal_width", "Proposal width", "",
     "The standard deviations of the Gaussian proposal q, as multiples of the target's."},
    2, {.slider = {0.3, 6}, .limits = {0.05, 100}, .scale = Scale::Log, .group = sampling});
inline const Param<int> dimensions(
    {"dimensions", "Dimensions", "M",
     "The two that are drawn, and further ones in which the target is a standard normal."},
    2, {.slider = {2, 30}, .limits = {2, 200}, .group = sampling});
inline const Param<bool> showQ({"show_q", "Best mean-field q", "", "Overlays what variational inference would answer."},
                               true, {.group = group::show});
inline const Param<double> startX({"start_x", "Starting w₁", "", "The first coordinate of the first chain's start."},
                                  -2, places);
inline const Param<double> startY({"start_y", "Starting w₂", "", "The second coordinate of the first chain's start."},
                                  1, places);

}  // namespace own

namespace panels {

inline const PanelSpec path{
    "path", "Path", "The first chain, with rejected proposals, the latest trajectory and the best q.",
    "The first chain",
    "The first chain's samples on the target, with its latest moves, trajectory and rejected proposals."};
inline const PanelSpec histograms{"histograms", "Histograms", "The samples against the true marginals.", "Marginal",
                                  "All the samples against the true marginal density."};
inline const PanelSpec traces{"traces", "Traces", "The first coordinate of all four chains.", "Traces",
                              "The first coordinate of each chain over time."};

}  // namespace panels

/// Whether the sampler makes independent proposals, and no Markov chain.
inline bool proposesIndependently(const Scene& scene) {
    return scene[own::sampler] == SamplerName::Importance || scene[own::sampler] == SamplerName::Rejection;
}

/// One coordinate of the samples against its exact density. Any `shares` weight the samples.
Panel marginalPanel(const Scene& scene, const PlaneProblem& problem, Index axis, const Numbers& values,
                    const Numbers& shares = {});
/// `sample_mean` and `sample_covariance`, of a sample in each row. The shares sum to 1.
Results momentResults(const Matrix& samples, const Vector& shares);

std::unique_ptr<Run> startChains(const Scene& scene);
std::unique_ptr<Run> startIndependentProposals(const Scene& scene);

}  // namespace credence::labs::mcmc
