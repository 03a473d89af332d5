#include "core/data/tables/table.h"

#include "core/base/option_names.h"
#include "core/data/tables/column_reader.h"
#include "core/data/tables/delimited_text.h"
#include "core/data/tables/stray_rows.h"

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

void checkShape(const CellGrid& grid, std::size_t columns) {
    refuseIf(grid.rows() == 0, "it has no rows of data.");
    if (grid.rows() > maxRows) {
        throw InputError(worded("it has more than the limit of {}. [--lines] reads a part.", counted(maxRows, "row")),
                         ErrorCode::PastLimit);
    }
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        if (grid.width(row) > columns) {
            throw InputError(
                worded("line {} has {}, but the table has {}. Check [--separator] and [--header], or leave it out with "
                       "[--lines].",
                       grid.line(row), counted(grid.width(row), "cell"), counted(columns, "column")));
        }
    }
}

/// An unnamed first column of whole numbers only names the rows, unless they are years and no other input is there.
void settleIndex(Table& table) {
    TableColumn& index = table.columns.front();
    const auto counts = [](double value) { return value >= 0 && value == std::floor(value); };
    const auto isYear = [](double value) { return value >= 1500 && value <= 2200; };
    if (index.type != ColumnType::Number || index.doubt || !std::ranges::all_of(index.values, counts) ||
        (std::ranges::all_of(index.values, isYear) && numericColumnCount(table) <= 2)) {
        return;
    }
    index.type = ColumnType::RowNumber;
    if (extentOf(index.values).high > static_cast<double>(table.rows)) {
        table.warnings.emplace_back(
            worded("The unnamed first column was taken for row numbers; [--x 1] makes it an input."));
    }
}

/// Without names, "10 130" could be one number as well as two.
bool mayBeOneColumn(const CellGrid& grid, char separator) {
    for (std::size_t row = 0; row < std::min(grid.rows(), TableBody::sampledRows); ++row) {
        if (!readNumber(joined(grid.cells(row), {&separator, 1}), DecimalMark::Point)) {
            return false;
        }
    }
    return true;
}

Table tableFrom(CellGrid grid, char separator, const ReadingRules& rules) {
    refuseIf(grid.rows() == 0, rules.firstLine > 1 || rules.lastLine
                                   ? worded("it has nothing in the range of [--lines].")
                                   : "it is empty.");
    const TableBody body(grid, rules);
    setAsideComments(grid, body, separator, rules);
    refuseIf(grid.rows() == 0, "it has only comments.");
    const TableHeader header = findHeader(grid, body, separator, rules);
    const bool cutShort = grid.rows() >= mostLines;
    keepOnlyData(grid, body, header, rules);
    refuseIf(cutShort, worded("it has more than the limit of 1,000,000 rows. [--lines] reads a part."),
             ErrorCode::PastLimit);
    checkShape(grid, header.names.size());

    Table table{.separator = separator,
                .headerLine = header.line,
                .rows = grid.rows(),
                .warnings = concatenated(header.notices, grid.notices)};
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        table.lines.push_back(grid.line(row));
    }
    for (std::string& name : uniqueNames(header.names)) {
        const std::size_t index = table.columns.size();
        table.columns.push_back(readColumn(grid, index, std::move(name), rules));
        table.columns.back().aliases = header.aliases[index];
    }
    if (header.line > 0 && (header.names.front().empty() || header.names.front() == "Unnamed: 0")) {
        settleIndex(table);
    }
    if (header.line == 0 && header.names.size() > 1 && !rules.separator && mayBeOneColumn(grid, separator)) {
        table.warnings.push_back(
            worded("The {} were read as parting columns, not thousands; [--separator none] changes that.",
                   separatorName(separator)));
    }
    table.cells = std::make_shared<const CellGrid>(std::move(grid));
    table.rules = rules;
    return table;
}

/// A range of lines keeps the names that stand above it.
Table tableUnder(const ReadingRules& rules, const TableSource& read) {
    Table table = read(rules);
    if (table.headerLine > 0 || rules.headerLine || rules.firstLine == 1) {
        return table;
    }
    try {
        ReadingRules above = rules;
        above.firstLine = 1;
        above.lastLine = std::min(rules.firstLine, TableBody::sampledRows);
        const Table top = read(above);
        for (std::size_t i = 0;
             top.headerLine > 0 && top.columns.size() == table.columns.size() && i < top.columns.size(); ++i) {
            table.headerLine = top.headerLine;
            table.columns[i].name = top.columns[i].name;
            table.columns[i].aliases = top.columns[i].aliases;
            table.columns[i].type =
                top.columns[i].type == ColumnType::RowNumber ? ColumnType::RowNumber : table.columns[i].type;
        }
    } catch (const InputError&) {
        table.warnings.emplace_back(worded("No names were found above [--lines]; [--header] gives their line."));
    }
    return table;
}

/// Names the table, or the fault in it.
Table namedTable(const std::string& name, const ReadingRules& rules, const TableSource& read) {
    Table table;
    try {
        table = tableUnder(rules, read);
    } catch (const InputError& error) {
        throw InputError(fmt::format("Cannot read {}: {}", inQuotes(name), error.what()), error.code);
    }
    table.name = name;
    for (const std::string& column : columnList(table, rules.textColumns)) {
        const std::size_t index = columnNamed(table, column);
        table.columns[index] = asCategories(table, index, rules.letterCase);
    }
    return table;
}

}  // namespace

std::string Table::form() const {
    return separator == sheetSeparator ? "from sheet " + inQuotes(sheet) : "separated by " + separatorName(separator);
}

std::string typeName(ColumnType type) {
    static const std::map<ColumnType, std::string> names{{ColumnType::Number, "number"},
                                                         {ColumnType::Date, "date"},
                                                         {ColumnType::Time, "time"},
                                                         {ColumnType::Text, "text"},
                                                         {ColumnType::RowNumber, "row number"},
                                                         {ColumnType::Empty, "empty"}};
    return names.at(type);
}

std::string undecodedNotice(const std::string& name) {
    return worded("Some characters in {} are not UTF-8 and may look wrong. Name its encoding with [--encoding].",
                  inQuotes(name));
}

Table parseTable(std::string_view text, const std::string& name, const ReadingRules& rules) {
    Table table = namedTable(name, rules, [&](const ReadingRules& now) {
        const char separator = detectSeparator(text, now);
        return tableFrom(splitCells(text, separator, mostLines, now), separator, now);
    });
    if (rules.encoding.empty() && text.find(replacementCharacter) != std::string_view::npos) {
        table.warnings.push_back(undecodedNotice(name));
    }
    return table;
}

Table tableOfCells(const std::function<CellGrid(const ReadingRules&)>& cells, const std::string& name,
                   const ReadingRules& rules) {
    return namedTable(name, rules, [&](const ReadingRules& now) { return tableFrom(cells(now), sheetSeparator, now); });
}

}  // namespace credence
