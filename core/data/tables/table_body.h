#pragma once

#include "core/data/tables/cell_grid.h"
#include "core/data/tables/reading_rules.h"

namespace credence {

/// What a table's first rows say about its body: how wide it is, and which columns hold values. Rows are judged by
/// their cells in those columns.
class TableBody {
public:
    static constexpr std::size_t sampledRows = 200;

    /// Rows that start with # count only if no others have values.
    TableBody(const CellGrid& grid, const ReadingRules& rules);

    std::size_t values(const CellGrid& grid, std::size_t row) const;
    std::size_t texts(const CellGrid& grid, std::size_t row) const;
    bool isData(const CellGrid& grid, std::size_t row) const { return values(grid, row) > 0 && texts(grid, row) == 0; }
    /// Whether the row names nearly every numeric column; one of row numbers may go unnamed.
    bool isNames(const CellGrid& grid, std::size_t row) const;

    std::size_t width = 0;   ///< Of most rows.
    std::size_t widest = 0;  ///< Of any row with values.
    std::vector<std::size_t> numeric;

private:
    void vote(const CellGrid& grid, bool withHashes);
    bool isBlank(std::string_view cell) const {
        return isUsuallyMissing(cell) || (rules_.isMissing(cell) && !isValue(cell));
    }

    const ReadingRules& rules_;
};

/// Whether its first cell starts with #, and is no spreadsheet's error.
bool startsWithHash(const CellGrid& grid, std::size_t row);

/// "line 4", or "3 lines, from line 4".
std::string linesFrom(std::size_t first, std::size_t count);

}  // namespace credence
