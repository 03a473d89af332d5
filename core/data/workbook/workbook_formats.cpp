#include "core/data/workbook/workbook_formats.h"

#include <chrono>

namespace credence {
namespace {

constexpr double millisecondsPerDay = 86'400'000;

/// Excel's 1900 calendar counts a 29 February that never was. It has no earlier dates, and the programs that write
/// them count on from its later ones.
std::string dateText(double days, bool from1904) {
    using namespace std::chrono;
    const sys_days origin =
        from1904 ? year(1904) / January / 1 : year(1899) / December / (days >= 1 && days < 60 ? 31 : 30);
    const auto moment = origin + milliseconds(std::llround(days * millisecondsPerDay));
    const year_month_day date(floor<std::chrono::days>(moment));
    const hh_mm_ss time(moment - sys_days(date));
    std::string text = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                                   static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
    if (time.to_duration().count() > 0) {
        text += fmt::format(" {:02}:{:02}:{:02}", time.hours().count(), time.minutes().count(), time.seconds().count());
    }
    return time.subseconds().count() == 0 ? text : fmt::format("{}.{:03}", text, time.subseconds().count());
}

/// A format's code in lower case, without what stands for itself: quoted and escaped letters, padding, and brackets
/// other than those of a duration.
std::string withoutLiterals(std::string_view format) {
    const std::string code = replaced(asciiLower(format), "general", "");
    std::string kept;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const char letter = code[at];
        const std::size_t end = code.find(letter == '[' ? ']' : '"', at + 1);
        const bool isDuration = letter == '[' && end > at + 1 && code.find_first_not_of("hms", at + 1) == end;
        if ((letter == '"' || letter == '[') && end != std::string::npos && !isDuration) {
            at = end;
        } else if (letter == '\\' || letter == '_' || letter == '*') {
            ++at;
        } else {
            kept += letter;
        }
    }
    return kept;
}

std::string clockText(double days) {
    const auto milliseconds = std::llround(days * millisecondsPerDay);
    const std::string text =
        fmt::format("{}:{:02}:{:02}", milliseconds / 3'600'000, milliseconds / 60'000 % 60, milliseconds / 1000 % 60);
    return milliseconds % 1000 == 0 ? text : fmt::format("{}.{:03}", text, milliseconds % 1000);
}

}  // namespace

// ECMA-376, part 1, 18.8.30, with the East Asian and Thai formats.
Shown shownBy(int number, std::string_view format) {
    if (format.empty()) {
        const auto within = [&](int low, int high) { return number >= low && number <= high; };
        if (within(14, 17) || number == 22 || within(27, 31) || number == 36 || within(50, 58) || within(71, 74) ||
            number == 77 || number == 81) {
            return Shown::Date;
        }
        if (number == 46 || number == 79) {
            return Shown::Duration;
        }
        return within(18, 21) || within(32, 35) || within(45, 47) || within(75, 80) ? Shown::TimeOfDay : Shown::Number;
    }
    const std::string code = withoutLiterals(format);
    const auto has = [&](char letter) { return code.find(letter) != std::string::npos; };
    const bool clock = has('h') || has('s');
    if (has('y') || has('d') || (has('m') && !clock && !has('['))) {
        return Shown::Date;
    }
    if (has('[')) {
        return Shown::Duration;
    }
    return clock ? Shown::TimeOfDay : Shown::Number;
}

std::string cellText(double value, Shown shown, bool from1904, DecimalMark mark) {
    const bool dated = shown == Shown::Date || (shown == Shown::TimeOfDay && std::abs(value) > 366);
    // From the year 1 to 9999.
    if (dated && value > -693'000 && value < 2.95e6) {
        return dateText(value, from1904);
    }
    if (shown != Shown::Number && !dated && value >= 0 && value < 40'000) {
        return clockText(value);
    }
    std::string text = fmt::format("{}", value);
    // Never like 1.234, which a text table could mean as a thousand and more.
    if (text.size() > 4 && text[text.size() - 4] == '.' && text.find('e') == std::string::npos &&
        std::abs(value) >= 1) {
        text += '0';
    }
    return mark == DecimalMark::Comma ? replaced(text, ".", ",") : text;
}

}  // namespace credence
