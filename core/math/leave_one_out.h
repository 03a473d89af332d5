#pragma once

#include "core/math/matrix.h"

namespace credence {

struct LeftOut {
    double logDensity = 0;  ///< Of the row, under the posterior without it.
    double tailShape = 0;   ///< Pareto's k. Above paretoShapeLimit() the estimate is not to be trusted.
};

/// By Pareto-smoothed importance sampling (Vehtari, Gelman and Gabry, 2017), from a row's log-likelihood under each
/// draw of the whole posterior.
LeftOut leaveOneOut(const Vector& logLikelihoods);

/// The largest reliable k for so many draws (Vehtari and others, 2024).
inline double paretoShapeLimit(Index draws) {
    return std::min(1 - 1 / std::log10(draws), 0.7);
}

}  // namespace credence
