#pragma once

#include "core/math/matrix.h"

namespace credence {

/// The logarithm of an unnormalised density, or of anything else to climb. It returns the value at a point and writes
/// the gradient there. It may throw NumericalError.
using LogDensity = std::function<double(const Vector& point, Vector& gradient)>;

}  // namespace credence
