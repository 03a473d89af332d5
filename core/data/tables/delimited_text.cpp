#include "core/data/tables/delimited_text.h"

#include "core/base/cancellation.h"
#include "core/base/option_names.h"
#include "core/base/scanner.h"
#include "core/data/dataset.h"
#include "core/data/tables/cell_value.h"

namespace credence {
namespace {

/// Takes the first line, with any kind of line end, off `text`.
std::string_view takeLine(std::string_view& text) {
    const auto end = static_cast<std::size_t>(
        std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin());
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
    return line;
}

std::optional<char> declaredSeparator(std::string_view line) {
    const std::string bare = replaced(asciiLower(line.substr(0, 16)), "\"", "");
    return bare.size() == 5 && bare.starts_with("sep=") ? std::optional(bare.back()) : std::nullopt;
}

/// Nothing if the line is no comment.
std::optional<std::string_view> commentText(std::string_view line) {
    line = trimmed(line);
    if (line.starts_with("//")) {
        return line.substr(2);
    }
    if (line.starts_with("% ") || line.starts_with("%%")) {
        return line.substr(1);
    }
    const bool surely = line.starts_with("# ") || line.starts_with("#\t") || line.starts_with("##") ||
                        (line.starts_with('#') && std::ranges::count(line, '"') % 2 == 1);
    return surely ? std::optional(line.substr(1)) : std::nullopt;
}

/// Turns each run of spaces outside quotes into one tab.
std::string tabbed(std::string_view line) {
    std::string result;
    bool quoted = false;
    for (const char letter : trimmed(line)) {
        quoted = quoted != (letter == '"');
        const bool gap = !quoted && (letter == ' ' || letter == '\t');
        if (!gap || !result.ends_with('\t')) {
            result += gap ? '\t' : letter;
        }
    }
    return result;
}

/// RFC 4180, a line at a time so that each row knows its line. Spaces around a cell are dropped, and a quote that
/// neither opens nor closes one is kept.
class Splitter {
public:
    explicit Splitter(char separator) : separator_(separator), spaces_(separator == '\t' ? " " : " \t") {}

    void feed(std::string_view line, std::size_t number) {
        if (!insideRow) {
            rowLine = number;
            firstQuoted_ = trimmed(line).starts_with('"');
        }
        Scanner text{line};
        do {
            if (!insideRow) {
                text.takeRun(spaces_);
                insideRow = text.take("\"");
            }
            insideRow ? takeQuoted(text) : takePlain(text);
        } while (text.take({&separator_, 1}));
        if (!insideRow) {
            grid.endRow(rowLine, firstQuoted_);
        }
    }

    CellGrid finished() && {
        if (insideRow) {
            throw InputError(worded("a quote on line {} is never closed. [--lines] can leave it out.", rowLine));
        }
        return std::move(grid);
    }

    CellGrid grid;
    bool insideRow = false;  // that is, inside quotes
    std::size_t rowLine = 0;

private:
    void takePlain(Scanner& text) {
        const std::string_view cell = text.rest.substr(0, text.rest.find(separator_));
        text.rest.remove_prefix(cell.size());
        add(cell.substr(0, cell.find_last_not_of(spaces_) + 1));
    }

    /// Up to the closing quote, or else the whole line.
    void takeQuoted(Scanner& text) {
        for (auto quote = text.rest.find('"'); quote != std::string_view::npos; quote = text.rest.find('"')) {
            quoted_ += text.rest.substr(0, quote);
            text.rest.remove_prefix(quote + 1);
            Scanner after = text;
            after.takeRun(spaces_);
            if (after.rest.empty() || after.rest.front() == separator_) {
                text = after;
                insideRow = false;
                return add(std::exchange(quoted_, {}));
            }
            quoted_ += '"';
            text.take("\"");
        }
        quoted_.append(std::exchange(text.rest, {})).push_back('\n');
    }

    void add(std::string_view cell) {
        if (grid.pendingCells() < maxColumns) {
            grid.addCell(cell);
        } else if (!cell.empty()) {
            throw InputError(
                fmt::format("line {} has more than the limit of {}.", rowLine, counted(maxColumns, "column")),
                ErrorCode::PastLimit);
        }
    }

    char separator_;
    std::string_view spaces_;
    std::string quoted_;
    bool firstQuoted_ = false;
};

/// How much the rows look like a table of values; 0 if they have a single column, unless that was asked for.
double tableScore(const CellGrid& grid, char separator) {
    std::map<std::size_t, double> scoreByWidth;
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        const std::size_t cells = grid.cellCount(row);
        if (cells < 2 && separator != noSeparator) {
            continue;
        }
        double values = 0;
        for (std::size_t column = 0; column < std::min<std::size_t>(cells, 64); ++column) {
            const std::string_view cell = grid.cell(row, column);
            // "10 130" is more likely two numbers than one.
            const bool spaced = separator == noSeparator && cell.find(' ') != std::string_view::npos &&
                                resemblesNumber(cell) && unitSignOf(cell).empty();
            values += isValue(cell) && !spaced ? 1 : 0;
        }
        // A row of values counts most; a header that splits the same way settles what the values leave open.
        scoreByWidth[cells] += values == 0 ? 0.25 : 1 + values / static_cast<double>(std::min<std::size_t>(cells, 64));
    }
    double best = 0;
    for (const auto& entry : scoreByWidth) {
        best = std::max(best, entry.second);
    }
    return best;
}

/// Whether splitting at these separators cuts up cells that hold a stronger one, as commas do to "0,5;1,5".
bool cutsAcross(const CellGrid& grid, std::string_view stronger) {
    std::size_t rows = 0;
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        for (std::size_t column = 0; column < grid.cellCount(row); ++column) {
            const std::string_view cell = grid.cell(row, column);
            const auto mark = cell.find_first_of(stronger);
            if (mark != std::string_view::npos && resemblesNumber(cell.substr(0, mark)) &&
                resemblesNumber(trimmed(cell.substr(mark + 1)))) {
                ++rows;
                break;
            }
        }
    }
    return 2 * rows > grid.rows();
}

/// Whether rows such as "3,25" are one number each. Two columns would have two names, and no leading zeros.
bool isOneColumnWithDecimalCommas(const CellGrid& byComma) {
    const auto isDigits = [](std::string_view text) {
        return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
    };
    bool hasNames = false;
    bool oneName = false;
    bool leadingZero = false;
    bool inBody = false;
    for (std::size_t row = 0; row < byComma.rows(); ++row) {
        const std::string_view whole = byComma.cell(row, 0);
        const std::string_view fraction = byComma.cell(row, 1);
        if (!inBody && !isValue(whole)) {
            hasNames = true;
            oneName = byComma.cellCount(row) == 1;
            continue;
        }
        inBody = true;
        if (byComma.cellCount(row) == 1 && whole.find('.') == std::string_view::npos) {
            continue;
        }
        if (byComma.cellCount(row) != 2 || !isDigits(whole.substr(whole.starts_with('-') ? 1 : 0)) ||
            !isDigits(fraction)) {
            return false;
        }
        leadingZero = leadingZero || (fraction.size() > 1 && fraction.front() == '0');
    }
    return hasNames ? oneName : leadingZero;
}

/// Whether rows such as "1 234" are one number each, as a header of one word says.
bool isOneSpacedColumn(const CellGrid& lines) {
    std::size_t first = lines.rows();
    while (first > 0 && (resemblesNumber(lines.cell(first - 1, 0)) || isUsuallyMissing(lines.cell(first - 1, 0)))) {
        --first;
    }
    return first > 0 && first < lines.rows() && lines.cell(first - 1, 0).find_first_of(" \t") == std::string_view::npos;
}

}  // namespace

CellGrid splitCells(std::string_view text, char separator, std::size_t rowLimit, const ReadingRules& rules) {
    const bool spaces = separator == spaceSeparator;
    Splitter splitter(spaces ? '\t' : separator);
    for (std::size_t number = 1; !text.empty() && splitter.grid.rows() < rowLimit; ++number) {
        if (number % 4096 == 0) {
            throwIfCancelled();
        }
        const std::string_view line = takeLine(text);
        if (!splitter.insideRow && !rules.reads(number)) {
            continue;
        }
        if (const auto comment = splitter.insideRow ? std::nullopt : commentText(line)) {
            // Only one near the top can be a header, and only one with a digit can be data.
            if (splitter.grid.comments.size() < maxRows &&
                (splitter.grid.rows() < 200 || comment->find_first_of(Scanner::digits) != std::string_view::npos)) {
                splitter.grid.comments.emplace(number, *comment);
            }
        } else if (number > 1 || !declaredSeparator(line)) {
            splitter.feed(spaces ? tabbed(line) : line, number);
        }
    }
    return std::move(splitter).finished();
}

CellGrid splitEveryRow(std::string_view text, char separator, std::size_t firstLine, bool singleColumn) {
    const bool spaces = separator == spaceSeparator;
    Splitter splitter(spaces ? '\t' : separator);
    splitter.grid.keepsEmptyRows = true;
    for (std::size_t number = firstLine; !text.empty(); ++number) {
        const std::string_view line = takeLine(text);
        if (splitter.insideRow ||
            (!commentText(line) && (singleColumn || line.find_first_not_of(' ') != std::string_view::npos))) {
            splitter.feed(spaces ? tabbed(line) : line, number);
        }
    }
    return std::move(splitter).finished();
}

std::size_t lineCount(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) {
        takeLine(text);
    }
    return count;
}

CellGrid splitComment(const std::string& text, char separator) {
    const std::string bare = replaced(text, "\"", "");
    const bool tooWide = std::ranges::count(bare, separator) >= static_cast<std::ptrdiff_t>(maxColumns);
    return splitCells(tooWide ? "" : std::string_view(bare).substr(std::min(bare.size(), bare.find_first_not_of('#'))),
                      separator, 1);
}

char detectSeparator(std::string_view text, const ReadingRules& rules) {
    if (rules.separator) {
        return *rules.separator;
    }
    std::string_view rest = text;
    if (const auto declared = declaredSeparator(takeLine(rest))) {
        return *declared;
    }
    char best = ',';
    double bestScore = 0;
    std::exception_ptr firstFault;
    // A tie goes to the earlier one.
    for (const char separator : {'\t', ';', '|', ',', noSeparator, spaceSeparator}) {
        try {
            const CellGrid grid = splitCells(text, separator, 200, rules);
            const bool decimalCommas =
                separator == ',' && (cutsAcross(grid, "\t;| ") ||
                                     (rules.decimal != DecimalMark::Point && isOneColumnWithDecimalCommas(grid)));
            // Once commas have passed that test, "1,2" is two cells rather than one number.
            const double discount = separator == noSeparator && best == ',' && bestScore > 1 ? 0.5 : 1;
            const double score = decimalCommas ? 0 : discount * tableScore(grid, separator);
            if (score > bestScore) {
                std::tie(best, bestScore) = std::pair(separator, score);
            }
        } catch (const InputError&) {
            if (!firstFault) {
                firstFault = std::current_exception();
            }
        }
    }
    if (firstFault && best == noSeparator) {
        std::rethrow_exception(firstFault);
    }
    return best == spaceSeparator && !firstFault && isOneSpacedColumn(splitCells(text, noSeparator, 200, rules))
               ? noSeparator
               : best;
}

std::string separatorName(char separator) {
    static const std::map<char, std::string> names{{',', "commas"},
                                                   {';', "semicolons"},
                                                   {'\t', "tabs"},
                                                   {spaceSeparator, "spaces"},
                                                   {noSeparator, "nothing (one column)"}};
    return names.contains(separator) ? names.at(separator) : inQuotes({&separator, 1});
}

}  // namespace credence
