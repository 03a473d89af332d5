#pragma once

#include <span>
#include <string>

#include "core/base/value.h"

namespace credence {

/// A literal that holds exactly this text, and that Matplotlib will not read as mathematics.
std::string pythonLabel(const std::string& text);

/// "np.array([…])", in lines that fit a page, with numbers that read back exactly.
std::string pythonArray(std::span<const double> values);

}  // namespace credence
