#include "core/inference/laplace.h"

#include <Eigen/Cholesky>

#include "core/math/maximise.h"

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

LaplaceFit laplaceApproximation(const LogDensity& target, const Vector& start, int maxEvaluations) {
    constexpr double differenceStep = 1e-3;
    const Index size = start.size();
    const Vector reach = Vector::Constant(size, 1e12);
    const Vector mode = maximise(target, start, {-reach, reach}, maxEvaluations).best();

    Vector slope;
    Vector slopeNearby;
    const double logPeak = target(mode, slope);
    Matrix curvature(size, size);
    for (Index j = 0; j < size; ++j) {
        target(mode + differenceStep * Vector::Unit(size, j), slopeNearby);
        curvature.col(j) = (slope - slopeNearby) / differenceStep;
    }
    if (!curvature.allFinite()) {
        throw NumericalError(
            "The posterior overflows: turn standardize on, or bring the priors nearer to the data's scale.");
    }
    curvature = (0.5 * (curvature + curvature.transpose())).eval();
    const bool isPeak = isPositiveDefinite(curvature);
    for (double ridge = 1e-3; !isPositiveDefinite(curvature); ridge *= 4) {
        curvature.diagonal().array() += ridge;
    }
    const double scale = curvature.diagonal().minCoeff();
    Cholesky precision(std::move(curvature), scale);
    // Newton's next step, in standard deviations.
    const double remaining = std::sqrt(slope.dot(Vector(precision.solve(slope))));
    constexpr double negligibleDistance = 0.1;
    return {mode, std::move(precision), logPeak, isPeak && remaining < negligibleDistance};
}

Matrix covarianceRoot(const LaplaceFit& fit) {
    return fit.precision.solveUpper(Matrix::Identity(fit.mode.size(), fit.mode.size()));
}

bool isPositiveDefinite(const Matrix& matrix) {
    return matrix.allFinite() && Eigen::LLT<Matrix>(matrix).info() == Eigen::Success;
}

}  // namespace credence
