#include "core/math/column_expression.h"

namespace credence {
namespace {

using StepKind = Expression::Step::Kind;

Eigen::Map<const Eigen::ArrayXd> asArray(ColumnSpan column) {
    return {column.data(), std::ssize(column)};
}

std::span<double> writable(Eigen::ArrayXd& array) {
    return {array.data(), static_cast<std::size_t>(array.size())};
}

/// A single number that stood for a column collects the derivatives of all its copies.
void sumIfSingle(Eigen::ArrayXd& derivatives, std::size_t size) {
    if (size == 1 && derivatives.size() != 1) {
        const double sum = derivatives.sum();
        derivatives.setConstant(1, sum);
    }
}

}  // namespace

ColumnPass::ColumnPass(const Expression& expression, const std::vector<bool>& isFixed)
    : expression_(&expression),
      values_(expression.steps.size()),
      buffers_(values_.size()),
      byStep_(values_.size()),
      isWanted_(values_.size()) {
    for (const Expression::Step& step : expression.steps) {
        const auto isFixedStep = [&](std::size_t argument) -> bool { return isFixed_[argument]; };
        isFixed_.push_back(step.kind == StepKind::Variable
                               ? !isFixed.empty() && isFixed[step.variable]
                               : std::ranges::all_of(std::span(step.arguments).first(step.arity()), isFixedStep));
    }
}

void ColumnPass::chooseRows(const Expression::Step& step, Eigen::ArrayXd& results) const {
    const auto [condition, yes, no] = step.arguments;
    for (Index row = 0; row < results.size(); ++row) {
        results[row] = entryOf(values_[entryOf(values_[condition], row) != 0 ? yes : no], row);
    }
}

ColumnSpan ColumnPass::forward(std::span<const ColumnSpan> variables) {
    static const Operation* const exponential = findOperation("exp");
    static const Operation* const logarithm = findOperation("log");
    static const Operation* const logistic = findOperation("inv_logit");
    for (std::size_t index = 0; index < values_.size(); ++index) {
        const Expression::Step& step = expression_->steps[index];
        if (step.arity() == 0) {
            values_[index] = step.kind == StepKind::Number ? ColumnSpan(&step.number, 1) : variables[step.variable];
            continue;
        }
        if (isFixed_[index] && buffers_[index].size() > 0) {
            values_[index] = asColumn(buffers_[index]);
            continue;
        }
        Index rows = 1;
        for (const std::size_t argument : std::span(step.arguments).first(step.arity())) {
            rows = rows == 1 ? std::ssize(values_[argument]) : rows;
        }
        Eigen::ArrayXd& results = buffers_[index];
        results.resize(rows);
        if (step.kind == StepKind::Choice) {
            chooseRows(step, results);
        } else if (step.operation == exponential) {
            results = asArray(values_[step.arguments[0]]).exp();  // Eigen's are vectorised
        } else if (step.operation == logarithm && rows > 1) {
            results = asArray(values_[step.arguments[0]]).log();
        } else if (step.operation == logistic && rows > 1) {
            results = (1 + (-asArray(values_[step.arguments[0]])).exp()).inverse();
        } else {
            step.operation->values(values_[step.arguments[0]], values_[step.arguments[1]], writable(results));
        }
        values_[index] = asColumn(results);
    }
    return values_.back();
}

// The parser makes a tree, so each step is the argument of just one other, and its derivatives are written once.
void ColumnPass::passBack(std::size_t index, int argument) {
    const Expression::Step& step = expression_->steps[index];
    const std::size_t source = step.arguments.at(argument);
    Eigen::ArrayXd& derivatives = byStep_[source];
    derivatives.resize(byStep_[index].size());
    if (step.kind == StepKind::Operation) {
        step.operation->chainRule.at(argument)(values_[step.arguments[0]], values_[step.arguments[1]], values_[index],
                                               asColumn(byStep_[index]), writable(derivatives));
    } else {
        for (Index row = 0; row < derivatives.size(); ++row) {
            const int chosen = entryOf(values_[step.arguments[0]], row) != 0 ? 1 : 2;
            derivatives[row] = chosen == argument ? byStep_[index][row] : 0;
        }
    }
    sumIfSingle(derivatives, values_[source].size());
}

void ColumnPass::backward(ColumnSpan byResult, std::span<const std::span<double>> byVariables) {
    const std::vector<Expression::Step>& steps = expression_->steps;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const Expression::Step& step = steps[index];
        const auto isWanted = [&](std::size_t argument) -> bool { return isWanted_[argument]; };
        isWanted_[index] = step.kind == StepKind::Variable
                               ? !byVariables[step.variable].empty()
                               : std::ranges::any_of(std::span(step.arguments).first(step.arity()), isWanted);
    }
    byStep_.back() = asArray(byResult);
    sumIfSingle(byStep_.back(), values_.back().size());
    for (std::size_t index = steps.size(); index-- > 0;) {
        const Expression::Step& step = steps[index];
        if (isWanted_[index] && step.kind == StepKind::Variable) {
            const std::span<double> total = byVariables[step.variable];
            Eigen::Map<Eigen::ArrayXd>(total.data(), std::ssize(total)) += byStep_[index];
        }
        for (int argument = 0; argument < step.arity(); ++argument) {
            if (isWanted_[step.arguments.at(argument)]) {
                passBack(index, argument);
            }
        }
    }
}

}  // namespace credence
