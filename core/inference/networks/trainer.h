#pragma once

#include "core/inference/method.h"
#include "core/math/adam.h"

namespace credence {

/// Adam on one loss, with a learning rate that falls along a cosine. Methods differ in the loss. A step allocates
/// nothing.
class Trainer : public NetworkMethod {
public:
    int totalSteps() const override { return settings_.steps; }
    void advanceTo(int step) override;
    LossTerms loss() const override { return loss_; }
    bool diverged() const override { return diverged_; }

    /// The last ones whose loss was sound.
    const VectorF& parameters() const { return sound_; }

    /// The loss at that step, whose batch and noise depend on the step's number alone. Adds its gradient to `gradient`.
    virtual LossTerms lossAt(const VectorF& parameters, int step, VectorF& gradient) = 0;

protected:
    Trainer(const NetworkProblem& problem, const TrainingSettings& settings, VectorF start);

    /// After the last step, when only parameters() matters.
    void replaceParameters(VectorF better) { sound_ = std::move(better); }
    Batch batchAt(int step) const;
    bool finished() const { return diverged_ || step_ == settings_.steps; }

    NetworkProblem problem_;  // shuffled, so that consecutive rows make a fair batch
    TrainingSettings settings_;

private:
    VectorF parameters_;
    VectorF sound_;
    VectorF gradient_;
    Adam<float> adam_;
    LossTerms loss_;
    double ceiling_ = HUGE_VAL;
    int step_ = 0;
    bool diverged_ = false;
};

/// One network, trained to the most probable weights.
class MapTrainer : public Trainer {
public:
    MapTrainer(const NetworkProblem& problem, const TrainingSettings& settings, std::uint64_t member = 0,
               double adversarial = 0, bool decays = true);

    void advanceTo(int step) override;
    LossTerms lossAt(const VectorF& weights, int step, VectorF& gradient) override;
    NetworkBelief belief(Index /*count*/) const override { return NetworkBelief::evenly(parameters()); }

    /// The loss on those rows, scaled up to all of them. Adds its gradient to `gradient`.
    LossTerms lossOn(const VectorF& weights, Batch batch, VectorF& gradient);

protected:
    /// What the weights decay towards. That is 0, except that under a tuned prior the hidden layers keep their start,
    /// which is a sample from the prior (Pearce and others, 2020). Units that the data do not need then stay in place,
    /// and give uncertainty in gaps.
    VectorF centre_;

private:
    /// One Gauss–Newton step on all the rows, if it lowers the loss. Adam alone cannot follow very precise data.
    void solveOutputLayer();

    DataLoss dataLoss_;
    bool decays_;
    bool awaitsSolving_;
    VectorF fromCentre_;
};

VectorF startingWeights(const NetworkProblem& problem, const TrainingSettings& settings, std::uint64_t member = 0);

/// Standard normals in mirrored pairs, a draw in each column, so that their mean is exactly 0.
MatrixF mirroredNormals(Index rows, Index count, std::uint64_t seed);

double oneNetworkBytes(const Architecture& architecture, const TrainingSettings& settings, double rows);

template <typename Method>
std::unique_ptr<NetworkMethod> makeMethod(const NetworkProblem& problem, const TrainingSettings& settings) {
    return std::make_unique<Method>(problem, settings);
}

}  // namespace credence
