#pragma once

#include "core/math/matrix.h"

namespace credence {

/// How well chains have mixed, at the worst of the quantities that it has seen.
struct Mixing {
    double rHat = 0;        ///< Split-R̂: near 1 when the chains agree, and infinite if they never move.
    double ess = HUGE_VAL;  ///< Effective sample size, by Geyer's initial monotone sequence.

    double divergentShare = 0;

    static constexpr Index leastDraws = 8;

    /// Takes in one quantity: a row for each draw, at least `leastDraws`, and a column for each chain.
    void include(const Matrix& draws);
    bool chainsDisagree() const { return rHat > 1.05; }
    /// Both are empty if the chains look sound. The alarm is a few words for a plot; the notice gives the figure.
    std::string alarm() const { return trouble().first; }
    std::string notice() const;

private:
    std::pair<std::string, std::string> trouble() const;
};

}  // namespace credence
