#pragma once

#include "core/base/random.h"
#include "core/math/gaussian2.h"
#include "core/math/log_density.h"
#include "core/math/quadrature.h"

namespace credence {

/// An unnormalised density in the plane whose exact answers are known, for approximate inference to be judged by.
class PlaneTarget {
public:
    virtual ~PlaneTarget() = default;

    /// ln p̃(x), and its gradient.
    virtual double logDensity(const Vector2& x, Vector2& gradient) const = 0;
    /// ln ∫ p̃
    virtual double logEvidence() const = 0;
    /// A rule that is accurate for E[ln p̃] under a Gaussian.
    virtual const WeightedPoints& rule() const = 0;

    // Of the normalised density:
    virtual Gaussian2 moments() const = 0;
    virtual double entropy() const = 0;
    virtual double marginalDensity(Index axis, double value) const = 0;
    virtual Vector2 draw(RandomStream& stream) const = 0;

    /// KL(q ‖ p). It owes nothing to the ELBO or to the log evidence, so their sum is a check on all three.
    virtual double divergenceOf(const Gaussian2& q) const = 0;

    /// For the methods that take any target. It refers to this one.
    LogDensity asLogDensity() const;
    /// E_q[ln p̃]
    double expectedLogDensity(const Gaussian2& q) const;
};

std::unique_ptr<PlaneTarget> gaussianTarget(const Gaussian2& gaussian, double logEvidence);

/// A standard normal x₁, and x₂ scattered about a parabola in it.
std::unique_ptr<PlaneTarget> bananaTarget();

/// The logit x₁ of a coin's probability of heads, under a uniform prior on that chance, beside a standard normal x₂.
std::unique_ptr<PlaneTarget> coinTarget(int heads, int tails);

/// Two separate Gaussians of unequal weight.
std::unique_ptr<PlaneTarget> bimodalTarget();

}  // namespace credence
