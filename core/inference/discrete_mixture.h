#pragma once

#include "core/models/distributions/family.h"

namespace credence {

/// The distribution of a whole-number target, averaged over many equally likely values of f that share their `sd`.
/// Values of f that the target can hardly tell apart are merged, into two that keep their mean and their variance.
class DiscreteMixture {
public:
    /// The family must outlive it.
    DiscreteMixture(const Family& family, const Eigen::Ref<const Vector>& f, double sd);

    /// Of Family::mean() over the values of f, and the mean of Family::variance().
    Family::Moments moments() const;
    /// The least target y with P(Y ≤ y) ≥ `share`. The search starts at `guess`.
    double quantile(double share, double guess) const;

private:
    double cdf(double y) const;

    const Family& family_;
    double sd_;
    Numbers values_;
    Numbers weights_;
};

}  // namespace credence
