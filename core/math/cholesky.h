#pragma once

#include "core/math/matrix.h"

namespace credence {

/// L Lᵀ = A + jitter · I for a symmetric, positive semi-definite A.
class Cholesky {
public:
    /// Tries `leastJitter`, then tenfold steps from 10⁻¹⁵ `scale` until every pivot stands clear of rounding error.
    /// `scale` is the size of A's diagonal. Throws NumericalError if A is not finite or is plainly indefinite.
    Cholesky(Matrix matrix, double scale, double leastJitter = 0);

    double jitter() const { return jitter_; }
    double logDeterminant() const;

    Matrix solveLower(Matrix right) const;         ///< L⁻¹ B
    Matrix solveUpper(Matrix right) const;         ///< L⁻ᵀ B
    Matrix solve(Matrix right) const;              ///< A⁻¹ B
    Matrix timesLower(const Matrix& right) const;  ///< L B
    Matrix inverse() const;

    /// Takes in a last row and column of A, in O(n²). It declines, and changes nothing, if A is anywhere near singular.
    bool extend(const Vector& column, double scale);

private:
    Matrix factor_;  // L below and on the diagonal; above it, A as it came
    double jitter_;
};

}  // namespace credence
