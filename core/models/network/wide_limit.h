#pragma once

#include "core/models/network/network.h"

namespace credence {

/// Random networks of one input and one output. Biases are N(0, σb²), and weights N(0, σw² / their layer's inputs).
struct WidePrior {
    Activation activation = Activation::Tanh;
    int depth = 1;  ///< Hidden layers.
    double weightSd = 1;
    double biasSd = 1;

    struct Limit {
        double kernel;   ///< K⁰ = σb² + σw² x x′, and Kˡ⁺¹ = σb² + σw² E[φ(u) φ(v)].
        double tangent;  ///< Θ⁰ = K⁰, and Θˡ⁺¹ = Kˡ⁺¹ + σw² E[φ′(u) φ′(v)] Θˡ.
    };

    /// The covariance of infinitely wide networks, and their neural tangent kernel.
    Limit limit(double x, double other) const;
    Matrix kernel(const Vector& a, const Vector& b) const;

    /// H for one random network: a row for each x, with H Hᵀ the covariance of its output given its hidden layers.
    /// A wider network from the same seed and member extends a narrower one.
    Matrix features(const Vector& x, Index width, std::uint64_t seed, std::uint64_t member) const;
    /// That network's outputs.
    Vector outputs(const Vector& x, Index width, std::uint64_t seed, std::uint64_t member) const;
};

}  // namespace credence
