#include "core/math/gaussian2.h"

#include <Eigen/LU>

namespace credence {

Matrix2 Gaussian2::root() const {
    // √C = (C + √|C| I) / √(tr C + 2 √|C|), by Cayley–Hamilton.
    const double rootDeterminant = sd(0) * sd(1) * std::sqrt(1 - square(correlation()));
    const double norm = covariance.trace() + 2 * rootDeterminant;
    if (!(norm > 0)) {
        return Matrix2::Zero();
    }
    return (covariance + rootDeterminant * Matrix2::Identity()) / std::sqrt(norm);
}

double Gaussian2::correlation() const {
    const double spread = sd(0) * sd(1);
    return spread > 0 ? std::clamp(covariance(0, 1) / spread, -1.0, 1.0) : 0;
}

Matrix2 Gaussian2::precision() const {
    return covariance.inverse();
}

double Gaussian2::entropy() const {
    return 1 + logTwoPi + 0.5 * std::log(covariance.determinant());
}

double Gaussian2::expectedLogDensity(const Gaussian2& moments) const {
    const Vector2 offset = moments.mean - mean;
    return 1 - entropy() - 0.5 * (precision() * (moments.covariance + offset * offset.transpose())).trace();
}

Matrix Gaussian2::ellipse(double radius) const {
    constexpr Index segments = 96;
    const Matrix2 stretch = radius * root();
    Matrix points(segments + 1, 2);
    for (Index i = 0; i <= segments; ++i) {
        const double angle = 2 * std::numbers::pi * static_cast<double>(i) / segments;
        points.row(i) = mean + stretch * Vector2(std::cos(angle), std::sin(angle));
    }
    return points;
}

}  // namespace credence
