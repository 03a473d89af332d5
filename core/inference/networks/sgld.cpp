#include "core/inference/networks/mode_walk.h"
#include "core/inference/networks/network_training.h"

namespace credence {
namespace {

/// Stochastic gradient Langevin dynamics (Welling and Teh, 2011), at a constant rate. It has no Metropolis test.
class Sgld final : public ModeWalk {
public:
    Sgld(const NetworkProblem& problem, const TrainingSettings& settings)
        : ModeWalk(problem, settings, planFor(problem, settings)) {}

    NetworkBelief belief(Index count) const override {
        const MatrixF all = visited();
        std::vector<Index> order = coarseToFine(all.cols());
        order.resize(std::min(count, all.cols()));
        return NetworkBelief::evenly(all(everything, order));
    }

private:
    // In the steepest direction, a finite step raises the variance by the factor 1/(1 − ηλ/2), and the noise of a batch
    // of B rows from n adds a share of about (ηλ/2)(n/B)/T. The rate keeps both small.
    static Plan planFor(const NetworkProblem& problem, const TrainingSettings& settings) {
        constexpr double mostRateTimesCurvature = 0.25;
        const Index batchSize = trainingBatchSize(problem, settings);
        const double batchLimit =
            batchSize < problem.rows()
                ? 0.5 * settings.temperature * static_cast<double>(batchSize) / static_cast<double>(problem.rows())
                : HUGE_VAL;
        return {batchSize, std::min(mostRateTimesCurvature, batchLimit), settings.temperature};
    }
};

}  // namespace

Method sgldMethod() {
    return networkMethod("sgld", "SGLD", "SGLD", {.walksFromMode = true, .hasTemperature = true, .needsWholeRun = true},
                         {"Prior", ModeWalk::bytes, makeMethod<Sgld>});
}

}  // namespace credence
