#pragma once

#include "core/base/random.h"
#include "core/math/distributions.h"

namespace credence {

/// A symmetric prior on one weight. Each is a mixture of Gaussians about 0.
struct WeightPrior {
    /// Of the normalised density at scale 1, for u ≥ 0.
    LogTerms (*at)(double u);
    double (*draw)(RandomStream& stream);
    bool isGaussian = false;
    bool isLogConcave = false;
    bool hasCorner = false;  ///< At 0, where the mode can then have exact zeros.
    double rounding = 0;     ///< If the density is infinite at 0: the distance over which smooth() rounds that off.

    /// If samplers need it: draws the precision of the Gaussian that u came from.
    double (*drawPrecision)(double u, RandomStream& stream) = nullptr;

    /// Whether samplers give each weight a scale of its own.
    bool hasLocalScales() const { return drawPrecision != nullptr; }
    double logDensity(double w, double scale) const { return at(std::abs(w / scale)).value - std::log(scale); }
    /// By w, at √(u² + rounding²), and without the constant −ln scale.
    LogTerms smooth(double w, double scale) const;
    /// A positive stand-in for the curvature: that of the parabola about 0 that touches smooth() at w.
    double weight(double w, double scale) const;
};

const WeightPrior& gaussianPrior();

}  // namespace credence
