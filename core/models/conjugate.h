#pragma once

#include "core/math/distributions.h"

namespace credence {

/// A Beta belief about a coin after some flips.
struct CoinPosterior {
    CoinPosterior(Beta prior, double heads, double tails);

    Beta belief;
    double logEvidence;  ///< Of the sequence, so without a binomial coefficient.
};

/// A Gaussian belief about the mean of observations with known noise.
struct MeanPosterior {
    MeanPosterior(Normal prior, double noiseSd, std::span<const double> observations);

    Normal belief;
    Normal predictive;      ///< For the next observation.
    double dataWeight = 0;  ///< The sample mean's share of the posterior mean.
    double logEvidence = 0;
};

}  // namespace credence
