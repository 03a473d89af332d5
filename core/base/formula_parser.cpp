#include "core/base/formula_parser.h"

#include "core/base/scanner.h"

namespace credence {
namespace {

struct BinaryOperator {
    std::string_view sign;
    int precedence;
};

constexpr int signPrecedence = 6;

/// Longer signs come before those that they start with.
constexpr std::array<BinaryOperator, 13> binaryOperators{{{"||", 1},
                                                          {"&&", 2},
                                                          {"<=", 3},
                                                          {">=", 3},
                                                          {"==", 3},
                                                          {"!=", 3},
                                                          {"<", 3},
                                                          {">", 3},
                                                          {"+", 4},
                                                          {"-", 4},
                                                          {"*", 5},
                                                          {"/", 5},
                                                          {"^", 7}}};

/// By precedence climbing. Each rule adds its steps to the expression, and gives the position of the last.
class FormulaParser {
public:
    FormulaParser(std::string_view text, TakeVariable takeVariable)
        : text_{text}, length_(text.size()), takeVariable_(std::move(takeVariable)) {}

    Expression part(Scanner& text, bool justOperand) {
        justOperand ? operand() : choice();
        text = text_;
        return std::move(result_);
    }

    Expression whole() {
        choice();
        if (take(",")) {
            throw FormulaFault{"a comma makes a list; write decimals with a point."};
        }
        if (!text_.rest.empty()) {
            unexpected();
        }
        return std::move(result_);
    }

private:
    bool take(std::string_view sign) {
        text_.takeRun(" \t\r\n");
        return text_.take(sign);
    }

    void expect(std::string_view sign) {
        if (take(sign)) {
            return;
        }
        if (text_.rest.empty() && sign == ")") {
            throw FormulaFault{"it is incomplete: a closing bracket is missing."};
        }
        unexpected();
    }

    [[noreturn]] void unexpected() const {
        if (text_.rest.empty()) {
            throw FormulaFault{"it is empty or incomplete."};
        }
        const std::string_view word = Scanner(text_).takeRun(nameLetters);
        throw FormulaFault{
            fmt::format(
                "{} is unexpected at position {}. A product needs *, a function needs parentheses, and |a| is abs(a).",
                inQuotes(word.empty() ? text_.rest : word), length_ - text_.rest.size() + 1),
            text_.rest.size()};
    }

    using Step = Expression::Step;

    std::size_t added(const Step& step) {
        result_.steps.push_back(step);
        return result_.steps.size() - 1;
    }

    std::size_t applied(std::string_view name, std::size_t a, std::size_t b) {
        // A square is far quicker than a general power.
        if (const Step& last = result_.steps[b]; name == "^" && last.kind == Step::Kind::Number && last.number == 2) {
            result_.steps.pop_back();
            return applied("x^2", a, a);
        }
        return added({.kind = Step::Kind::Operation, .operation = findOperation(name), .arguments = {a, b}});
    }

    std::size_t choice() {
        const std::size_t condition = operation(1);
        if (!take("?")) {
            return condition;
        }
        const std::size_t yes = choice();
        expect(":");
        return added({.kind = Step::Kind::Choice, .arguments = {condition, yes, choice()}});
    }

    std::size_t operation(int least) {
        const bool isNegated = take("-");
        std::size_t left = isNegated || take("+") ? operation(signPrecedence) : operand();
        if (isNegated) {
            left = applied("-x", left, left);
        }
        while (true) {
            const auto next = std::ranges::find_if(binaryOperators, [&](const BinaryOperator& each) {
                return each.precedence >= least && take(each.sign);
            });
            if (next == binaryOperators.end()) {
                return left;
            }
            left = applied(next->sign, left, operation(next->precedence + (next->sign == "^" ? 0 : 1)));
        }
    }

    std::size_t operand() {
        if (take("(")) {
            const std::size_t inner = choice();
            expect(")");
            return inner;
        }
        if (const auto position = takeVariable_(text_)) {
            return added({.kind = Step::Kind::Variable, .variable = *position});
        }
        const Scanner start = text_;
        if (!text_.takeRun("0123456789.").empty()) {
            if (Scanner power = text_;
                power.take("e") && (power.takeRun("+-", 1), !power.takeRun(Scanner::digits).empty())) {
                text_ = power;
            }
            if (const auto number = parseNumber(start.rest.substr(0, start.rest.size() - text_.rest.size()))) {
                return added({.number = *number});
            }
        } else if (const std::string_view word = text_.takeRun(nameLetters); word == "pi" || word == "e") {
            return added({.number = word == "e" ? std::numbers::e : std::numbers::pi});
        } else if (word == "ifelse" || findOperation(word) != nullptr) {
            return call(word);
        }
        text_ = start;
        unexpected();
    }

    std::size_t call(std::string_view function) {
        const auto nextArgument = [&] {
            expect(",");
            return choice();
        };
        expect("(");
        std::size_t result = choice();
        if (function == "ifelse") {
            result = added({.kind = Step::Kind::Choice, .arguments = {result, nextArgument(), nextArgument()}});
        } else if (function == "min" || function == "max") {
            while (take(",")) {
                result = applied(function, result, choice());
            }
        } else {
            result = applied(function, result, findOperation(function)->arity == 2 ? nextArgument() : result);
        }
        expect(")");
        return result;
    }

    Expression result_;
    Scanner text_;
    std::size_t length_;
    TakeVariable takeVariable_;
};

}  // namespace

Expression parseFormula(std::string_view text, const TakeVariable& takeVariable) {
    return FormulaParser(text, takeVariable).whole();
}

Expression takeArithmetic(Scanner& text, const TakeVariable& takeVariable, bool justOperand) {
    return FormulaParser(text.rest, takeVariable).part(text, justOperand);
}

}  // namespace credence
