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
        if (step.dot(gradient) < 1e-14 * (1 + std::abs(value)) || iteration == mostSteps) {
            return {point, std::move(precision), value};
        }
        // Newton's step overshoots where the curvature changes fast, as it does for nearly separable classes.
        for (int halving = 0; halving < 30 && !(target(point + step, unused) >= value); ++halving) {
            step /= 2;
        }
        point += step;
    }
}

}  // namespace credence
