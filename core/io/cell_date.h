#pragma once

#include <optional>
#include <string_view>

namespace credence {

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
