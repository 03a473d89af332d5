#pragma once

#include "core/data/tables/table_header.h"

namespace credence {

// Lines in a table that are not its data. Whatever could have been leaves a notice in the grid.

/// A row that starts with # becomes a comment, unless that is a label in a column of text.
void setAsideComments(CellGrid& grid, const TableBody& body, char separator, const ReadingRules& rules);

/// Removes the title and the header, wherever they recur; ruled lines; notes below the table; and totals.
void keepOnlyData(CellGrid& grid, const TableBody& body, const TableHeader& header, const ReadingRules& rules);

}  // namespace credence
