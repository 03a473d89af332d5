#pragma once

#include <functional>
#include <memory>

#include "core/models/linear.h"

namespace credence {

/// f = rest + features · w, where w is one of some equally likely draws and `rest` is independent of it.
class Sampled final : public Predictive {
public:
    /// `features` gives a row for each place, and `weights` has a column for each draw.
    Sampled(std::shared_ptr<const Predictive> rest, std::function<Matrix(const Inputs&)> features, Matrix weights);

    Vector mean(const Inputs& at) const override { return marginals(at).mean; }
    Marginals marginals(const Inputs& at) const override;
    Matrix draws(const Inputs& at, const DrawSource& source) const override;
    Matrix sample(const Inputs& at) const override;

private:
    std::shared_ptr<const Predictive> rest_;
    std::function<Matrix(const Inputs&)> features_;
    Matrix weights_;
    WeightBelief moments_;
    Vector normals_;  // one for each draw, for the rest
};

/// The Gaussian with the mean and the covariance of the columns.
WeightBelief momentsOf(const Matrix& draws);

}  // namespace credence
