#pragma once

#include "core/base/expression.h"

namespace credence {

/// A typed function of x, such as "x * sin(2*pi*x)". Throws InputError with the fault and its position. The result
/// may be NaN or infinite where the function is undefined.
std::function<double(double)> compileFormula(std::string_view text);

/// Likewise in `variables`, to whose end any other name is added. Names are in lower case.
Expression parseWithParameters(std::string_view text, std::vector<std::string>& variables);

/// The parts between the separators that stand outside parentheses, trimmed. Empty ones are left out.
std::vector<std::string> splitOutsideParentheses(std::string_view text, std::string_view separators);

}  // namespace credence
