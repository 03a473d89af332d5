#pragma once

#include "core/inference/networks/network_method.h"
#include "core/report/report.h"

namespace credence {

/// A method at work on a problem, a tick at a time.
class LiveTraining {
public:
    /// Every method takes this many ticks, so that one pace suits all.
    static constexpr int ticks = 400;

    LiveTraining(const NetworkMethodKind& kind, NetworkProblem problem, const TrainingSettings& settings);

    bool done() const { return step_ == method_->totalSteps() || method_->diverged(); }
    void tick();

    const NetworkProblem& problem() const { return problem_; }
    const NetworkMethodKind& kind() const { return kind_; }
    TrainingProgress progress() const { return {step_, method_->totalSteps()}; }
    /// The step and the loss after each tick.
    const std::vector<std::pair<int, LossTerms>>& history() const { return history_; }
    /// Rises whenever the belief may have changed.
    int revision() const { return revision_; }
    const NetworkMethod::Findings& findings() const;

    /// In a few words for the plot; empty if all is well.
    std::string alarm() const;
    std::vector<std::string> notices() const;

protected:
    /// At most `few` draws while it trains and `many` once it is done; fewer of a large network.
    NetworkBelief belief(Index few, Index many) const;

private:
    const NetworkMethodKind& kind_;
    NetworkProblem problem_;
    std::unique_ptr<NetworkMethod> method_;
    int step_ = 0;
    int revision_ = 0;
    std::vector<std::pair<int, LossTerms>> history_;
    mutable std::optional<NetworkMethod::Findings> findings_;
};

}  // namespace credence
