#pragma once

#include "core/data/tables/table.h"

namespace credence {

/// Gives a column of the grid its type and its values. Numbers that read two ways are settled by the rules or by the
/// rest of the column, or else left to settledColumn().
TableColumn readColumn(const CellGrid& grid, std::size_t index, std::string name, const ReadingRules& rules);

/// The table's column as categories, whatever its cells look like.
TableColumn asCategories(const Table& table, std::size_t index, LetterCase letterCase);

/// The column as it reads beside the others that are used with it, whose marks alone can settle its own in silence.
TableColumn settledColumn(const Table& table, std::size_t index, const std::vector<std::size_t>& used);

}  // namespace credence
