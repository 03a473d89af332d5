#include "core/data/tables/cell_grid.h"

namespace credence {

void CellGrid::addCell(std::string_view text) {
    text_ += trimmed(text);
    cellEnds_.push_back(static_cast<std::uint32_t>(text_.size()));
}

void CellGrid::endRow(std::size_t line, bool firstQuoted) {
    if (cellStart(endedCells_) == text_.size() && !keepsEmptyRows) {
        cellEnds_.resize(endedCells_);
        return;
    }
    const auto end = static_cast<std::uint32_t>(cellEnds_.size());
    rows_.push_back({std::exchange(endedCells_, end), end, static_cast<std::uint32_t>(line), firstQuoted});
}

void CellGrid::removeRows(const std::function<bool(std::size_t)>& unwanted) {
    std::vector<Row> kept;
    for (std::size_t row = 0; row < rows(); ++row) {
        if (!unwanted(row)) {
            kept.push_back(rows_[row]);
        }
    }
    rows_ = std::move(kept);
}

std::vector<std::string> CellGrid::cells(std::size_t row) const {
    std::vector<std::string> texts(width(row));
    for (std::size_t column = 0; column < texts.size(); ++column) {
        texts[column] = replaced(replaced(std::string(cell(row, column)), "\r", ""), "\n", " ");
    }
    return texts;
}

std::size_t CellGrid::width(std::size_t row) const {
    std::size_t count = cellCount(row);
    while (count > 0 && cell(row, count - 1).empty()) {
        --count;
    }
    return count;
}

std::string_view CellGrid::cell(std::size_t row, std::size_t column) const {
    if (column >= cellCount(row)) {
        return {};
    }
    const std::size_t index = rows_[row].first + column;
    return std::string_view(text_).substr(cellStart(index), cellEnds_[index] - cellStart(index));
}

}  // namespace credence
