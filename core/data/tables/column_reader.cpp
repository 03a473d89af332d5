#include "core/data/tables/column_reader.h"

#include "core/base/cancellation.h"
#include "core/data/tables/cell_value.h"
#include "core/data/tables/text_column.h"

namespace credence {
namespace {

constexpr int enoughVotes = 500;
constexpr std::size_t previewRows = 50;

/// Cells that are numbers under one decimal mark only.
struct MarkVotes {
    int point = 0;
    int comma = 0;
    std::optional<std::size_t> ambiguousRow;  // the first like 1,234 or 1.234
};

class ColumnReader {
public:
    ColumnReader(const CellGrid& grid, std::size_t firstRow, std::size_t index, std::string name)
        : grid_(grid), firstRow_(firstRow), index_(index) {
        column_.name = std::move(name);
        for (std::size_t row = firstRow; row < std::min(grid.rows(), firstRow + previewRows); ++row) {
            column_.preview.emplace_back(cell(row));
        }
        findType();
        if (column_.type == ColumnType::Number) {
            countMarks();
        }
    }

    const MarkVotes& votes() const { return votes_; }

    /// `usual` is the decimal mark of the table as a whole, if that is clear.
    TableColumn read(std::optional<DecimalMark> usual) && {
        if (column_.type == ColumnType::Number) {
            readNumbers(usual);
        }
        if (column_.type == ColumnType::Date) {
            readDates();
        }
        if (column_.type == ColumnType::Text) {
            readLabels();
        }
        for (std::size_t row = firstRow_; row < grid_.rows(); ++row) {
            column_.missing += isMissing(cell(row)) ? 1 : 0;
        }
        return std::move(column_);
    }

private:
    std::string_view cell(std::size_t row) const { return grid_.cell(row, index_); }

    void fail(std::size_t row, std::string_view why) {
        if (column_.fault.empty()) {
            column_.fault = fmt::format("line {}: {} in column {} {}", grid_.line(row), inQuotes(cell(row)),
                                        inQuotes(column_.name), why);
        }
    }

    void findType() {
        int numbers = 0;
        int dates = 0;
        int texts = 0;
        for (std::size_t row = firstRow_; row < grid_.rows() && numbers + dates + texts < enoughVotes; ++row) {
            if (!isMissing(cell(row))) {
                ++(resemblesNumber(cell(row)) ? numbers : readDate(cell(row)) ? dates : texts);
            }
        }
        if (numbers + dates + texts == 0) {
            return;
        }
        column_.type = texts > numbers + dates ? ColumnType::Text
                       : dates > numbers       ? ColumnType::Date
                                               : ColumnType::Number;
        for (std::size_t row = firstRow_; column_.type == ColumnType::Text && column_.fault.empty(); ++row) {
            if (!isMissing(cell(row)) && !isValue(cell(row))) {
                fail(row, "is text, not a number.");
            }
        }
    }

    void countMarks() {
        for (std::size_t row = firstRow_; row < grid_.rows() && votes_.point + votes_.comma < enoughVotes; ++row) {
            if (cell(row).find_first_of(".,") == std::string_view::npos) {
                continue;
            }
            const bool point = readNumber(cell(row), DecimalMark::Point).has_value();
            const bool comma = readNumber(cell(row), DecimalMark::Comma).has_value();
            if (point != comma) {
                ++(point ? votes_.point : votes_.comma);
            }
            if (point && comma && !votes_.ambiguousRow) {
                votes_.ambiguousRow = row;
            }
        }
    }

    DecimalMark chooseMark(std::optional<DecimalMark> usual) {
        if (votes_.point + votes_.comma > 0) {
            return votes_.comma > votes_.point ? DecimalMark::Comma : DecimalMark::Point;
        }
        if (!votes_.ambiguousRow) {
            return DecimalMark::Point;
        }
        const bool hasComma = cell(*votes_.ambiguousRow).find(',') != std::string_view::npos;
        if (!usual && hasComma) {
            fail(
                *votes_.ambiguousRow,
                "could have a decimal comma or a thousands mark. Save it with a decimal point and no thousands marks.");
        }
        const DecimalMark mark = usual.value_or(DecimalMark::Point);
        if (hasComma == (mark == DecimalMark::Point)) {
            column_.warning =
                fmt::format("{} in column {} was read with a thousands mark, as the other columns suggest.",
                            inQuotes(cell(*votes_.ambiguousRow)), inQuotes(column_.name));
        }
        return mark;
    }

    void readNumbers(std::optional<DecimalMark> usual) {
        const DecimalMark mark = chooseMark(usual);
        column_.values.reserve(grid_.rows() - firstRow_);
        for (std::size_t row = firstRow_; row < grid_.rows(); ++row) {
            const auto number = readNumber(cell(row), mark);
            column_.values.push_back(number.value_or(NAN));
            if (number && std::abs(*number) > largestValue) {
                fail(row, "is beyond the limit of ±1e100.");
            }
            if (number || isMissing(cell(row)) || !column_.fault.empty()) {
                continue;
            }
            fail(row, resemblesNumber(cell(row))
                          ? "is not a plain number. Use one decimal mark throughout, and no % or currency sign."
                          : "is not a number.");
        }
    }

    void readLabels() {
        std::vector<std::string_view> cells;
        for (std::size_t row = firstRow_; row < grid_.rows(); ++row) {
            cells.push_back(isMissing(cell(row)) ? "" : cell(row));
        }
        labelCells(column_, cells);
    }

    void readDates() {
        Numbers monthFirst;
        std::optional<std::size_t> notDayFirst;
        std::optional<std::size_t> notMonthFirst;
        std::optional<std::size_t> ambiguous;
        for (std::size_t row = firstRow_; row < grid_.rows(); ++row) {
            const auto date = readDate(cell(row));
            column_.values.push_back(date ? date->dayFirst.value_or(NAN) : NAN);
            monthFirst.push_back(date ? date->monthFirst.value_or(NAN) : NAN);
            if (!date) {
                if (!isMissing(cell(row))) {
                    fail(row, "is not a date.");
                }
                continue;
            }
            auto& first = !date->dayFirst ? notDayFirst : !date->monthFirst ? notMonthFirst : ambiguous;
            if (!first && date->dayFirst != date->monthFirst) {
                first = row;
            }
            if (date->centuryGuessed && column_.warning.empty()) {
                column_.warning =
                    fmt::format("Two-digit years in column {} were read as 1969 to 2068.", inQuotes(column_.name));
            }
        }
        if (notDayFirst) {
            column_.values = std::move(monthFirst);
        }
        if (notDayFirst && notMonthFirst) {
            fail(std::max(*notDayFirst, *notMonthFirst), "has day and month in the other order from an earlier date.");
        } else if (ambiguous && !notDayFirst && !notMonthFirst) {
            fail(*ambiguous, "is ambiguous: the day or the month could come first. Write dates like 2021-04-03.");
        }
    }

    const CellGrid& grid_;
    std::size_t firstRow_;
    std::size_t index_;
    TableColumn column_;
    MarkVotes votes_;
};

}  // namespace

bool isValue(std::string_view cell) {
    return resemblesNumber(cell) || readDate(cell);
}

std::vector<TableColumn> readColumns(const CellGrid& grid, std::size_t firstRow, const std::vector<std::string>& names,
                                     char separator) {
    std::vector<ColumnReader> readers;
    bool points = false;
    bool commas = false;
    for (const std::string& name : names) {
        throwIfCancelled();
        const MarkVotes& votes = readers.emplace_back(grid, firstRow, readers.size(), name).votes();
        points = points || votes.point > votes.comma;
        commas = commas || votes.comma > votes.point;
    }
    std::vector<TableColumn> columns;
    for (ColumnReader& reader : readers) {
        throwIfCancelled();
        std::optional<DecimalMark> usual;
        const auto row = reader.votes().ambiguousRow;
        if (points != commas) {
            usual = points ? DecimalMark::Point : DecimalMark::Comma;
        } else if (!points && separator == ';' && row &&
                   grid.cell(*row, columns.size()).find(',') != std::string_view::npos) {
            usual = DecimalMark::Comma;  // the reason for using semicolons
        }
        columns.push_back(std::move(reader).read(usual));
    }
    return columns;
}

}  // namespace credence
