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

/// Past any of these, chains count as not converged.
struct MixingLimits {
    double mostRHat;
    double leastEss;
    double mostDivergentShare;
};

/// For estimates that are reported as numbers. These are the limits that Vehtari and others (2021) advise.
inline constexpr MixingLimits limitsForEstimates{.mostRHat = 1.01, .leastEss = 400, .mostDivergentShare = 0};
/// For a curve and its band, in which a smaller error cannot be seen.
inline constexpr MixingLimits limitsForPlots{.mostRHat = 1.05, .leastEss = 100, .mostDivergentShare = 0.01};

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
    bool chainsDisagree(const MixingLimits& limits = limitsForPlots) const { return rHat > limits.mostRHat; }
    bool hasMixed(const MixingLimits& limits) const { return !chainsDisagree(limits) && ess >= limits.leastEss; }
    /// A few words for a plot; empty if the chains look sound.
    std::string alarm(const MixingLimits& limits = limitsForPlots) const;
    /// Every fault, in one sentence; empty if there is none.
    std::string notice(const MixingLimits& limits = limitsForPlots) const;

private:
    std::vector<std::pair<std::string, std::string>> faults(const MixingLimits& limits) const;
};

}  // namespace credence
