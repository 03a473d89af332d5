#pragma once

#include "core/base/expression.h"
#include "core/base/scanner.h"

namespace credence {

/// A function of the variables' values.
using Arithmetic = std::function<double(const double*)>;
/// Takes a variable's name off the text and gives its position among the values, or takes and gives nothing.
using TakeVariable = std::function<std::optional<std::size_t>(Scanner&)>;

inline constexpr std::string_view nameLetters = "abcdefghijklmnopqrstuvwxyz0123456789_";

/// What is wrong with a formula, as the end of a sentence.
struct FormulaFault {
    std::string why;
    std::size_t unread = 0;  ///< How much of the text follows the fault.
};

/// Arithmetic in lower case, with comparisons, && and ||, a ? b : c, the usual functions, pi and e. A power binds
/// to the right, and tighter than a sign. Throws FormulaFault.
Expression parseFormula(std::string_view text, const TakeVariable& takeVariable);

/// Takes the same arithmetic off the start of a text: as much as there is, or just one operand,
/// such as a call. Throws FormulaFault.
Expression takeArithmetic(Scanner& text, const TakeVariable& takeVariable, bool justOperand);

}  // namespace credence
