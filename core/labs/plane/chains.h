#pragma once

#include "core/inference/sampling/diagnostics.h"
#include "core/inference/sampling/sampler.h"
#include "core/labs/plane/plane_problem.h"

namespace credence {

/// Four chains on a target in the plane, one proposal at a time. The first starts where the scene says and keeps its
/// trajectories; the others start far apart.
class Chains {
public:
    static constexpr Index count = 4;

    Chains(const Scene& scene, const PlaneTarget& target);

    void propose();
    Index proposals() const { return proposals_; }

    /// One coordinate from the start on: a row for each state and a column for each chain.
    Matrix trace(Index axis) const { return traces_.at(axis).topRows(proposals_ + 1); }
    /// The same without the first tenth, which still remembers the start.
    Matrix settled(Index axis) const { return trace(axis).bottomRows(proposals_ - proposals_ / 10); }
    /// The first chain's latest, oldest first.
    const std::vector<Transition>& recent() const { return recent_; }

    double acceptance() const { return acceptance_ / static_cast<double>(std::max<Index>(1, count * proposals_)); }
    double divergentShare() const { return divergences_ / static_cast<double>(std::max<Index>(1, count * proposals_)); }
    /// Nothing until there are enough draws.
    std::optional<Mixing> mixing() const;

private:
    Sampler sampler_;
    SamplerSettings settings_;
    LogDensity target_;
    std::uint64_t seed_;
    std::vector<ChainState> states_;
    std::array<Matrix, 2> traces_;
    std::vector<Transition> recent_;
    Index proposals_ = 0;
    double acceptance_ = 0;
    double divergences_ = 0;
};

}  // namespace credence
