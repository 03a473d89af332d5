#pragma once

#include "core/base/memo.h"
#include "core/inference/method.h"

namespace credence {

/// Any network method as a Fitting.
class NetworkTraining final : public PredictiveFitting {
public:
    /// Every method advances this many times, so that one pace suits all. On pictures a step is dear, and an advance
    /// is two, since a web page's worker hears no edit until it ends.
    static constexpr int ticks = 400;

    NetworkTraining(Method method, NetworkProblem problem, const TrainingSettings& settings);

    TrainingProgress progress() const override { return {step_, algorithm_->totalSteps()}; }
    bool done() const override { return step_ == algorithm_->totalSteps() || algorithm_->diverged(); }
    void advance() override {
        advanceTo(step_ + (problem_.pictures ? 2 : (algorithm_->totalSteps() + ticks - 1) / ticks));
    }
    void finish() override { advanceTo(algorithm_->totalSteps()); }
    bool diverged() const override { return algorithm_->diverged(); }
    int revision() const override { return revision_; }
    const Model& model() const override;
    const Findings& findings() const override;
    const NetworkTraining* network() const override { return this; }

    const Method& method() const { return method_; }
    const NetworkProblem& problem() const { return problem_; }
    /// Few draws while it trains and many once it is done; fewer of a large network.
    const NetworkBelief& belief() const;
    /// The step and the loss after each advance.
    const std::vector<std::pair<int, LossTerms>>& history() const { return history_; }

private:
    void advanceTo(int step);
    /// Sets the noise to what the trained network's errors on left-out rows show.
    void calibrateNoise();

    Method method_;
    NetworkProblem problem_;
    std::unique_ptr<NetworkMethod> algorithm_;
    bool losesDetail_;
    bool calibratesNoise_;
    int step_ = 0;
    int revision_ = 0;
    std::vector<std::pair<int, LossTerms>> history_;
    mutable Memo<int, NetworkBelief> belief_;
    mutable Memo<int, Model> model_;
    mutable Memo<int, Findings> findings_;
};

/// A network method's entry in the list. Unless it samples, it descends.
Method networkMethod(std::string name, std::string label, std::string shortLabel, MethodTraits traits,
                     NetworkAlgorithm algorithm);

}  // namespace credence
