#include "core/data/tables/stray_rows.h"

#include "core/base/option_names.h"
#include "core/base/scanner.h"
#include "core/data/tables/delimited_text.h"

namespace credence {
namespace {

/// "-----", or Markdown's "|---|:--:|".
bool isRuled(const CellGrid& grid, std::size_t row) {
    for (std::size_t column = 0; column < grid.cellCount(row); ++column) {
        const std::string_view cell = grid.cell(row, column);
        if (!cell.empty() && (cell.size() < 3 || cell.find_first_not_of("-=:+_` ") != std::string_view::npos)) {
            return false;
        }
    }
    return true;
}

bool sameCells(const CellGrid& grid, std::size_t a, std::size_t b) {
    return grid.cell(a, 0) == grid.cell(b, 0) && grid.cell(a, 1) == grid.cell(b, 1) && grid.cells(a) == grid.cells(b);
}

std::size_t firstFilled(const CellGrid& grid, std::size_t row) {
    std::size_t column = 0;
    while (grid.cell(row, column).empty()) {
        ++column;
    }
    return column;
}

bool opensNote(const CellGrid& grid, std::size_t row) {
    const std::string cell = asciiLower(grid.cell(row, firstFilled(grid, row)));
    const auto opens = [&](const char* word) { return cell.starts_with(word); };
    return !isUsuallyMissing(cell) &&
           std::ranges::any_of(std::array{"source:", "sources:", "note:", "notes:", "quelle:", "*", "†", "©"}, opens);
}

/// Where the notes under the table begin: after its last clean row, at a line that is set apart or is only words.
std::size_t endOfData(const CellGrid& grid, const TableBody& body, std::size_t columns) {
    std::size_t end = grid.rows();
    const auto isClean = [&](std::size_t row) {
        return body.isData(grid, row) && grid.width(row) <= columns && !opensNote(grid, row);
    };
    while (end > 0 && grid.rows() - end < TableBody::sampledRows && !isClean(end - 1)) {
        --end;
    }
    if (end == 0 || !isClean(end - 1)) {
        return grid.rows();
    }
    const auto isNote = [&](std::size_t row) {
        const std::string_view first = grid.cell(row, firstFilled(grid, row));
        const bool apart = grid.line(row) > grid.line(row - 1) + 1;
        const bool words =
            body.values(grid, row) == 0 && columns > 1 && (grid.width(row) == 1 || grid.cellCount(row) != columns);
        return !isValue(first) && !isUsuallyMissing(first) && (apart || words || opensNote(grid, row));
    };
    while (end < grid.rows() && !isNote(end)) {
        ++end;
    }
    return end;
}

/// Whether the column's cell in `row` is the sum of those from `from` up to `to`, as far as rounding allows.
bool isSum(const CellGrid& grid, std::size_t row, std::size_t column, std::size_t from, std::size_t to) {
    return std::ranges::any_of(std::array{DecimalMark::Point, DecimalMark::Comma}, [&](DecimalMark mark) {
        const double total = readNumber(grid.cell(row, column), mark).value_or(0);
        double sum = 0;
        double largest = 0;
        for (std::size_t at = from; at < to && largest < std::abs(total); ++at) {
            const double value = readNumber(grid.cell(at, column), mark).value_or(0);
            sum += value;
            largest = std::max(largest, std::abs(value));
        }
        return largest < std::abs(total) && std::abs(sum - total) <= 1e-4 * std::abs(total);
    });
}

/// Whether the row, with no word to say so, sums those others in every column that it fills. Chance does that
/// easily in few cells.
bool sumsOthers(const CellGrid& grid, const TableBody& body, std::size_t row, std::size_t from, std::size_t to) {
    const auto filled = filtered(body.numeric, [&](std::size_t column) { return isValue(grid.cell(row, column)); });
    return to - from >= (filled.size() > 1 ? 4U : 6U) && !filled.empty() &&
           std::ranges::all_of(filled, [&](std::size_t column) { return isSum(grid, row, column, from, to); });
}

/// Whether its label says that it sums up others. In a column of text it could be a category, so there it must also
/// be a sum of the rows since `from`, or stand at the foot.
bool isLabelledTotal(const CellGrid& grid, const TableBody& body, std::size_t row, std::size_t from) {
    static const std::vector<std::string> words = splitList(
        "total totals subtotal sum gesamt insgesamt summe somme totale totaal suma mean average avg median", ' ');
    const std::size_t column = firstFilled(grid, row);
    const std::string_view label = grid.cell(row, column);
    if (label.size() > 40 || Scanner::digits.find(label.back()) != std::string_view::npos) {
        return false;
    }
    const auto parts = splitList(replaced(asciiLower(label), ":", " "), ' ');
    const auto isWord = [&](const std::string& part) { return std::ranges::count(words, part) > 0; };
    if (parts.empty() || !(isWord(parts.front()) || isWord(parts.back()))) {
        return false;
    }
    const auto sums = [&](std::size_t other) {
        return isSum(grid, row, other, from, row) || isSum(grid, row, other, 0, row);
    };
    const bool atFoot = row + 3 >= grid.rows() && (parts.size() == 1 || parts.front() == "grand");
    const auto recurs = [&] {
        for (std::size_t other = row - std::min(row, TableBody::sampledRows); other < row; ++other) {
            if (grid.cell(other, column) == label) {
                return true;
            }
        }
        return false;
    };
    return std::ranges::count(body.numeric, column) > 0 || (atFoot && !recurs()) ||
           std::ranges::any_of(body.numeric, sums);
}

void removeTotals(CellGrid& grid, const TableBody& body, bool keep) {
    std::vector<std::size_t> totals;
    for (std::size_t row = 0; row < grid.rows() && !body.numeric.empty(); ++row) {
        const std::size_t last = grid.rows() - 1;
        if (isLabelledTotal(grid, body, row, totals.empty() ? 0 : totals.back() + 1) ||
            (row == 0 && sumsOthers(grid, body, 0, 1, last + 1)) ||
            (row == last && sumsOthers(grid, body, last, 0, last))) {
            totals.push_back(row);
        }
    }
    if (totals.empty() || totals.size() == grid.rows()) {
        return;
    }
    const std::string lines = linesFrom(grid.line(totals.front()), totals.size());
    grid.notices.push_back(
        keep ? "What looks like a total was read as data: " + lines + "."
             : "Left out " + lines + worded(", as a total. With [--lines FROM:TO], every line in that range is kept."));
    grid.removeRows([&](std::size_t row) { return !keep && std::ranges::binary_search(totals, row); });
}

}  // namespace

void setAsideComments(CellGrid& grid, const TableBody& body, char separator, const ReadingRules& rules) {
    const bool textFirst = !body.numeric.empty() && body.numeric.front() > 0;
    const char glue = separator == sheetSeparator ? '\t' : separator;
    std::size_t labels = 0;
    std::size_t firstLabel = 0;
    grid.removeRows([&](std::size_t row) {
        if (!startsWithHash(grid, row) || grid.line(row) == rules.headerLine) {
            return false;
        }
        if (textFirst && grid.width(row) <= body.widest && body.isData(grid, row)) {
            firstLabel = labels++ == 0 ? grid.line(row) : firstLabel;
            return false;
        }
        grid.comments.emplace(grid.line(row), joined(grid.cells(row), {&glue, 1}).substr(1));
        return true;
    });
    if (labels > 0 && 2 * labels < grid.rows()) {
        grid.notices.push_back(fmt::format("The # on {} was read as part of a label. A comment has a space after it.",
                                           linesFrom(firstLabel, labels)));
    }
    std::vector<std::size_t> struck;
    for (const auto& [line, text] : grid.comments) {
        const CellGrid cells = splitComment(text, glue);
        if (line != rules.headerLine && cells.rows() == 1 && cells.width(0) >= body.width &&
            cells.width(0) <= body.widest && body.isData(cells, 0)) {
            struck.push_back(line);
        }
    }
    if (!struck.empty()) {
        grid.notices.push_back(fmt::format("Left out {}, as a comment, though it looks like data.",
                                           linesFrom(struck.front(), struck.size())));
    }
}

void keepOnlyData(CellGrid& grid, const TableBody& body, const TableHeader& header, const ReadingRules& rules) {
    std::vector<std::size_t> heads;
    for (std::size_t row = header.firstRow; row-- > 0 && heads.size() < 8;) {
        if (grid.line(row) == header.line || !body.isData(grid, row)) {
            heads.push_back(row);
        }
    }
    grid.removeRows([&](std::size_t row) {
        return row < header.firstRow || isRuled(grid, row) ||
               std::ranges::any_of(heads, [&](std::size_t head) { return sameCells(grid, row, head); });
    });
    if (const std::size_t end = rules.lastLine ? grid.rows() : endOfData(grid, body, header.names.size());
        end < grid.rows()) {
        grid.notices.push_back(worded("Left out {}, as notes below the table; [--lines] changes that.",
                                      linesFrom(grid.line(end), grid.rows() - end)));
        grid.removeRows([&](std::size_t row) { return row >= end; });
    }
    removeTotals(grid, body, rules.lastLine.has_value());
}

}  // namespace credence
