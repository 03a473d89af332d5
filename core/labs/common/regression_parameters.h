#pragma once

#include "core/labs/lab.h"
#include "core/math/statistics.h"

namespace credence {

/// The truth, the last update, the probe and the band level: what the prediction panel needs.
ParamSpecs predictionViewParameters(const Scene& scene);
/// Those, after the sampled functions and the prior.
ParamSpecs regressionViewParameters(const Scene& scene);
/// The prediction's results, between the lab's own.
std::vector<ResultSpec> predictionResultSpecs(std::vector<ResultSpec> before, const std::vector<ResultSpec>& after);

ParamSpec drawsParameter(double initial);
/// The data parameters of a lab whose transport bar trains, so that `seen` has a control instead.
ParamSpecs trainingDataParameters(const Scene& scene);
/// `signal_sd`, `length_scale` and `noise_sd` of an RBF GP that roughly fits the data, in the model's units.
Parameters roughRbfParameters(const Scene& scene);

ParamSpec standardizeParameter(bool initial);
/// The frame in the units of the model's parameters, near enough for their sliders.
Frame modelFrame(const Scene& scene, bool standardised);
/// From the model's units to the column's: by all loaded rows, seen or not, so that stepping through them equals the
/// batch answer. The identity unless `standardize` is on.
Scaling modelScaling(const Scene& scene, const Numbers& column);

}  // namespace credence
