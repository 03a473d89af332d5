#pragma once

#include "core/base/random.h"
#include "core/math/log_density.h"

namespace credence {

struct ChainState {
    ChainState() = default;
    ChainState(const LogDensity& target, Vector at)
        : position(std::move(at)), gradient(position.size()), logDensity(target(position, gradient)) {}

    Vector position;
    Vector gradient;
    double logDensity = 0;
};

struct SamplerSettings {
    double stepSize = 0.1;
    Vector scales;           ///< The target's rough width in each coordinate: the inverse root of the mass.
    int leapfrogSteps = 10;  ///< For plain HMC.
    int maxDepth = 10;       ///< For NUTS.
    bool recordsPath = false;
    /// For NUTS on a target that is nearly a standard normal: see PhasePoint::splitStep().
    bool splitsOffStandardNormal = false;
    double longestStep = HUGE_VAL;  ///< Warm-up tunes the step size no higher.
};

struct Transition {
    ChainState next;
    double acceptance = 0;  ///< The probability of accepting; for NUTS, its mean over the trajectory.
    bool moved = false;
    bool divergent = false;
    int gradients = 0;  ///< For NUTS: how many leapfrog steps it took.
    /// If recorded: the trajectory from end to end. For Metropolis and HMC it ends at the proposal.
    std::vector<Vector> path;
};

/// One step of a Markov chain that leaves the target invariant.
using Sampler = std::function<Transition(const LogDensity& target, const ChainState& from,
                                         const SamplerSettings& settings, RandomStream& stream)>;

Transition metropolisStep(const LogDensity& target, const ChainState& from, const SamplerSettings& settings,
                          RandomStream& stream);
Transition hmcStep(const LogDensity& target, const ChainState& from, const SamplerSettings& settings,
                   RandomStream& stream);
/// The Metropolis-adjusted Langevin algorithm: a random step whose centre is moved up the gradient.
Transition langevinStep(const LogDensity& target, const ChainState& from, const SamplerSettings& settings,
                        RandomStream& stream);
/// One sweep of Gibbs sampling, which draws each coordinate in turn from its distribution given the others.
Transition gibbsStep(const LogDensity& target, const ChainState& from, const SamplerSettings& settings,
                     RandomStream& stream);
/// The no-U-turn sampler, with multinomial choice along the trajectory.
Transition nutsStep(const LogDensity& target, const ChainState& from, const SamplerSettings& settings,
                    RandomStream& stream);

}  // namespace credence
