#include "core/data/tables/table_body.h"

namespace credence {

TableBody::TableBody(const CellGrid& grid, const ReadingRules& rules) : rules_(rules) {
    vote(grid, false);
    if (width == 0) {
        vote(grid, true);
    }
}

void TableBody::vote(const CellGrid& grid, bool withHashes) {
    std::map<std::size_t, std::size_t> rowsByWidth;
    std::vector<int> votes;
    for (std::size_t row = 0, sampled = 0; row < grid.rows() && sampled < sampledRows; ++row) {
        if (grid.line(row) <= rules_.headerLine.value_or(0) || (!withHashes && startsWithHash(grid, row))) {
            continue;
        }
        ++sampled;
        // A value outweighs three texts, so that a header and a few faults cannot hide a numeric column.
        const std::vector<int> rowVotes = transformed(grid.cells(row), [&](const std::string& cell) {
            if (isBlank(cell)) {
                return 0;
            }
            return isValue(cell) ? 3 : -1;
        });
        if (std::ranges::count(rowVotes, 3) == 0) {
            continue;
        }
        ++rowsByWidth[rowVotes.size()];
        votes.resize(std::max(votes.size(), rowVotes.size()));
        std::transform(rowVotes.begin(), rowVotes.end(), votes.begin(), votes.begin(), std::plus());
    }
    std::size_t most = 0;
    for (const auto& [rowWidth, count] : rowsByWidth) {
        if (count >= most) {
            std::tie(width, most) = std::pair(rowWidth, count);
        }
    }
    widest = votes.size();
    for (std::size_t column = 0; column < width; ++column) {
        if (votes[column] > 0) {
            numeric.push_back(column);
        }
    }
}

std::size_t TableBody::values(const CellGrid& grid, std::size_t row) const {
    return std::ranges::count_if(numeric, [&](std::size_t column) { return isValue(grid.cell(row, column)); });
}

std::size_t TableBody::texts(const CellGrid& grid, std::size_t row) const {
    return std::ranges::count_if(numeric, [&](std::size_t column) {
        return !isBlank(grid.cell(row, column)) && !isValue(grid.cell(row, column));
    });
}

bool TableBody::isNames(const CellGrid& grid, std::size_t row) const {
    const bool firstUnnamed = isUsuallyMissing(grid.cell(row, 0)) || grid.width(row) + 1 == width;
    const std::size_t needed = numeric.size() - (firstUnnamed && numeric.size() > 1 ? 1 : 0);
    const std::size_t named = texts(grid, row);
    return values(grid, row) == 0 && named >= needed && (named > 1 || grid.width(row) >= width);
}

bool startsWithHash(const CellGrid& grid, std::size_t row) {
    const std::string_view cell = grid.cell(row, 0);
    return cell.starts_with('#') && (cell == "#" || !isUsuallyMissing(cell));
}

std::string linesFrom(std::size_t first, std::size_t count) {
    return count == 1 ? fmt::format("line {}", first) : fmt::format("{}, from line {}", counted(count, "line"), first);
}

}  // namespace credence
