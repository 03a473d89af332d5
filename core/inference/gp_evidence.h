#pragma once

#include "core/inference/gp_problem.h"

namespace credence {

/// One climb of the evidence.
struct GpClimb {
    std::vector<GpPrior> path;  ///< It ends at the best prior found.
    double logEvidence = 0;
    bool converged = false;
};

/// Maximises the evidence over the values marked `free` (the kernel's, then the noise), from `start`, from
/// restarts at the data's scale, and from the peaks along each length-scale. Returns the best climb, then those that
/// reached other optima. `progress` gets the share done, from any thread.
std::vector<GpClimb> maximiseEvidence(const GpProblem& rows, const GpPrior& start, const std::vector<bool>& free,
                                      std::uint64_t seed, const std::function<void(double)>& progress);

}  // namespace credence
