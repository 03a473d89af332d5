#pragma once

#include "core/models/predictive.h"

namespace credence {

/// The mixture of several models, each weighted by its posterior probability under equal prior odds.
class ModelAverage final : public Predictive {
public:
    ModelAverage(std::vector<std::shared_ptr<const Predictive>> models, const Vector& logEvidences);

    const Vector& probabilities() const { return probabilities_; }

    Vector mean(const Inputs& at) const override;
    /// The variance of f includes the models' disagreement.
    Marginals marginals(const Inputs& at) const override;
    Matrix draws(const Inputs& at, const DrawSource& source) const override;

private:
    std::vector<std::shared_ptr<const Predictive>> models_;
    Vector probabilities_;
};

}  // namespace credence
