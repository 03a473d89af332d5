#include "core/math/typed_function.h"

#include "core/base/formula.h"

namespace credence {
namespace {

std::vector<ColumnSpan> withValues(std::vector<ColumnSpan> inputs, std::span<const double> values) {
    for (const double& value : values) {
        inputs.emplace_back(&value, 1);
    }
    return inputs;
}

}  // namespace

TypedFunction::TypedFunction(std::string role, std::string text, std::vector<std::string> inputs,
                             std::vector<std::string>& parameters)
    : role_(std::move(role)), text_(std::move(text)), inputs_(std::move(inputs)) {
    constexpr std::size_t mostParameters = 20;
    std::vector<std::string> variables = concatenated(inputs_, parameters);
    expression_ = parseWithParameters(text_, variables);
    expression_.refuseChainedComparisons();
    parameters = parameters_ = {variables.begin() + std::ssize(inputs_), variables.end()};
    for (const std::string& name : parameters) {
        refuseIf(name == "x" || name == "x1" || name == "x2",
                 fmt::format("{} is written in {}, so it cannot use {}.", role_, joined(inputs_, " and "), name),
                 ErrorCode::Syntax);
    }
    refuseIf(parameters.size() > mostParameters, fmt::format("The limit is {} typed parameters.", mostParameters),
             ErrorCode::PastLimit);
}

Vector TypedFunction::operator()(const std::vector<ColumnSpan>& inputs, std::span<const double> values) const {
    ColumnPass pass(expression_);
    const ColumnSpan found = pass.forward(withValues(inputs, values));
    Vector results = found.size() == 1 ? Vector::Constant(std::ssize(inputs.front()), found[0]) : toVector(found);
    // The sum is the quickest test, and only if it fails is the place looked for.
    for (Index row = std::isfinite(results.sum()) ? results.size() : 0; row < results.size(); ++row) {
        if (std::isfinite(results[row])) {
            continue;
        }
        std::vector<std::string> place;
        place.reserve(inputs.size());
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            place.push_back(inputs_[i] + " = " + formatNumber(inputs[i][row], 6));
        }
        throw NumericalError(
            fmt::format("{} {} is not finite at {}. Define it over the whole plot, with max() or ifelse().", role_,
                        inQuotes(text_), joined(place, ", ")));
    }
    return results;
}

Vector TypedFunction::gradient(const std::vector<ColumnSpan>& inputs, std::span<const double> values,
                               ColumnSpan weights) const {
    Vector result = Vector::Zero(std::ssize(values));
    std::vector<std::span<double>> byVariables(inputs.size());
    for (double& entry : result) {
        byVariables.emplace_back(&entry, 1);
    }
    ColumnPass pass(expression_);
    pass.forward(withValues(inputs, values));
    pass.backward(weights, byVariables);
    return result;
}

std::string TypedFunction::python(const std::vector<std::string>& inputs) const {
    return expression_.python(concatenated(inputs, transformed(parameters_, typedValueName)));
}

}  // namespace credence
