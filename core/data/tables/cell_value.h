#pragma once

#include "core/base/basics.h"

namespace credence {

enum class DecimalMark { Point, Comma };

/// Empty, NA, N/A, #N/A, NaN or ?, in any letter case.
bool isMissing(std::string_view cell);

/// A number as spreadsheets write it: with well-placed thousands marks, a typographic minus, or in parentheses if
/// negative.
std::optional<double> readNumber(std::string_view cell, DecimalMark mark);

/// Whether it was meant as a number: one under either mark, perhaps with a percent or currency sign.
bool resemblesNumber(std::string_view cell);

/// A date as a decimal year, under each reading of a spelling like 03/04/2021. A reading that is no real day is
/// empty; a spelling that has one reading fills both.
struct DateReadings {
    std::optional<double> dayFirst;
    std::optional<double> monthFirst;
    bool centuryGuessed = false;  ///< A two-digit year was taken to lie in 1969–2068.
};

/// Takes 2021-03-04, 2021/3/4, 2021-03, 4.3.2021, 03/04/21, 4 Mar 2021, March 4, 2021 and Mar 2021, each with an
/// optional time and UTC offset.
std::optional<DateReadings> readDate(std::string_view cell);

}  // namespace credence
