#include "core/inference/linear_evidence.h"

#include "core/inference/gp_evidence.h"
#include "core/math/maximise.h"

namespace credence {
namespace {

/// `evidence` is by the logarithms of the two scales. The sizes of the data's columns set the range of the search.
LinearOptimum bestScales(const LogDensity& evidence, const LinearData& data, LinearScales start, bool priorFree,
                         bool noiseFree) {
    // The target's root mean square, and the weights' size at which the basis would reach it.
    const double targetNorm = data.factor.col(data.weights()).norm();
    const double target = targetNorm > 0 ? targetNorm / std::sqrt(data.rows) : 1;
    const double weight = target * std::sqrt(data.rows) / data.factor.leftCols(data.weights()).norm();
    const Vector2 given(std::log(start.priorSd), std::log(start.noiseSd));
    const auto unlessFixed = [&](double priorSd, double noiseSd) {
        return Vector2(priorFree ? std::log(priorSd) : given[0], noiseFree ? std::log(noiseSd) : given[1]);
    };
    const Box box{.lower = unlessFixed(1e-4 * weight, 1e-6 * target),
                  .upper = unlessFixed(1e6 * std::max(weight, target), 10 * target)};

    Ascent best = maximise(evidence, given, box, 200);
    for (const Vector2& restart : {unlessFixed(weight, 0.3 * target), unlessFixed(30 * target, 0.03 * target)}) {
        if (Ascent ascent = maximise(evidence, restart, box, 200); ascent.value > best.value + 1e-9) {
            best = std::move(ascent);
        }
    }
    return {.scales = {priorFree ? std::exp(best.best()[0]) : start.priorSd,
                       noiseFree ? std::exp(best.best()[1]) : start.noiseSd},
            .converged = best.converged};
}

}  // namespace

LinearOptimum maximiseEvidence(const LinearData& data, LinearScales start, bool priorFree, bool noiseFree) {
    const LogDensity evidence = [&](const Vector& logScales, Vector& gradient) {
        const LinearPosterior posterior(data, std::exp(logScales[0]), std::exp(logScales[1]));
        gradient = posterior.evidenceGradient.cwiseProduct(Vector2(priorFree, noiseFree));
        return posterior.logEvidence;
    };
    return bestScales(evidence, data, start, priorFree, noiseFree);
}

LinearOptimum maximiseEvidence(const CategoryRegression& regression) {
    const LogDensity evidence = [&](const Vector& logScales, Vector& gradient) {
        return regression.logEvidence(std::exp(logScales[0]), std::exp(logScales[1]), gradient);
    };
    return bestScales(evidence, regression.withoutCategories(), {}, true, true);
}

}  // namespace credence
