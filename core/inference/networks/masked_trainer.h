#pragma once

#include "core/inference/networks/trainer.h"

namespace credence {

/// A network whose weights are dropped at random, in training and in prediction, and scaled up by 1/(1 − rate) when
/// kept. The loss is the MAP loss averaged over masks, which is the variational objective of Gal and Ghahramani.
/// Biases are never dropped.
class MaskedTrainer : public Trainer {
public:
    MaskedTrainer(const NetworkProblem& problem, const TrainingSettings& settings);

    LossTerms lossAt(const VectorF& weights, int step, VectorF& gradient) override;
    NetworkBelief belief(Index count) const override;

protected:
    virtual bool dropsFromInputs() const = 0;
    /// Sets the dropped ones among a layer's weights to 0. They have a row for each input.
    virtual void drop(Eigen::Ref<MatrixF> layerMask, RandomStream& stream) const = 0;

private:
    void drawMask(Eigen::Ref<VectorF> mask, RandomStream& stream) const;

    DataLoss dataLoss_;
    VectorF mask_;
    VectorF masked_;
    VectorF slope_;
};

}  // namespace credence
