#pragma once

#include "core/data/tables/table.h"

namespace credence {

/// Whether the cell was meant as a number or a date.
bool isValue(std::string_view cell);

/// Gives each named column its type and values, from `firstRow` down. Spellings that read two ways are settled by the
/// rest of the column, then by the other columns and the separator, or else become the column's fault.
std::vector<TableColumn> readColumns(const CellGrid& grid, std::size_t firstRow, const std::vector<std::string>& names,
                                     char separator);

}  // namespace credence
