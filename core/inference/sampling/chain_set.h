#pragma once

#include "core/base/value.h"
#include "core/inference/sampling/diagnostics.h"
#include "core/inference/sampling/warm_up.h"

namespace credence {

/// One chain's target and first position. Chains run side by side, so a target with buffers cannot be shared.
struct ChainStart {
    LogDensity target;
    Vector position;
    /// The quantities whose mixing matters; without it, the position itself.
    std::function<Vector(const Vector&)> watch;
    /// If the target's gradient is that of another density: that one, for the warm-up. The target's own energy error
    /// would not fall with the step size, and tuning would shrink the steps to nothing.
    LogDensity tuningTarget;
    /// If the target only stands in for a density that is expensive: the logarithm of that density minus the target's.
    /// After the warm-up each move then passes a Metropolis test on it, so the chain samples the expensive density
    /// exactly (Liu, 2001, section 9.4.3).
    std::function<double(const Vector&)> correction;
};

struct ChainPlan {
    Sampler sampler = nutsStep;
    SamplerSettings settings;
    int warmUp = 0;  ///< Steps that tune the sampler, and are not kept.
    int draws = 0;
    double targetAcceptance = 0.8;
    std::function<RandomStream(std::uint64_t chain, int step)> stream;
};

/// Markov chains on any density, with their warm-up, their draws and their diagnostics.
class ChainSet {
public:
    ChainSet(const std::vector<ChainStart>& starts, ChainPlan plan);

    /// If it is cancelled, it can be called again.
    void advanceTo(int until);
    /// Makes room for `draws` in each chain, which is no fewer than before. The chains go on as they were tuned.
    void extendTo(int draws);
    /// Of the slowest chain, with the warm-up.
    TrainingProgress progress() const;
    Index size() const { return std::ssize(chains_); }
    /// How many draws each chain has.
    Index kept() const { return std::max(0, progress().done - plan_.warmUp); }
    const ChainState& state(Index chain) const { return chains_.at(chain).state; }
    /// A chain's latest, oldest first, if the plan records paths.
    const std::deque<Transition>& recent(Index chain) const { return chains_.at(chain).recent; }

    /// At most `count`, one in each column, spread over chains and time. During warm-up, just where the chains are.
    Eigen::MatrixXf draws(Index count) const;
    /// One watched quantity: a row for each kept draw after the first `skipped`, and a column for each chain.
    Matrix trace(Index quantity, Index skipped = 0) const;
    /// Nothing until there are enough draws.
    std::optional<Mixing> mixing(Index skipped = 0) const;
    /// Whether the trajectory to each kept draw diverged, chain after chain.
    std::vector<bool> divergent() const;
    /// Both are over the kept draws.
    double acceptance() const;
    int divergences() const;
    /// How many gradients NUTS has computed in all the chains. It measures work the same way on every machine.
    double gradients() const;

private:
    struct Chain {
        ChainStart start;
        ChainState state;
        SamplerSettings settings;
        WarmUp warmUp;
        Eigen::MatrixXf draws;  // in single precision, since a network has many weights
        Matrix watched;
        std::deque<Transition> recent;
        int step = 0;
        double acceptance = 0;
        double gradients = 0;
        std::vector<bool> divergent;
        double correction = 0;  // at the state, from the end of the warm-up on
    };

    const LogDensity& targetAt(const ChainStart& start, int step) const {
        return step < plan_.warmUp && start.tuningTarget ? start.tuningTarget : start.target;
    }
    void step(Chain& chain, std::uint64_t number) const;

    ChainPlan plan_;
    std::vector<Chain> chains_;
};

}  // namespace credence
