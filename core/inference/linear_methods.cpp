#include "core/inference/gp_evidence.h"
#include "core/inference/linear_estimate.h"
#include "core/inference/method.h"

namespace credence {
namespace {

constexpr double leastNoiseSd = 1e-6;  // for standardised targets

LinearSpace spaceFor(const Examples& examples, const ModelSettings& settings) {
    return settings.basis ? LinearSpace{.basis = *settings.basis} : LinearSpace::plain(examples.x.cols());
}

std::unique_ptr<PredictiveFitting> startLinear(const Method& method, const Examples& examples,
                                               const ModelSettings& settings) {
    if (examples.categories.count > 0) {
        return closedForm({.values = CategoryRegression(examples).predictive(settings.weightSd, settings.noiseSd)});
    }
    const LinearSpace space = spaceFor(examples, settings);
    const LinearData data(space, examples.x, examples.y);
    if (!method.traits.hasPrior) {
        const Vector solution = data.leastSquares().solution;
        const double spareRows = data.rows - static_cast<double>(data.weights());
        const double noiseSd = settings.estimated.noise && spareRows > 0
                                   ? std::max(std::sqrt(data.squaredError(solution) / spareRows), leastNoiseSd)
                                   : settings.noiseSd;
        return closedForm(
            {.values = std::make_shared<LinearPredictive>(space, WeightBelief::exactly(solution), noiseSd)});
    }
    const LinearScales given{settings.weightSd, settings.noiseSd};
    const LinearEstimate scales = settings.estimated.any()
                                      ? LinearEstimate(data, given, settings.estimated.signal, settings.estimated.noise)
                                      : LinearEstimate(given);
    const LinearPosterior atMode(data, scales.mode.priorSd, scales.mode.noiseSd);
    const WeightBelief weights = scales.members.size() > 1 ? scales.beliefGiven(data) : atMode.weights;
    Findings findings;
    if (atMode.lostToRounding) {
        findings.notices = {method.says(LinearPosterior::roundingNotice)};
    }
    return closedForm({.values = std::make_shared<LinearPredictive>(space, weights, scales.noiseSd())}, findings);
}

/// The rows are reduced a block at a time, so their number does not count.
double linearBytes(const Method& /*method*/, const FitSize& size, const ModelSettings& settings) {
    const double weights = settings.basis ? static_cast<double>(settings.basis->size) : size.inputs + 1;
    return sizeof(double) * weights * (7 * weights + 4 * 2048);
}

ModelSettings tuneLinear(const Examples& examples, ModelSettings settings) {
    const LinearScales scales =
        examples.categories.count > 0
            ? maximiseEvidence(CategoryRegression(examples)).scales
            : maximiseEvidence(LinearData(spaceFor(examples, settings), examples.x, examples.y), {}, true, true).scales;
    settings.weightSd = scales.priorSd;
    settings.noiseSd = std::max(scales.noiseSd, leastNoiseSd);
    return settings;
}

}  // namespace

Method leastSquaresMethod() {
    return {"mle",       "Least squares", "LS", {.fitsClasses = false, .hasPrior = false, .hasSpread = false},
            startLinear, linearBytes};
}

Method linearMethod() {
    return {"linear",    "Linear",    "Lin",     {.fitsClasses = false, .takesCompactCategories = true},
            startLinear, linearBytes, tuneLinear};
}

}  // namespace credence
