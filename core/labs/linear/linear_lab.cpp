#include "linear_lab.h"

#include "core/inference/gp_evidence.h"
#include "core/inference/linear_evidence.h"

namespace credence::labs::linear {
namespace {

bool standardisesByDefault(const Scene& scene) {
    return !hasToyScale(scene) && !statesOwnModel(scene);
}

ParamSpecs basisParameters(const Scene& scene, Interval x) {
    const Basis::Kind basis = scene[own::basis];
    const bool local = basis == Basis::Kind::Gaussian || basis == Basis::Kind::Sigmoid;
    const bool standardised = scene.valueOr(param::standardize, true);
    const auto length = [&](ParamSpec spec) { return asLengthAlongInput(scene, std::move(spec), standardised); };
    const auto place = [&](const ParamSpec& spec) { return standardised ? spec : asPlaceAlongInput(scene, spec); };
    const bool isTyped = basis == Basis::Kind::Typed;
    const ParamSpec functions =
        asTypedField(own::basisFunctions, {{"1, x", "Line"},
                                           {"1, x, max(x - knot, 0)", "Broken line"},
                                           {"1, sin(2 * pi * x / period), cos(2 * pi * x / period)", "One cycle"},
                                           {"1, x > step", "Step"}});
    const ParamSpecs values = transformed(typedBasisOf(scene).second, [&](const std::string& name) {
        return typedValueParameter(name, x.united({0, 2}).rounded(), group::model);
    });
    const ParamSpec size =
        hasToyScale(scene) ? ParamSpec(own::size) : own::size.startingAt(1.0 * usualSize).over({1, mostDefaultSize});
    return paramList(own::basis, functions.when(isTyped), values, size.when(!isTyped),
                     length(own::width).over({x.span() / 100, x.span()}).when(local),
                     length(own::period).over({x.span() / 10, 3 * x.span()}).when(basis == Basis::Kind::Fourier),
                     place(own::centresFrom).over(x.padded(0.2)).when(local),
                     place(own::centresTo).over(x.padded(0.2)).when(local));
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
    const bool table = standardisesByDefault(scene);
    const Frame frame = modelFrame(scene, table);
    const ParamSpecs scales = scaleParameters(scene);
    ParamSpec estimator = own::estimator;
    if (!isConjugate(scene)) {
        estimator.options[0].label = "Maximum likelihood";
        estimator.options[1].label = "MAP";
    }
    const bool bayes = scene[own::estimator] == Estimator::Bayes;
    const ParamSpecs specs = paramList(
        dataParameters(scene), estimator, basisParameters(scene, frame.x), own::prior,
        scales.front().when(!hasOwnCovariance(scene)), own::priorMean.with(&ParamSpec::hasControl, true),
        own::priorCovariance.with(&ParamSpec::hasControl, true), likelihoodParameters(scene),
        familyOf(scene)->hasScale() ? scales.back() : param::noiseSd.with(&ParamSpec::learnable, true).when(false),
        learningParameters(scene),
        inferenceParameters(scene, bayes && !isConjugate(scene), bayes && isConjugate(scene)),
        regressionViewParameters(scene, scene[own::estimator] == Estimator::Bayes), overlayParameters(scene),
        param::standardize.startingAt(table), param::seed);
    return withEstimable(specs, scene, {own::priorSd.name, param::noiseSd.name}, bayes && isConjugate(scene));
}

/// Whether the basis is still the one that was chosen for the data.
bool hasChosenBasis(const Scene& scene) {
    return isAutomatic(scene) && scene[own::size] == sizeForData(scene, usualSize) &&
           scene.value(own::width.name) == defaultsForData(scene).at(own::width.name);
}

/// A basis or a prior of the user's own is in the data's units, unless they say otherwise.
void addImpliedValues(const Scene& before, Parameters& given) {
    addSuitableDataset(before, given);
    Scene after = before;
    for (const ParamSpec* spec :
         std::initializer_list<const ParamSpec*>{&own::basis, &own::priorMean, &own::priorCovariance}) {
        if (given.contains(spec->name)) {
            after.parameters[spec->name] = spec->checked(given.at(spec->name));
        }
    }
    if (statesOwnModel(after) && !statesOwnModel(before)) {
        given.insert(param::standardize(false));
    }
}

void chooseSize(Scene& scene, const Scene& before, const Parameters& given) {
    if (scene[own::basis] == Basis::Kind::Typed) {
        scene.set(own::size(static_cast<int>(typedBasisOf(scene).first.size())));
        return;
    }
    if (given.contains(own::size.name) || statesOwnModel(scene)) {
        return;
    }
    if (frameOf(scene) != frameOf(before)) {
        scene.set(own::size(sizeForData(scene, scene[own::size])));
    } else if (scene[param::likelihood] != before[param::likelihood] && !hasToyScale(scene) && hasChosenBasis(before)) {
        // Outliers that one likelihood follows and another ignores call for different bases.
        scene.set(own::size(sizeForData(scene, usualSize)));
        scene.parameters.erase(own::width.name);
    }
}

void updateDependents(Scene& scene, const Scene& before, const Parameters& given) {
    forgetScalesOfOtherLink(scene, before);
    restartEstimates(scene, before);
    chooseSize(scene, before, given);
    // A list for another number of weights means nothing.
    for (const Param<Numbers>* list : {&own::priorMean, &own::priorCovariance}) {
        const bool suitsAnySize = list == &own::priorMean && scene[*list].size() == 1;
        if (before.has(own::size) && scene[own::size] != before[own::size] && !given.contains(list->name) &&
            !suitsAnySize) {
            scene.parameters[list->name] = list->initial;
        }
    }
}

void validate(const Scene& scene) {
    if (statesOwnModel(scene)) {
        const LinearSpace space = linearSpaceOf(scene);
        refuseNumericalFault(own::basisFunctions, [&] { space.features(toVector(placesToCheck(scene))); });
        refuseIf(space.prior.hasCovariance() && !weightPriorOf(scene).isGaussian,
                 "prior_covariance needs a Gaussian prior. Set prior to gaussian, or empty prior_covariance.");
    }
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
    if (!typedBasisOf(scene).second.empty()) {
        const auto evidenceOf = [](const Scene& tried) {
            return LinearPosterior(linearDataOf(tried, tried[param::seen]), tried[own::priorSd], tried[param::noiseSd])
                .logEvidence;
        };
        return learnByDifferences(scene, evidenceOf, progress);
    }
    const std::vector<bool> free{!isLocked(scene, own::priorSd.name) && !hasOwnCovariance(scene),
                                 !isLocked(scene, param::noiseSd.name)};
    if (const auto reason = nothingToLearn(scene, free)) {
        return {.notices = {*reason}};
    }
    const LinearData data = linearDataOf(scene, scene[param::seen]);
    const LinearOptimum best = maximiseEvidence(data, {scene[own::priorSd], scene[param::noiseSd]}, free[0], free[1]);
    Learned learned{.values = {own::priorSd(best.scales.priorSd), param::noiseSd(best.scales.noiseSd)}};
    if (!best.converged) {
        learned.notices.emplace_back(stoppedEarlyNotice);
    }
    const auto evidenceAt = [&](double noiseSd) {
        const LinearScales scales = maximiseEvidence(data, {best.scales.priorSd, noiseSd}, free[0], false).scales;
        return LinearPosterior(data, scales.priorSd, noiseSd).logEvidence;
    };
    if (const auto notice = free[1] ? undeterminedNoiseNotice(best.scales.noiseSd, evidenceAt) : std::nullopt) {
        learned.notices.push_back(*notice);
    }
    return learned;
}

}  // namespace

ParamSpecs scaleParameters(const Scene& scene) {
    const Frame frame = modelFrame(scene, standardisesByDefault(scene));
    const double height = hasLink(scene) ? 1 : std::max(std::abs(frame.y.low), std::abs(frame.y.high)) / 3;
    ParamSpecs specs{own::priorSd.over({height / 100, height * 100})};
    if (familyOf(scene)->hasScale()) {
        const ParamSpec noiseSd = param::noiseSd.over({frame.y.span() / 500, frame.y.span() / 2});
        specs.push_back(asLikelihoodScale(scene, noiseSd).with(&ParamSpec::learnable, true));
    }
    return specs;
}

Lab lab() {
    return {
        .name = "linear",
        .title = "Bayesian linear regression",
        .section = "Regression",
        .summary =
            "Each sample of the weights is one function. They agree near the data, and the band widens "
            "where they do not.",
        .hint = "Click to add a point, drag to move it, right-click to remove it.",
        .data = schema::measuredCurve,
        .timeline = {param::seen.name, "points"},
        .predicts = true,
        .results = predictionResultSpecs(
            {}, concatenated(
                    inferenceResultSpecs(), Estimates::resultSpecs(),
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
        .migrate = keepScalesAsSet,
        .parameters = parameters,
        .start = start,
        .revising = {.defaultsForData = defaultsForData,
                     .addImpliedValues = addImpliedValues,
                     .updateDependents = updateDependents,
                     .validate = validate},
        .interacting = {.preview = preview,
                        .actions = priorActions,
                        .perform = posteriorAsPrior,
                        .drag = dragPrior,
                        .rowAt = measuredRowAt},
        .learn = learn,
        .scripting = {.model = linearScript}};
}

}  // namespace credence::labs::linear
