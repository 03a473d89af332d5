#include "core/data/formula.h"

#include <muParser.h>

namespace credence {
namespace {

constexpr int maxNesting = 32;
constexpr std::size_t maxLength = 1000;

[[noreturn]] void refuse(std::string_view formula, std::string_view why) {
    throw InputError(fmt::format("The formula {} cannot be read: {}", inQuotes(formula), why));
}

/// Turns the spellings that people type into muParser's, and refuses what muParser would misread.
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

struct Compiled {
    mu::Parser parser;
    double x = 0;
};

}  // namespace

std::function<double(double)> compileFormula(std::string_view text) {
    const auto compiled = std::make_shared<Compiled>();
    try {
        compiled->parser.DefineVar("x", &compiled->x);
        compiled->parser.DefineConst("pi", std::numbers::pi);
        compiled->parser.DefineConst("e", std::numbers::e);
        compiled->parser.SetExpr(prepared(text));
        compiled->parser.Eval();
    } catch (const mu::ParserError& error) {
        const std::string token(trimmed(error.GetToken()));
        if (error.GetPos() < 0 || token.empty()) {
            refuse(text, "it is empty or incomplete.");
        }
        refuse(text, fmt::format("{} is unexpected at position {}. Write it like 2*x + sin(pi*x).", inQuotes(token),
                                 std::max<std::ptrdiff_t>(
                                     1, error.GetPos() + (error.GetCode() == mu::ecUNASSIGNABLE_TOKEN ? 1 : 0))));
    }
    if (compiled->parser.GetNumResults() != 1) {
        refuse(text, "a comma makes a list; write decimals with a point.");
    }
    return [compiled](double x) {
        compiled->x = x;
        return compiled->parser.Eval();
    };
}

}  // namespace credence
