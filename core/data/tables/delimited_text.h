#pragma once

#include "core/data/tables/cell_grid.h"

namespace credence {

/// Stands for runs of spaces and tabs.
inline constexpr char spaceSeparator = ' ';
/// Stands for a single column.
inline constexpr char noSeparator = '\x1f';

/// The separator under which the first rows are most alike and most numeric, or the one that a "sep=" line names.
char detectSeparator(std::string_view text);

/// Up to `rowLimit` rows, without comment lines. Throws InputError for a quote that never closes, or too many columns.
CellGrid splitCells(std::string_view text, char separator, std::size_t rowLimit);

/// "commas", "tabs" and so on.
std::string separatorName(char separator);

}  // namespace credence
