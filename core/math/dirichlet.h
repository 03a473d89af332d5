#pragma once

#include "core/math/matrix.h"

namespace credence {

/// A distribution over the probabilities of classes.
struct Dirichlet {
    Vector alpha;

    Vector mean() const { return alpha / alpha.sum(); }
    /// ln B(α)
    double logNormaliser() const;
    /// E[H(p)] = ψ(α₀ + 1) − Σ (αₖ/α₀) ψ(αₖ + 1)
    double expectedEntropy() const;
    /// A row for each draw. They come from quantiles of fixed uniforms, so they move smoothly with α.
    Matrix draws(Index count, std::uint64_t seed) const;
};

/// KL(Dir(α) ‖ Dir(β)) without its term ln B(β). Writes its derivative by α to `slopes`, and allocates nothing.
double dirichletDivergence(std::span<const double> alpha, std::span<const double> beta, std::span<double> slopes);

}  // namespace credence
