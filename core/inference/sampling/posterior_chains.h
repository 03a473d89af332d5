#pragma once

#include "core/inference/approximation.h"
#include "core/inference/sampling/chain_set.h"

namespace credence {

inline constexpr int posteriorChainCount = 4;

/// The acceptance rate that warm-up aims for. Stan's default of 0.8 suits a posterior that is nearly Gaussian. Any
/// other gets shorter steps, which diverge less often.
constexpr double targetAcceptanceFor(bool isNearlyGaussian) {
    return isNearlyGaussian ? 0.8 : 0.9;
}

/// A chain's first position: `centre` plus `offset`, which is halved until the density there is not negligible.
Vector plausibleStart(const LogDensity& target, const Vector& centre, Vector offset);

/// NUTS on a density whose coordinates have a spread of about 1: `samples` draws a chain, after a warm-up of half as
/// many and at most 500.
ChainSet posteriorChains(const std::vector<ChainStart>& starts, int samples, std::uint64_t seed,
                         double targetAcceptance = 0.8, Sampler sampler = nutsStep);

/// The same by steps of split HMC, for a density that is nearly a standard normal. A sample then takes three gradients,
/// whatever the dimension.
ChainSet splitPosteriorChains(const std::vector<ChainStart>& starts, int samples, std::uint64_t seed,
                              double targetAcceptance);

/// How far they are, or once they are done, how well they mixed. `standIn` names what is shown meanwhile, if not their
/// draws.
Findings samplingFindings(const ChainSet& chains, const std::string& standIn);

}  // namespace credence
