#include "core/inference/networks/trainer.h"

namespace credence {

MapTrainer::MapTrainer(const NetworkProblem& problem, const TrainingSettings& settings, std::uint64_t member,
                       double adversarial)
    : Trainer(problem, settings, startingWeights(problem, settings, member)), dataLoss_(problem_, adversarial) {}

LossTerms MapTrainer::lossAt(const VectorF& weights, int step, VectorF& gradient) {
    return {dataLoss_(weights, batchAt(step), 1, gradient), problem_.penalty(weights, 1, gradient)};
}

NetworkMethodKind mapMethod() {
    return {"map", "MAP", "MAP", "Decay", checkOneNetwork, makeMethod<MapTrainer>};
}

}  // namespace credence
