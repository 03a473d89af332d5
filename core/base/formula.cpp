#include "core/base/formula.h"

#include "core/base/formula_parser.h"

namespace credence {
namespace {

constexpr int maxNesting = 32;
constexpr std::size_t maxLength = 1000;

[[noreturn]] void refuse(std::string_view formula, std::string_view why) {
    throw InputError(fmt::format("The formula {} cannot be read: {}", inQuotes(formula), why), ErrorCode::Syntax);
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

Expression parsedIn(std::string_view text, std::vector<std::string>& variables, bool addsNames) {
    const auto takeName = [&](Scanner& rest) -> std::optional<std::size_t> {
        Scanner after = rest;
        const std::string word(after.takeRun(nameLetters));
        const bool isFree = !word.empty() && Scanner::letters.find(word.front()) != std::string::npos && word != "pi" &&
                            word != "e" && findOperation(word) == nullptr && !trimmed(after.rest).starts_with('(');
        if (addsNames && isFree) {
            appendOnce(variables, word);
        }
        const auto found = std::ranges::find(variables, word);
        if (found == variables.end()) {
            return std::nullopt;
        }
        rest = after;
        return found - variables.begin();
    };
    try {
        return parseFormula(prepared(text), takeName);
    } catch (const FormulaFault& fault) {
        refuse(text, fault.why);
    }
}

}  // namespace

std::function<double(double)> compileFormula(std::string_view text) {
    std::vector<std::string> variables{"x"};
    return [expression = parsedIn(text, variables, false)](double x) { return expression(&x); };
}

Expression parseWithParameters(std::string_view text, std::vector<std::string>& variables) {
    return parsedIn(text, variables, true);
}

std::vector<std::string> splitOutsideParentheses(std::string_view text, std::string_view separators) {
    std::vector<std::string> parts(1);
    int depth = 0;
    bool isQuoted = false;
    for (const char letter : text) {
        isQuoted = isQuoted != (letter == '`');
        if (!isQuoted) {
            depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
        }
        if (depth == 0 && !isQuoted && separators.find(letter) != std::string::npos) {
            parts.emplace_back();
        } else {
            parts.back().push_back(letter);
        }
    }
    return filtered(transformed(parts, [](const std::string& part) { return std::string(trimmed(part)); }),
                    [](const std::string& part) { return !part.empty(); });
}

}  // namespace credence
