#pragma once

#include "core/math/log_density.h"

namespace credence {

/// Standard normal samples, one in each column, in pairs of opposite sign. Each `round` gives different ones.
Matrix mirroredNormals(Index dimension, Index count, std::uint64_t seed, int round);

/// Fits a Gaussian to any density by maximising the ELBO, along natural gradients that are estimated from samples. It
/// starts as the standard normal, so the density's coordinates should have standard deviations near 1.
class StochasticVi {
public:
    /// The first `correlated` coordinates get a full covariance, and the others are independent.
    StochasticVi(Index dimension, Index correlated, std::uint64_t seed);

    bool done() const;
    /// If it is cancelled, it can be called again.
    void step(const LogDensity& target);

    /// The sample of the Gaussian that a standard normal sample gives.
    Vector fromNormals(const Vector& normals) const;
    /// An estimate, from a few hundred samples.
    double elbo(const LogDensity& target) const;

private:
    std::uint64_t seed_;
    Vector mean_;
    Matrix lower_;  // the Cholesky factor of the correlated coordinates' covariance
    Vector sds_;    // of the others
    int steps_ = 0;
};

}  // namespace credence
