#pragma once

#include "core/math/matrix.h"

namespace credence {

struct LeftOut {
    double logDensity = 0;  ///< Of the row, under the posterior without it.
    double tailShape = 0;   ///< Pareto's k. Above 0.7 the estimate is not to be trusted.
};

/// By Pareto-smoothed importance sampling (Vehtari, Gelman and Gabry, 2017), from a row's log-likelihood under each
/// draw of the whole posterior.
LeftOut leaveOneOut(const Vector& logLikelihoods);

}  // namespace credence
