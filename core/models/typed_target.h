#pragma once

#include "core/models/plane_target.h"

namespace credence {

/// The target whose unnormalised log density is that expression in x and y. Its exact answers come from quadrature.
/// Throws InputError if the expression is malformed, is not finite, or gives a density that cannot be integrated.
std::shared_ptr<const PlaneTarget> typedTarget(const std::string& logDensity);

}  // namespace credence
