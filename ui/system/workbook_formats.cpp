#include "ui/system/workbook_formats.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

namespace credence {
namespace {

constexpr double millisecondsPerDay = 86'400'000;

/// Excel's 1900 calendar counts a 29 February that never was. It has no earlier dates, and the programs that write
/// them count on from its later ones.
std::string dateText(double days, bool from1904) {
    const QDate origin = from1904 ? QDate(1904, 1, 1) : QDate(1899, 12, days >= 1 && days < 60 ? 31 : 30);
    const QDateTime moment = origin.startOfDay(QTimeZone::utc()).addMSecs(std::llround(days * millisecondsPerDay));
    const QTime time = moment.time();
    const char* withTime = time.msec() == 0 ? "yyyy-MM-dd HH:mm:ss" : "yyyy-MM-dd HH:mm:ss.zzz";
    return moment.toString(time == QTime(0, 0) ? "yyyy-MM-dd" : withTime).toStdString();
}

std::string clockText(double days) {
    const auto milliseconds = std::llround(days * millisecondsPerDay);
    const std::string text =
        fmt::format("{}:{:02}:{:02}", milliseconds / 3'600'000, milliseconds / 60'000 % 60, milliseconds / 1000 % 60);
    return milliseconds % 1000 == 0 ? text : fmt::format("{}.{:03}", text, milliseconds % 1000);
}

}  // namespace

// ECMA-376, part 1, 18.8.30, with the East Asian and Thai formats.
Shown shownBy(int number, QString code) {
    if (code.isEmpty()) {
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
    static const QRegularExpression literal(R"("[^"]*"|\[(?![hms]+\])[^\]]*\]|\\.|_.|\*.|general)");
    code = code.toLower().remove(literal);
    const bool clock = code.contains('h') || code.contains('s');
    if (code.contains('y') || code.contains('d') || (code.contains('m') && !clock && !code.contains('['))) {
        return Shown::Date;
    }
    if (code.contains('[')) {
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
