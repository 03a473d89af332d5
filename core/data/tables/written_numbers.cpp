#include "core/data/tables/written_numbers.h"

#include <unordered_map>

namespace credence {
namespace {

bool isOnlyDigits(std::string_view cell) {
    return !cell.empty() && cell.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Digits that their number does not give back.
bool isDigitCode(std::string_view cell, double value) {
    return isOnlyDigits(cell) && (value >= largestExactWhole || (cell.size() > 1 && cell.front() == '0'));
}

bool isOpenLevel(std::string_view cell) {
    return cell.ends_with('+') && isOnlyDigits(cell.substr(0, cell.size() - 1));
}

std::vector<std::string_view> writtenCells(const Table& table, const TableColumn& column) {
    std::vector<std::string_view> cells(table.rows);
    for (std::size_t row = 0; row < table.rows; ++row) {
        const std::string_view cell = table.cells->cell(row, column.position);
        const bool isMissing = std::isnan(column.values[row]) && (column.fault.empty() || table.rules.isMissing(cell));
        cells[row] = isMissing ? "" : cell;
    }
    return cells;
}

}  // namespace

std::vector<std::string> textsWorthKeeping(const Table& table, const TableColumn& column) {
    if (column.type != ColumnType::Number && column.type != ColumnType::RowNumber) {
        return {};
    }
    const std::vector<std::string_view> cells = writtenCells(table, column);
    std::unordered_map<double, std::string_view> spellings;
    bool needed = false;
    for (std::size_t row = 0; row < cells.size() && !needed; ++row) {
        const double value = column.values[row];
        if (!cells[row].empty()) {
            needed = !(std::abs(value) <= largestValue) || isDigitCode(cells[row], value) ||
                     spellings.try_emplace(value, cells[row]).first->second != cells[row];
        }
    }
    const bool mayBeFactor = spellings.size() <= std::min(mostSpelledLevels, cells.size() / 2);
    const auto isRespelled = [](const auto& entry) { return fmt::format("{}", entry.first) != entry.second; };
    if (needed || (mayBeFactor && std::ranges::any_of(spellings, isRespelled))) {
        return {cells.begin(), cells.end()};
    }
    return {};
}

std::string categoryAmongNumbers(const Table& table, const TableColumn& column) {
    if (column.type != ColumnType::Number) {
        return {};
    }
    std::unordered_map<double, std::string_view> spellings;
    std::string_view evidence;
    for (std::size_t row = 0; row < table.rows; ++row) {
        const std::string_view cell = table.cells->cell(row, column.position);
        if (isOpenLevel(cell)) {
            evidence = cell;
        } else if (isOnlyDigits(cell) && !std::isnan(column.values[row])) {
            const std::string_view other = spellings.try_emplace(column.values[row], cell).first->second;
            // A 7 beside 07 is only a number that was padded in some rows.
            const bool differ =
                other != cell && isDigitCode(cell, column.values[row]) && isDigitCode(other, column.values[row]);
            evidence = differ ? cell : evidence;
        } else if (!table.rules.isMissing(cell)) {
            return {};
        }
    }
    return spellings.size() <= mostSpelledLevels ? std::string(evidence) : "";
}

bool differsOnlyByPointZero(const std::string& a, const std::string& b) {
    return a == b + ".0" || b == a + ".0";
}

LevelsByNumber::LevelsByNumber(const std::vector<std::string>& levels) {
    for (std::size_t position = 0; position < levels.size(); ++position) {
        if (const auto number = parseTypedNumber(levels[position]); number && std::abs(*number) < largestExactWhole) {
            positions_.emplace(*number, position);
        }
    }
}

std::optional<std::size_t> LevelsByNumber::find(const std::string& text) const {
    const auto number = parseTypedNumber(text);
    return number && positions_.count(*number) == 1 ? std::optional(positions_.find(*number)->second) : std::nullopt;
}

}  // namespace credence
