#include "core/course/roster.h"

#include "core/course/course_search.h"
#include "core/course/roster_table.h"

namespace credence {
namespace {

std::string whoHandedIn(const MarkedStudent& student) {
    return inQuotes(student.name) + (student.studentId.empty() ? "" : " (ID " + inQuotes(student.studentId) + ")");
}

/// Under the first key that any row has. A student may type an email address or a user name into either field.
std::vector<std::size_t> candidateRows(const RosterTable& table, const MarkedStudent& student) {
    for (const RosterTable::Key key : RosterTable::keys) {
        for (const std::string& typed : {student.studentId, student.name}) {
            const std::vector<std::size_t> rows = table.rowsWith(key, typed);
            const std::vector<std::size_t> named = table.rowsWith(RosterTable::Key::FullName, student.name);
            const auto both = filtered(rows, [&](std::size_t row) { return std::ranges::count(named, row) > 0; });
            if (!rows.empty()) {
                return both.empty() ? rows : both;
            }
        }
    }
    return {};
}

/// Whether the name that was typed is only that of other rows, so that the ID may be mistyped.
bool namesAnotherRow(const RosterTable& table, const MarkedStudent& student, std::size_t row) {
    const std::vector<std::size_t> named = table.rowsWith(RosterTable::Key::FullName, student.name);
    return !named.empty() && std::ranges::count(named, row) == 0;
}

/// Whether the name that was typed has nothing in common with the row, as when the roster is of another class.
bool hasAnotherName(const RosterTable& table, const MarkedStudent& student, std::size_t row) {
    const auto identifiesRow = [&](RosterTable::Key key) {
        return std::ranges::count(table.rowsWith(key, student.name), row) > 0;
    };
    const std::string listed = table.nameAt(row);
    const std::vector<std::string> words = SearchQuery(listed).words;
    return !table.rowsWith(RosterTable::Key::FullName, listed).empty() &&
           std::ranges::none_of(RosterTable::keys, identifiesRow) &&
           std::ranges::find_first_of(words, SearchQuery(student.name).words) == words.end();
}

/// The hand-ins that claim each row.
std::map<std::size_t, std::vector<const MarkedStudent*>> claimsOn(const RosterTable& table, const Marks& marks,
                                                                  std::vector<std::string>& warnings) {
    std::map<std::size_t, std::vector<const MarkedStudent*>> claims;
    for (const MarkedStudent& student : marks.students) {
        const std::vector<std::size_t> rows = candidateRows(table, student);
        if (rows.size() == 1 && namesAnotherRow(table, student, rows.front())) {
            warnings.push_back(
                fmt::format("{} has the ID of {} but the name of another row, so the total of {} is not entered.",
                            whoHandedIn(student), inQuotes(table.nameAt(rows.front())), student.total()));
        } else if (rows.size() == 1) {
            claims[rows.front()].push_back(&student);
        } else {
            warnings.push_back(fmt::format("{} matches {} of the roster, so the total of {} is not entered.",
                                           whoHandedIn(student), rows.empty() ? "no row" : counted(rows.size(), "row"),
                                           student.total()));
        }
    }
    return claims;
}

FilledRoster withTotals(RosterTable table, const Marks& marks) {
    FilledRoster roster;
    const std::size_t formerColumns = table.columnCount();
    const std::size_t column = table.columnFor(marks.title.empty() ? "total" : marks.title, marks.mostPoints());
    const auto claims = claimsOn(table, marks, roster.warnings);
    for (const auto& claim : claims) {
        const std::size_t row = claim.first;
        const MarkedStudent* chosen = std::ranges::max(claim.second, {}, [&](const MarkedStudent* student) {
            return std::pair(!hasAnotherName(table, *student, row), student->time);
        });
        table.setPoints(row, column, chosen->total());
        if (hasAnotherName(table, *chosen, row)) {
            roster.warnings.push_back(fmt::format(
                "{} is entered for {}, by the ID, although the names differ. Check that this is the right roster.",
                whoHandedIn(*chosen), inQuotes(table.nameAt(row))));
        }
        for (const MarkedStudent* other :
             filtered(claim.second, [&](const MarkedStudent* each) { return each != chosen; })) {
            roster.warnings.push_back(
                fmt::format("{} matches the row of {}, which has the total of {}. So the total of {} is not entered.",
                            whoHandedIn(*other), inQuotes(table.nameAt(row)), whoHandedIn(*chosen), other->total()));
        }
    }
    const auto absent = filtered(table.studentRows(), [&](std::size_t row) { return !claims.contains(row); });
    if (!absent.empty()) {
        roster.warnings.push_back(
            fmt::format("No hand-in matches {}, so {} left unchanged.",
                        joined(transformed(absent, [&](std::size_t row) { return inQuotes(table.nameAt(row)); }), ", "),
                        absent.size() == 1 ? "that row is" : "those rows are"));
    }
    roster.summary = fmt::format("Entered {} in the {}column {}.", counted(claims.size(), "total"),
                                 column < formerColumns ? "" : "new ", inQuotes(table.heading(column)));
    roster.csv = table.toCsv();
    return roster;
}

}  // namespace

FilledRoster filledRoster(std::string_view text, const std::string& fileName, const Marks& marks) {
    try {
        return withTotals(RosterTable(text), marks);
    } catch (const InputError& error) {
        throw InputError(fmt::format("Cannot use the roster {}: {}", inQuotes(fileName), error.what()), error.code);
    }
}

}  // namespace credence
