#pragma once

#include "core/data/tables/cell_grid.h"
#include "core/data/tables/reading_rules.h"

namespace credence {

/// The one that the rules or a "sep=" line name, or else that under which the first rows are most alike and most
/// numeric.
char detectSeparator(std::string_view text, const ReadingRules& rules);

/// Up to `rowLimit` rows, from the lines that the rules read. A line such as "#1,2" may be a comment or a row, and
/// stays a row here. Throws InputError for a quote that never closes, or too many columns.
CellGrid splitCells(std::string_view text, char separator, std::size_t rowLimit, const ReadingRules& rules = {});

/// Every row of a part of a file that starts on line `firstLine`, with those whose cells are all empty. A blank line is
/// a row only if there is a single column.
CellGrid splitEveryRow(std::string_view text, char separator, std::size_t firstLine, bool singleColumn);

std::size_t lineCount(std::string_view text);

/// A comment's cells, as far as it is like a row.
CellGrid splitComment(const std::string& text, char separator);

/// "commas", "tabs" and so on.
std::string separatorName(char separator);

}  // namespace credence
