#include "core/inference/networks/network_method.h"

#include "core/models/classes/network_classifier.h"

namespace credence {

Model networkModel(const NetworkProblem& problem, NetworkBelief belief) {
    if (problem.likelihood.kind == Likelihood::Kind::Categorical ||
        problem.likelihood.kind == Likelihood::Kind::Dirichlet) {
        return {.classes = std::make_shared<NetworkClassifier>(problem, std::move(belief))};
    }
    return {.values = std::make_shared<NetworkPredictive>(problem, std::move(belief))};
}

void checkCopies(const Architecture& architecture, double weightCopies, double workingCopies) {
    const auto weights = static_cast<double>(architecture.weights());
    double working = 8 * weights;
    for (const Architecture::Layer& layer : architecture.layers()) {
        working += static_cast<double>(3 * Network::batchLimit * layer.outputs);
    }
    if (sizeof(float) * (weightCopies * weights + workingCopies * working) > 1e9) {
        throw InputError("This method would need more than its limit of 1 GB for " +
                         counted(architecture.weights(), "weight") +
                         ": make hidden smaller, or take fewer members, chains or samples.");
    }
}

}  // namespace credence
