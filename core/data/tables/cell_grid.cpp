#include "core/data/tables/cell_grid.h"

namespace credence {

void CellGrid::addCell(std::string_view text) {
    text_ += trimmed(text);
    cellEnds_.push_back(static_cast<std::uint32_t>(text_.size()));
}

void CellGrid::endRow(std::size_t line) {
    const std::size_t first = firstCell(rows());
    if (cellStart(first) == text_.size()) {
        cellEnds_.resize(first);
    } else {
        rows_.push_back({static_cast<std::uint32_t>(cellEnds_.size()), static_cast<std::uint32_t>(line)});
    }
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
    const std::size_t index = firstCell(row) + column;
    return std::string_view(text_).substr(cellStart(index), cellEnds_[index] - cellStart(index));
}

}  // namespace credence
