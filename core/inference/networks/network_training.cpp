#include "core/inference/networks/network_training.h"

namespace credence {

NetworkTraining::NetworkTraining(Method method, NetworkProblem problem, const TrainingSettings& settings)
    : method_(std::move(method)),
      problem_(std::move(problem)),
      algorithm_(method_.algorithm.make(problem_, settings)) {}

void NetworkTraining::advanceTo(int step) {
    step = std::min(step, algorithm_->totalSteps());
    ++revision_;
    algorithm_->advanceTo(step);
    if (!algorithm_->diverged()) {
        step_ = step;
        history_.emplace_back(step_, algorithm_->loss());
    }
}

const NetworkBelief& NetworkTraining::belief() const {
    return belief_(revision_, [this] {
        // Classes are mapped over a whole plane or picture, where each draw costs more than along a curve.
        const bool curve = problem_.likelihood.targets == 1;
        const Index wanted = done() ? (curve ? 2000 : 128) : (curve ? 64 : 16);
        const Index affordable = (done() ? 4'000'000 : 40'000) / problem_.architecture.weights();
        return algorithm_->belief(std::clamp<Index>(affordable, 8, wanted) / 2 * 2);
    });
}

const Model& NetworkTraining::model() const {
    return model_(revision_, [this] { return networkModel(problem_, belief()); });
}

const Findings& NetworkTraining::findings() const {
    return findings_(revision_, [this] {
        Findings found = algorithm_->findings();
        if (algorithm_->diverged()) {
            found.alarm = "Training diverged";
            found.notices.push_back(
                method_.label +
                " diverged, most likely because learning_rate is too high. This is its last sound state.");
        } else if (done() && found.mixing && !found.mixing->alarm().empty()) {
            found.alarm = found.mixing->alarm();
            found.notices.push_back(found.mixing->notice() +
                                    " More draws, more noise or a smaller network would help.");
        }
        return found;
    });
}

Method networkMethod(std::string name, std::string label, std::string shortLabel, MethodTraits traits,
                     NetworkAlgorithm algorithm) {
    traits.isNetwork = true;
    traits.descends = !traits.samples;
    const auto begin = [](const Method& method, const Examples& examples,
                          const ModelSettings& settings) -> std::unique_ptr<Fitting> {
        return std::make_unique<NetworkTraining>(method, NetworkProblem::of(settings.network, examples),
                                                 settings.training);
    };
    return {std::move(name), std::move(label), std::move(shortLabel), traits, begin, nullptr, std::move(algorithm)};
}

}  // namespace credence
