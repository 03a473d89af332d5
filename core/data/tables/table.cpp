#include "core/data/tables/table.h"

#include "core/data/tables/column_reader.h"
#include "core/data/tables/delimited_text.h"
#include "core/data/tables/table_layout.h"

namespace credence {
namespace {

std::vector<std::string> uniqueNames(std::vector<std::string> names) {
    std::set<std::string> taken;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const std::string base = names[column].empty() ? fmt::format("Column {}", column + 1) : names[column];
        names[column] = base;
        for (int copy = 2; !taken.insert(names[column]).second; ++copy) {
            names[column] = fmt::format("{} ({})", base, copy);
        }
    }
    return names;
}

Table tableFrom(const CellGrid& grid, char separator) {
    refuseIf(grid.rows() == 0, "it is empty.");
    const TableLayout layout = findLayout(grid, separator);
    const std::size_t rows = grid.rows() - layout.firstRow;
    refuseIf(rows == 0, "it has no rows of data.");
    if (rows > maxRows) {
        throw InputError(fmt::format("it has more than the limit of {}.", counted(maxRows, "row")));
    }
    for (std::size_t row = layout.firstRow; row < grid.rows(); ++row) {
        if (grid.width(row) > layout.names.size()) {
            throw InputError(fmt::format("line {} has {}, but the table has {}.", grid.line(row),
                                         counted(grid.width(row), "cell"), counted(layout.names.size(), "column")));
        }
    }
    Table table{.separator = separatorName(separator),
                .headerLine = layout.headerLine,
                .rows = rows,
                .columns = readColumns(grid, layout.firstRow, uniqueNames(layout.names), separator)};
    const bool unnamedFirst =
        layout.hasHeader && (layout.names.front().empty() || layout.names.front() == "Unnamed: 0");
    if (unnamedFirst && countsRows(grid, layout.firstRow, 0)) {
        table.columns.front().type = ColumnType::RowNumber;
    }
    return table;
}

/// Names the table, or the fault in it.
Table namedTable(const std::string& name, const std::function<Table()>& read) {
    try {
        Table table = read();
        table.name = name;
        return table;
    } catch (const InputError& error) {
        throw InputError(fmt::format("Cannot read {}: {}", inQuotes(name), error.what()));
    }
}

}  // namespace

std::string Table::form() const {
    return separator.empty() ? "from sheet " + inQuotes(sheet) : "separated by " + separator;
}

std::string typeName(ColumnType type) {
    static const std::map<ColumnType, std::string> names{{ColumnType::Number, "number"},
                                                         {ColumnType::Date, "date"},
                                                         {ColumnType::Text, "text"},
                                                         {ColumnType::RowNumber, "row number"},
                                                         {ColumnType::Empty, "empty"}};
    return names.at(type);
}

Table parseTable(std::string_view text, const std::string& name) {
    return namedTable(name, [&] {
        const char separator = detectSeparator(text);
        return tableFrom(splitCells(text, separator, mostLines), separator);
    });
}

Table tableOfCells(const std::function<CellGrid()>& cells, const std::string& name) {
    Table table = namedTable(name, [&] { return tableFrom(cells(), '\t'); });
    table.separator.clear();
    return table;
}

}  // namespace credence
