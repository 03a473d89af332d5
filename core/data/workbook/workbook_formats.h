#pragma once

#include "core/data/tables/cell_value.h"

namespace credence {

/// What a workbook's number format makes of a number.
enum class Shown { Number, Date, TimeOfDay, Duration };

/// By its code, or by its number if it is built in and so has none.
Shown shownBy(int number, std::string_view format);

/// As a text table would spell it, with no doubt about its marks. `from1904` names the workbook's calendar.
std::string cellText(double value, Shown shown, bool from1904, DecimalMark mark);

}  // namespace credence
