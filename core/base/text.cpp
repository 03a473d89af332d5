#include "core/base/text.h"

#include <fast_float/fast_float.h>
#include <fmt/ranges.h>

#include "core/base/basics.h"

namespace credence {
namespace {

using DigitSet = std::array<std::string_view, 10>;

std::string inDigits(int number, const DigitSet& digits) {
    std::string text;
    for (const char digit : std::to_string(std::abs(number))) {
        text += digits[digit - '0'];
    }
    return text;
}

std::string superscript(int number) {
    return (number < 0 ? "⁻" : "") + inDigits(number, {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
}

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t substituted = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({substituted, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::optional<double> parseTypedNumber(std::string_view text) {
    std::string plain = replaced(std::string(trimmed(text)), "−", "-");
    if (const auto comma = plain.find(','); comma != std::string::npos) {
        const bool mayGroupThousands = plain.size() - comma == 4 && plain.find_first_of("123456789") < comma;
        if (mayGroupThousands) {
            return std::nullopt;
        }
        plain[comma] = '.';
    }
    return parseNumber(plain);
}

std::string formatNumber(double value, int digits) {
    if (std::isnan(value)) {
        return "undefined";
    }
    const std::string sign = value < 0 ? "−" : "";
    const double size = std::abs(value);
    if (std::isinf(size)) {
        return sign + "∞";
    }
    if (size == 0) {
        return "0";
    }
    const std::string scientific = fmt::format("{:.{}e}", size, digits - 1);
    const auto mark = scientific.find('e');
    const int exponent = std::stoi(scientific.substr(mark + 1));
    if (exponent >= -4 && exponent < std::max(6, digits)) {
        return sign + fmt::format("{:.{}f}", size, std::max(0, digits - 1 - exponent));
    }
    return sign + scientific.substr(0, mark) + "×10" + superscript(exponent);
}

std::string formatToResolution(double value, double resolution) {
    if (!std::isfinite(value) || !(resolution > 0) || std::isinf(resolution)) {
        return formatNumber(value);
    }
    const double lastPlace = std::floor(std::log10(resolution) + 1e-9);
    const double unit = std::pow(10.0, lastPlace);
    const double rounded = std::round(value / unit) * unit;
    if (rounded == 0) {
        return "0";
    }
    const double digits = std::floor(std::log10(std::abs(rounded)) + 1e-14) - lastPlace + 1;
    return formatNumber(rounded, static_cast<int>(std::clamp(digits, 1.0, 15.0)));
}

std::string withThousands(std::size_t count) {
    return fmt::format("{}", fmt::group_digits(count));
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", withThousands(count), noun, count == 1 ? "" : "s");
}

std::string subscript(int number) {
    return inDigits(number, {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"});
}

std::string_view trimmed(std::string_view text) {
    const auto first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::string asciiLower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter += 'a' - 'A';
        }
    }
    return lower;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    std::size_t found = text.find(from);
    if (found == std::string::npos) {
        return text;
    }
    std::string result;
    std::size_t start = 0;
    for (; found != std::string::npos; found = text.find(from, start)) {
        result.append(text, start, found - start).append(to);
        start = found + from.size();
    }
    return result.append(text, start);
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::vector<std::string> splitList(std::string_view text, char separator) {
    std::vector<std::string> parts;
    while (!text.empty()) {
        const auto end = std::min(text.find(separator), text.size());
        if (const auto part = trimmed(text.substr(0, end)); !part.empty()) {
            parts.emplace_back(part);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return parts;
}

std::string inQuotes(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    const auto continuesCharacter = [](char byte) { return (byte & 0xC0) == 0x80; };
    while (length > 0 && length < text.size() && continuesCharacter(text[length])) {
        --length;
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
    return fmt::format("'{}{}'", shown, length < text.size() ? "…" : "");
}

bool isNameLetter(char letter) {
    return (letter & 0x80) != 0 ||
           std::string_view("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.").find(letter) !=
               std::string::npos;
}

std::string adviceOnName(std::string_view name, const std::vector<std::string>& known) {
    if (known.empty()) {
        return "";
    }
    const std::string sought = asciiLower(name.substr(0, 100));
    const auto distance = [&](const std::string& other) {
        return editDistance(sought, asciiLower(other.substr(0, 100)));
    };
    const auto continues = [&](const std::string& other) {
        return sought.size() >= 3 && asciiLower(other).starts_with(sought);
    };
    // One wrong letter is the likeliest mistake, and a name that was left unfinished is the next.
    const std::string& nearest = *std::ranges::min_element(known, {}, [&](const std::string& other) {
        return std::tuple(distance(other) > 1, !continues(other), distance(other));
    });
    if (known.size() > 12 || continues(nearest) || 2 * distance(nearest) <= std::max(sought.size(), nearest.size())) {
        return fmt::format("Did you mean {}?", inQuotes(nearest));
    }
    std::vector<std::string> choices;
    for (const std::string& each : known) {
        appendOnce(choices, inQuotes(each));
    }
    return fmt::format("Choose from {}.", joined(choices, ", "));
}

std::string unknownName(std::string_view kind, std::string_view name, const std::vector<std::string>& known) {
    return fmt::format("Unknown {} {}.{}{}", kind, inQuotes(name), known.empty() ? "" : " ", adviceOnName(name, known));
}

std::string csvText(const std::string& text) {
    const std::string inert = text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
    return inert.find_first_of(",;\"\r\n\t") == std::string::npos ? inert : '"' + replaced(inert, "\"", "\"\"") + '"';
}

}  // namespace credence
