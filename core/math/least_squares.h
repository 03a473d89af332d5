#pragma once

#include "core/math/matrix.h"

namespace credence {

/// The square, upper-triangular R of A = Q R, so that Rᵀ R = Aᵀ A without forming that product.
Matrix triangularFactor(Matrix a);

/// R⁻¹ for an upper-triangular R.
Matrix invertUpper(const Matrix& upper);

struct LeastSquaresSolution {
    Vector solution;
    Index rank = 0;
};

/// Minimises |A w − b|; where A leaves w undetermined, gives the w of smallest norm.
LeastSquaresSolution leastSquares(const Matrix& a, const Vector& b);

}  // namespace credence
