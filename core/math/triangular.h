#pragma once

#include "core/math/matrix.h"

namespace credence {

// L is the lower triangle of `factor`.

/// B ← L⁻¹ B.
void solveLowerInPlace(const Eigen::Ref<const Matrix>& factor, Eigen::Ref<Matrix> right);

/// A ← A L⁻ᵀ, for a small L.
void solveRowsInPlace(const Eigen::Ref<const Matrix>& factor, Eigen::Ref<Matrix> rows);

}  // namespace credence
