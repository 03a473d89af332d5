#pragma once

#include "core/models/category_regression.h"

namespace credence {

struct LinearScales {
    double priorSd = 1;
    double noiseSd = 1;
};

struct LinearOptimum {
    LinearScales scales;
    bool converged = false;
};

/// Maximises the evidence over whichever of the two scales are free, from `start` and from restarts.
LinearOptimum maximiseEvidence(const LinearData& data, LinearScales start, bool priorFree, bool noiseFree);
/// Over both scales.
LinearOptimum maximiseEvidence(const CategoryRegression& regression);

}  // namespace credence
