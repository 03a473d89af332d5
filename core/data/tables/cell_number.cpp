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

bool isUsuallyMissing(std::string_view cell) {
    if (cell.empty() || (cell.front() >= '0' && cell.front() <= '9')) {
        return cell.empty();
    }
    static const std::set<std::string> codes{"na",  "n/a",  "n.a.", "<na>", "nan",    "-nan",
                                             "nat", "null", "\\n",  "#n/a", "#name?", "#getting_data"};
    const bool sheetError =
        cell.size() < 10 && cell.starts_with('#') && cell.ends_with('!') && cell.find(' ') == std::string_view::npos;
    const auto hasLetter = [](unsigned char letter) { return std::isalnum(letter) != 0; };
    if (std::ranges::any_of(cell, hasLetter)) {
        return sheetError || (cell.size() < 14 && codes.contains(asciiLower(cell)));
    }
    std::string marks(cell);
    for (const char* dash : {"–", "—", "−", "…"}) {
        marks = replaced(std::move(marks), dash, "-");
    }
    return marks.find_first_not_of("?.-*_:/# ") == std::string::npos;
}

std::string_view unitSignOf(std::string_view cell) {
    for (const std::string_view sign : {"%", "$", "€", "£", "¥", "₹", "₩", "₽"}) {
        if (cell.find(sign) != std::string_view::npos) {
            return sign;
        }
    }
    return {};
}

std::optional<double> readNumber(std::string_view cell, DecimalMark mark) {
    const char decimal = mark == DecimalMark::Point ? '.' : ',';
    if (mark == DecimalMark::Point || cell.find('.') == std::string_view::npos) {
        if (const auto plain = parseNumber(cell)) {
            return plain;
        }
    }
    if (cell.size() > 64 || cell.find_first_of("0123456789") == std::string_view::npos) {
        return std::nullopt;
    }
    std::string text(cell);
    for (const auto& [from, to] :
         {std::pair{"−", "-"}, {"–", "-"}, {"\u00a0", " "}, {"\u202f", " "}, {"\u2009", " "}, {"’", "'"}}) {
        text = replaced(std::move(text), from, to);
    }
    const std::string_view unit = unitSignOf(text);
    if (!unit.empty()) {
        // The sign stands before all the digits or after them, and per cent only after.
        const auto at = text.find(unit);
        if (at < text.find_last_of("0123456789") && (unit == "%" || at > text.find_first_of("0123456789"))) {
            return std::nullopt;
        }
        text.erase(at, text.find_first_not_of(' ', at + unit.size()) - at);
    }
    text = std::string(trimmed(text));
    if (text.size() > 2 && text.front() == '(' && text.back() == ')') {
        text = "-" + std::string(trimmed(text.substr(1, text.size() - 2)));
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
    const std::string plain = text.substr(0, signLength) + *whole + rest;
    const auto number = parseNumber(plain);
    // Moving the point rounds once, where a division would round twice.
    return number && unit == "%" ? parseNumber(plain + "e-2").value_or(*number / 100) : number;
}

bool resemblesNumber(std::string_view cell) {
    return readNumber(cell, DecimalMark::Point) || readNumber(cell, DecimalMark::Comma);
}

bool isValue(std::string_view cell) {
    return resemblesNumber(cell) || readDate(cell) || readTime(cell) || cell == uncachedFormula;
}

}  // namespace credence
