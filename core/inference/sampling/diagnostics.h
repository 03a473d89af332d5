#pragma once

#include "core/math/matrix.h"

namespace credence {

/// How well chains have mixed, at the worst of the quantities that it has seen.
struct Mixing {
    double rHat = 0;        ///< Split-R̂: near 1 when the chains agree, and infinite if they never move.
    double ess = HUGE_VAL;  ///< Effective sample size, by Geyer's initial monotone sequence.

    static constexpr Index leastDraws = 8;

    /// Takes in one quantity: a row for each draw, at least `leastDraws`, and a column for each chain.
    void include(const Matrix& draws);
    bool chainsDisagree() const { return rHat > 1.05; }
};

}  // namespace credence
