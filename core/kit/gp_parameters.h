#pragma once

#include "core/inference/gp_scales.h"
#include "core/kit/kernel_parameters.h"

namespace credence {

enum class PriorMean { Zero, Data };

namespace param::gp {

inline const Param<double> noiseSd({"noise_sd", "Noise", "σ_y",
                                    "The noise that the model assumes; 0 makes it interpolate."},
                                   0.3,
                                   {.limits = {0, largestValue},
                                    .scale = Scale::Log,
                                    .group = group::likelihood,
                                    .followsData = true,
                                    .learnable = true});
inline const Param<PriorMean> priorMean(
    {"prior_mean", "Prior mean", "",
     "What f returns to far from the data: 0, or the value that suits the mean of the targets seen."},
    PriorMean::Zero,
    {.options = {{"zero", "Zero"}, {"data", "The data's mean"}}, .group = group::advanced, .followsData = true});
inline const Param<Numbers> inputScales(
    {"input_scales", "Input scales", "",
     "With several inputs: what each is divided by before the kernel sees it. Empty is its standard deviation."},
    {}, {.group = group::prior, .followsData = true, .learnable = true});

}  // namespace param::gp

// A Gaussian process for regression, as every lab that has one describes it.

/// The kernel's, and `input_scales`.
ParamSpecs gpPriorParameters(const Scene& scene);
ParamSpec gpNoiseParameter(const Scene& scene);
ParamSpec gpMeanParameter(const Scene& scene);
/// Values of the right size for the data, from a coarse search.
Parameters gpDefaultsForData(const Scene& scene);
/// For real data, the most probable values instead, from a quick but global search.
Parameters estimateGpDefaults(const Scene& scene);
void checkInputScales(const Scene& scene);

GpSetting gpSettingOf(const Scene& scene);
/// The seen rows, in the data's units, without inducing points.
GpProblem gpRowsOf(const Scene& scene);
/// Whether each of the kernel's values, the noise, and the scales are unlocked.
std::vector<bool> gpFreeValues(const Scene& scene);
Parameters parametersOf(const GpSetting& setting);

}  // namespace credence
