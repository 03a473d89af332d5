#pragma once

#include "core/base/expression.h"
#include "core/math/matrix.h"

namespace credence {

inline ColumnSpan asColumn(const auto& dense) {
    return {dense.data(), static_cast<std::size_t>(dense.size())};
}

inline double entryOf(ColumnSpan column, Index row) {
    return column[column.size() == 1 ? 0 : row];
}

/// Evaluates an expression on whole columns, and differentiates it in reverse mode. It keeps its buffers from one call
/// to the next, so each thread needs its own. The expression must outlive it.
class ColumnPass {
public:
    /// `isFixed` marks the variables that are the same in every call. What depends on them alone is computed once.
    explicit ColumnPass(const Expression& expression, const std::vector<bool>& isFixed = {});

    /// The variables all have one length, apart from single numbers. They must stay in place until backward() is done.
    /// The result is a single number if it depends on no column.
    ColumnSpan forward(std::span<const ColumnSpan> variables);

    /// `byResult` holds the derivatives of some total by the last results. This adds that total's derivatives by each
    /// variable to `byVariables`, which are as long as the variables. An empty one is not computed.
    void backward(ColumnSpan byResult, std::span<const std::span<double>> byVariables);

private:
    void chooseRows(const Expression::Step& step, Eigen::ArrayXd& results) const;
    void passBack(std::size_t index, int argument);

    const Expression* expression_;
    // For each step:
    std::vector<ColumnSpan> values_;
    std::vector<Eigen::ArrayXd> buffers_;
    std::vector<Eigen::ArrayXd> byStep_;
    std::vector<bool> isWanted_;
    std::vector<bool> isFixed_;
};

}  // namespace credence
