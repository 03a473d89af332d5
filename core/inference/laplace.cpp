#include "core/inference/laplace.h"

namespace credence {

LaplaceFit laplaceApproximation(const LogDensity& target, const std::function<Matrix(const Vector&)>& curvature,
                                Vector start) {
    constexpr int mostSteps = 100;
    Vector point = std::move(start);
    Vector gradient;
    Vector unused;
    for (int iteration = 0;; ++iteration) {
        Matrix hessian = curvature(point);
        const double scale = hessian.diagonal().minCoeff();
        Cholesky precision(std::move(hessian), scale);
        const double value = target(point, gradient);
        Vector step = precision.solve(gradient);
        const double decrement = step.dot(gradient);
        if (decrement <= 1e-14 * std::abs(value) || iteration == mostSteps) {
            // With jitter, the curvature is no longer the density's own.
            const bool converged = decrement < 1e-6 && precision.jitter() == 0;
            return {point, std::move(precision), value, converged};
        }
        // Newton's step overshoots where the curvature changes fast, as it does for nearly separable classes.
        const double floor = value - 1e-13 * std::abs(value);
        for (int halving = 0; halving < 30 && !(target(point + step, unused) >= floor); ++halving) {
            step /= 2;
        }
        point += step;
    }
}

}  // namespace credence
