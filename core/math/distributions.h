#pragma once

#include <cmath>

#include "core/base/interval.h"

namespace credence {

inline constexpr double logTwoPi = 1.8378770664093454836;

inline double square(double value) {
    return value * value;
}

struct Normal {
    double mean = 0;
    double sd = 1;

    double logDensity(double x) const { return -0.5 * (square((x - mean) / sd) + logTwoPi) - std::log(sd); }
    double density(double x) const { return std::exp(logDensity(x)); }
    double peak() const { return density(mean); }
};

/// The z for which ±z standard deviations hold `probability` of a Gaussian.
double centralZ(double probability);

struct Beta {
    double alpha = 1;
    double beta = 1;

    double mean() const { return alpha / (alpha + beta); }
    double sd() const { return std::sqrt(mean() * beta / (alpha + beta) / (alpha + beta + 1)); }
    /// Infinite at an end whose exponent is negative.
    double density(double x) const;
    /// The interval with equal tails.
    Interval central(double probability) const;
    /// ln B(α, β)
    double logNormaliser() const;
};

}  // namespace credence
