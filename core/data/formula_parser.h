#pragma once

#include "core/base/basics.h"

namespace credence {

using FunctionOfX = std::function<double(double)>;

/// What is wrong with a formula, as the end of a sentence.
struct FormulaFault {
    std::string why;
};

/// Arithmetic in lower case, with comparisons, && and ||, a ? b : c, the usual functions, pi, e and x. A power binds
/// to the right, and tighter than a sign. Throws FormulaFault.
FunctionOfX parseFormula(std::string_view text);

}  // namespace credence
