#pragma once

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

/// KL(q ‖ p)
inline double klDivergence(Normal q, Normal p) {
    return std::log(p.sd / q.sd) + 0.5 * (square(q.sd / p.sd) + square((q.mean - p.mean) / p.sd) - 1);
}

/// One outcome's term of a divergence, q ln(q/p): 0 where q is 0, and otherwise infinite where p is.
inline double klTerm(double q, double p) {
    return q == 0 ? 0 : q * (std::log(q) - std::log(p));
}

/// The z for which ±z standard deviations hold `probability` of a Gaussian.
double centralZ(double probability);

inline double normalCdf(double z) {
    return 0.5 * std::erfc(-z / std::sqrt(2.0));
}
/// The probability that Student's t with `nu` degrees of freedom passes t ≥ 0.
double studentTail(double t, double nu);
double lnGamma(double x);
double digamma(double x);
/// eˣ E₁(x), for x > 0.
double scaledExponentialIntegral(double x);

/// The logarithm of a density, its derivative, and minus its second derivative.
struct LogTerms {
    double value = 0;
    double slope = 0;
    double curvature = 0;
};

struct Beta {
    double alpha = 1;
    double beta = 1;

    double mean() const { return alpha / (alpha + beta); }
    double sd() const { return std::sqrt(mean() * beta / (alpha + beta) / (alpha + beta + 1)); }
    double cdf(double x) const;
    /// Infinite at an end whose exponent is negative.
    double density(double x) const;
    /// The interval with equal tails.
    Interval central(double probability) const;
    /// ln B(α, β)
    double logNormaliser() const;
};

}  // namespace credence
