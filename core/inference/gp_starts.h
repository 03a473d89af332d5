#pragma once

#include "core/inference/gp_problem.h"

namespace credence {

/// Starts for a climb, where the evidence peaks along one length-scale. The kernel's value `slot` runs from the
/// spacing of the points to twice their span; at each rung, the kernel's overall size and the noise are the best that
/// `free` allows. At most `count`, the highest first.
std::vector<GpPrior> peaksAlongLength(const GpProblem& problem, const GpPrior& around, std::size_t slot,
                                      const std::vector<bool>& free, std::size_t count);

/// The same by the problem's own solver, so that it suits any number of rows. It tries only three sizes of noise on
/// each rung. `logPrior` is added to the evidence.
std::vector<GpPrior> roughPeaksAlongLength(const GpProblem& problem, const GpPrior& around, std::size_t slot,
                                           const std::vector<bool>& free, std::size_t count,
                                           const std::function<double(const GpPrior&)>& logPrior);

/// The slots of the length-scales that are free.
std::vector<std::size_t> freeLengths(const KernelExpression& expression, const std::vector<bool>& free);

/// Starts in which one summand of the kernel hands its trend over to the others, and turns to finer detail: one for
/// each summand that is led by a free signal and a free length-scale, if there are several.
std::vector<GpPrior> withRolesExchanged(const GpPrior& around, const std::vector<bool>& free);

}  // namespace credence
