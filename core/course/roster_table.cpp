#include "core/course/roster_table.h"

#include "core/data/tables/delimited_text.h"
#include "core/data/tables/text_column.h"

namespace credence {
namespace {

constexpr std::size_t mostRosterRows = 100'000;

// Each platform's headings, in lower case and without spaces or punctuation.
constexpr auto idHeadings = "idnumber,sisuserid,studentid,studentnumber,id,integrationid";
constexpr auto emailHeadings = "emailaddress,email";
constexpr auto userHeadings = "username,sisloginid,loginid";
constexpr auto nameHeadings = "fullname,student,name,studentname";
constexpr auto firstNameHeadings = "firstname,givenname";
constexpr auto lastNameHeadings = "lastname,surname,familyname";

std::string headingKey(const std::string& heading) {
    std::string key = searchable(heading);
    std::erase_if(key, [](unsigned char letter) { return letter < 128 && std::isalnum(letter) == 0; });
    return key;
}

bool identifiesStudents(const std::string& heading) {
    static const std::vector<std::string> known =
        splitList(joined({idHeadings, emailHeadings, userHeadings, nameHeadings, lastNameHeadings}, ","));
    return std::ranges::count(known, headingKey(heading)) > 0;
}

/// A spreadsheet drops an ID's leading zeros, and Canvas writes a name as "Last, First".
std::string matchedForm(RosterTable::Key key, const std::string& text) {
    if (key == RosterTable::Key::FullName) {
        std::vector<std::string> words =
            splitList(replaced(replaced(replaced(searchable(text), ",", " "), "-", " "), "’", "'"), ' ');
        std::ranges::sort(words);
        return joined(words, " ");
    }
    const std::string folded = comparable(text);
    const bool isNumber = folded.find_first_not_of("0123456789") == std::string::npos;
    return isNumber ? folded.substr(std::min(folded.find_first_not_of('0'), folded.size())) : folded;
}

/// Whether it is the title, perhaps as Moodle's "Assignment: Week 3 (Real)" or Canvas's "Week 3 (1234)".
bool isHeadingOf(const std::string& heading, const std::string& title) {
    std::string bare = heading;
    if (const auto bracket = bare.rfind(" ("); bracket != std::string::npos && bare.ends_with(')')) {
        const std::string inside = bare.substr(bracket + 2, bare.size() - bracket - 3);
        bare.resize(inside == "Real" || parseNumber(inside) ? bracket : bare.size());
    }
    const std::string afterKind = bare.starts_with("Assignment: ") ? bare.substr(bare.find(' ')) : bare;
    return comparable(bare) == comparable(title) || comparable(afterKind) == comparable(title);
}

/// A sign before a number, and Moodle's dash for no grade, are no formula, and must reach the platform as they were.
std::string rosterCell(const std::string& cell) {
    return cell.find_first_not_of("+-0123456789. ", 0) == std::string::npos &&
                   cell.find_first_of("+-", 1) == std::string::npos
               ? cell
               : csvText(cell);
}

}  // namespace

RosterTable::RosterTable(std::string_view text) : separator_(detectSeparator(text, {})) {
    refuseIf(text.find("\uFFFD") != std::string_view::npos,
             "it is not UTF-8. Export it again, or save it as CSV UTF-8.");
    refuseIf(lineCount(text) > mostRosterRows, "it has more than the limit of 100,000 rows.", ErrorCode::PastLimit);
    separator_ = separator_ == ';' || separator_ == '\t' ? separator_ : ',';
    const CellGrid grid = splitEveryRow(text, separator_, 1, false);
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        std::vector<std::string>& cells = rows_.emplace_back(grid.cellCount(row));
        for (std::size_t column = 0; column < cells.size(); ++column) {
            cells[column] = grid.cell(row, column);
            hasDecimalCommas_ |= !parseNumber(cells[column]) && parseNumber(replaced(cells[column], ",", "."));
        }
    }
    header_ =
        std::ranges::find_if(rows_, [](const auto& cells) { return std::ranges::any_of(cells, identifiesStudents); }) -
        rows_.begin();
    refuseIf(header_ == rows_.size(),
             "no column identifies the students. It needs one such as ID number, Email address, Username, Student or "
             "Full name.");
    headings_ = transformed(rows_[header_], headingKey);
    for (std::size_t row = header_ + 1; row < rows_.size(); ++row) {
        rows_[row].resize(std::max(rows_[row].size(), headings_.size()));
        refuseIf(grid.width(row) > headings_.size(),
                 fmt::format("line {} has more cells than the header.", grid.line(row)));
        if (nameAt(row).empty() || headingKey(rows_[row].front()) == "pointspossible") {
            continue;
        }
        studentRows_.push_back(row);
        for (const Key key : keys) {
            for (const std::string& value : keysAt(row, key)) {
                appendOnce(index_[{key, matchedForm(key, value)}], row);
            }
        }
    }
    refuseIf(studentRows_.empty(), "it lists no students.");
}

std::vector<std::string> RosterTable::cellsUnder(std::size_t row, const char* headings) const {
    std::vector<std::string> cells;
    for (const std::string& wanted : splitList(headings)) {
        const std::size_t column = std::ranges::find(headings_, wanted) - headings_.begin();
        if (column < headings_.size() && !rows_[row][column].empty()) {
            cells.push_back(rows_[row][column]);
        }
    }
    return cells;
}

std::vector<std::string> RosterTable::keysAt(std::size_t row, Key key) const {
    constexpr std::array headingsByKey{idHeadings, emailHeadings, userHeadings, nameHeadings};
    std::vector<std::string> values = cellsUnder(row, headingsByKey.at(static_cast<std::size_t>(key)));
    const std::vector<std::string> parts =
        concatenated(cellsUnder(row, firstNameHeadings), cellsUnder(row, lastNameHeadings));
    if (key == Key::FullName && !parts.empty()) {
        values.push_back(joined(parts, " "));
    }
    return values;
}

std::vector<std::size_t> RosterTable::rowsWith(Key key, const std::string& typed) const {
    const auto found = index_.find({key, matchedForm(key, typed)});
    return typed.empty() || found == index_.end() ? std::vector<std::size_t>{} : found->second;
}

std::string RosterTable::nameAt(std::size_t row) const {
    for (const Key key : {Key::FullName, Key::Email, Key::UserName, Key::Id}) {
        if (const std::vector<std::string> values = keysAt(row, key); !values.empty()) {
            return values.front();
        }
    }
    return {};
}

std::size_t RosterTable::columnFor(const std::string& title, double mostPoints) {
    const auto matches = [&](const std::string& heading) {
        return isHeadingOf(heading, title) && !identifiesStudents(heading);
    };
    refuseIf(std::ranges::count_if(rows_[header_], matches) > 1,
             fmt::format("several columns are named after the lesson, {}. Remove all but one.", inQuotes(title)));
    const std::size_t column = std::ranges::find_if(rows_[header_], matches) - rows_[header_].begin();
    if (column < rows_[header_].size()) {
        return column;
    }
    for (std::size_t row = header_ + 1; row < rows_.size(); ++row) {
        rows_[row].resize(column + 1);
        if (headingKey(rows_[row].front()) == "pointspossible") {
            setPoints(row, column, mostPoints);
        }
    }
    rows_[header_].push_back(title);
    return column;
}

void RosterTable::setPoints(std::size_t row, std::size_t column, double points) {
    rows_[row][column] = replaced(fmt::format("{}", points), ".", hasDecimalCommas_ ? "," : ".");
}

std::string RosterTable::toCsv() const {
    std::string csv;
    for (const std::vector<std::string>& cells : rows_) {
        csv += joined(transformed(cells, rosterCell), std::string(1, separator_)) + "\n";
    }
    return csv;
}

}  // namespace credence
