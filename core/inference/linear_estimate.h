#pragma once

#include "core/inference/linear_evidence.h"

namespace credence {

/// What the rows say about a linear model's prior and noise, under weak priors that follow the scale of the data.
struct LinearEstimate {
    /// Scales that are known.
    explicit LinearEstimate(LinearScales known) : mode(known), members{known} {}
    /// Those that are not free stay as in `given`.
    LinearEstimate(const LinearData& data, LinearScales given, bool priorFree, bool noiseFree);

    /// The root mean square of the members' noise.
    double noiseSd() const;
    /// The mean and the covariance of the weights, averaged over the members.
    WeightBelief beliefGiven(const LinearData& data) const;

    LinearScales mode;
    std::vector<LinearScales> members;  ///< They stand for the posterior.
    Vector weights = Vector::Ones(1);
    double logEvidence = 0;  ///< Averaged over the priors.
};

/// The position of the basis with the highest evidence, averaged over the scales. A later one must be clearly better.
std::size_t bestSpace(const std::vector<LinearSpace>& spaces, const Inputs& x, const Vector& y);

}  // namespace credence
