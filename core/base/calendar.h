#pragma once

#include <chrono>

#include "core/base/basics.h"

namespace credence {

// Dates are held as decimal years, in UTC: 2021.5 is noon on 2 July 2021.

using Instant = std::chrono::sys_seconds;

/// To the nearest second. Years beyond 1 to 9999 count as those ends.
Instant instantOf(double year);
double yearOf(Instant instant);

/// "2021-07-02", with the time unless that is midnight or `resolution`, in years, is a day or more.
std::string formatDate(double year, double resolution);

}  // namespace credence
