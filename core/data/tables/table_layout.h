#pragma once

#include "core/data/tables/cell_grid.h"

namespace credence {

/// Where a table's names and values are, below any title.
struct TableLayout {
    std::size_t firstRow = 0;
    std::size_t headerLine = 0;      ///< 0 for none, or for one in a comment.
    std::vector<std::string> names;  ///< One for each column; empty where it has none.
    bool hasHeader = false;
};

TableLayout findLayout(const CellGrid& grid, char separator);

/// Whether the column holds nothing but digits, as row numbers do.
bool countsRows(const CellGrid& grid, std::size_t firstRow, std::size_t column);

}  // namespace credence
