#include "core/data/tables/column_reader.h"

#include "core/base/calendar.h"
#include "core/base/cancellation.h"
#include "core/base/option_names.h"
#include "core/data/tables/missing_codes.h"
#include "core/data/tables/text_column.h"

namespace credence {
namespace {

constexpr int enoughVotes = 500;
constexpr std::size_t previewRows = 50;

/// Two-digit years were read as 1969 to 2068. If the dates lie on both sides of those ends, the longest gap between
/// them is the true end instead, so that 65, 68, 69 and 72 stay in their order.
void keepCenturyTogether(Numbers& dates) {
    using namespace std::chrono;
    const auto dayOf = [](double date) { return year_month_day(floor<days>(instantOf(date))); };
    std::set<int> met;
    for (const double date : filtered(dates, [](double value) { return !std::isnan(value); })) {
        met.insert(static_cast<int>(dayOf(date).year()));
    }
    if (met.empty() || *met.begin() >= 2000) {
        return;
    }
    int firstMoved = *met.rbegin() + 1;
    int longestGap = *met.begin() + 100 - *met.rbegin();
    for (auto later = std::next(met.begin()); later != met.end(); ++later) {
        if (const int gap = *later - *std::prev(later); gap > longestGap && *later > 2000) {
            std::tie(firstMoved, longestGap) = std::pair(*later, gap);
        }
    }
    for (double& date : dates) {
        if (!std::isnan(date) && dayOf(date).year() >= year(firstMoved)) {
            const auto century = sys_days(dayOf(date)) - sys_days(dayOf(date) - years(100));
            date -= static_cast<double>(century.count()) * secondsPerDay / secondsPerYear;
        }
    }
}

class ColumnReader {
public:
    ColumnReader(const CellGrid& grid, std::size_t index, const ReadingRules& rules)
        : grid_(grid), index_(index), rules_(rules) {}

    /// The cells decide the type, unless it is given.
    TableColumn read(std::string name, std::optional<ColumnType> type = std::nullopt) && {
        column_.name = std::move(name);
        column_.position = index_;
        for (std::size_t row = 0; row < std::min(grid_.rows(), previewRows); ++row) {
            column_.preview.emplace_back(cell(row));
        }
        if (type) {
            column_.type = *type;
        } else {
            findType();
        }
        if (column_.type == ColumnType::Number) {
            readNumbers();
        } else if (column_.type == ColumnType::Time) {
            readEach(readTime, "is not a time.");
        } else if (column_.type == ColumnType::Date) {
            readDates();
        } else if (column_.type == ColumnType::Text) {
            readLabels();
        } else {
            column_.missing = grid_.rows();
        }
        return std::move(column_);
    }

private:
    std::string_view cell(std::size_t row) const { return grid_.cell(row, index_); }

    /// Counts it, if so.
    bool takeMissing(std::size_t row) {
        const bool missing = rules_.isMissing(cell(row));
        column_.missing += missing ? 1 : 0;
        return missing;
    }

    std::string about(std::size_t row) const {
        return fmt::format("line {}: {} in column {}", grid_.line(row), inQuotes(cell(row)), inQuotes(column_.name));
    }

    /// With a named encoding, the decoder has refused such bytes, and the character is the file's own.
    bool isUndecoded(std::size_t row) const {
        return rules_.encoding.empty() && cell(row).find(replacementCharacter) != std::string_view::npos;
    }

    /// Such a cell may equal one that was different, so the column cannot be categories either.
    void failIfUndecoded(std::size_t row) {
        if (column_.labelFault.empty() && isUndecoded(row)) {
            column_.labelFault =
                about(row) + worded(
                                 " has characters that are not UTF-8. Name the file's encoding with [--encoding], as "
                                 "in [--encoding windows-1252].");
            column_.fault = column_.labelFault;
        }
    }

    ColumnType typeOfCell(std::size_t row) const {
        // A sign or a space that could not be decoded must not turn a number into text.
        const std::string decoded = isUndecoded(row) ? replaced(std::string(cell(row)), replacementCharacter, "") : "";
        const std::string_view text = decoded.empty() ? cell(row) : trimmed(decoded);
        if (resemblesNumber(text) || text == uncachedFormula) {
            return ColumnType::Number;
        }
        if (readDate(text)) {
            return ColumnType::Date;
        }
        return readTime(text) ? ColumnType::Time : ColumnType::Text;
    }

    void fail(std::size_t row, const std::string& why) {
        failIfUndecoded(row);
        if (column_.fault.empty() && cell(row) == uncachedFormula) {
            column_.fault = worded(
                "row {} of column {} has a formula with no stored value. Open the file in a spreadsheet and save it "
                "again, or choose other columns with [--x] and [--y].",
                grid_.line(row), inQuotes(column_.name));
            column_.labelFault = column_.fault;
        } else if (column_.fault.empty()) {
            column_.fault = about(row) + " " + why;
        }
    }

    void findType() {
        std::map<ColumnType, int> votes;
        std::optional<std::size_t> firstText;
        int cast = 0;
        for (std::size_t row = 0; row < grid_.rows() && cast < enoughVotes; ++row) {
            if (rules_.isMissing(cell(row))) {
                continue;
            }
            const ColumnType type = typeOfCell(row);
            firstText = type == ColumnType::Text && !firstText ? row : firstText;
            ++votes[type];
            ++cast;
        }
        if (firstText && 2 * votes[ColumnType::Text] > cast) {
            column_.type = ColumnType::Text;
            fail(*firstText, "is text, not a number.");
        } else if (cast > 0) {
            votes.erase(ColumnType::Text);
            column_.type = std::ranges::max_element(votes, {}, &decltype(votes)::value_type::second)->first;
        }
    }

    /// By the cells that are numbers under one mark only. It notes the first that is one under both.
    std::optional<DecimalMark> votedMark(std::optional<std::size_t>& ambiguous) const {
        int points = 0;
        int commas = 0;
        for (std::size_t row = 0; row < grid_.rows() && points + commas < enoughVotes; ++row) {
            if (cell(row).find_first_of(".,") == std::string_view::npos || rules_.isMissing(cell(row))) {
                continue;
            }
            const bool point = readNumber(cell(row), DecimalMark::Point).has_value();
            const bool comma = readNumber(cell(row), DecimalMark::Comma).has_value() &&
                               !(point && (cell(row).starts_with("$") || cell(row).starts_with("£")));
            if (point != comma) {
                ++(point ? points : commas);
            } else if (point && !ambiguous) {
                ambiguous = row;
            }
        }
        return points + commas == 0 ? std::nullopt
                                    : std::optional(commas > points ? DecimalMark::Comma : DecimalMark::Point);
    }

    template <typename Read>
    void readEach(const Read& read, const std::string& why) {
        column_.values.reserve(grid_.rows());
        for (std::size_t row = 0; row < grid_.rows(); ++row) {
            const bool missing = takeMissing(row);
            const std::optional<double> value = missing ? std::nullopt : read(cell(row));
            column_.values.push_back(value.value_or(NAN));
            if (value && std::abs(*value) > largestValue) {
                fail(row, "is beyond the limit of ±1e100.");
            } else if (!value && !missing && (column_.fault.empty() || isUndecoded(row))) {
                fail(
                    row,
                    column_.type == ColumnType::Number && resemblesNumber(cell(row))
                        ? worded("does not have the column's decimal mark. Use one throughout; [--decimal] says which.")
                        : why +
                              worded(" If it stands for a missing value, name it with [--missing]. If the column holds "
                                     "categories, name that with [--text]."));
            }
        }
    }

    void readNumbers() {
        std::optional<std::size_t> ambiguous;
        column_.mark = rules_.decimal ? rules_.decimal : votedMark(ambiguous);
        readEach([&](std::string_view text) { return readNumber(text, column_.mark.value_or(DecimalMark::Point)); },
                 "is not a number.");
        if (ambiguous && !column_.mark) {
            noteDoubt(*ambiguous);
        }
        noteSigns();
        // From 1927 to 2119.
        if (const Interval range = extentOf(column_.values);
            range.low > 1e4 && range.high < 8e4 && asciiLower(column_.name).starts_with("dat")) {
            column_.warnings.push_back(fmt::format(
                "Column {} was read as plain numbers. If they are a spreadsheet's days, format them as dates.",
                inQuotes(column_.name)));
        }
        if (!rules_.missing && column_.fault.empty()) {
            settleMissingCode(column_);
        }
    }

    void noteDoubt(std::size_t ambiguous) {
        MarkDoubt doubt{
            .place = about(ambiguous),
            .written = cell(ambiguous).find(',') == std::string_view::npos ? DecimalMark::Point : DecimalMark::Comma};
        for (std::size_t row = 0; row < grid_.rows(); ++row) {
            const double value = column_.values[row];
            doubt.underComma.push_back(std::isnan(value) ? value
                                                         : readNumber(cell(row), DecimalMark::Comma).value_or(value));
            doubt.besideHundreds = doubt.besideHundreds || (doubt.underComma.back() == value && std::abs(value) >= 100);
        }
        column_.doubt = std::move(doubt);
    }

    void noteSigns() {
        std::map<std::string_view, std::size_t> firstRows;
        double largestPlain = 0;
        for (std::size_t row = 0; row < grid_.rows(); ++row) {
            const bool plain = cell(row).find_first_not_of("0123456789.,-e") == std::string_view::npos;
            if (std::abs(column_.values[row]) > 0) {
                const std::string_view sign = plain ? "" : unitSignOf(cell(row));
                firstRows.try_emplace(sign, row);
                largestPlain = std::max(largestPlain, sign.empty() ? std::abs(column_.values[row]) : 0);
            }
        }
        const bool hasPlain = firstRows.contains("");
        if (firstRows.size() <= (hasPlain && !firstRows.contains("%") ? 2U : 1U)) {
            return;
        }
        const std::size_t first = std::prev(firstRows.end(), 2)->second;
        const std::size_t second = firstRows.rbegin()->second;
        if (hasPlain && firstRows.size() == 2 && largestPlain <= 1) {
            column_.warnings.push_back(fmt::format("Column {} mixes {} with {}. Per cent is read as hundredths.",
                                                   inQuotes(column_.name), inQuotes(cell(first)),
                                                   inQuotes(cell(second))));
        } else {
            fail(second, fmt::format("has another unit than {} on line {}. Write the whole column in one unit.",
                                     inQuotes(cell(first)), grid_.line(first)));
        }
    }

    /// NA among EU and AS is North America or Namibia, and Na among Ca and Mg is sodium; − beside + is a sign.
    std::string_view labelLikeMissing() const {
        std::set<std::string_view> labels;
        for (std::size_t row = 0; row < grid_.rows() && labels.size() < enoughVotes; ++row) {
            labels.insert(cell(row));
        }
        labels.erase("");
        for (const std::string_view code : {"NA", "Na", "na"}) {
            const auto alike = [&](std::string_view label) {
                const auto sameCase = [](unsigned char a, unsigned char b) {
                    return std::isalpha(a) != 0 && (a < 'a') == (b < 'a');
                };
                return label != code && std::ranges::equal(label, code, sameCase);
            };
            if (labels.contains(code) &&
                (2 * std::ranges::count_if(labels, alike) >= std::ssize(labels) || labels.contains("EMEA"))) {
                return code;
            }
        }
        return labels.contains("+") && labels.contains("-") ? "-" : "";
    }

    void readLabels() {
        const std::string_view kept = rules_.missing ? "" : labelLikeMissing();
        if (!kept.empty()) {
            column_.warnings.push_back(
                worded("{} in column {} was read as a category, like the others there. If it marks a missing "
                       "value, add [--missing={}].",
                       inQuotes(kept), inQuotes(column_.name), kept));
        }
        std::vector<std::string_view> cells;
        for (std::size_t row = 0; row < grid_.rows(); ++row) {
            const bool missing = (kept.empty() || cell(row) != kept) && takeMissing(row);
            failIfUndecoded(row);
            cells.push_back(missing || cell(row) == uncachedFormula ? "" : cell(row));
            if (missing && !cell(row).empty() && !rules_.missing && column_.warnings.empty()) {
                column_.warnings.push_back(
                    worded("{} in column {} was read as missing. If it is a category, add [--missing=] so that only "
                           "empty cells are missing.",
                           inQuotes(cell(row)), inQuotes(column_.name)));
            }
        }
        labelCells(column_, cells, rules_.letterCase);
    }

    void settleCentury(bool allYearsAreShort) {
        if (allYearsAreShort) {
            keepCenturyTogether(column_.values);
        }
        const Interval range = extentOf(column_.values);
        column_.warnings.push_back(
            fmt::format("Column {} has two-digit years. Its dates were read as running from {} to {}.",
                        inQuotes(column_.name), formatDate(range.low, 1), formatDate(range.high, 1)));
    }

    void readDates() {
        Numbers monthFirst;
        std::size_t shortYears = 0;
        std::optional<std::size_t> notDayFirst;
        std::optional<std::size_t> notMonthFirst;
        std::optional<std::size_t> ambiguous;
        for (std::size_t row = 0; row < grid_.rows(); ++row) {
            const bool missing = takeMissing(row);
            const auto date = missing ? std::nullopt : readDate(cell(row));
            column_.values.push_back(date ? date->dayFirst.value_or(NAN) : NAN);
            monthFirst.push_back(date ? date->monthFirst.value_or(NAN) : NAN);
            if (!date) {
                if (!missing) {
                    fail(row, "is not a date.");
                }
                continue;
            }
            auto& firstIfDayFirst = !date->monthFirst ? notMonthFirst : ambiguous;
            auto& first = !date->dayFirst ? notDayFirst : firstIfDayFirst;
            if (!first && date->dayFirst != date->monthFirst) {
                first = row;
            }
            shortYears += date->centuryGuessed ? 1 : 0;
        }
        if (notDayFirst) {
            column_.values = std::move(monthFirst);
        }
        if (shortYears > 0) {
            settleCentury(shortYears + column_.missing == grid_.rows());
        }
        if (notDayFirst && notMonthFirst) {
            fail(std::max(*notDayFirst, *notMonthFirst), "has day and month in the other order from an earlier date.");
        } else if (ambiguous && !notDayFirst && !notMonthFirst) {
            fail(*ambiguous, "is ambiguous: the day or the month could come first. Write dates like 2021-04-03.");
        }
    }

    const CellGrid& grid_;
    std::size_t index_;
    const ReadingRules& rules_;
    TableColumn column_;
};

/// The mark that all these columns have, of those that show one.
std::optional<DecimalMark> commonMark(const Table& table, const std::vector<std::size_t>& columns) {
    std::set<DecimalMark> marks;
    for (const std::size_t index : columns) {
        if (const auto mark = table.columns[index].mark) {
            marks.insert(*mark);
        }
    }
    return marks.size() == 1 ? std::optional(*marks.begin()) : std::nullopt;
}

}  // namespace

TableColumn readColumn(const CellGrid& grid, std::size_t index, std::string name, const ReadingRules& rules) {
    throwIfCancelled();
    return ColumnReader(grid, index, rules).read(std::move(name));
}

TableColumn asCategories(const Table& table, std::size_t index, LetterCase letterCase) {
    const TableColumn& column = table.columns[index];
    ReadingRules rules = table.rules;
    rules.letterCase = letterCase;
    TableColumn text = ColumnReader(*table.cells, column.position, rules).read(column.name, ColumnType::Text);
    if (text.labels.empty()) {
        return column;
    }
    text.aliases = column.aliases;
    text.fault = fmt::format("column {} was read as categories, and this needs numbers there.", inQuotes(text.name));
    return text;
}

TableColumn settledColumn(const Table& table, std::size_t index, const std::vector<std::size_t>& used) {
    TableColumn column = table.columns[index];
    if (!column.doubt) {
        return column;
    }
    MarkDoubt& doubt = *column.doubt;
    std::vector<std::size_t> all(table.columns.size());
    std::iota(all.begin(), all.end(), 0);
    const auto told = commonMark(table, used);
    const auto hinted = commonMark(table, all);
    const bool semicolons = table.separator == ';';
    const bool dotted = doubt.written == DecimalMark::Point;
    // Semicolons are there because commas are decimal; 900 beside 1.040 is a count that passed a thousand.
    const std::optional<DecimalMark> withoutSemicolons = dotted || doubt.besideHundreds ? DecimalMark::Point : hinted;
    const std::optional<DecimalMark> guessed =
        semicolons && (!dotted || doubt.besideHundreds) ? DecimalMark::Comma : withoutSemicolons;
    const std::optional<DecimalMark> mark = told ? told : guessed;
    if (!mark) {
        column.fault = doubt.place + worded(
                                         " could have a decimal comma or a thousands mark. Say which mark is the "
                                         "decimal one, with [--decimal].");
        return column;
    }
    const bool sure = !doubt.besideHundreds &&
                      (told || (dotted ? hinted == DecimalMark::Point || (!hinted && !semicolons) : semicolons));
    if (mark != doubt.written || !sure) {
        column.warnings.push_back(worded("On {} was read with {}; [--decimal] changes that.",
                                         replaced(doubt.place, ": '", ", '"),
                                         mark == doubt.written ? "a decimal mark" : "a thousands mark"));
    }
    if (mark == DecimalMark::Comma) {
        column.values = std::move(doubt.underComma);
    }
    return column;
}

}  // namespace credence
