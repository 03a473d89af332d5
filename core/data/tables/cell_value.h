#pragma once

#include "core/base/basics.h"

namespace credence {

enum class DecimalMark { Point, Comma };

/// Whole numbers beyond this can round to the same double.
inline constexpr double largestExactWhole = 0x1p53;

/// Stands for a workbook's formula that has no stored value.
inline constexpr std::string_view uncachedFormula = "=…";

/// What a decoder puts in place of bytes that it cannot read.
inline constexpr std::string_view replacementCharacter = "\xEF\xBF\xBD";

/// Empty, NA, N/A, NaN or null in any letter case, a spreadsheet's error, or only marks such as ? . - *.
bool isUsuallyMissing(std::string_view cell);

/// A number as spreadsheets write it: with well-placed thousands marks, a typographic minus, in parentheses if
/// negative, in per cent, or with a currency sign.
std::optional<double> readNumber(std::string_view cell, DecimalMark mark);

/// Its per cent or currency sign; empty if it has none.
std::string_view unitSignOf(std::string_view cell);

/// Whether it is a number under either mark.
bool resemblesNumber(std::string_view cell);

/// Whether it was meant as a number, a date or a time.
bool isValue(std::string_view cell);

/// A number as parseTypedNumber() takes it, or a date that reads only one way.
std::optional<double> typedNumberOrDate(std::string_view text);

/// A time of day or a duration, such as 5:30, 17:30:15.5 or 5:30 pm, in hours.
std::optional<double> readTime(std::string_view cell);

/// A date in years, as calendar.h counts them, under each reading of a spelling like 03/04/2021. A reading that is no
/// real day is empty; a spelling that has one reading fills both.
struct DateReadings {
    std::optional<double> dayFirst;
    std::optional<double> monthFirst;
    bool centuryGuessed = false;  ///< A two-digit year was taken to lie in 1969–2068.
};

/// Takes 2021-03-04, 2021/3/4, 2021-03, 4.3.2021, 03/04/21, 4 Mar 2021, March 4, 2021 and Mar 2021, each with an
/// optional time and UTC offset.
std::optional<DateReadings> readDate(std::string_view cell);

}  // namespace credence
