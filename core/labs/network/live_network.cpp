#include "core/labs/network/live_network.h"

namespace credence {
namespace {

TrainingSettings watching(TrainingSettings settings, Scaling input, Interval range) {
    settings.watchedInputs =
        toVector(evenGrid({input.standardised(range.low), input.standardised(range.high)}, 12)).cast<float>();
    return settings;
}

}  // namespace

LiveNetwork::LiveNetwork(const NetworkMethodKind& kind, NetworkProblem problem, TrainingSettings settings,
                         const Units& units, Interval range)
    : LiveTraining(kind, std::move(problem), watching(std::move(settings), units.input, range)), units_(units) {}

const NetworkPredictive& LiveNetwork::predictive() const {
    return predictive_(revision(),
                       [this] { return NetworkPredictive(problem(), belief(64, 2000), units_.input, units_.target); });
}

}  // namespace credence
