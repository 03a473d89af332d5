#include "core/data/tables/table_layout.h"

#include "core/data/tables/cell_value.h"
#include "core/data/tables/column_reader.h"
#include "core/data/tables/delimited_text.h"

namespace credence {
namespace {

constexpr std::size_t sampledRows = 200;

/// What the first rows say about the body of the table.
class Body {
public:
    explicit Body(const CellGrid& grid) : grid_(grid), rows_(std::min(grid.rows(), sampledRows)) {
        std::map<std::size_t, std::size_t> rowsByWidth;
        std::vector<int> votes;
        for (std::size_t row = 0; row < rows_; ++row) {
            std::vector<int> rowVotes(grid.width(row));
            for (std::size_t column = 0; column < rowVotes.size(); ++column) {
                const std::string_view cell = grid.cell(row, column);
                rowVotes[column] = isMissing(cell) ? 0 : isValue(cell) ? 1 : -1;
            }
            if (std::ranges::count(rowVotes, 1) == 0) {
                continue;
            }
            ++rowsByWidth[rowVotes.size()];
            votes.resize(std::max(votes.size(), rowVotes.size()));
            for (std::size_t column = 0; column < rowVotes.size(); ++column) {
                votes[column] += 2 * rowVotes[column] + std::abs(rowVotes[column]);
            }
        }
        std::size_t most = 0;
        for (const auto& [rowWidth, count] : rowsByWidth) {
            if (count >= most) {
                std::tie(width, most) = std::pair(rowWidth, count);
            }
        }
        for (std::size_t column = 0; column < width; ++column) {
            if (votes[column] > 0) {
                numeric_.push_back(column);
            }
        }
    }

    /// Whether the row has values, and no text, in the numeric columns.
    bool isData(std::size_t row) const { return values(row) > 0 && texts(row) == 0; }
    std::size_t values(std::size_t row) const {
        return std::ranges::count_if(numeric_, [&](std::size_t column) { return isValue(grid_.cell(row, column)); });
    }
    std::size_t texts(std::size_t row) const {
        return std::ranges::count_if(numeric_,
                                     [&](std::size_t column) { return !isMissing(grid_.cell(row, column)); }) -
               values(row);
    }

    /// Whether the row names nearly every numeric column; one of row numbers may go unnamed.
    bool isNames(std::size_t row) const {
        const bool firstUnnamed = grid_.cell(row, 0).empty() || grid_.width(row) + 1 == width;
        const std::size_t needed = numeric_.size() - (firstUnnamed && numeric_.size() > 1 ? 1 : 0);
        return values(row) == 0 && texts(row) >= needed && (texts(row) > 1 || grid_.width(row) >= width);
    }

    std::size_t rows() const { return rows_; }
    std::size_t width = 0;

private:
    const CellGrid& grid_;
    std::size_t rows_;
    std::vector<std::size_t> numeric_;
};

std::vector<std::string> cellsOf(const CellGrid& grid, std::size_t row) {
    std::vector<std::string> cells(grid.width(row));
    for (std::size_t column = 0; column < cells.size(); ++column) {
        cells[column] = replaced(std::string(grid.cell(row, column)), "\n", " ");
    }
    return cells;
}

/// Whether every cell is like "(s)" or "[m]".
bool isUnitsRow(const CellGrid& grid, std::size_t row) {
    return std::ranges::all_of(cellsOf(grid, row), [](const std::string& cell) {
        return cell.empty() || cell.starts_with('(') || cell.starts_with('[');
    });
}

/// ",0,1,2", as pandas writes for columns without names.
bool isNumberedHeader(const CellGrid& grid, std::size_t row) {
    const std::vector<std::string> cells = cellsOf(grid, row);
    for (std::size_t column = 1; column < cells.size(); ++column) {
        if (cells[column] != std::to_string(column - 1)) {
            return false;
        }
    }
    return cells.size() > 1 && cells.front().empty();
}

/// The last row of names above the first clean row of data. Rows between them are data, however faulty.
std::optional<std::size_t> headerRow(const CellGrid& grid, const Body& body, std::size_t firstData) {
    for (std::size_t row = firstData; row-- > 0;) {
        if (body.isNames(row)) {
            return row;
        }
    }
    // Some names are numbers, such as years.
    if (firstData > 0 && grid.width(firstData - 1) >= body.width && body.texts(firstData - 1) > 0) {
        return firstData - 1;
    }
    return std::nullopt;
}

/// Where spaces separate the cells, "time (s)" arrives as two.
std::vector<std::string> withUnitsRejoined(const std::vector<std::string>& words) {
    std::vector<std::string> names;
    for (const std::string& word : words) {
        if (!names.empty() && (word.starts_with('(') || word.starts_with('['))) {
            names.back() += " " + word;
        } else {
            names.push_back(word);
        }
    }
    return names;
}

}  // namespace

bool countsRows(const CellGrid& grid, std::size_t firstRow, std::size_t column) {
    for (std::size_t row = firstRow; row < grid.rows(); ++row) {
        const std::string_view cell = grid.cell(row, column);
        if (cell.empty() || cell.find_first_not_of("0123456789") != std::string_view::npos) {
            return false;
        }
    }
    return true;
}

TableLayout findLayout(const CellGrid& grid, char separator) {
    const Body body(grid);
    std::size_t firstData = 0;
    while (firstData < body.rows() && !body.isData(firstData)) {
        ++firstData;
    }
    // A lone date or number above the names belongs to the title.
    for (std::size_t row = firstData + 1;
         row + 1 < std::min(body.rows(), firstData + 6) && grid.width(row - 1) < body.width; ++row) {
        if (body.isNames(row) && body.isData(row + 1)) {
            firstData = row + 1;
        }
    }

    std::optional<std::size_t> header =
        firstData < body.rows() ? headerRow(grid, body, firstData) : std::optional<std::size_t>(0);
    if (!header && isNumberedHeader(grid, firstData)) {
        header = firstData;
    }
    TableLayout layout{.firstRow = header ? *header + 1 : firstData};
    if (header) {
        const bool units = *header > 0 && isUnitsRow(grid, *header) && body.isNames(*header - 1);
        layout.headerLine = grid.line(*header - (units ? 1 : 0));
        layout.names = cellsOf(grid, *header - (units ? 1 : 0));
    } else if (const CellGrid comment = splitCells(replaced(grid.leadingComment, "\"", ""), separator, 1);
               firstData == 0 && comment.rows() == 1 && comment.width(0) == body.width) {
        layout.names = cellsOf(comment, 0);
    }
    if (separator == spaceSeparator && layout.names.size() > body.width && body.width > 0) {
        layout.names = withUnitsRejoined(layout.names);
        if (layout.names.size() > body.width) {
            layout.names.clear();
        }
    }
    layout.hasHeader = !layout.names.empty();
    // R leaves out the name of its row numbers altogether.
    if (layout.names.size() + 1 == body.width && layout.hasHeader && grid.cell(layout.firstRow, 0) == "1" &&
        countsRows(grid, layout.firstRow, 0)) {
        layout.names.insert(layout.names.begin(), "");
    }
    if (!layout.hasHeader) {
        layout.names.resize(body.width);
    }
    if (header) {
        layout.names.resize(std::max(layout.names.size(), std::min(grid.cellCount(*header), body.width)));
    }
    return layout;
}

}  // namespace credence
