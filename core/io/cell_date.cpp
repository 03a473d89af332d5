#include "core/io/cell_date.h"

#include <QDate>
#include <QLocale>
#include <QRegularExpression>

namespace credence {
namespace {

constexpr double secondsPerDay = 86400;

std::optional<double> decimalYear(int year, int month, int day, double seconds) {
    const QDate date(year, month, day);
    if (!date.isValid()) {
        return std::nullopt;
    }
    const QDate actual = date.addDays(static_cast<qint64>(std::floor(seconds / secondsPerDay)));
    const double days = actual.dayOfYear() - 1 + (seconds / secondsPerDay - std::floor(seconds / secondsPerDay));
    return actual.year() + days / actual.daysInYear();
}

/// 0 unless it is an English month's name or its first letters.
int monthNamed(const QString& name) {
    for (int month = 1; month <= 12; ++month) {
        if (QLocale::c().monthName(month).startsWith(name, Qt::CaseInsensitive)) {
            return month;
        }
    }
    return 0;
}

/// Cuts a time off the end of `text`, and gives its seconds from midnight UTC; nothing if it is no real time.
std::optional<double> takeTime(QString& text) {
    static const QRegularExpression time(
        R"((?:T|,? +)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([AP]M)? ?(?:Z|UTC|GMT)?(?:([+-])(\d\d):?(\d\d)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    if (!text.contains(':')) {
        return 0;
    }
    const auto match = time.match(text);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    int hour = match.captured(1).toInt();
    const int minute = match.captured(2).toInt();
    const double second = match.captured(3).replace(',', '.').toDouble();
    if (hour > 24 || minute > 59 || second >= 61) {
        return std::nullopt;
    }
    if (match.capturedLength(4) > 0) {
        hour = hour % 12 + (match.captured(4).startsWith('p', Qt::CaseInsensitive) ? 12 : 0);
    }
    const int offset =
        (match.captured(5) == "-" ? -1 : 1) * (60 * match.captured(6).toInt() + match.captured(7).toInt());
    text.truncate(match.capturedStart());
    return 60.0 * (60 * hour + minute - offset) + second;
}

}  // namespace

std::optional<DateReadings> readDate(std::string_view cell) {
    static const QRegularExpression yearFirst(R"(^(\d{4})(?:([-/.])(\d{1,2})\2(\d{1,2})|[-/](\d\d))$)");
    static const QRegularExpression yearLast(R"(^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)$)");
    static const QRegularExpression named(
        R"(^(?:(\d{1,2})(?:st|nd|rd|th|\.)?[ /-]?)?([A-Za-z]{3,9})\.?[ /-]?(?:(\d{1,2})(?:st|nd|rd|th)?(?:, ?|[ /-]))?(\d{4}|\d\d)$)");
    if (cell.size() < 6 || cell.size() > 48) {
        return std::nullopt;
    }
    QString text = QString::fromUtf8(QByteArrayView(cell));
    const auto seconds = takeTime(text);
    if (!seconds) {
        return std::nullopt;
    }

    DateReadings readings;
    const auto yearOf = [&](const QString& digits) {
        readings.centuryGuessed = digits.size() == 2;
        return digits.toInt() + (digits.size() == 4 ? 0 : digits.toInt() < 69 ? 2000 : 1900);
    };
    if (const auto iso = yearFirst.match(text); iso.hasMatch()) {
        const bool monthOnly = iso.capturedLength(5) > 0;
        readings.dayFirst = readings.monthFirst =
            decimalYear(iso.captured(1).toInt(), iso.captured(monthOnly ? 5 : 3).toInt(),
                        monthOnly ? 1 : iso.captured(4).toInt(), *seconds);
    } else if (const auto numeric = yearLast.match(text); numeric.hasMatch()) {
        const int year = yearOf(numeric.captured(4));
        readings.dayFirst = decimalYear(year, numeric.captured(3).toInt(), numeric.captured(1).toInt(), *seconds);
        // Only those who put the day first write dates with dots.
        readings.monthFirst = numeric.captured(2) == "." ? readings.dayFirst
                                                         : decimalYear(year, numeric.captured(1).toInt(),
                                                                       numeric.captured(3).toInt(), *seconds);
    } else if (const auto words = named.match(text); words.hasMatch()) {
        const QString day = words.captured(1) + words.captured(3);
        readings.dayFirst = readings.monthFirst = decimalYear(yearOf(words.captured(4)), monthNamed(words.captured(2)),
                                                              day.isEmpty() ? 1 : day.toInt(), *seconds);
    }
    return readings.dayFirst || readings.monthFirst ? std::optional(readings) : std::nullopt;
}

}  // namespace credence
