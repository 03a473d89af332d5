#include "core/inference/networks/network_training.h"

namespace credence {
namespace {

/// Adds rows of class −1, spread over the region wherever it is clear of data.
Examples withOutsiders(Examples examples, const std::array<Interval, 2>& region) {
    const Inputs known = examples.sampled(1000).x;
    const Eigen::Array2d reach(0.1 * region[0].span(), 0.1 * region[1].span());
    const Inputs candidates = gridOver(region[0].padded(0.05), region[1].padded(0.05),
                                       std::clamp(static_cast<int>(1.3 * std::sqrt(examples.size())), 13, 400));
    std::vector<Index> clear;
    for (Index i = 0; i < candidates.rows(); ++i) {
        const Array offsets = (known.rowwise() - candidates.row(i)).array().rowwise() / reach.transpose();
        if ((offsets.square().rowwise().sum() > 1).all()) {
            clear.push_back(i);
        }
    }
    const Index added = std::ssize(clear);
    examples.x.conservativeResize(examples.size() + added, 2);
    examples.y.conservativeResize(examples.x.rows());
    examples.x.bottomRows(added) = candidates(clear, everything);
    examples.y.tail(added).setConstant(-1);
    return examples;
}

std::unique_ptr<PredictiveFitting> startPriorNetwork(const Method& method, const Examples& examples,
                                                     const ModelSettings& settings) {
    NetworkProblem problem = NetworkProblem::of(settings.network, withOutsiders(examples, settings.region));
    problem.likelihood.kind = Likelihood::Kind::Dirichlet;
    return std::make_unique<NetworkTraining>(method, std::move(problem), settings.training);
}

}  // namespace

/// One network whose outputs are a Dirichlet, taught to be flat away from the data. It takes two inputs.
Method priorNetworkMethod() {
    Method method = networkMethod("prior_network", "Prior network", "PN", {.fitsValues = false}, mapMethod().algorithm);
    method.begin = startPriorNetwork;
    return method;
}

}  // namespace credence
