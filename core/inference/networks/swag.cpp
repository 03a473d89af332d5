#include "core/inference/networks/mode_walk.h"
#include "core/inference/networks/network_training.h"

namespace credence {
namespace {

/// Stochastic weight averaging, Gaussian (Maddox and others, 2019): a Gaussian with the mean of the weights that
/// stochastic gradient descent visits. Its covariance is half their variances, and half a low-rank estimate.
class Swag final : public ModeWalk {
public:
    Swag(const NetworkProblem& problem, const TrainingSettings& settings)
        : ModeWalk(problem, settings, planFor(problem, settings)) {}

    NetworkBelief belief(Index count) const override {
        constexpr Index mostRank = 20;
        const MatrixF all = visited();
        if (all.cols() == 1) {
            return NetworkBelief::evenly(all);
        }
        const Vector mean = all.cast<double>().rowwise().mean();
        const Matrix deviations = all.cast<double>().colwise() - mean;
        const Vector sd = deviations.cwiseAbs2().rowwise().mean().cwiseSqrt();
        std::vector<Index> columns = coarseToFine(all.cols());
        const Index rank = std::min(mostRank, all.cols());
        columns.resize(rank);
        const Matrix normals = mirroredNormals(mean.size() + rank, count, seed()).cast<double>();
        const Matrix offsets = sd.asDiagonal() * normals.topRows(mean.size()) +
                               Matrix(deviations(everything, columns)) * normals.bottomRows(rank) / std::sqrt(rank - 1);
        return NetworkBelief::evenly(((offsets / std::numbers::sqrt2).colwise() + mean).cast<float>());
    }

private:
    /// The batches are its only noise, so they hold at most a quarter of the rows.
    static Plan planFor(const NetworkProblem& problem, const TrainingSettings& settings) {
        return {.batchSize = std::min(trainingBatchSize(problem, settings), (problem.rows() + 3) / 4),
                .rateTimesCurvature = 1};
    }
};

}  // namespace

Method swagMethod() {
    return networkMethod("swag", "SWAG", "SWAG", {.walksFromMode = true, .needsWholeRun = true},
                         {"Decay", ModeWalk::bytes, makeMethod<Swag>});
}

}  // namespace credence
