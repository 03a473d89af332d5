#pragma once

#include "core/inference/sampling/sampler.h"

namespace credence {

/// A trajectory whose energy rises by more than this has diverged.
inline constexpr double divergentEnergy = 1000;

/// A position with a momentum, which is measured in the sampler's scales and so has unit mass.
struct PhasePoint {
    PhasePoint() = default;
    /// With a fresh momentum.
    PhasePoint(ChainState from, RandomStream& stream) : state(std::move(from)), momentum(state.position.size()) {
        for (double& value : momentum) {
            value = stream.normal();
        }
    }

    /// Infinite where the density is not a number.
    double energy() const {
        const double sum = 0.5 * momentum.squaredNorm() - state.logDensity;
        return std::isnan(sum) ? HUGE_VAL : sum;
    }

    /// A negative step runs time backwards.
    void leapfrog(const LogDensity& target, const Vector& scales, double step) {
        momentum += 0.5 * step * scales.cwiseProduct(state.gradient);
        state.position += step * scales.cwiseProduct(momentum);
        state.logDensity = target(state.position, state.gradient);
        momentum += 0.5 * step * scales.cwiseProduct(state.gradient);
    }

    /// A step of split HMC (Shahbaba and others, 2014). The log density is −½ |z|² plus a remainder. Only the remainder
    /// pushes the momentum, and the motion under −½ |z|² is a rotation of each pair (z, p), which loses no energy. So
    /// the error depends on the remainder alone, where the error of a leapfrog step grows with the dimension.
    void splitStep(const LogDensity& target, const Vector& scales, double step) {
        momentum += 0.5 * step * scales.cwiseProduct(state.gradient + state.position);
        for (Index i = 0; i < momentum.size(); ++i) {
            // The angle is 2 arctan t, whose sine and cosine are fractions in t.
            const double t = 0.5 * step * scales[i];
            const double inverse = 1 / (1 + t * t);
            const double cosine = (1 - t * t) * inverse;
            const double sine = 2 * t * inverse;
            const double z = state.position[i];
            state.position[i] = cosine * z + sine * momentum[i];
            momentum[i] = cosine * momentum[i] - sine * z;
        }
        state.logDensity = target(state.position, state.gradient);
        momentum += 0.5 * step * scales.cwiseProduct(state.gradient + state.position);
    }

    ChainState state;
    Vector momentum;
};

}  // namespace credence
