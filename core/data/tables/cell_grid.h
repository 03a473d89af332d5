#pragma once

#include "core/base/basics.h"

namespace credence {

inline constexpr std::size_t maxColumns = 4096;

/// Rows of text cells, held in one buffer. Rows with nothing in them are left out.
class CellGrid {
public:
    void addCell(std::string_view text);
    void endRow(std::size_t line, bool firstQuoted = false);
    void removeRows(const std::function<bool(std::size_t row)>& unwanted);

    std::size_t rows() const { return rows_.size(); }
    /// With the empty cells at its end.
    std::size_t cellCount(std::size_t row) const { return rows_[row].end - rows_[row].first; }
    /// Up to its last cell that is not empty.
    std::size_t width(std::size_t row) const;
    /// Empty beyond the row's end.
    std::string_view cell(std::size_t row, std::size_t column) const;
    /// Where the row starts in the file, from 1.
    std::size_t line(std::size_t row) const { return rows_[row].line; }

    bool startsQuoted(std::size_t row) const { return rows_[row].firstQuoted; }
    std::size_t pendingCells() const { return cellEnds_.size() - endedCells_; }
    /// Each on one line, up to the row's width.
    std::vector<std::string> cells(std::size_t row) const;

    /// By line, without their marks. One may be a header, or a row that was struck out.
    std::map<std::size_t, std::string> comments;
    bool keepsEmptyRows = false;
    /// On what was left out.
    std::vector<std::string> notices;

private:
    struct Row {
        std::uint32_t first;
        std::uint32_t end;
        std::uint32_t line;
        bool firstQuoted;
    };

    std::size_t cellStart(std::size_t index) const { return index == 0 ? 0 : cellEnds_[index - 1]; }

    std::string text_;
    std::vector<std::uint32_t> cellEnds_;
    std::vector<Row> rows_;
    std::uint32_t endedCells_ = 0;
};

}  // namespace credence
