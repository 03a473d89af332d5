#include "core/inference/networks/network_training.h"
#include "core/inference/networks/trainer.h"

namespace credence {

MapTrainer::MapTrainer(const NetworkProblem& problem, const TrainingSettings& settings, std::uint64_t member,
                       double adversarial, bool decays)
    : Trainer(problem, settings, startingWeights(problem, settings, member)),
      dataLoss_(problem_, adversarial),
      decays_(decays) {}

LossTerms MapTrainer::lossAt(const VectorF& weights, int step, VectorF& gradient) {
    return {dataLoss_(weights, batchAt(step), 1, gradient), decays_ ? problem_.penalty(weights, 1, gradient) : 0};
}

Method mapMethod() {
    return networkMethod("map", "MAP", "MAP", {.hasSpread = false}, {"Decay", oneNetworkBytes, makeMethod<MapTrainer>});
}

}  // namespace credence
