#pragma once

#include <chrono>

#include "core/base/basics.h"

namespace credence {

// Dates are held in years of 365.2425 days, in UTC, with 2000.0 at the start of 1 January 2000. Every day is therefore
// equally long, and other years begin within two days of their whole number.

using Instant = std::chrono::sys_seconds;

inline constexpr double secondsPerDay = 86400;
inline constexpr double secondsPerYear = 365.2425 * secondsPerDay;

/// To the nearest second. Dates beyond the years 1 to 9999 count as those ends.
Instant instantOf(double year);
/// Of the moment that is `laterSeconds` after the instant.
double yearOf(Instant instant, double laterSeconds = 0);

/// "2021-07-02", with the time unless that is midnight or `resolution`, in years, is a day or more.
std::string formatDate(double year, double resolution);

struct TimeUnit {
    std::string_view name;
    double years;
};

/// The largest unit that the duration fills, or seconds. Weeks serve only for a whole number of them.
TimeUnit unitForDuration(double years);
/// "1.5 d", to four significant digits.
std::string formatDuration(double years);
/// In years, from a number that is followed by s, min, h, d, w or y.
std::optional<double> parseDuration(std::string_view text);

}  // namespace credence
