#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace credence {

/// A finite number in C notation that fills the whole text. The locale plays no part.
std::optional<double> parseNumber(std::string_view text);

/// As parseNumber, but also with a typographic minus, or a decimal comma that cannot be a thousands mark.
std::optional<double> parseTypedNumber(std::string_view text);

/// For the eye: `digits` significant digits, a real minus sign, ∞, and powers of ten only at the extremes.
std::string formatNumber(double value, int digits = 3);

/// For the eye: with as many digits as it takes to show a change of `resolution`.
std::string formatToResolution(double value, double resolution);

/// "1 row", "12,000 rows".
std::string counted(std::size_t count, std::string_view noun);
std::string withThousands(std::size_t count);
std::string subscript(int number);

std::string_view trimmed(std::string_view text);
/// Whether a name in a formula or a model can have it without backquotes.
bool isNameLetter(char letter);
std::string asciiLower(std::string_view text);
std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);

/// The trimmed, non-empty parts between separators.
std::vector<std::string> splitList(std::string_view text, char separator = ',');

/// A user's text inside a message: quoted, on one line, and cut if long.
std::string inQuotes(std::string_view text);

/// "Did you mean 'nearest'?", or the choices when none is near.
std::string adviceOnName(std::string_view name, const std::vector<std::string>& known);
/// "Unknown KIND 'name'.", and then that advice.
std::string unknownName(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

/// A cell of a CSV: quoted where needed, and with an apostrophe before text that a spreadsheet would run as a formula.
std::string csvText(const std::string& text);

}  // namespace credence
