#pragma once

#include "core/base/basics.h"

namespace credence {

/// Some numbers in a row. A single one stands for as many copies of itself as are needed.
using ColumnSpan = std::span<const double>;

/// An operator or a function of the expression language. One of a single argument ignores its second.
struct Operation {
    std::string_view name;
    int arity;
    std::string_view python;  ///< In NumPy, with {0} and {1} for the arguments.
    double (*value)(double a, double b);
    /// The same for whole columns.
    void (*values)(ColumnSpan a, ColumnSpan b, std::span<double> results);
    /// The chain rule, for the first and the second argument: writes `byResult` times the derivative by that argument.
    using ChainRule = void (*)(ColumnSpan a, ColumnSpan b, ColumnSpan results, ColumnSpan byResult,
                               std::span<double> byArgument);
    std::array<ChainRule, 2> chainRule;
};

/// Null if there is none. An operator's name is its sign.
const Operation* findOperation(std::string_view name);
/// The names that a user can call, such as "sin".
std::vector<std::string> functionNames();

/// Parsed arithmetic, as a list of steps. Each step uses only earlier ones, and the last gives the result.
struct Expression {
    struct Step {
        enum class Kind { Number, Variable, Operation, Choice };

        Kind kind = Kind::Number;
        double number = 0;
        std::size_t variable = 0;
        const Operation* operation = nullptr;
        /// Earlier steps. A choice has a condition, the value where that is not 0, and the value elsewhere.
        std::array<std::size_t, 3> arguments{};

        int arity() const;
    };

    /// For one value of each variable. core/math/column_expression.h works on whole columns, and differentiates.
    double operator()(const double* variables) const;
    /// In NumPy, with these names for the variables.
    std::string python(const std::vector<std::string>& variables) const;

    bool uses(std::size_t variable) const;
    /// Throws InputError for a < x < b, which would compare b with 0 or 1.
    void refuseChainedComparisons() const;

    std::vector<Step> steps;
};

}  // namespace credence
