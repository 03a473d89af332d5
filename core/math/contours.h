#pragma once

#include "core/math/matrix.h"

namespace credence {

/// The lines on which `values` equals `level`, by marching squares. Each row of the result is a point as
/// (row, column) of `values`; each segment is two points and a row of NaN.
Matrix contourSegments(const Matrix& values, double level);

/// The inner samples that beat their eight neighbours, as (row, column), highest first.
std::vector<std::pair<Index, Index>> localMaxima(const Matrix& values);

}  // namespace credence
