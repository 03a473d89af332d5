#include "linear_lab.h"

#include "core/inference/gp_evidence.h"
#include "core/inference/linear_evidence.h"

namespace credence::labs::linear {
namespace {

ParamSpecs basisParameters(const Scene& scene, Interval x) {
    const Basis::Kind basis = scene[own::basis];
    const bool local = basis == Basis::Kind::Gaussian || basis == Basis::Kind::Sigmoid;
    const bool standardised = scene.valueOr(param::standardize, true);
    const auto length = [&](ParamSpec spec) { return asLengthAlongInput(scene, std::move(spec), standardised); };
    const auto place = [&](const ParamSpec& spec) { return standardised ? spec : asPlaceAlongInput(scene, spec); };
    return {own::basis,
            hasToyScale(scene) ? ParamSpec(own::size) : own::size.startingAt(16.0),
            length(own::width).over({x.span() / 100, x.span()}).when(local),
            length(own::period).over({x.span() / 10, 3 * x.span()}).when(basis == Basis::Kind::Fourier),
            place(own::centresFrom).over(x.padded(0.2)).when(local),
            place(own::centresTo).over(x.padded(0.2)).when(local)};
}

ParamSpecs overlayParameters(const Scene& scene) {
    const Estimator estimator = scene[own::estimator];
    const double last = scene[own::size] - 1;
    return {own::showMle.when(estimator != Estimator::Mle),
            own::showMap.when(estimator != Estimator::Map),
            own::showBayes.when(estimator != Estimator::Bayes),
            own::weightedBasis,
            own::weightA.upTo(last).when(last > 1),
            own::weightB.upTo(last).when(last > 1)};
}

ParamSpecs parameters(const Scene& scene) {
    const bool table = !hasToyScale(scene);
    const Frame frame = modelFrame(scene, table);
    const ParamSpecs scales = scaleParameters(scene);
    ParamSpec estimator = own::estimator;
    if (!isConjugate(scene)) {
        estimator.options[0].label = "Maximum likelihood";
        estimator.options[1].label = "MAP";
    }
    const bool bayes = scene[own::estimator] == Estimator::Bayes;
    return paramList(dataParameters(scene), estimator, basisParameters(scene, frame.x), own::prior, scales.front(),
                     likelihoodParameters(scene),
                     hasLink(scene) ? param::noiseSd.with(&ParamSpec::learnable, true).when(false) : scales.back(),
                     learningParameters(scene),
                     inferenceParameters(scene, bayes && !isConjugate(scene), bayes && isConjugate(scene)),
                     regressionViewParameters(scene, scene[own::estimator] == Estimator::Bayes),
                     overlayParameters(scene), param::standardize.startingAt(table), param::seed);
}

/// By the evidence of a sample, where that is quick and well posed; otherwise by the targets' size.
LinearScales suggestedScales(const Scene& scene, const LinearSpace& space) {
    const Dataset sample = scene.data->select(sampleRows(scene.data->size(), 1000));
    const double spread = sdOf(sample.y()) / space.target.scale;
    const double size = std::hypot(spread, space.target.standardised(meanOf(sample.y())));
    const double fallback = size > 0 ? size : sample.frame.y.span() / 5 / space.target.scale;
    const LinearScales plain{fallback, spread > 0 ? 0.3 * spread : 0.1 * fallback};
    if (sample.size() < 6 || spread == 0 || space.basis.size > 40) {
        return plain;
    }
    const LinearScales best =
        maximiseEvidence(LinearData(space, toVector(sample.x()), toVector(sample.y())), plain, true, true).scales;
    return {std::max(best.priorSd, 0.1 * size), std::max(best.noiseSd, 0.01 * spread)};
}

Parameters adapt(const Scene& scene) {
    if (hasToyScale(scene) && !scene[param::standardize]) {
        return {};
    }
    LinearSpace space = linearSpaceOf(scene);
    const Interval frame = scene.data->frame.x;
    const Interval x =
        Interval{space.input.standardised(frame.low), space.input.standardised(frame.high)}.widenedIfFlat();
    const double step = roundStep(x.span() / 200);
    Basis& basis = space.basis;
    basis.centres = {std::floor(x.low / step) * step, std::ceil(x.high / step) * step};
    basis.width = roundToDigits(0.9 * x.span() / static_cast<double>(std::max<Index>(basis.size - 2, 2)), 2);
    basis.period = roundToDigits(1.2 * x.span(), 2);
    LinearScales scales =
        hasLink(scene)
            ? LinearScales{std::max(1.5, std::abs(familyOf(scene)->suiting(toVector(scene.data->y()).sum(),
                                                                           static_cast<double>(scene.data->size())))),
                           0.3}
            : suggestedScales(scene, space);
    scales.noiseSd = noiseBesideErrors(scene, scales.noiseSd, space.target.scale);
    return {own::centresFrom(roundToDigits(basis.centres.low, 14)),
            own::centresTo(roundToDigits(basis.centres.high, 14)),
            own::width(basis.width),
            own::period(basis.period),
            own::priorSd(roundToDigits(scales.priorSd, 2)),
            param::noiseSd(roundToDigits(scales.noiseSd, 2))};
}

void validate(const Scene& scene) {
    checkTargets(scene);
    if (!isConjugate(scene)) {
        checkLatentSize(static_cast<double>(scene.data->size()), scene[own::size], "lower size");
    }
}

Parameters preview(const Scene& scene) {
    const bool bayes = scene[own::estimator] == Estimator::Bayes;
    return quickInference(scene, bayes && !isConjugate(scene), bayes && isConjugate(scene));
}

Learned learn(const Scene& scene, const Progress& progress) {
    if (!isConjugate(scene)) {
        return learnByDifferences(scene, latentEvidence, progress);
    }
    const std::vector<bool> free{!isLocked(scene, own::priorSd.name), !isLocked(scene, param::noiseSd.name)};
    if (const auto reason = nothingToLearn(scene, free)) {
        return {.notices = {*reason}};
    }
    const LinearOptimum best = maximiseEvidence(linearDataOf(scene, scene[param::seen]),
                                                {scene[own::priorSd], scene[param::noiseSd]}, free[0], free[1]);
    Learned learned{.values = {own::priorSd(best.scales.priorSd), param::noiseSd(best.scales.noiseSd)}};
    if (!best.converged) {
        learned.notices.emplace_back(stoppedEarlyNotice);
    }
    return learned;
}

}  // namespace

ParamSpecs scaleParameters(const Scene& scene) {
    const Frame frame = modelFrame(scene, !hasToyScale(scene));
    const double height = hasLink(scene) ? 1 : std::max(std::abs(frame.y.low), std::abs(frame.y.high)) / 3;
    ParamSpecs specs{own::priorSd.over({height / 100, height * 100})};
    if (!hasLink(scene)) {
        specs.push_back(
            param::noiseSd.over({frame.y.span() / 500, frame.y.span() / 2}).with(&ParamSpec::learnable, true));
    }
    return specs;
}

Lab lab() {
    return {
        .name = "linear",
        .title = "Bayesian linear regression",
        .section = "Regression",
        .summary =
            "Each draw of the weights is one function. They agree near the data, and the band widens "
            "where they do not.",
        .hint = "Click to add a point, drag to move it, right-click to remove it.",
        .data = schema::measuredCurve,
        .timeline = {param::seen.name, "points"},
        .predicts = true,
        .results = predictionResultSpecs(
            {}, concatenated(
                    inferenceResultSpecs(),
                    {{"weights",
                      "The estimate or posterior mean, the constant's first; standardised if standardize is on."},
                     {"weight_covariance", "Their posterior covariance; zero for a point estimate."},
                     {"log_evidence",
                      "ln p(y | X) of the Bayesian model, whichever estimator is shown; without a closed form, "
                      "Laplace's approximation."},
                     {"training_error", "With a closed form: the mean's root mean squared error on the points seen."},
                     {"test_error", "Likewise, on 200 fresh synthetic points."}})),
        .panels = {predictionSpec, panels::weights, panels::basis, sliceSpec.foldedAtFirst(), panels::likelihood,
                   panels::posterior, panels::evidence.shownWhen(averages)},
        .parameters = parameters,
        .start = start,
        .adapt = adapt,
        .settle = [](Scene& scene, const Scene& before,
                     const Parameters& /*given*/) { forgetScalesOfOtherLink(scene, before); },
        .validate = validate,
        .preview = preview,
        .learn = learn,
        .script = linearScript,
        .imply = implyDataset,
        .rowAt = measuredRowAt};
}

}  // namespace credence::labs::linear
