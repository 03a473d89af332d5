#pragma once

#include "core/data/dataset.h"

namespace credence {

/// The parameter that holds the condition, in a lab with a formula.
inline constexpr auto rowFilterParameter = "subset";

struct RowFilter {
    std::vector<bool> keeps;        ///< For each row; empty if there is no condition.
    std::set<std::size_t> columns;  ///< Those that the condition reads.
};

/// Applies a condition such as `age > 30 & sex == "female"`. As in R, a row is left out if the answer depends on a
/// missing cell. Throws InputError.
RowFilter rowFilterOf(std::string_view condition, const Dataset& data);

}  // namespace credence
