#include "core/data/tables/table_header.h"

#include "core/base/option_names.h"
#include "core/base/scanner.h"
#include "core/data/tables/delimited_text.h"

namespace credence {
namespace {

bool isBracketed(const std::string& cell) {
    return cell.starts_with('(') || cell.starts_with('[');
}

/// "(s)", "[m]", or a common unit such as kg or m/s.
bool isUnit(const std::string& cell) {
    static const std::vector<std::string> units = splitList(
        "s ms sec seconds min minutes h hr hours d days yr years m cm mm km nm µm ft in g kg mg lb l ml k °c °f degc c "
        "° "
        "deg rad % ppm ppb v mv a ma w kw kwh j kj n pa hpa kpa mpa bar hz khz mol db $ € £ usd eur m2 m3 m² m³ s2 s²",
        ' ');
    const std::vector<std::string> parts = splitList(asciiLower(cell), '/');
    return isBracketed(cell) ||
           std::ranges::all_of(parts, [](const std::string& part) { return std::ranges::count(units, part) > 0; });
}

/// Where spaces separate the cells, "time (s)" arrives as two.
std::vector<std::string> withUnitsRejoined(const std::vector<std::string>& words) {
    std::vector<std::string> names;
    for (const std::string& word : words) {
        if (!names.empty() && isBracketed(word)) {
            names.back() += " " + word;
        } else {
            names.push_back(word);
        }
    }
    return names;
}

class HeaderFinder {
public:
    HeaderFinder(const CellGrid& grid, const TableBody& body, char separator)
        : grid_(grid), body_(body), separator_(separator), sample_(std::min(grid.rows(), TableBody::sampledRows)) {}

    TableHeader onLine(std::size_t line) && {
        while (header_.firstRow < grid_.rows() && grid_.line(header_.firstRow) <= line) {
            ++header_.firstRow;
        }
        if (header_.firstRow > 0 && grid_.line(header_.firstRow - 1) == line) {
            takeNames(header_.firstRow - 1, true);
        } else if (grid_.comments.contains(line)) {
            takeComment(line);
        } else if (line > 0) {
            throw InputError(worded("line {} is empty or past the end, so [--header] finds no names there.", line));
        }
        return finished();
    }

    TableHeader guessed() && {
        const std::size_t data = firstData();
        if (data == sample_) {
            takeNames(0, true);
        } else if (const auto row = namesRow(data)) {
            takeNames(*row, false);
        } else {
            header_.firstRow = data;
            const auto comment = grid_.comments.lower_bound(grid_.line(data));
            if (data == 0 && comment != grid_.comments.begin()) {
                takeComment(std::prev(comment)->first, body_.width);
            }
        }
        noteTitle();
        return finished();
    }

private:
    bool follows(std::size_t row) const { return row > 0 && grid_.line(row) == grid_.line(row - 1) + 1; }

    bool isUnits(std::size_t row) const {
        const auto namesAbove = [&](std::size_t lines) { return row >= lines && body_.isNames(grid_, row - lines); };
        return (namesAbove(1) || (namesAbove(2) && follows(row - 1))) &&
               std::ranges::all_of(grid_.cells(row),
                                   [](const std::string& cell) { return isUsuallyMissing(cell) || isUnit(cell); });
    }

    /// The first clean row. Values that stand above the names, alone or set apart, belong to a title.
    std::size_t firstData() const {
        std::size_t first = 0;
        bool named = false;
        for (; first < sample_ && !body_.isData(grid_, first); ++first) {
            named = body_.isNames(grid_, first);
        }
        bool sparse = true;
        for (std::size_t row = first + 1; row + 1 < std::min(sample_, first + 30); ++row) {
            const bool narrow = grid_.width(row - 1) < body_.width;
            sparse = sparse && (narrow || (!named && body_.values(grid_, row - 1) < body_.numeric.size()));
            // A second table under the first is no such case, unless it is much the longer.
            const bool setApart = !named && !follows(row) && 3 * (row - first) < grid_.rows();
            if ((sparse || setApart) && body_.isNames(grid_, row) &&
                (first == 0 || grid_.cells(row) != grid_.cells(first - 1))) {
                std::size_t data = row + 1;
                while (data < sample_ && !body_.isData(grid_, data)) {
                    ++data;
                }
                return data < sample_ ? data : first;
            }
        }
        return first;
    }

    /// Whether values label the columns: years or dates over other numbers, or even steps over fractions.
    bool labelsColumns(std::size_t row) const {
        const auto numberAt = [&](std::size_t at, std::size_t column) {
            return parseNumber(grid_.cell(at, column)).value_or(NAN);
        };
        const auto isWhole = [&](std::size_t at, std::size_t column) {
            return numberAt(at, column) == std::floor(numberAt(at, column));
        };
        const auto isYear = [&](std::size_t at, std::size_t column) {
            return isWhole(at, column) && std::abs(numberAt(at, column) - 2000) <= 200;
        };
        const auto isDate = [&](std::size_t at, std::size_t column) {
            return readDate(grid_.cell(at, column)).has_value();
        };
        const auto columns =
            filtered(body_.numeric, [&](std::size_t column) { return !grid_.cell(row, column).empty(); });
        const auto onlyHere = [&](const auto& holds) {
            return std::ranges::all_of(columns, [&](std::size_t column) {
                std::size_t below = 0;
                for (std::size_t at = row + 1; at < sample_; ++at) {
                    below += holds(at, column) ? 1 : 0;
                }
                return holds(row, column) && 2 * below + 1 < sample_ - row;
            });
        };
        std::set<double> steps;
        for (std::size_t i = 1; i < columns.size() && isWhole(row, columns[i - 1]) && isWhole(row, columns[i]); ++i) {
            steps.insert(numberAt(row, columns[i]) - numberAt(row, columns[i - 1]));
        }
        const bool even = columns.size() > 2 && steps.size() == 1 && !steps.contains(0);
        const bool labelled = columns.size() > 1 || (columns.size() == 1 && columns.front() > 0);
        return labelled && (onlyHere(isYear) || onlyHere(isDate) || (even && onlyHere(isWhole)));
    }

    /// ",0,1,2", as pandas writes for columns without names.
    bool isNumbered(std::size_t row) const {
        const std::vector<std::string> cells = grid_.cells(row);
        for (std::size_t column = 1; column < cells.size(); ++column) {
            if (cells[column] != std::to_string(column - 1)) {
                return false;
            }
        }
        return cells.size() > 1 && cells.front().empty();
    }

    /// Whether the first column is R's row names: quoted, counted from 1, or words between blanks.
    bool isRowName(std::size_t row) const {
        const bool blanks = separator_ == spaceSeparator || separator_ == '\t';
        const bool counts = grid_.cell(row, 0) == "1" && (row + 1 == grid_.rows() || grid_.cell(row + 1, 0) == "2");
        return grid_.startsQuoted(row) || counts || (blanks && !isValue(grid_.cell(row, 0)));
    }

    /// Whether the line above has a name of its own for every column.
    bool isUnderNames(std::size_t row) const {
        if (!follows(row) || !body_.isNames(grid_, row - 1)) {
            return false;
        }
        const std::vector<std::string> above = grid_.cells(row - 1);
        const std::set<std::string> distinct(above.begin(), above.end());
        return distinct.size() == body_.width && !distinct.contains("");
    }

    /// A row such as "<5,north" has no number either, but a bound, or a category that comes again.
    bool isFaultyData(std::size_t row, std::size_t data) const {
        bool found = false;
        for (std::size_t column = 0; column < body_.width; ++column) {
            const std::string cell(grid_.cell(row, column));
            if (std::ranges::count(body_.numeric, column) > 0) {
                found = found || (cell.find_first_of("<>~") == 0 && parseNumber(cell.substr(1)));
                continue;
            }
            for (std::size_t below = data; below < sample_ && !isUsuallyMissing(cell); ++below) {
                found = found || (grid_.cell(below, column) == cell && body_.isData(grid_, below));
            }
        }
        return found && isUnderNames(row);
    }

    /// The last row of names above the first clean row of data. Rows between them are data, however faulty.
    std::optional<std::size_t> namesRow(std::size_t data) {
        std::optional<std::size_t> names;
        for (std::size_t row = data; row-- > 0 && !names;) {
            const bool oneShort = row + 1 == data && grid_.cellCount(row) + 1 == body_.width && isRowName(data) &&
                                  separator_ != sheetSeparator;
            if ((oneShort || body_.isNames(grid_, row)) && !isUnits(row) && !isFaultyData(row, data)) {
                names = row;
            }
        }
        if (names && body_.numeric.size() < body_.width && isUnderNames(*names)) {
            header_.notices.push_back(
                worded("Line {} was read as the columns' names, and not as data; [--header] changes that.",
                       grid_.line(*names)));
        }
        if ((!names || !follows(data)) && labelsColumns(data)) {
            header_.notices.push_back(worded(
                "The values on line {} were read as the columns' names; [--header] changes that.", grid_.line(data)));
            return data;
        }
        // Some names are numbers, such as years.
        const bool mixed = data > 0 && grid_.width(data - 1) >= body_.width && body_.texts(grid_, data - 1) > 0;
        if (names) {
            return names;
        }
        if (mixed) {
            return data - 1;
        }
        return isNumbered(data) ? std::optional(data) : std::nullopt;
    }

    void takeComment(std::size_t line, std::optional<std::size_t> width = std::nullopt) {
        const CellGrid comment = splitComment(grid_.comments.at(line), separator_);
        if (comment.rows() == 1 && comment.width(0) == width.value_or(comment.width(0)) &&
            !(width && body_.isData(comment, 0))) {
            header_.line = line;
            header_.names = comment.cells(0);
        }
    }

    void takeNames(std::size_t row, bool alone) {
        topRow_ = row;
        header_.firstRow = row + 1;
        header_.line = grid_.line(row);
        header_.names = grid_.cells(row);
        if (header_.names.front().starts_with('#')) {
            header_.names.front() = trimmed(std::string_view(header_.names.front()).substr(1));
        }
        if (separator_ == spaceSeparator && header_.names.size() > body_.widest && body_.width > 0) {
            header_.names = withUnitsRejoined(header_.names);
            if (header_.names.size() > body_.widest && !alone) {
                header_.notices.push_back(
                    fmt::format("Line {} has more words than there are columns, so they go unnamed. Put names with "
                                "spaces in quotes.",
                                header_.line));
                header_.names.clear();
                header_.line = 0;
                return;
            }
        }
        const std::size_t cells = separator_ == sheetSeparator ? body_.widest : grid_.cellCount(row);
        header_.names.resize(std::max(header_.names.size(), std::min(cells, body_.widest)));
        header_.aliases = transformed(header_.names, [](const std::string& name) { return std::vector{name}; });
        joinRowsBelow(alone);
        if (!alone) {
            joinRowsAbove();
        }
    }

    /// Units, and the rest of names that were broken over lines.
    void joinRowsBelow(bool unitsOnly) {
        for (std::size_t& row = header_.firstRow; row + 1 < grid_.rows() && body_.values(grid_, row) == 0 &&
                                                  body_.texts(grid_, row) > 0 && !isFaultyData(row, row + 1);
             ++row) {
            const std::vector<std::string> cells = grid_.cells(row);
            const bool units = std::ranges::all_of(
                cells, [](const std::string& cell) { return isUsuallyMissing(cell) || isUnit(cell); });
            if (!units && (unitsOnly || row > topRow_ + 4)) {
                return;
            }
            if (!units) {
                header_.notices.push_back(
                    fmt::format("Line {} was read as part of the columns' names.", grid_.line(row)));
            }
            // Between runs of spaces, a short line does not say which columns it means.
            const bool placed = separator_ != spaceSeparator || cells.size() == header_.names.size();
            for (std::size_t i = 0; placed && i < std::min(cells.size(), header_.names.size()); ++i) {
                if (!isUsuallyMissing(cells[i])) {
                    extend(i, header_.names[i], units && !isBracketed(cells[i]) ? "(" + cells[i] + ")" : cells[i],
                           cells[i]);
                }
            }
        }
    }

    /// A heading over several columns, as merged cells leave it, joins names that would be empty or alike.
    void joinRowsAbove() {
        for (; follows(topRow_) && separator_ != spaceSeparator; --topRow_) {
            const std::vector<std::string> cells = grid_.cells(topRow_ - 1);
            const std::set<std::string> distinct(header_.names.begin(), header_.names.end());
            if (cells.size() < 2 ||
                (separator_ != sheetSeparator && grid_.cellCount(topRow_ - 1) < header_.names.size())) {
                return;
            }
            const bool needed =
                distinct.size() < header_.names.size() || (distinct.contains("") && !cells.front().empty());
            std::string heading;
            for (std::size_t i = 0; i < header_.names.size(); ++i) {
                const std::string own = i < cells.size() ? cells[i] : "";
                heading = own.empty() && !header_.names[i].empty() ? heading : own;
                if (needed) {
                    extend(i, heading, header_.names[i], own);
                } else {
                    header_.aliases[i].insert(header_.aliases[i].end(), {own, heading + " " + header_.names[i]});
                }
            }
        }
    }

    void extend(std::size_t column, const std::string& first, const std::string& second, const std::string& part) {
        header_.aliases[column].insert(header_.aliases[column].end(), {header_.names[column], part});
        header_.names[column] = trimmed(first + " " + second);
    }

    /// Lines above the table that have values where it has.
    void noteTitle() {
        const std::size_t end = topRow_ < header_.firstRow ? topRow_ : header_.firstRow;
        std::vector<std::size_t> lines;
        for (std::size_t row = 0; row < end; ++row) {
            if (body_.values(grid_, row) > 0 && grid_.width(row) >= body_.width) {
                lines.push_back(grid_.line(row));
            }
        }
        if (!lines.empty()) {
            header_.notices.push_back(worded("Left out {}, as a title above the table; [--header] changes that.",
                                             linesFrom(lines.front(), lines.size())));
        }
    }

    TableHeader finished() {
        if (header_.names.empty()) {
            header_.names.resize(body_.width > 0 || grid_.rows() == 0 ? body_.width : grid_.width(0));
        } else if (header_.names.size() + 1 == body_.width && header_.firstRow < grid_.rows() &&
                   isRowName(header_.firstRow)) {
            header_.hasRowNames = true;
            header_.names.insert(header_.names.begin(), "");
            header_.aliases.insert(header_.aliases.begin(), std::vector<std::string>{});
        }
        header_.aliases.resize(header_.names.size());
        return std::move(header_);
    }

    const CellGrid& grid_;
    const TableBody& body_;
    char separator_;
    std::size_t sample_;
    std::size_t topRow_ = SIZE_MAX;
    TableHeader header_;
};

}  // namespace

TableHeader findHeader(const CellGrid& grid, const TableBody& body, char separator, const ReadingRules& rules) {
    HeaderFinder finder(grid, body, separator);
    return rules.headerLine ? std::move(finder).onLine(*rules.headerLine) : std::move(finder).guessed();
}

}  // namespace credence
