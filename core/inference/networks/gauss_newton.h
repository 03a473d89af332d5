#pragma once

#include "core/models/network/network_belief.h"

namespace credence {

/// The precision Σ Jᵀ Λ J + the prior's, at those weights and over the ones from `firstFree` on.
std::shared_ptr<const Curvature> gaussNewtonCurvature(const NetworkProblem& problem, const VectorF& weights,
                                                      Index firstFree);

}  // namespace credence
