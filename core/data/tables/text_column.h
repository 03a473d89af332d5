#pragma once

#include "core/data/tables/table.h"

namespace credence {

/// The same for spellings that differ only in letter case, spacing or Unicode form.
std::string comparable(std::string_view text);
/// Unicode's tables are the platform's, so each front end supplies its own folding before it reads a table. Until
/// then only ASCII is folded.
void setTextFolding(std::string (*fold)(std::string_view));

/// Gives the column its sorted labels and each cell's place among them. An empty cell is missing.
void labelCells(TableColumn& column, const std::vector<std::string_view>& cells);

}  // namespace credence
