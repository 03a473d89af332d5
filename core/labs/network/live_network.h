#pragma once

#include "core/labs/network/network_parameters.h"

namespace credence {

/// A method at work on a problem, a tick at a time, with what panels need of it kept between ticks.
class LiveNetwork {
public:
    /// Every method takes this many ticks, so that one pace suits all.
    static constexpr int ticks = 400;

    /// `range` is where a sampler's predictions are checked for mixing, in the data's units.
    LiveNetwork(const NetworkMethodKind& kind, NetworkProblem problem, TrainingSettings settings, const Units& units,
                Interval range);

    bool done() const { return step_ == method_->totalSteps() || method_->diverged(); }
    void tick();

    const NetworkProblem& problem() const { return problem_; }
    const NetworkMethodKind& kind() const { return kind_; }
    TrainingProgress progress() const { return {step_, method_->totalSteps()}; }
    /// The step and the loss after each tick.
    const std::vector<std::pair<int, LossTerms>>& history() const { return history_; }

    /// From few draws while it trains, and from many once it is done.
    const NetworkPredictive& predictive() const;
    const NetworkMethod::Findings& findings() const;

    /// In a few words for the plot; empty if all is well.
    std::string alarm() const;
    std::vector<std::string> notices() const;

private:
    const NetworkMethodKind& kind_;
    NetworkProblem problem_;
    Units units_;
    std::unique_ptr<NetworkMethod> method_;
    int step_ = 0;
    std::vector<std::pair<int, LossTerms>> history_;
    mutable std::optional<NetworkPredictive> predictive_;
    mutable std::optional<NetworkMethod::Findings> findings_;
};

}  // namespace credence
