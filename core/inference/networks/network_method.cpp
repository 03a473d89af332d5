#include "core/inference/networks/network_method.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace credence {

NetworkMethodKind mapMethod();
NetworkMethodKind bayesByBackpropMethod();
NetworkMethodKind dropoutMethod();
NetworkMethodKind dropConnectMethod();
NetworkMethodKind ensembleMethod();
NetworkMethodKind laplaceMethod();
NetworkMethodKind nutsMethod();

const std::vector<NetworkMethodKind>& networkMethods() {
    static const std::vector<NetworkMethodKind> methods{mapMethod(),         bayesByBackpropMethod(), dropoutMethod(),
                                                        dropConnectMethod(), ensembleMethod(),        laplaceMethod(),
                                                        nutsMethod()};
    return methods;
}

const NetworkMethodKind& findNetworkMethod(std::string_view name) {
    const auto found = std::ranges::find(networkMethods(), name, &NetworkMethodKind::name);
    if (found == networkMethods().end()) {
        throw InputError(unknownName("method", name, namesOf(networkMethods())));
    }
    return *found;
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
