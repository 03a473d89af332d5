#pragma once

#include "core/inference/gp_estimate.h"
#include "core/kit/evidence_grid.h"
#include "core/kit/gp_parameters.h"
#include "core/kit/inferences.h"
#include "core/kit/kit.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/self_check.h"
#include "core/kit/surfaces.h"

namespace credence::labs::gp {

enum class CovarianceOf { Prior, Posterior };

namespace own {

using param::gp::noiseSd;

inline const Param<CovarianceOf> covarianceOf(
    {"covariance_of", "Covariance", "", "Which covariance the matrix panel shows."}, CovarianceOf::Prior,
    {.options = {{"prior", "Prior"}, {"posterior", "Posterior"}}, .group = group::show});
inline const Param<double> probe2({"probe_2", "Second probe", "x′", "The other place for the joint panel."}, 0.75,
                                  {.group = group::advanced, .effect = Effect::View, .followsData = true});
inline const Param<int> inducing(
    {"inducing", "Inducing points", "M_u",
     "Summarises the data at this many places, by Titsias's bound. With 0, the solver is chosen for you."},
    0, {.slider = {0, 200}, .limits = {0, 2000}, .effect = Effect::Structure, .followsData = true});
inline const Param<Numbers> inducingAt(
    {"inducing_at", "Inducing inputs", "",
     "Where the inducing points are; empty spreads them through the data. With several inputs, in groups."},
    {}, {.learnable = true});
inline const Param<Numbers> search(
    {"search", "Optimiser's path", "",
     "Set by optimize, for the evidence panel: triples of climb, length-scale and noise."},
    {}, {.effect = Effect::View});
inline const Param<int> usedInputs({"used_inputs", "Inputs used", "d",
                                    "With several inputs: the kernel sees only the first d. 0 is all of them."},
                                   0, {.slider = {1, 50}, .limits = {0, 50}, .group = group::advanced});
inline const Param<double> hyperpriorMedian(
    {"hyperprior_median", "Hyperprior median", "",
     "Of the first length-scale, when averaging, so that the slider can show another value for comparison. With 0, the "
     "median is the slider's value."},
    0, {.slider = {0.01, 3}, .limits = {0, largestValue}, .scale = Scale::Log, .group = group::advanced});

inline const Param<int> features(
    {"fourier_features", "Fourier features", "D",
     "How many random frequencies approximate the kernel in the Features panel."},
    20, {.slider = {1, 500}, .limits = {1, 5000}, .group = group::advanced, .effect = Effect::View});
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
inline const PanelSpec length{
    "length", "Length-scale",
    "The evidence along the first length-scale, with its hyperprior if that is averaged over.", "Which length-scale?",
    "Curves over the length-scale, each scaled to a peak of 1. The other parameters are as set."};
inline const PanelSpec distances{"distances", "Distances", "How far apart the rows are, beside the kernel's reach.",
                                 "Distances"};
inline const PanelSpec unseen{"unseen", "Unseen rows", "Predictions for the rows not yet seen, against their targets.",
                              "Unseen rows"};

inline const PanelSpec spectrum{"spectrum", "Spectrum", "The kernel's spectral density, over the data's periodogram.",
                                "Spectrum"};
inline const PanelSpec features{"features", "Features", "Random Fourier features approaching the kernel.",
                                "Random Fourier features"};
inline const PanelSpec filter{
    "filter", "Filter", "The Kalman filter, which at each x knows only the points to its left, beside the smoother.",
    "Filter and smoother"};
}  // namespace panels

/// Whether the posterior has a closed form here.
bool isConjugate(const Scene& scene);
bool averages(const Scene& scene);
inline GpPrior gpPriorOf(const Scene& scene) {
    return gpSettingOf(scene).prior;
}
/// How many inputs lie beyond `used_inputs`, and what their scales are multiplied by.
Index unusedInputs(const Scene& scene);
inline constexpr double unusedScale = 1e30;
/// With the inputs beyond `used_inputs` scaled away.
GpSetting usedSettingOf(const Scene& scene);
/// The seen rows in the data's units, with the inducing points in force.
GpProblem gpProblemOf(const Scene& scene);
/// The names of the kernel's values and the noise, in the order of their flags for GpLogSpace, and then of the scales.
std::vector<std::string> valueNames(const Scene& scene);
/// Whether the fit estimates any of them.
bool estimatesScales(const Scene& scene);
/// From all the loaded rows, seen or not, so that stepping through them ends at the batch answer.
GpEstimate estimateOf(const Scene& scene);
/// Whether that is quick enough for each frame of a drag.
bool isQuickToEstimate(const Scene& scene);

/// The triangles that drag them, if the report has a curve to put them under.
void addInducingPoints(Report& report, const Scene& scene);

/// The run and the evidence of a scene without a closed form.
std::unique_ptr<Run> startLatentGp(const Scene& scene, const Run* previous);
double latentEvidence(const Scene& scene);
/// The most support points that stand for f in a linear model, which `hmc` needs.
inline constexpr int mostSupportPoints = 400;
/// The place, among the kernel's values, of its first length-scale, or of the first signal if it has none.
std::size_t acrossSlot(const KernelExpression& expression);
/// What the evidence panel has across, and up if there is a second.
ParamSpecs evidenceAxes(const Scene& scene);

std::unique_ptr<Run> start(const Scene& scene, const Run* previous);
PythonModel gpScript(const Scene& scene);

using MarginalsAt = std::function<Marginals(const Inputs&)>;

/// A whole posterior, or one term of it.
struct EnvelopedFit {
    const Kernel& kernel;
    MarginalsAt marginalsAt;
    const GpPosterior* whole = nullptr;  ///< Null for a term.
};

/// The extremes of a fit that has more detail than the grid can show.
struct Envelope {
    Marginals marginals;  ///< Their bands hold those at the places in between.
    Band meanRange;
};

/// Nothing if the grid is fine enough.
std::optional<Envelope> envelopeOf(const Scene& scene, const Numbers& grid, const Marginals& onGrid,
                                   const EnvelopedFit& fit);

/// The panels about the kernel, from `kernel` to `terms`. The draws, of f, show as dots at the two probes.
void addKernelPanels(Report& report, const Scene& scene, const GpBelief& prior, const GpBelief& posterior,
                     const Draws& draws);

/// For one input.
Panel spectrumPanel(const Scene& scene, const GpPrior& prior);
Panel featuresPanel(const Scene& scene, const Kernel& kernel);
Panel filterPanel(const Scene& scene, const GpPrior& prior);

/// `distances` and `unseen`, and the results that go with them.
void addCheckPanels(Report& report, const Scene& scene, const Predictive& model);
Results checkResults(const Scene& scene, const Predictive& model);
}  // namespace credence::labs::gp
