#include "core/data/formula_parser.h"

#include "core/base/scanner.h"

namespace credence {
namespace {

struct BinaryOperator {
    std::string_view sign;
    int precedence;
    double (*apply)(double, double);
};

constexpr int signPrecedence = 6;
constexpr std::string_view nameLetters = "abcdefghijklmnopqrstuvwxyz0123456789_";

template <typename Operation>
double applying(double a, double b) {
    return Operation()(a, b);
}

/// Longer signs come before those that they start with.
constexpr std::array<BinaryOperator, 13> binaryOperators{{
    {"||", 1, applying<std::logical_or<>>},
    {"&&", 2, applying<std::logical_and<>>},
    {"<=", 3, applying<std::less_equal<>>},
    {">=", 3, applying<std::greater_equal<>>},
    {"==", 3, applying<std::equal_to<>>},
    {"!=", 3, applying<std::not_equal_to<>>},
    {"<", 3, applying<std::less<>>},
    {">", 3, applying<std::greater<>>},
    {"+", 4, applying<std::plus<>>},
    {"-", 4, applying<std::minus<>>},
    {"*", 5, applying<std::multiplies<>>},
    {"/", 5, applying<std::divides<>>},
    {"^", 7, std::pow},
}};

const std::map<std::string_view, double (*)(double)> unaryFunctions{
    {"sin", std::sin},
    {"cos", std::cos},
    {"tan", std::tan},
    {"asin", std::asin},
    {"acos", std::acos},
    {"atan", std::atan},
    {"sinh", std::sinh},
    {"cosh", std::cosh},
    {"tanh", std::tanh},
    {"asinh", std::asinh},
    {"acosh", std::acosh},
    {"atanh", std::atanh},
    {"log", std::log},
    {"ln", std::log},
    {"log2", std::log2},
    {"log10", std::log10},
    {"log1p", std::log1p},
    {"floor", std::floor},
    {"exp", std::exp},
    {"sqrt", std::sqrt},
    {"abs", std::fabs},
    {"sign",
     [](double value) {
         if (value > 0) {
             return 1.0;
         }
         return value < 0 ? -1.0 : 0.0;
     }},
};

/// Those of several arguments, as what folds them.
const std::map<std::string_view, double (*)(double, double)> foldingFunctions{
    {"min", [](double a, double b) { return std::min(a, b); }},
    {"max", [](double a, double b) { return std::max(a, b); }},
    {"atan2", std::atan2},
};

Arithmetic combined(double (*apply)(double, double), Arithmetic left, Arithmetic right) {
    return
        [apply, left = std::move(left), right = std::move(right)](const double* x) { return apply(left(x), right(x)); };
}

Arithmetic fixedAt(double value) {
    return [value](const double* /*x*/) { return value; };
}

/// By precedence climbing.
class FormulaParser {
public:
    FormulaParser(std::string_view text, TakeVariable takeVariable)
        : text_{text}, length_(text.size()), takeVariable_(std::move(takeVariable)) {}

    Arithmetic part(Scanner& text, bool justOperand) {
        Arithmetic result = justOperand ? operand() : choice();
        text = text_;
        return result;
    }

    Arithmetic whole() {
        Arithmetic result = choice();
        if (take(",")) {
            throw FormulaFault{"a comma makes a list; write decimals with a point."};
        }
        if (!text_.rest.empty()) {
            unexpected();
        }
        return result;
    }

private:
    bool take(std::string_view sign) {
        text_.takeRun(" \t\r\n");
        return text_.take(sign);
    }

    void expect(std::string_view sign) {
        if (!take(sign)) {
            unexpected();
        }
    }

    [[noreturn]] void unexpected() const {
        if (text_.rest.empty()) {
            throw FormulaFault{"it is empty or incomplete."};
        }
        const std::string_view word = Scanner(text_).takeRun(nameLetters);
        throw FormulaFault{fmt::format("{} is unexpected at position {}. Write it like 2*x + sin(pi*x).",
                                       inQuotes(word.empty() ? text_.rest : word), length_ - text_.rest.size() + 1),
                           text_.rest.size()};
    }

    Arithmetic choice() {
        Arithmetic condition = operation(1);
        if (!take("?")) {
            return condition;
        }
        Arithmetic yes = choice();
        expect(":");
        return [condition, yes, no = choice()](const double* x) { return condition(x) != 0 ? yes(x) : no(x); };
    }

    Arithmetic operation(int least) {
        const bool isNegated = take("-");
        Arithmetic left = isNegated || take("+") ? operation(signPrecedence) : operand();
        if (isNegated) {
            left = combined(applying<std::multiplies<>>, fixedAt(-1), left);
        }
        while (true) {
            const auto next = std::ranges::find_if(binaryOperators, [&](const BinaryOperator& each) {
                return each.precedence >= least && take(each.sign);
            });
            if (next == binaryOperators.end()) {
                return left;
            }
            left = combined(next->apply, std::move(left), operation(next->precedence + (next->sign == "^" ? 0 : 1)));
        }
    }

    Arithmetic operand() {
        if (take("(")) {
            Arithmetic inner = choice();
            expect(")");
            return inner;
        }
        if (const auto position = takeVariable_(text_)) {
            return [at = *position](const double* x) { return x[at]; };
        }
        const Scanner start = text_;
        if (!text_.takeRun("0123456789.").empty()) {
            if (Scanner power = text_;
                power.take("e") && (power.takeRun("+-", 1), !power.takeRun(Scanner::digits).empty())) {
                text_ = power;
            }
            if (const auto number = parseNumber(start.rest.substr(0, start.rest.size() - text_.rest.size()))) {
                return fixedAt(*number);
            }
        } else if (Arithmetic named = name(text_.takeRun(nameLetters))) {
            return named;
        }
        text_ = start;
        unexpected();
    }

    /// Empty if there is no such name.
    Arithmetic name(std::string_view word) {
        if (word == "pi" || word == "e") {
            return fixedAt(word == "e" ? std::numbers::e : std::numbers::pi);
        }
        if (!unaryFunctions.contains(word) && !foldingFunctions.contains(word)) {
            return {};
        }
        expect("(");
        Arithmetic result = choice();
        int count = 1;
        for (; foldingFunctions.contains(word) && take(","); ++count) {
            result = combined(foldingFunctions.at(word), std::move(result), choice());
        }
        if (word == "atan2" && count != 2) {
            unexpected();
        }
        expect(")");
        if (unaryFunctions.contains(word)) {
            return [apply = unaryFunctions.at(word), result](const double* x) { return apply(result(x)); };
        }
        return result;
    }

    Scanner text_;
    std::size_t length_;
    TakeVariable takeVariable_;
};

}  // namespace

FunctionOfX parseFormula(std::string_view text) {
    const auto takeX = [](Scanner& rest) {
        return Scanner(rest).takeRun(nameLetters) == "x" && rest.take("x") ? std::optional<std::size_t>(0)
                                                                           : std::nullopt;
    };
    return [function = FormulaParser(text, takeX).whole()](double x) { return function(&x); };
}

Arithmetic takeArithmetic(Scanner& text, const TakeVariable& takeVariable, bool justOperand) {
    return FormulaParser(text.rest, takeVariable).part(text, justOperand);
}

}  // namespace credence
