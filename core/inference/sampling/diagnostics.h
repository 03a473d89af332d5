#pragma once

#include "core/math/matrix.h"

namespace credence {

/// One quantity's diagnostics on ranks (Vehtari and others, 2021), which also notice heavy tails, and chains that
/// differ only in spread.
struct RankDiagnostics {
    /// A row for each draw, at least `Mixing::leastDraws`, and a column for each chain.
    explicit RankDiagnostics(const Matrix& draws);

    double rHat;
    double bulkEss;
    double tailEss;  ///< Of the 5% and the 95% quantile, whichever is less.
};

/// How well chains have mixed, at the worst of the quantities that it has seen.
struct Mixing {
    double rHat = 0;        ///< Split-R̂: near 1 when the chains agree, and infinite if they never move.
    double ess = HUGE_VAL;  ///< Effective sample size, by Geyer's initial monotone sequence.

    double divergentShare = 0;

    static constexpr Index leastDraws = 8;

    /// Takes in one quantity: a row for each draw, at least `leastDraws`, and a column for each chain.
    void include(const Matrix& draws);
    /// Takes in other chains' figures, where they are worse.
    void include(const Mixing& other);
    bool chainsDisagree() const { return rHat > 1.05; }
    /// Both are empty if the chains look sound. The alarm is a few words for a plot; the notice gives every fault.
    std::string alarm() const;
    std::string notice() const;

private:
    std::vector<std::pair<std::string, std::string>> faults() const;
};

}  // namespace credence
