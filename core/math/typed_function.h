#pragma once

#include "core/math/column_expression.h"

namespace credence {

/// A function that the user typed: of some inputs, such as x, and of parameters, which are its other names.
class TypedFunction {
public:
    /// `role` is what a message calls it, such as "The mean function". Parameters that `parameters` lacks are added to
    /// it, so that several functions can share them. Throws InputError.
    TypedFunction(std::string role, std::string text, std::vector<std::string> inputs,
                  std::vector<std::string>& parameters);

    /// `values` has one for each parameter. Throws NumericalError, which names the place, where it is not finite.
    Vector operator()(const std::vector<ColumnSpan>& inputs, std::span<const double> values) const;
    /// By each value, of the sum of the results times the weights.
    Vector gradient(const std::vector<ColumnSpan>& inputs, std::span<const double> values, ColumnSpan weights) const;

    bool usesAnInput() const { return expression_.uses(0) || expression_.uses(inputs_.size() - 1); }

    /// In NumPy, with these names for the inputs and the parameters' own names as the scene has them.
    std::string python(const std::vector<std::string>& inputs) const;

private:
    std::string role_;
    std::string text_;
    std::vector<std::string> inputs_;
    std::vector<std::string> parameters_;
    Expression expression_;
};

/// The name of the slider for a parameter of a typed function.
inline std::string typedValueName(const std::string& parameter) {
    return "value_" + parameter;
}

}  // namespace credence
