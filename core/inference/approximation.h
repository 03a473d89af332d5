#pragma once

#include "core/inference/fitting.h"

namespace credence {

/// The ways to approximate a posterior that has no closed form.
enum class Inference { Laplace, Vi, Hmc };

// What each of them reports, whatever the model. Those of NUTS are in sampling/posterior_chains.h.

Findings laplaceFindings(double logEvidence, bool foundMode);
/// `isDone` says that it will take no more steps.
Findings variationalFindings(double elbo, bool converged, bool isDone);

/// What a plot says while a method has no answer yet. `standIn` names what is shown meanwhile, if anything.
std::string waitingAlarm(const std::string& activity, const std::string& standIn);
inline constexpr auto laplaceStandIn = "Laplace's approximation";

}  // namespace credence
