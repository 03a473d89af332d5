#pragma once

#include "core/inference/gp_scales.h"
#include "core/kit/kernel_parameters.h"

namespace credence {

namespace param::gp {

inline const Param<double> noiseSd({"noise_sd", "Noise", "σ_y",
                                    "The noise that the model assumes; 0 makes it interpolate."},
                                   0.3,
                                   {.limits = {0, largestValue},
                                    .scale = Scale::Log,
                                    .group = group::likelihood,
                                    .followsData = true,
                                    .learnable = true});
inline const Param<Numbers> inputScales(
    {"input_scales", "Input scales", "",
     "With several inputs: what each is divided by before the kernel sees it. Empty is its standard deviation."},
    {}, {.group = group::prior, .followsData = true, .learnable = true});

}  // namespace param::gp

// A Gaussian process for regression, as every lab that has one describes it.

/// The kernel's, and `input_scales`.
ParamSpecs gpPriorParameters(const Scene& scene);
ParamSpec gpNoiseParameter(const Scene& scene);
/// `prior_mean`, and with `takesFormula` also `mean_function`.
ParamSpecs gpMeanParameters(const Scene& scene, bool takesFormula);
/// Values of the right size for the data, from a coarse search.
Parameters gpDefaultsForData(const Scene& scene);
/// For real data, the most probable values instead, from a quick but global search.
Parameters estimateGpDefaults(const Scene& scene);
/// Whether those defaults can include the parameter: they are the kernel's values and the noise.
bool hasGpDefault(const ParamSpec& spec);
/// Throws InputError for bad input scales, or for a typed kernel or mean that cannot be used on the data.
void checkGpPrior(const Scene& scene);

GpSetting gpSettingOf(const Scene& scene);
/// The seen rows, in the data's units, without inducing points.
GpProblem gpRowsOf(const Scene& scene);
/// Whether each of the kernel's values, the noise, and the scales are unlocked.
std::vector<bool> gpFreeValues(const Scene& scene);
Parameters parametersOf(const GpSetting& setting);

}  // namespace credence
