#pragma once

#include "core/io/table.h"

namespace credence {

/// The same for spellings that differ only in letter case, spacing or Unicode form.
std::string comparable(std::string_view text);

/// Gives the column its sorted labels and each cell's place among them. An empty cell is missing.
void labelCells(TableColumn& column, const std::vector<std::string_view>& cells);

}  // namespace credence
