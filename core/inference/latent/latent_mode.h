#pragma once

#include "core/inference/latent/latent_problem.h"
#include "core/models/linear.h"

namespace credence {

/// The highest mode that was found, with Laplace's approximation about it.
struct LatentMode {
    /// Unless the posterior is log-concave, it climbs from several starts. Throws NumericalError if it overflows.
    explicit LatentMode(const LatentProblem& problem);

    WeightBelief gaussian;
    double logEvidence = 0;
    bool converged = false;      ///< Whether the slope is 0 there, and the density bends down in every direction.
    std::vector<Vector> rivals;  ///< Other modes, that hold over a hundredth as much probability.
};

/// The Gaussian of that precision.
WeightBelief gaussianAbout(Vector mean, Matrix precision);

/// Minimises ½ wᵀ A w − bᵀ w + λ |w|₁ from `start`, by an active set, so that zeros are exact.
Vector lassoMinimum(const Matrix& a, const Vector& b, double lambda, Vector start);

/// About a mode, and roughly as wide as the posterior. A spike or a corner of the prior says nothing of that width, so
/// the prior counts as a Gaussian here.
WeightBelief roughGaussian(const LatentProblem& problem, const Vector& mode);

}  // namespace credence
