#include "core/inference/networks/masked_trainer.h"

namespace credence {

MaskedTrainer::MaskedTrainer(const NetworkProblem& problem, const TrainingSettings& settings)
    : Trainer(problem, settings, startingWeights(problem, settings)),
      dataLoss_(problem_),
      mask_(parameters().size()),
      masked_(mask_.size()),
      slope_(mask_.size()) {}

void MaskedTrainer::drawMask(Eigen::Ref<VectorF> mask, RandomStream& stream) const {
    mask.setOnes();
    for (const Architecture::Layer& layer :
         std::span(problem_.architecture.layers()).subspan(dropsFromInputs() ? 0 : 1)) {
        auto weights =
            Eigen::Map<MatrixF>(mask.data() + layer.offset, layer.inputs + 1, layer.outputs).topRows(layer.inputs);
        weights.setConstant(static_cast<float>(1 / (1 - settings_.dropRate)));
        drop(weights, stream);
    }
}

LossTerms MaskedTrainer::lossAt(const VectorF& weights, int step, VectorF& gradient) {
    constexpr int masksPerStep = 4;
    constexpr float share = 1.0F / masksPerStep;
    RandomStream stream(settings_.seed, "masks", step);
    LossTerms terms;
    for (int draw = 0; draw < masksPerStep; ++draw) {
        drawMask(mask_, stream);
        masked_ = weights.cwiseProduct(mask_);
        slope_.setZero();
        terms.fit += share * dataLoss_(masked_, batchAt(step), share, slope_);
        terms.penalty += share * problem_.penalty(masked_, share, slope_);
        gradient += slope_.cwiseProduct(mask_);
    }
    return terms;
}

NetworkBelief MaskedTrainer::belief(Index count) const {
    MatrixF masks(parameters().size(), count);
    RandomStream stream(settings_.seed, "belief");
    for (Index draw = 0; draw < count; ++draw) {
        drawMask(masks.col(draw), stream);
    }
    return NetworkBelief::evenly(parameters().asDiagonal() * masks);
}

}  // namespace credence
