#pragma once

#include "core/math/cholesky.h"
#include "core/math/distributions.h"
#include "core/math/log_density.h"

namespace credence {

/// Laplace's approximation to a density: a Gaussian at its mode, with the curvature there as precision.
struct LaplaceFit {
    Vector mode;
    Cholesky precision;
    double logPeak;  ///< The density's logarithm at the mode.
    bool converged;

    /// ln ∫ p̃ under the approximation.
    double logIntegral() const {
        return logPeak + 0.5 * (logTwoPi * static_cast<double>(mode.size()) - precision.logDeterminant());
    }
};

/// Finds the mode by Newton's method. `curvature` is minus the Hessian, or a positive definite stand-in for it.
LaplaceFit laplaceApproximation(const LogDensity& target, const std::function<Matrix(const Vector&)>& curvature,
                                Vector start);

/// The same for a density that has only a gradient. Its coordinates should have standard deviations near 1, since the
/// curvature is taken by differences of a fixed size. Where that curvature is not positive definite, the fit has not
/// converged, and a multiple of the identity is added to it. Throws NumericalError if the curvature overflows.
LaplaceFit laplaceApproximation(const LogDensity& target, const Vector& start, int maxEvaluations);

/// The fit as a Gaussian: the upper triangular root of its covariance.
Matrix covarianceRoot(const LaplaceFit& fit);

bool isPositiveDefinite(const Matrix& matrix);

}  // namespace credence
