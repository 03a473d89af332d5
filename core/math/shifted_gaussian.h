#pragma once

#include "core/math/matrix.h"

namespace credence {

/// ln N(y | 0, a K + b I) for many a and b. One reduction of K to tridiagonal form costs O(n³); each query then
/// costs O(n).
class ShiftedGaussian {
public:
    ShiftedGaussian(const Matrix& covariance, const Vector& observed);

    /// −∞ where a K + b I is singular to rounding.
    double logDensity(double a, double b) const;

private:
    Vector diagonal_;
    Vector subDiagonal_;
    Vector rotated_;
};

}  // namespace credence
