#pragma once

#include "core/inference/gp_problem.h"
#include "core/kit/kit.h"

namespace credence::labs::gp {

/// From this many rows the default is inducing points.
inline constexpr std::size_t rowsForInducing = 3000;

enum class CovarianceOf { Prior, Posterior };
enum class PriorMean { Zero, Data };

namespace own {

inline const Param<double> noiseSd({"noise_sd", "Noise", "σ_y",
                                    "The noise that the model assumes; 0 makes it interpolate."},
                                   0.3,
                                   {.limits = {0, largestValue},
                                    .scale = Scale::Log,
                                    .group = group::likelihood,
                                    .followsData = true,
                                    .learnable = true});
inline const Param<CovarianceOf> covarianceOf(
    {"covariance_of", "Covariance", "", "Which covariance the matrix panel shows."}, CovarianceOf::Prior,
    {.options = {{"prior", "Prior"}, {"posterior", "Posterior"}}, .group = group::show});
inline const Param<double> probe2({"probe_2", "Second probe", "x′", "The other place for the joint panel."}, 0.75,
                                  {.group = group::advanced, .effect = Effect::View, .followsData = true});
inline const Param<PriorMean> priorMean(
    {"prior_mean", "Prior mean", "", "What f returns to far from the data: 0, or the mean of the targets seen."},
    PriorMean::Zero,
    {.options = {{"zero", "Zero"}, {"data", "The data's mean"}}, .group = group::advanced, .followsData = true});
inline const Param<int> inducing(
    {"inducing", "Inducing points", "M",
     "Summarises the data at this many places, by Titsias's bound. 0 is exact; the default from 3,000 rows is 100."},
    0, {.slider = {0, 200}, .limits = {0, 2000}, .effect = Effect::Structure, .followsData = true});
inline const Param<Numbers> inducingAt({"inducing_at", "Inducing places", "",
                                        "Where the inducing points are; empty spreads them through the data."},
                                       {});
inline const Param<Numbers> search(
    {"search", "Optimiser's path", "",
     "Set by optimize, for the evidence panel: triples of climb, length-scale and noise."},
    {}, {.effect = Effect::View});

}  // namespace own

namespace panels {

inline const PanelSpec kernel{"kernel", "Kernel", "The covariance of f(x*) with f elsewhere.", "Kernel",
                              "The prior covariance of f at the probe with f everywhere else."};
inline const PanelSpec covariance{"covariance", "Covariance", "The covariance matrix, prior or posterior.", "",
                                  "The covariance of f between every two inputs, as a heat map."};
inline const PanelSpec joint{"joint", "Joint", "f at two probes.", "f at two probes",
                             "The joint distribution of f at the two probes, with the sampled functions as dots."};
inline const PanelSpec terms{"terms", "Terms", "Each term of a sum on its own."};
inline const PanelSpec evidence{
    "evidence", "Evidence", "The evidence over length-scale and noise; dragging sets both.", "Log evidence",
    "The log evidence over the length-scale and the noise, with the current values and the optimiser's path."};

}  // namespace panels

/// 0, or the mean of the first `rows` targets.
double gpPriorMean(const Scene& scene, std::size_t rows);
GpPrior gpPriorOf(const Scene& scene);
/// The seen rows, with the inducing points in force.
GpProblem gpProblemOf(const Scene& scene);

std::unique_ptr<Run> start(const Scene& scene, const Run* previous);
PythonModel gpScript(const Scene& scene);

/// k(x*, ·)
Panel kernelPanel(const Scene& scene, const Kernel& kernel);

/// The prior or posterior covariance of f over the inputs in view.
Panel covariancePanel(const Scene& scene, const GpPosterior& prior, const GpPosterior& posterior);

/// f at the two probes, with the sampled functions as dots.
Panel jointPanel(const Scene& scene, const GpPosterior& prior, const GpPosterior& posterior, const Draws& draws);

/// The posterior of each summand of the kernel, as small multiples.
std::vector<Panel> termPanels(const Scene& scene, const GpPosterior& posterior);

}  // namespace credence::labs::gp
