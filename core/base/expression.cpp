#include "core/base/expression.h"

#include <boost/math/special_functions/digamma.hpp>
#include <boost/math/special_functions/gamma.hpp>

namespace credence {
namespace {

namespace policies = boost::math::policies;
/// Gives NaN or infinity where Boost would throw.
using Quiet =
    policies::policy<policies::domain_error<policies::ignore_error>, policies::pole_error<policies::ignore_error>,
                     policies::overflow_error<policies::ignore_error>, policies::promote_double<false>>;

double signOf(double value) {
    return static_cast<double>(value > 0) - static_cast<double>(value < 0);
}

/// Calls body(i, a, b) for each row, in a loop that the compiler can vectorise.
template <typename Body>
void forEachPair(ColumnSpan a, ColumnSpan b, std::size_t rows, const Body& body) {
    if (a.size() != rows) {
        const double single = a[0];
        for (std::size_t i = 0; i < rows; ++i) {
            body(i, single, b[i]);
        }
    } else if (b.size() != rows) {
        const double single = b[0];
        for (std::size_t i = 0; i < rows; ++i) {
            body(i, a[i], single);
        }
    } else {
        for (std::size_t i = 0; i < rows; ++i) {
            body(i, a[i], b[i]);
        }
    }
}

template <typename Value>
void valuesBy(ColumnSpan a, ColumnSpan b, std::span<double> results) {
    forEachPair(a, b, results.size(),
                [&](std::size_t i, double left, double right) { results[i] = Value()(left, right, 0); });
}

/// A factor of 0 wins over one that is infinite or undefined. So a branch that is not taken adds nothing, and
/// sqrt((x1 - x2)^2 / a) has the derivative 0 by a where x1 equals x2.
template <typename Slope>
void chainRuleBy(ColumnSpan a, ColumnSpan b, ColumnSpan results, ColumnSpan byResult, std::span<double> byArgument) {
    forEachPair(a, b, results.size(), [&](std::size_t i, double left, double right) {
        const double slope = Slope()(left, right, results[i]);
        byArgument[i] = slope == 0 || byResult[i] == 0 ? 0 : slope * byResult[i];
    });
}

template <typename Value, typename ByA, typename ByB>
Operation operationOf(std::string_view name, int arity, std::string_view python, Value /*value*/, ByA /*byA*/,
                      ByB /*byB*/) {
    return {.name = name,
            .arity = arity,
            .python = python,
            .value = [](double a, double b) { return Value()(a, b, 0); },
            .values = valuesBy<Value>,
            .chainRule = {chainRuleBy<ByA>, chainRuleBy<ByB>}};
}

#define CREDENCE_FORMULA(formula)                                                         \
    []([[maybe_unused]] double a, [[maybe_unused]] double b, [[maybe_unused]] double y) { \
        return static_cast<double>(formula);                                              \
    }
/// The last three are formulas in the arguments a and b: the value y, and its derivatives by a and by b.
#define CREDENCE_OPERATION(name, arity, python, value, byA, byB) \
    operationOf(name, arity, python, CREDENCE_FORMULA(value), CREDENCE_FORMULA(byA), CREDENCE_FORMULA(byB))

const std::vector<Operation> allOperations{
    CREDENCE_OPERATION("||", 2, "(1.0 * np.logical_or({0}, {1}))", a != 0 || b != 0, 0, 0),
    CREDENCE_OPERATION("&&", 2, "(1.0 * np.logical_and({0}, {1}))", a != 0 && b != 0, 0, 0),
    CREDENCE_OPERATION("<=", 2, "(1.0 * ({0} <= {1}))", a <= b, 0, 0),
    CREDENCE_OPERATION(">=", 2, "(1.0 * ({0} >= {1}))", a >= b, 0, 0),
    CREDENCE_OPERATION("==", 2, "(1.0 * np.equal({0}, {1}))", a == b, 0, 0),
    CREDENCE_OPERATION("!=", 2, "(1.0 * np.not_equal({0}, {1}))", a != b, 0, 0),
    CREDENCE_OPERATION("<", 2, "(1.0 * ({0} < {1}))", a < b, 0, 0),
    CREDENCE_OPERATION(">", 2, "(1.0 * ({0} > {1}))", a > b, 0, 0),
    CREDENCE_OPERATION("+", 2, "({0} + {1})", a + b, 1, 1),
    CREDENCE_OPERATION("-", 2, "({0} - {1})", a - b, 1, -1),
    CREDENCE_OPERATION("*", 2, "({0} * {1})", a* b, b, a),
    CREDENCE_OPERATION("/", 2, "({0} / {1})", a / b, 1 / b, -y / b),
    CREDENCE_OPERATION("^", 2, "({0} ** {1})", std::pow(a, b), b* std::pow(a, b - 1), y == 0 ? 0 : y * std::log(a)),
    CREDENCE_OPERATION("min", 2, "np.minimum({0}, {1})", std::min(a, b), a <= b, a > b),
    CREDENCE_OPERATION("max", 2, "np.maximum({0}, {1})", std::max(a, b), a >= b, a < b),
    CREDENCE_OPERATION("atan2", 2, "np.arctan2({0}, {1})", std::atan2(a, b), b / (a * a + b * b), -a / (a * a + b * b)),
    CREDENCE_OPERATION("-x", 1, "(-{0})", -a, -1, 0),
    CREDENCE_OPERATION("x^2", 1, "({0} ** 2)", a* a, 2 * a, 0),
    CREDENCE_OPERATION("sin", 1, "np.sin({0})", std::sin(a), std::cos(a), 0),
    CREDENCE_OPERATION("cos", 1, "np.cos({0})", std::cos(a), -std::sin(a), 0),
    CREDENCE_OPERATION("tan", 1, "np.tan({0})", std::tan(a), 1 + y * y, 0),
    CREDENCE_OPERATION("asin", 1, "np.arcsin({0})", std::asin(a), 1 / std::sqrt(1 - a * a), 0),
    CREDENCE_OPERATION("acos", 1, "np.arccos({0})", std::acos(a), -1 / std::sqrt(1 - a * a), 0),
    CREDENCE_OPERATION("atan", 1, "np.arctan({0})", std::atan(a), 1 / (1 + a * a), 0),
    CREDENCE_OPERATION("sinh", 1, "np.sinh({0})", std::sinh(a), std::cosh(a), 0),
    CREDENCE_OPERATION("cosh", 1, "np.cosh({0})", std::cosh(a), std::sinh(a), 0),
    CREDENCE_OPERATION("tanh", 1, "np.tanh({0})", std::tanh(a), 1 - y * y, 0),
    CREDENCE_OPERATION("asinh", 1, "np.arcsinh({0})", std::asinh(a), 1 / std::sqrt(a * a + 1), 0),
    CREDENCE_OPERATION("acosh", 1, "np.arccosh({0})", std::acosh(a), 1 / std::sqrt(a * a - 1), 0),
    CREDENCE_OPERATION("atanh", 1, "np.arctanh({0})", std::atanh(a), 1 / (1 - a * a), 0),
    CREDENCE_OPERATION("log", 1, "np.log({0})", std::log(a), 1 / a, 0),
    CREDENCE_OPERATION("log2", 1, "np.log2({0})", std::log2(a), std::numbers::log2e / a, 0),
    CREDENCE_OPERATION("log10", 1, "np.log10({0})", std::log10(a), std::numbers::log10e / a, 0),
    CREDENCE_OPERATION("log1p", 1, "np.log1p({0})", std::log1p(a), 1 / (1 + a), 0),
    CREDENCE_OPERATION("floor", 1, "np.floor({0})", std::floor(a), 0, 0),
    CREDENCE_OPERATION("exp", 1, "np.exp({0})", std::exp(a), y, 0),
    CREDENCE_OPERATION("sqrt", 1, "np.sqrt({0})", std::sqrt(a), 0.5 / y, 0),
    CREDENCE_OPERATION("abs", 1, "np.abs({0})", std::abs(a), signOf(a), 0),
    CREDENCE_OPERATION("sign", 1, "np.sign({0})", signOf(a), 0, 0),
    CREDENCE_OPERATION("logit", 1, "np.log({0} / (1 - {0}))", std::log(a) - std::log1p(-a), 1 / (a * (1 - a)), 0),
    CREDENCE_OPERATION("inv_logit", 1, "(0.5 + 0.5 * np.tanh({0} / 2))", 1 / (1 + std::exp(-a)), y * (1 - y), 0),
    CREDENCE_OPERATION("lgamma", 1, R"py(np.vectorize(__import__("math").lgamma)({0}))py",
                       boost::math::lgamma(a, Quiet()), boost::math::digamma(a, Quiet()), 0),
};

double valueOfStep(const Expression& expression, std::size_t index, const double* variables) {
    using Kind = Expression::Step::Kind;
    const Expression::Step& step = expression.steps[index];
    const auto argument = [&](std::size_t i) { return valueOfStep(expression, step.arguments.at(i), variables); };
    switch (step.kind) {
        case Kind::Number:
            return step.number;
        case Kind::Variable:
            return variables[step.variable];
        case Kind::Choice:
            return argument(argument(0) != 0 ? 1 : 2);
        case Kind::Operation:
            break;
    }
    return step.operation->value(argument(0), step.arity() == 2 ? argument(1) : 0);
}

}  // namespace

const Operation* findOperation(std::string_view name) {
    const auto found = std::ranges::find(allOperations, name == "ln" ? "log" : name, &Operation::name);
    return found == allOperations.end() ? nullptr : &*found;
}

std::vector<std::string> functionNames() {
    const auto isWord = [](const std::string& name) { return name.find_first_of("|&<>=+-*/^") == std::string::npos; };
    return concatenated(filtered(namesOf(allOperations), isWord), {"ifelse"});
}

int Expression::Step::arity() const {
    if (kind == Kind::Operation) {
        return operation->arity;
    }
    return kind == Kind::Choice ? 3 : 0;
}

double Expression::operator()(const double* variables) const {
    return valueOfStep(*this, steps.size() - 1, variables);
}

bool Expression::uses(std::size_t variable) const {
    return std::ranges::any_of(
        steps, [&](const Step& step) { return step.kind == Step::Kind::Variable && step.variable == variable; });
}

void Expression::refuseChainedComparisons() const {
    const auto isOrdering = [](const Step& step) {
        return step.kind == Step::Kind::Operation && step.operation->name.find_first_of("<>") == 0;
    };
    for (const Step& step : steps) {
        refuseIf(isOrdering(step) && isOrdering(steps[step.arguments[0]]),
                 "Comparisons cannot be chained. In place of a < x < b, write a < x && x < b.", ErrorCode::Syntax);
    }
}

std::string Expression::python(const std::vector<std::string>& variables) const {
    std::vector<std::string> code;
    code.reserve(steps.size());
    for (const Step& step : steps) {
        const auto argument = [&](int i) { return i < step.arity() ? code[step.arguments.at(i)] : ""; };
        if (step.kind == Step::Kind::Number) {
            code.push_back(fmt::format("{}", step.number));
        } else if (step.kind == Step::Kind::Variable) {
            code.push_back(variables.at(step.variable));
        } else if (step.kind == Step::Kind::Choice) {
            code.push_back(fmt::format("np.where({}, {}, {})", argument(0), argument(1), argument(2)));
        } else {
            code.push_back(fmt::format(fmt::runtime(step.operation->python), argument(0), argument(1)));
        }
    }
    return code.back();
}

}  // namespace credence
