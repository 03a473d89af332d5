#include "core/data/formula.h"

#include "core/data/formula_parser.h"

namespace credence {
namespace {

constexpr int maxNesting = 32;
constexpr std::size_t maxLength = 1000;

[[noreturn]] void refuse(std::string_view formula, std::string_view why) {
    throw InputError(fmt::format("The formula {} cannot be read: {}", inQuotes(formula), why));
}

/// Turns the spellings that people type into the parser's, and holds them to the limits.
std::string prepared(std::string_view typed) {
    if (typed.size() > maxLength) {
        refuse(typed, fmt::format("the limit is {} characters.", maxLength));
    }
    std::string text = asciiLower(typed);
    for (const auto& [from, to] :
         {std::pair{"**", " ^"}, {"−", "-"}, {"×", "*"}, {"π", "pi"}, {"²", "^2"}, {"³", "^3"}}) {
        text = replaced(text, from, to);
    }
    if (const auto equals = text.find('='); equals != std::string::npos && text.compare(equals, 2, "==") != 0) {
        if (const std::string_view head = trimmed(std::string_view(text).substr(0, equals));
            head == "y" || head == "f(x)") {
            text.replace(0, equals + 1, equals + 1, ' ');
        }
    }
    if (replaced(replaced(replaced(replaced(text, "==", ""), "<=", ""), ">=", ""), "!=", "").find('=') !=
        std::string::npos) {
        refuse(typed, "write only the right-hand side, without '='.");
    }
    int depth = 0;
    for (const char letter : text) {
        depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
        if (depth > maxNesting) {
            refuse(typed, fmt::format("the limit is {} nested parentheses.", maxNesting));
        }
    }
    return text;
}

}  // namespace

std::function<double(double)> compileFormula(std::string_view text) {
    try {
        return parseFormula(prepared(text));
    } catch (const FormulaFault& fault) {
        refuse(text, fault.why);
    }
}

}  // namespace credence
