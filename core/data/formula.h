#pragma once

#include "core/base/basics.h"

namespace credence {

/// A typed function of x, such as "x * sin(2*pi*x)". Throws InputError with the fault and its position. The result
/// may be NaN or infinite where the function is undefined.
std::function<double(double)> compileFormula(std::string_view text);

}  // namespace credence
