#include "core/inference/networks/gauss_newton.h"
#include "core/inference/networks/network_training.h"
#include "core/inference/networks/trainer.h"

namespace credence {

MapTrainer::MapTrainer(const NetworkProblem& problem, const TrainingSettings& settings, std::uint64_t member,
                       double adversarial, bool decays)
    : Trainer(problem, settings, startingWeights(problem, settings, member)),
      centre_(VectorF::Zero(parameters().size())),
      dataLoss_(problem_, adversarial),
      decays_(decays),
      awaitsSolving_(settings.tunesPrior && decays),
      fromCentre_(centre_.size()) {
    if (settings.tunesPrior) {
        const Index hiddenWeights = problem.architecture.layers().back().offset;
        centre_.head(hiddenWeights) = parameters().head(hiddenWeights);
    }
}

void MapTrainer::advanceTo(int step) {
    Trainer::advanceTo(step);
    if (awaitsSolving_ && finished() && !diverged()) {
        solveOutputLayer();
        awaitsSolving_ = false;
    }
}

void MapTrainer::solveOutputLayer() {
    constexpr Index mostWeights = 500;
    const Index first = problem_.architecture.layers().back().offset;
    const Index count = parameters().size() - first;
    if (count > mostWeights) {
        return;
    }
    VectorF gradient = VectorF::Zero(parameters().size());
    const auto wholeLoss = [&](const VectorF& weights) {
        return dataLoss_(weights, {0, problem_.rows()}, 1, gradient) + problem_.penalty(weights - centre_, 1, gradient);
    };
    const double before = wholeLoss(parameters());
    VectorF solved = parameters();
    solved.tail(count) -= gaussNewtonCurvature(problem_, parameters(), first)
                              ->precision.solve(gradient.tail(count).cast<double>())
                              .cast<float>();
    if (wholeLoss(solved) < before) {
        replaceParameters(std::move(solved));
    }
}

LossTerms MapTrainer::lossAt(const VectorF& weights, int step, VectorF& gradient) {
    return lossOn(weights, batchAt(step), gradient);
}

LossTerms MapTrainer::lossOn(const VectorF& weights, Batch batch, VectorF& gradient) {
    fromCentre_ = weights - centre_;
    return {dataLoss_(weights, batch, 1, gradient), decays_ ? problem_.penalty(fromCentre_, 1, gradient) : 0};
}

Method mapMethod() {
    return networkMethod("map", "MAP", "MAP", {.hasSpread = false}, {"Decay", oneNetworkBytes, makeMethod<MapTrainer>});
}

}  // namespace credence
