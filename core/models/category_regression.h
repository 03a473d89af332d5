#pragma once

#include "core/models/examples.h"
#include "core/models/linear.h"

namespace credence {

/// Bayesian linear regression on the inputs, a constant, and an input with many categories. Each category has a weight,
/// and all the weights are N(0, priorSd²). The categories' weights are integrated out one by one, so the work grows in
/// proportion to their number, and not with its cube.
class CategoryRegression {
public:
    explicit CategoryRegression(const Examples& examples);

    /// ln p(y), and its derivatives by ln priorSd and ln noiseSd.
    double logEvidence(double priorSd, double noiseSd, Vector& gradient) const;
    /// It takes inputs that have a column for each category.
    std::shared_ptr<const Predictive> predictive(double priorSd, double noiseSd) const;

    /// The regression without the categories.
    const LinearData& withoutCategories() const { return pooled_; }

private:
    class Posterior;

    Index firstColumn_;
    Vector counts_;
    Matrix means_;  // for each category: the constant, the other inputs and the target
    LinearData pooled_;
    Matrix within_;  // the triangular factor of those columns, each minus its category's mean
};

}  // namespace credence
