#include "core/data/tables/cell_value.h"

namespace credence {
namespace {

/// The digits of "1,234,567" or "12,34,567"; nothing if the marks cannot be thousands marks.
std::optional<std::string> withoutGroupMarks(std::string_view whole, char groupMark) {
    const std::string marks{groupMark, ' ', '\''};
    const auto first = whole.find_first_of(marks);
    if (first == std::string_view::npos) {
        return std::string(whole);
    }
    if (first == 0 || first > 3 || whole.front() == '0') {
        return std::nullopt;
    }
    std::string digits(whole.substr(0, first));
    for (std::size_t start = first + 1; start <= whole.size();) {
        const auto end = std::min(whole.find(whole[first], start), whole.size());
        const bool lakh = end - start == 2 && end < whole.size() && whole[first] == ',';
        if (end - start != 3 && !lakh) {
            return std::nullopt;
        }
        digits += whole.substr(start, end - start);
        start = end + 1;
    }
    return digits;
}

}  // namespace

bool isMissing(std::string_view cell) {
    if (cell.size() > 4) {
        return false;
    }
    const std::string lower = asciiLower(cell);
    return lower.empty() || lower == "na" || lower == "n/a" || lower == "#n/a" || lower == "nan" || lower == "?";
}

std::optional<double> readNumber(std::string_view cell, DecimalMark mark) {
    const char decimal = mark == DecimalMark::Point ? '.' : ',';
    if (mark == DecimalMark::Point || cell.find('.') == std::string_view::npos) {
        if (const auto plain = parseNumber(cell)) {
            return plain;
        }
    }
    std::string text(cell);
    for (const auto& [from, to] :
         {std::pair{"−", "-"}, {"–", "-"}, {"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"’", "'"}}) {
        text = replaced(std::move(text), from, to);
    }
    text = std::string(trimmed(text));
    if (text.size() > 2 && text.front() == '(' && text.back() == ')') {
        text = "-" + text.substr(1, text.size() - 2);
    }

    const std::size_t signLength = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    const std::size_t wholeEnd = std::min(text.find_first_of(std::string{decimal, 'e', 'E'}), text.size());
    const auto whole =
        withoutGroupMarks(std::string_view(text).substr(signLength, wholeEnd - signLength), decimal == '.' ? ',' : '.');
    if (!whole) {
        return std::nullopt;
    }
    std::string rest = text.substr(wholeEnd);
    if (rest.starts_with(decimal)) {
        rest.front() = '.';
    }
    return parseNumber(text.substr(0, signLength) + *whole + rest);
}

bool resemblesNumber(std::string_view cell) {
    if (parseNumber(cell)) {
        return true;
    }
    if (cell.size() > 64 || cell.find_first_of("0123456789") == std::string_view::npos) {
        return false;
    }
    std::string text(cell);
    for (const char* sign : {"%", "$", "€", "£", "¥"}) {
        text = replaced(std::move(text), sign, "");
    }
    return readNumber(text, DecimalMark::Point) || readNumber(text, DecimalMark::Comma);
}

}  // namespace credence
