#pragma once

#include "core/engine/lab.h"
#include "core/inference/gp_problem.h"
#include "core/inference/units.h"

namespace credence {

namespace param {

inline const Param<double> probe({"probe", "Probe", "x*", "Where the prediction is read off."}, 0.6,
                                 {.group = group::advanced, .effect = Effect::View, .followsData = true});
inline const Param<Numbers> probeAt({"probe_at", "Probe", "x*",
                                     "With several inputs: where the slices cross. Empty is the middle of each."},
                                    {}, {.group = group::advanced, .effect = Effect::View, .followsData = true});
inline const Param<double> newValue({"new_value", "Value of new points", "",
                                     "With two inputs: the target of a point that you add to a map."},
                                    0, {.group = group::data, .effect = Effect::View, .followsData = true});
inline const Param<int> draws({"draws", "Sampled functions", "", "How many functions to sample from the belief."}, 5,
                              {.slider = {0, 20}, .limits = {0, 100}, .group = group::show});
inline const Param<bool> showPrior({"show_prior", "Prior", "", "Shows the prior's band and sampled functions too."},
                                   false, {.group = group::show});
inline const Param<bool> standardize(
    {"standardize", "Standardise", "",
     "Shifts and scales x and y to mean 0 and standard deviation 1; the parameters are then in those units."},
    true, {.group = group::advanced, .effect = Effect::Structure, .followsData = true, .setsUnits = true});
inline const Param<double> noiseSd({"noise_sd", "Noise", "σ_y", "The noise that the model assumes."}, 0.3,
                                   {.scale = Scale::Log, .group = group::likelihood, .followsData = true});
inline const Param<double> signalSd({"signal_sd", "GP signal", "σ_f",
                                     "The prior standard deviation of f under the GPs."},
                                    1, {.scale = Scale::Log, .group = group::prior, .followsData = true});
inline const Param<double> lengthScale({"length_scale", "GP length-scale", "ℓ", "Of the GP's RBF kernel."}, 0.7,
                                       {.scale = Scale::Log, .group = group::prior, .followsData = true});

}  // namespace param

inline bool hasSeveralInputs(const Scene& scene) {
    return scene.data && scene.data->inputs.size() > 1;
}

inline bool hasOneInput(const Scene& scene) {
    return !hasSeveralInputs(scene);
}

/// If the scene's only input is dates, the parameter takes and shows durations. `standardised` is whether the lab
/// measures it in standard deviations of the input.
ParamSpec asLengthAlongInput(const Scene& scene, ParamSpec spec, bool standardised = false);
/// Likewise, a place in the data's units takes and shows dates.
ParamSpec asPlaceAlongInput(const Scene& scene, ParamSpec spec);

/// The truth, the last update, the probe and the band level: what the prediction panel needs.
ParamSpecs predictionViewParameters(const Scene& scene);
/// Those, after the sampled functions and the prior.
ParamSpecs regressionViewParameters(const Scene& scene, bool hasDraws = true);
/// The prediction's results, between the lab's own.
std::vector<ResultSpec> predictionResultSpecs(std::vector<ResultSpec> before, const std::vector<ResultSpec>& after);
/// The data parameters of a lab whose transport bar trains, so that `seen` has a control instead.
ParamSpecs trainingDataParameters(const Scene& scene);
/// Values of the kernel and the noise that suit real data, found quickly. Outliers do not count under Student's t.
GpPrior estimatedPrior(const Scene& scene, const GpProblem& rows, const GpPrior& start);
/// `signal_sd`, `length_scale` and `noise_sd` of an RBF GP that roughly fits the data, in the model's units.
Parameters roughRbfParameters(const Scene& scene);
/// The same, knowing only `data`.
Parameters roughRbfParameters(const Scene& scene, const Dataset& data);

/// The frame in the units of the model's parameters, near enough for their sliders. `byDefault` is whether the lab
/// standardises these data.
Frame modelFrame(const Scene& scene, bool byDefault = true);
/// From the model's units to the data's: by all loaded rows, seen or not, so that stepping through them equals the
/// batch answer. The identity unless `standardize` is on, and for classes.
Units unitsOf(const Scene& scene);
/// The same by `data` alone, for a lab that scores on other rows.
Units unitsOf(const Scene& scene, const Dataset& data);

}  // namespace credence
