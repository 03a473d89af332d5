#include "core/inference/gp_evidence.h"
#include "core/inference/linear_evidence.h"
#include "core/inference/method.h"

namespace credence {
namespace {

LinearSpace spaceFor(const Examples& examples, const ModelSettings& settings) {
    return {.basis = settings.basis.value_or(Basis{.kind = Basis::Kind::Identity, .size = examples.x.cols() + 1})};
}

std::unique_ptr<Fitting> startLinear(const Method& method, const Examples& examples, const ModelSettings& settings) {
    const LinearSpace space = spaceFor(examples, settings);
    const LinearData data(space, examples.x, examples.y);
    const WeightBelief weights = method.traits.hasPrior
                                     ? LinearPosterior(data, settings.weightSd, settings.noiseSd).weights
                                     : WeightBelief::exactly(data.leastSquares().solution);
    return closedForm({.values = std::make_shared<LinearPredictive>(space, weights, settings.noiseSd)});
}

ModelSettings tuneLinear(const Examples& examples, ModelSettings settings) {
    const LinearData data(spaceFor(examples, settings), examples.x, examples.y);
    const LinearScales scales = maximiseEvidence(data, {}, true, true).scales;
    settings.weightSd = scales.priorSd;
    settings.noiseSd = std::max(scales.noiseSd, 1e-6);
    return settings;
}

}  // namespace

Method leastSquaresMethod() {
    return {"mle", "Least squares", "LS", {.fitsClasses = false, .hasPrior = false, .hasSpread = false}, startLinear};
}

Method linearMethod() {
    return {"linear", "Linear", "Lin", {.fitsClasses = false}, startLinear, tuneLinear};
}

}  // namespace credence
