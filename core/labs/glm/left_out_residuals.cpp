#include "core/inference/quantile_residual.h"
#include "core/math/band_check.h"
#include "glm_lab.h"

namespace credence::labs::glm {

std::optional<std::string> leftOutContradiction(const Scene& scene, const Posterior& posterior) {
    constexpr std::size_t mostRows = 1000;
    constexpr std::size_t mostDraws = 200;
    constexpr double fewestEffectiveDraws = 30;
    const MultilevelModel& model = posterior.model;
    const MultilevelRows rows = model.rows->select(sampleRows(model.rows->y.size(), mostRows));
    const Matrix draws = posterior.someDraws(mostDraws);
    const Matrix eta = model.layout.predictorByDraw(rows, draws.transpose());
    const Vector noises = model.noisesOf(draws);
    Vector residuals(rows.y.size());
    RandomStream stream(scene[param::seed], "left out");
    for (Index row = 0; row < residuals.size(); ++row) {
        throwIfCancelled();
        const double y = rows.y[row];
        const Vector sds = model.scalesAt(rows, row, noises);
        const Vector logRatios = -model.family->logLikelihoods(y, eta.col(row), sds);
        // Dividing by a row's likelihood leaves it out. The weights are truncated as by Ionides (2008).
        Vector weights = (logRatios.array() - logRatios.maxCoeff()).exp();
        weights = weights.cwiseMin(weights.mean() * std::sqrt(weights.size()));
        // If a few draws would decide, the row stays in. That can hide a fault, but it raises no false alarm.
        if (square(weights.sum()) / weights.squaredNorm() < fewestEffectiveDraws) {
            weights.setOnes();
        }
        residuals[row] = quantileResidual(*model.family, y, {eta.col(row), sds, weights}, stream);
    }
    return bandContradiction(residuals, eta.colwise().mean().transpose());
}

}  // namespace credence::labs::glm
