#pragma once

#include "core/math/distributions.h"
#include "core/math/matrix.h"

namespace credence {

/// A Gaussian in the plane.
struct Gaussian2 {
    Vector2 mean = Vector2::Zero();
    Matrix2 covariance = Matrix2::Identity();

    /// The symmetric square root of the covariance, which may be singular.
    Matrix2 root() const;
    double sd(Index axis) const { return std::sqrt(std::max(0.0, covariance(axis, axis))); }
    /// 0 where either spread is 0.
    double correlation() const;
    Normal marginal(Index axis) const { return {mean[axis], sd(axis)}; }
    Matrix2 precision() const;
    double entropy() const;
    /// E[ln N(x)] for any x with the mean and covariance of `moments`.
    double expectedLogDensity(const Gaussian2& moments) const;
    /// The closed curve `radius` standard deviations from the mean, a point in each row.
    Matrix ellipse(double radius) const;
};

/// The radius, in standard deviations, of the ellipse that holds `probability`.
inline double ellipseRadius(double probability) {
    return std::sqrt(-2 * std::log1p(-probability));
}

}  // namespace credence
