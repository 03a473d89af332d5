#pragma once

#include "core/data/design/model_formula.h"

namespace credence {

/// The table in which each numeric column that the formula takes only as a group or in factor() is text, so that its
/// levels are the cells as they were written. It is the same table if there is no such column. Throws InputError for a
/// faulty formula, and RowError for a cell that is no number in a column that the formula takes as numbers.
std::shared_ptr<const Dataset> withFactorsAsText(const std::shared_ptr<const Dataset>& table, std::string_view formula,
                                                 std::vector<std::string>& notices);

/// Whether a column enters a model without being named, by a dot or by default. Names of rows do not, and nor do
/// numbers with a cell that is no number.
bool entersUnnamed(const Column& column);

}  // namespace credence
