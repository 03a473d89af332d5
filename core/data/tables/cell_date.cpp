#include "core/base/calendar.h"
#include "core/base/scanner.h"
#include "core/data/tables/cell_value.h"

namespace credence {
namespace {

std::optional<double> decimalYear(int year, int month, int day, double seconds) {
    using namespace std::chrono;
    const year_month_day date = std::chrono::year(year) / std::max(month, 0) / std::max(day, 0);
    if (!date.ok() || year < 1) {
        return std::nullopt;
    }
    return yearOf(sys_days(date), seconds);
}

/// 0 unless it is an English month's name or at least its first three letters.
int monthNamed(std::string_view name) {
    constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                      "may",       "june",     "july",     "august",
                                                      "september", "october",  "november", "december"};
    const auto found = std::ranges::find_if(months, [&](std::string_view month) { return month.starts_with(name); });
    return name.size() < 3 || found == months.end() ? 0 : static_cast<int>(found - months.begin()) + 1;
}

/// Takes H:M, perhaps with seconds and am or pm, and gives it in seconds.
std::optional<double> takeClock(Scanner& time, int mostHours) {
    int hour = time.takeNumber(1, 6);
    const int minute = time.take(":") ? time.takeNumber(1, 2) : -1;
    const auto second = time.take(":") ? parseNumber(replaced(std::string(time.takeRun("0123456789.,")), ",", ".")) : 0;
    if (hour < 0 || hour > mostHours || minute < 0 || minute > 59 || !second || *second >= 61) {
        return std::nullopt;
    }
    time.take(" ");
    if (const bool afternoon = time.take("pm"); afternoon || time.take("am")) {
        hour = hour % 12 + (afternoon ? 12 : 0);
    }
    return 3600.0 * hour + 60 * minute + *second;
}

/// Cuts a time off the end of `text`, and gives its seconds from midnight UTC; nothing if it is no real time.
std::optional<double> takeTime(std::string_view& text) {
    const auto colon = text.find(':');
    if (colon == std::string_view::npos) {
        return 0;
    }
    const auto gap = text.substr(0, colon).find_last_not_of(Scanner::digits);
    if (gap == std::string_view::npos || (text[gap] != 't' && text[gap] != ' ')) {
        return std::nullopt;
    }
    Scanner time{text.substr(gap + 1)};
    const auto seconds = takeClock(time, 24);
    time.take(" ");
    std::ignore = time.take("z") || time.take("utc") || time.take("gmt");
    int offset = 0;
    if (const bool west = time.take("-"); west || time.take("+")) {
        const int hours = time.takeNumber(2, 2);
        time.take(":");
        offset = (west ? -1 : 1) * (60 * hours + std::max(0, time.takeNumber(2, 2)));
        if (hours < 0) {
            return std::nullopt;
        }
    }
    text = text.substr(0, text[gap] == 't' ? gap : text.find_last_not_of(", ", gap) + 1);
    return seconds && time.rest.empty() ? std::optional(*seconds - 60 * offset) : std::nullopt;
}

/// A date's parts as they are written; −1 for one that is missing.
struct DateParts {
    int year = -1;
    int month = -1;
    int day = -1;
    bool mayBeSwapped = false;
    bool shortYear = false;

    /// Four digits or two, and nothing after them.
    void endWithYear(Scanner text) {
        shortYear = text.rest.size() == 2;
        year = shortYear ? text.takeNumber(2, 2) : text.takeNumber(4, 4);
        const int century = year < 69 ? 2000 : 1900;
        year = year < 0 || !text.rest.empty() ? -1 : year + (!shortYear ? 0 : century);
    }
};

/// 2021-03-04, 2021/3/4 or 2021-03.
DateParts yearFirst(Scanner text) {
    DateParts parts{.year = text.takeNumber(4, 4)};
    const std::string_view mark = text.takeRun("-/.", 1);
    const bool monthOnly = text.rest.size() == 2 && mark != ".";
    parts.month = text.takeNumber(monthOnly ? 2 : 1, 2);
    parts.day = 1;
    if (!monthOnly) {
        parts.day = text.take(mark) ? text.takeNumber(1, 2) : -1;
    }
    return mark.empty() || !text.rest.empty() ? DateParts{} : parts;
}

/// 4.3.2021 or 03/04/21. Only those who put the day first write dates with dots.
DateParts yearLast(Scanner text) {
    DateParts parts{.day = text.takeNumber(1, 2)};
    const std::string_view mark = text.takeRun("-/.", 1);
    text.take(" ");
    parts.month = text.takeNumber(1, 2);
    parts.mayBeSwapped = mark != ".";
    if (!mark.empty() && text.take(mark)) {
        text.take(" ");
        parts.endWithYear(text);
    }
    return parts;
}

/// 4th Mar 2021, March 4, 2021 or Mar 2021.
DateParts withMonthNamed(Scanner text) {
    const auto takeOrdinal = [](Scanner& from) {
        return from.take("st") || from.take("nd") || from.take("rd") || from.take("th");
    };
    DateParts parts{.day = text.takeNumber(1, 2)};
    if (parts.day >= 0) {
        std::ignore = takeOrdinal(text) || text.take(".");
        text.takeRun(" /-", 1);
    }
    parts.month = monthNamed(text.takeRun(Scanner::letters));
    text.take(".");
    text.takeRun(" /-", 1);
    Scanner afterDay = text;
    const int day = afterDay.takeNumber(1, 2);
    takeOrdinal(afterDay);
    const bool comma = afterDay.take(",");
    if (const bool marked = !afterDay.takeRun(comma ? " " : " /-", 1).empty() || comma; marked && parts.day < 0) {
        parts.day = std::max(day, 0);
        text = afterDay;
    }
    parts.day = parts.day < 0 ? 1 : parts.day;
    parts.endWithYear(text);
    return parts;
}

}  // namespace

std::optional<DateReadings> readDate(std::string_view cell) {
    if (cell.size() < 6 || cell.size() > 48) {
        return std::nullopt;
    }
    const std::string lower = asciiLower(cell);
    std::string_view text = lower;
    const auto seconds = takeTime(text);
    if (!seconds) {
        return std::nullopt;
    }
    for (const auto spelling : {yearFirst, yearLast, withMonthNamed}) {
        const DateParts parts = spelling({text});
        const auto asWritten = decimalYear(parts.year, parts.month, parts.day, *seconds);
        const auto swapped = parts.mayBeSwapped ? decimalYear(parts.year, parts.day, parts.month, *seconds) : asWritten;
        if (asWritten || swapped) {
            return DateReadings{.dayFirst = asWritten, .monthFirst = swapped, .centuryGuessed = parts.shortYear};
        }
    }
    return std::nullopt;
}

std::optional<double> readTime(std::string_view cell) {
    if (cell.size() > 32 || cell.find(':') == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string lower = asciiLower(cell);
    Scanner time{lower};
    const auto seconds = takeClock(time, 999'999);
    return seconds && time.rest.empty() ? std::optional(*seconds / 3600) : std::nullopt;
}

std::optional<double> typedNumberOrDate(std::string_view text) {
    const auto date = readDate(trimmed(text));
    return date && date->dayFirst == date->monthFirst ? date->dayFirst : parseTypedNumber(text);
}

}  // namespace credence
