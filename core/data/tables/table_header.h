#pragma once

#include "core/data/tables/table_body.h"

namespace credence {

/// A table's names, and where its values start below them and any title.
struct TableHeader {
    std::size_t firstRow = 0;
    std::size_t line = 0;                           ///< 0 if no line holds the names.
    std::vector<std::string> names;                 ///< One for each column; empty where it has none.
    std::vector<std::vector<std::string>> aliases;  ///< For each column, the cells of a header of several lines.
    bool hasRowNames = false;                       ///< Whether the first column is R's, which the header skips.
    std::vector<std::string> notices;
};

/// Throws InputError if the rules name a header that is not there.
TableHeader findHeader(const CellGrid& grid, const TableBody& body, char separator, const ReadingRules& rules);

}  // namespace credence
