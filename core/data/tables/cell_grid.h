#pragma once

#include "core/base/basics.h"

namespace credence {

inline constexpr std::size_t maxColumns = 4096;

/// Rows of text cells, held in one buffer. Rows with nothing in them are left out.
class CellGrid {
public:
    void addCell(std::string_view text);
    void endRow(std::size_t line);

    std::size_t rows() const { return rows_.size(); }
    /// With the empty cells at its end.
    std::size_t cellCount(std::size_t row) const { return rows_[row].end - firstCell(row); }
    /// Up to its last cell that is not empty.
    std::size_t width(std::size_t row) const;
    /// Empty beyond the row's end.
    std::string_view cell(std::size_t row, std::size_t column) const;
    /// Where the row starts in the file, from 1.
    std::size_t line(std::size_t row) const { return rows_[row].line; }

    std::size_t pendingCells() const { return cellEnds_.size() - firstCell(rows()); }

    /// The last comment before the first row, which may be a header.
    std::string leadingComment;

private:
    struct Row {
        std::uint32_t end;
        std::uint32_t line;
    };

    std::size_t firstCell(std::size_t row) const { return row == 0 ? 0 : rows_[row - 1].end; }
    std::size_t cellStart(std::size_t index) const { return index == 0 ? 0 : cellEnds_[index - 1]; }

    std::string text_;
    std::vector<std::uint32_t> cellEnds_;
    std::vector<Row> rows_;
};

}  // namespace credence
