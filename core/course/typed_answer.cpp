#include "core/course/typed_answer.h"

#include "core/base/formula.h"
#include "core/base/scanner.h"

namespace credence {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

/// What word processors and phones put in place of the keyboard's signs.
std::string withPlainSigns(std::string text) {
    static const std::vector<Spelling> spellings{
        {"−", "-"},     {"–", "-"},     {"—", "-"},     {"‐", "-"},      {"‑", "-"},      {"×", "*"},
        {"·", "*"},     {"⋅", "*"},     {"x10", "*10"}, {"x 10", "*10"}, {"÷", "/"},      {"⁄", "/"},
        {"％", "%"},    {"{", "("},     {"}", ")"},     {"½", "(1/2)"},  {"⅓", "(1/3)"},  {"⅔", "(2/3)"},
        {"¼", "(1/4)"}, {"¾", "(3/4)"}, {"≈", "="},     {"\u00A0", " "}, {"\u2009", " "}, {"\u202F", " "}};
    for (const auto& [from, to] : spellings) {
        text = replaced(text, from, to);
    }
    return text;
}

/// 10⁻³ becomes 10^-3.
std::string withPlainPowers(std::string_view text) {
    static const std::vector<Spelling> superscripts{{"⁻", "-"}, {"⁺", "+"}, {"⁰", "0"}, {"¹", "1"},
                                                    {"²", "2"}, {"³", "3"}, {"⁴", "4"}, {"⁵", "5"},
                                                    {"⁶", "6"}, {"⁷", "7"}, {"⁸", "8"}, {"⁹", "9"}};
    std::string plain;
    bool inPower = false;
    while (!text.empty()) {
        const auto raised =
            std::ranges::find_if(superscripts, [&](const Spelling& each) { return text.starts_with(each.first); });
        const bool isRaised = raised != superscripts.end();
        if (isRaised && !inPower) {
            plain += '^';
        }
        inPower = isRaised;
        plain += isRaised ? raised->second : text.substr(0, 1);
        text.remove_prefix(isRaised ? raised->first.size() : 1);
    }
    return plain;
}

/// Nothing if a comma could be a thousands mark, as in 1,250.
std::optional<std::string> withDecimalPoints(std::string_view text) {
    std::string plain;
    for (Scanner scanner{text}; !scanner.rest.empty();) {
        const std::string number(scanner.takeRun("0123456789,."));
        if (number.empty()) {
            plain += scanner.takeRun(scanner.rest.substr(0, 1), 1);
        } else if (parseTypedNumber(number)) {
            plain += replaced(number, ",", ".");
        } else {
            return std::nullopt;
        }
    }
    return plain;
}

std::optional<double> valueOfArithmetic(const std::string& text) {
    // The parser also knows comparisons and a variable x, neither of which is a number.
    if (text.find_first_of("<>=?&|!") != std::string::npos) {
        return std::nullopt;
    }
    try {
        const double value = compileFormula(text)(NAN);
        return std::isfinite(value) ? std::optional(value) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

}  // namespace

std::optional<TypedAnswer> TypedAnswer::read(std::string_view text) {
    if (const auto number = parseTypedNumber(text)) {
        return TypedAnswer{*number};
    }
    const std::string plain = withPlainPowers(withPlainSigns(asciiLower(text)));
    std::string_view rest = trimmed(plain);
    if (rest.starts_with('=')) {
        rest.remove_prefix(1);
    }
    const bool isPercent = rest.ends_with('%');
    if (isPercent) {
        rest.remove_suffix(1);
    }
    const auto arithmetic = withDecimalPoints(trimmed(rest));
    const auto number = arithmetic ? valueOfArithmetic(*arithmetic) : std::nullopt;
    return number ? std::optional(TypedAnswer{*number, isPercent}) : std::nullopt;
}

Numbers TypedAnswer::meanings(bool mayAskForPercent) const {
    if (!isPercent) {
        return {number};
    }
    return mayAskForPercent ? Numbers{number / 100, number} : Numbers{number / 100};
}

std::string TypedAnswer::inWords() const {
    const auto written = [](double value) { return replaced(fmt::format("{:.6g}", value), "-", "−"); };
    return isPercent ? fmt::format("Read as {} per cent, which is {}.", written(number), written(number / 100))
                     : fmt::format("Read as {}.", written(number));
}

}  // namespace credence
