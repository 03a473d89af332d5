#pragma once

#include "core/models/written/notation.h"

namespace credence {

/// The density of a statement's distribution, on whole columns. Its variables are the value and then the arguments.
/// It keeps buffers, so each thread needs its own.
class LawPass {
public:
    /// `isFixed` says which variables are the same in every call.
    LawPass(const Statement& statement, const std::vector<bool>& isFixed);

    /// Of each row. They hold until the next call.
    ColumnSpan logDensities(std::span<const ColumnSpan> variables);
    /// Their sum. Its derivatives are added to those of `byVariables` that are not empty.
    double total(std::span<const ColumnSpan> variables, std::span<const std::span<double>> byVariables);

private:
    struct Part {
        const TypedDistribution* kind;
        std::size_t first;  // the position of its first argument among the variables
        ColumnPass pass;
        std::vector<ColumnSpan> variables;
        std::vector<std::span<double>> byVariables;
        Eigen::ArrayXd logDensities;
        Eigen::ArrayXd shares;  // of each row's density
    };

    std::vector<Part> parts_;
    bool isNormal_;
    Eigen::ArrayXd mixed_;
};

// For one row, whose arguments are in the statement's order:
/// The least interval that holds every possible value.
Interval supportOf(const Statement& statement, const Numbers& arguments);
/// Whether the distribution can give that value.
bool canGive(const Statement& statement, const Numbers& arguments, double value);
double drawOf(const Statement& statement, const Numbers& arguments, RandomStream& stream);
/// Or the median, where there is no mean.
double expectationOf(const Statement& statement, const Numbers& arguments);
double shareAboveZeroOf(const Statement& statement, const Numbers& arguments);

}  // namespace credence
