#pragma once

#include "core/data/data_schema.h"
#include "core/data/tables/cell_grid.h"
#include "core/data/tables/reading_rules.h"

namespace credence {

enum class ColumnType { Number, Date, Time, Text, RowNumber, Empty };

/// "number", "date" and so on.
std::string typeName(ColumnType type);

/// A column whose marks all read two ways, as in 1,234 or 1.234.
struct MarkDoubt {
    std::string place;  ///< Of the first, with its line and text.
    DecimalMark written = DecimalMark::Point;
    Numbers underComma;           ///< The column's own values are those under a decimal point.
    bool besideHundreds = false;  ///< Whether it also has whole numbers of three digits or more.
};

struct TableColumn {
    std::string name;                  ///< Unique in its table.
    std::vector<std::string> aliases;  ///< The parts of a name that took several lines.
    ColumnType type = ColumnType::Empty;
    Numbers values;  ///< NaN where one is missing. For text, positions among the labels.
    std::vector<std::string> labels;
    std::size_t missing = 0;
    std::string fault;       ///< Why it cannot be used, with line and text. It counts only if it is used as numbers.
    std::string labelFault;  ///< Why it cannot be used even as categories.
    std::vector<std::string> warnings;  ///< Likewise only if it is used.
    std::optional<DecimalMark> mark;    ///< If its cells show it.
    std::optional<MarkDoubt> doubt;
    std::vector<std::string> preview;  ///< Its first cells, as written.
    std::size_t position = 0;          ///< In the table's cells.

    bool isNumeric() const {
        return type == ColumnType::Number || type == ColumnType::Date || type == ColumnType::Time;
    }
    /// Whether using it would cost most of the rows.
    bool isSparse() const { return 2 * missing > values.size(); }
};

struct Table {
    std::string name;
    char separator = ',';
    std::string sheet;
    std::vector<std::string> allSheets;

    std::size_t headerLine = 0;  ///< 0 if no line holds the names.
    std::size_t rows = 0;
    std::vector<TableColumn> columns;
    std::vector<std::string> warnings;
    std::vector<std::size_t> lines;  ///< Of each row.
    /// The rows of data as they were written, and the rules that they were read by.
    std::shared_ptr<const CellGrid> cells;
    ReadingRules rules;

    /// "separated by commas", or "from sheet 'Data'".
    std::string form() const;
};

/// Room for a header and a title above the largest table.
inline constexpr std::size_t mostLines = maxRows + 250;

/// Both throw InputError, naming the table and the line. `cells` gives those of a workbook's lines that the rules read.
Table parseTable(std::string_view text, const std::string& name, const ReadingRules& rules = {});
Table tableOfCells(const std::function<CellGrid(const ReadingRules&)>& cells, const std::string& name,
                   const ReadingRules& rules);

/// For a file with bytes that could not be decoded.
std::string undecodedNotice(const std::string& name);

/// Reads one and the same table again, under whatever rules. Throws InputError.
using TableSource = std::function<Table(const ReadingRules&)>;

/// Columns by name, in any letter case, or by position from 1. What is left empty takes its default: the last usable
/// column is the target, and the first others, or all of them, are the inputs.
struct ColumnChoice {
    std::vector<std::string> inputs;
    std::string target;
    /// The column of known standard deviations, or empty for none. By default it is the target's name with a suffix
    /// such as _err.
    std::optional<std::string> errors;

    /// Whether a target of two labels may stand for 0 and 1: never, if it is named or no number is left, or by default
    /// too.
    enum class Labels { Refused, Allowed, Expected };
    Labels labels = Labels::Allowed;
};

struct LoadedData {
    Dataset data;
    std::size_t skippedRows = 0;
    std::vector<std::string> warnings;
    std::vector<std::size_t> lines;             ///< Of each row that was read.
    std::map<std::string, std::string> faults;  ///< Of the columns that were left out for one, by name.
    /// If a curve took one input by default and the table has more that are numeric: the names of them all.
    std::vector<std::string> offeredInputs;
};

/// The column of the target's error bars, if it has one that is not among `chosen`. Throws InputError for an unknown
/// name.
std::optional<std::size_t> errorsColumn(const Table& table, const ColumnChoice& choice,
                                        const std::vector<std::size_t>& chosen);
/// Whether it is named after another column, with a suffix such as _err.
bool holdsErrorBars(const Table& table, std::size_t index);
/// The column for one of the data's, by name, or by position if the table has no names and is `width` wide. Throws
/// InputError.
std::size_t matchingColumn(const Table& table, const Dataset& data, std::size_t index, std::size_t width);

std::size_t numericColumnCount(const Table& table);
std::optional<std::size_t> findColumn(const Table& table, const std::string& nameOrPosition);
/// As findColumn(), but it throws InputError with the nearest name.
std::size_t columnNamed(const Table& table, const std::string& nameOrPosition);
/// The names in a list that the user typed. A comma separates them, unless the whole text is one column's name.
std::vector<std::string> columnList(const Table& table, const std::string& text);

/// Whether it counts 1, 2, …, n, or does so from 0. That may be a run number, or a time.
bool countsRows(const TableColumn& column);
/// Whether it names the rows, by its text or as its own name says, and so tells nothing about other rows.
bool isIdentifier(const TableColumn& column);
/// Whether it is named as an ID and holds whole numbers that are mostly distinct. NaN is a missing number.
bool isNumericIdentifier(const std::string& name, const Numbers& values);
/// The positions of the inputs and then of the target. Throws InputError if there are too few or a name is unknown.
std::vector<std::size_t> chosenColumns(const Table& table, const ColumnChoice& choice, const DataSchema& schema);
bool canBeInput(const TableColumn& column, const DataSchema& schema);
bool canBeTarget(const TableColumn& column, const DataSchema& schema);
/// Whether it has default columns for that schema.
bool canFill(const Table& table, const DataSchema& schema);
/// Values for one column, a curve if it has the numbers for one, and otherwise a table, if it makes one.
DataSchema plainestSchema(const Table& table);
/// The chosen columns' complete rows, as the schema needs them. Throws InputError if they cannot be had.
LoadedData selectData(const Table& table, const ColumnChoice& choice, const DataSchema& schema);
/// `data`, and then the table's complete rows, matched by the columns' names. Throws InputError if one is lacking.
LoadedData appendRows(Dataset data, const Table& table);
/// Likewise, as test rows in place of any that it had.
LoadedData withTestRows(const Dataset& data, const Table& test);

}  // namespace credence
