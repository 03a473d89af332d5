#pragma once

#include "core/models/gp.h"
#include "core/models/linear.h"

namespace credence {

/// A Gaussian process as a linear model. At the support, f = mean + L w with K = L Lᵀ, so that w has a standard normal
/// prior; elsewhere f follows the prior, given those values.
class WhitenedGp final : public SupportedGp {
public:
    /// Before any data.
    WhitenedGp(const GpPrior& prior, const Inputs& support);

    /// Rows of `x` that leave the others at most that share of the prior variance, chosen greedily, or else the
    /// first `most` that it chose. There is always one.
    static Inputs supportAmong(const Kernel& kernel, const Inputs& x, Index most, double shareLeft = 1e-7);

    /// A row for each place.
    Matrix features(const Inputs& at) const;
    WhitenedGp believing(const WeightBelief& weights) const;

private:
    Matrix unresolved(const Matrix& explained) const override { return transposeProduct(root_, explained); }

    Matrix root_;
};

}  // namespace credence
