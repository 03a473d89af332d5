#include "core/kit/self_check.h"

#include "core/inference/gp_estimate.h"
#include "core/kit/estimation.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/regression.h"
#include "core/math/band_check.h"

namespace credence {
namespace {

constexpr Index mostCheckedRows = 1000;

bool checksItself(const Scene& scene) {
    return isAutomatic(scene) && scene[param::seen] > 1;
}

/// Neighbours stay together, so that a missed pattern shows. A prediction over several inputs is slow, so they get
/// fewer.
GpProblem checkedPart(const GpProblem& rows) {
    constexpr Index runs = 20;
    return rows.x.cols() == 1 ? rows.inRuns(mostCheckedRows, runs) : rows.sampled(mostCheckedRows / 2);
}

/// Runs of consecutive rows, evenly spread through the table. Single rows far apart would hide a fine pattern.
std::vector<std::size_t> evenlySpreadRows(std::size_t size) {
    constexpr std::size_t runLength = 50;
    std::vector<std::size_t> rows(std::min<std::size_t>(size, mostCheckedRows));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::size_t placeInRun = i % runLength;
        rows[i] = (i - placeInRun) * size / rows.size() + placeInRun;
    }
    return rows;
}

std::optional<std::string> verdictOn(const Vector& residuals, const Inputs& x) {
    return x.cols() == 1 ? bandContradiction(residuals, x) : bandContradiction(residuals);
}

/// The finding, with a likelihood to try if the rows point to one and the lab offers it.
std::string withAdvice(std::string finding, const Scene& scene, const Vector& residuals, const Vector& y) {
    constexpr double outlierResidual = 4;
    if (!scene.has(param::likelihood)) {
        return finding;
    }
    if (y.minCoeff() >= 0 && y == y.array().round().matrix()) {
        return finding + " If the targets are counts, try the Poisson likelihood.";
    }
    if (residuals.cwiseAbs().maxCoeff() > outlierResidual) {
        return finding + " For outliers, try Student's t as the likelihood.";
    }
    return finding;
}

/// Taking a row's Gaussian factor out of the belief about f leaves the belief from the other rows. The residual is
/// the normal quantile of the target's place in the prediction from that. A whole number covers a range of places, of
/// which one is picked at random.
Vector latentResiduals(const Marginals& f, const Vector& y, const Vector& noiseSds, const Family& family) {
    constexpr double leastShare = 1e-3;
    constexpr double farthest = 1 - 1e-12;
    static const Numbers nodes = evenGrid({-4, 4}, 33);
    RandomStream stream(0, "left-out rows");
    Vector residuals(y.size());
    for (Index row = 0; row < y.size(); ++row) {
        const LogTerms terms = family.at(y[row], f.mean[row], noiseSds[row]);
        const double variance =
            f.variance[row] / std::max(leastShare, 1 - std::max(0.0, terms.curvature) * f.variance[row]);
        const double mean = f.mean[row] - variance * terms.slope;
        const double within = stream.uniform();
        double below = 0;
        double total = 0;
        for (const double node : nodes) {
            const auto cdf = [&](double target) {
                return target < family.support().low
                           ? 0
                           : family.cdf(target, mean + node * std::sqrt(variance), noiseSds[row]);
            };
            const double weight = Normal{}.density(node);
            below += weight * (family.isDiscrete() ? std::lerp(cdf(y[row] - 1), cdf(y[row]), within) : cdf(y[row]));
            total += weight;
        }
        residuals[row] = std::isnan(below) ? 0 : centralZ(std::clamp(2 * below / total - 1, -farthest, farthest));
    }
    return residuals;
}

}  // namespace

std::optional<std::string> selfCheck(const Scene& scene, const Predictive& posterior, const GpProblem& rows) {
    if (scene.data->size() == 1 && estimates(scene, param::noiseSd.name)) {
        return singleRowFinding;
    }
    if (!checksItself(scene)) {
        return std::nullopt;
    }
    const GpProblem part = checkedPart(rows);
    const Vector residuals = leftOutResiduals(posterior, part);
    // Errors that no plot can show, as for a target without noise, are nothing to judge a band by.
    constexpr double visibleShare = 1e-3;
    const double spread = sdOf(toNumbers(part.y));
    const double noiseSd = std::sqrt(posterior.marginals(part.x.topRows(1)).noiseVariance[0]);
    const bool isExact =
        part.errors.size() == 0 && noiseSd < visibleShare * spread && residuals.norm() < std::sqrt(residuals.size());
    const auto finding = spread > 0 && !isExact && residuals.allFinite() ? verdictOn(residuals, part.x) : std::nullopt;
    return finding ? std::optional(withAdvice(*finding, scene, residuals, part.y)) : std::nullopt;
}

std::optional<std::string> selfCheck(const Scene& scene, const Predictive& latent, const GpProblem& rows,
                                     const Family& family) {
    if (!checksItself(scene)) {
        return std::nullopt;
    }
    const GpProblem part = checkedPart(rows);
    return verdictOn(latentResiduals(latent.marginals(part.x), part.y, part.errors, family), part.x);
}

std::optional<std::string> selfCheck(const Scene& scene, const LatentModel& latent, const Inputs& x) {
    if (!checksItself(scene)) {
        return std::nullopt;
    }
    const LatentProblem& problem = latent.problem;
    const std::vector<std::size_t> rows = evenlySpreadRows(problem.y.size());
    const Matrix design = problem.design(rows, everything);
    const Marginals f{
        .mean = design * latent.mode.gaussian.mean +
                toVector(transformed(rows, [&](std::size_t row) { return problem.offsetAt(static_cast<Index>(row)); })),
        .variance = product(design, latent.mode.gaussian.root).rowwise().squaredNorm()};
    return verdictOn(latentResiduals(f, problem.y(rows), problem.noiseSds(rows), *problem.family), x(rows, everything));
}

GpProblem rowsToCheck(const Scene& scene) {
    const Dataset rows = scene.data->select(evenlySpreadRows(scene[param::seen]));
    return {inputsOf(rows), toVector(rows.y()), Inputs()};
}

}  // namespace credence
