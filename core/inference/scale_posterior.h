#pragma once

#include "core/math/log_density.h"

namespace credence {

/// A model's evidence over the logarithms of a few scales, such as its noise, with independent normal priors on them.
struct ScalePosterior {
    Vector priorMean;
    Vector priorSd;
    Vector lowest;  ///< Each prior is cut off there.
    /// Either may throw NumericalError, and threads may share them.
    std::function<double(const Vector& point)> evidence;
    LogDensity evidenceWithGradient;

    /// Up to a constant.
    double logPrior(const Vector& point) const {
        return -0.5 * (point - priorMean).cwiseQuotient(priorSd).squaredNorm();
    }
};

/// The log-normal priors that linear models and GPs share. Each `Sd` is that of a logarithm. The noise's is wide and
/// high, because a few rows of pure noise often look like a curve, and a band that believed them would be too narrow.
namespace weakPrior {
inline constexpr double noiseShare = 1.5;  ///< The noise's median, as a share of the targets' standard deviation.
inline constexpr double noiseSd = 1.9;
/// Less noise than this share would change no picture, and rounding would reach the fit.
inline constexpr double leastNoiseShare = 1e-4;
/// The signal's median, as a share of the targets' root mean square about the prior mean.
inline constexpr double signalShare = 0.8;
inline constexpr double signalSd = 1.4;
}  // namespace weakPrior

/// A few weighted points that stand for the posterior.
struct ScaleSample {
    Vector mode;
    std::vector<Vector> points;
    Vector weights;          ///< They sum to 1.
    double logEvidence = 0;  ///< Averaged over the priors. Without proposals, it is the evidence at the mode.
};

struct ScaleEffort {
    Index proposals = 0;  ///< With none, the mode is the only point.
    Index points = 1;     ///< The most to keep.
};

/// Climbs from each start, and then takes an importance sample from Laplace's approximation at each mode and from the
/// prior. Nothing in it is random, so the same posterior always gives the same points.
ScaleSample sampleScales(const ScalePosterior& posterior, const std::vector<Vector>& starts, ScaleEffort effort);

}  // namespace credence
