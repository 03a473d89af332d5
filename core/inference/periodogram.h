#pragma once

#include "core/math/matrix.h"

namespace credence {

/// The period of the strongest cycle in unevenly spaced data, looking beneath a smooth trend first. For too few
/// points it is the span of x, or 1.
double dominantPeriod(const Vector& x, const Vector& y);

}  // namespace credence
