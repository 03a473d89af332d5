#pragma once

#include <optional>
#include <string_view>

namespace credence {

enum class DecimalMark { Point, Comma };

/// Empty, NA, N/A, #N/A, NaN or ?, in any letter case.
bool isMissing(std::string_view cell);

/// A number as spreadsheets write it: with well-placed thousands marks, a typographic minus, or in parentheses if
/// negative.
std::optional<double> readNumber(std::string_view cell, DecimalMark mark);

/// Whether it was meant as a number: one under either mark, perhaps with a percent or currency sign.
bool resemblesNumber(std::string_view cell);

}  // namespace credence
