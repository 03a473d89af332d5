#include "gp_lab.h"

#include "core/inference/linear_evidence.h"
#include "evidence_landscape.h"

namespace credence::labs::gp {
namespace {

constexpr std::size_t maxExactRows = 10'000;

bool isLarge(const Scene& scene) {
    return scene.data && scene.data->size() >= rowsForInducing;
}

int defaultInducing(const Scene& scene) {
    return isLarge(scene) ? 100 : 0;
}

// The side panels follow the work: the terms once there is a sum, the landscape once it has been searched.
bool isSum(const Scene& scene) {
    return kernelExpressionOf(scene).operation == KernelExpression::Operation::Sum;
}

bool showsSearch(const Scene& scene) {
    return averages(scene) || (!isSum(scene) && !scene[own::search].empty());
}

std::vector<PanelSpec> panelList() {
    return {
        predictionSpec,
        slicesSpec,
        panels::kernel.shownWhen(hasOneInput),
        panels::covariance.shownWhen(
            [](const Scene& scene) { return hasOneInput(scene) && !isSum(scene) && !showsSearch(scene); }),
        panels::joint.shownWhen([](const Scene& scene) { return hasOneInput(scene) && !isSum(scene); }).foldedAtFirst(),
        panels::terms.shownWhen([](const Scene& scene) { return hasOneInput(scene) && isSum(scene); }),
        panels::evidence.shownWhen(showsSearch),
        sliceSpec.hiddenAtFirst(),
        relevanceSpec,
        panels::length.hiddenAtFirst(),
        panels::distances.hiddenAtFirst(),
        panels::unseen.hiddenAtFirst()};
}

ParamSpecs parameters(const Scene& scene) {
    ParamSpecs view = regressionViewParameters(scene);
    findSpec(view, param::draws.name).initial = 3.0;
    findSpec(view, param::showUpdate.name).applies = hasOneInput(scene);
    const Frame frame = frameOf(scene);
    const bool toy = hasToyScale(scene);
    const auto inputs = static_cast<double>(scene.data ? scene.data->inputs.size() : 1);
    return paramList(
        dataParameters(scene), gpPriorParameters(scene), likelihoodParameters(scene), gpNoiseParameter(scene),
        learningParameters(scene), inferenceParameters(scene, !isConjugate(scene), isConjugate(scene)), view,
        surfaceParameters(scene), own::covarianceOf.when(hasOneInput(scene)),
        asPlaceAlongInput(scene, own::probe2)
            .over(frame.x)
            .startingAt(toy ? own::probe2.initial : frame.x.at(0.55))
            .when(hasOneInput(scene)),
        gpMeanParameter(scene), own::usedInputs.over({1, std::max(2.0, inputs)}).when(hasSeveralInputs(scene)),
        asLengthAlongInput(scene, own::hyperpriorMedian)
            .over({frame.x.span() / 160, 2 * frame.x.span()})
            .when(averages(scene)),
        own::inducing.startingAt(1.0 * defaultInducing(scene)).in(isLarge(scene) ? group::likelihood : group::advanced),
        own::inducingAt.with(&ParamSpec::applies, scene[own::inducing] > 0 || isConjugate(scene)), own::search,
        param::seed);
}

Parameters dragged(const Scene& scene, const DragHandle& drag) {
    if (drag.name == param::probeAt.name) {
        return moveProbe(scene, drag);
    }
    Numbers places = toNumbers(gpProblemOf(scene).inducing);
    if (const auto index = static_cast<std::size_t>(drag.context.at("index").front()); index < places.size()) {
        places[index] = drag.to.x;
    }
    return {own::inducingAt(places)};
}

void settle(Scene& scene, const Scene& before, const Parameters& given) {
    carryKernelValues(scene, before);
    if (!before.has(param::kernel)) {
        return;
    }
    forgetScalesOfOtherLink(scene, before);
    if (isLarge(scene) != isLarge(before) && !given.contains(own::inducing.name) &&
        scene[own::inducing] == defaultInducing(before)) {
        scene.set(own::inducing(defaultInducing(scene)));
    }
    if (scene[own::inducing] != before[own::inducing] || frameOf(scene) != frameOf(before)) {
        scene.set(own::inducingAt({}));
    }
    if (scene.data != before.data || scene[param::kernel] != before[param::kernel]) {
        scene.set(own::search({}));
    }
}

void validate(const Scene& scene) {
    if (scene[own::inducing] == 0 && scene.data->size() > maxExactRows) {
        throw InputError(fmt::format("The limit of an exact GP is {}, and there are {}: set inducing above 0.",
                                     counted(maxExactRows, "point"), withThousands(scene.data->size())));
    }
    const std::size_t inputs = scene.data->inputs.size();
    refuseIf(scene[own::inducingAt].size() > inputs * scene[own::inducing],
             "inducing_at has more places than inducing allows.");
    refuseIf(scene[own::inducingAt].size() % inputs != 0, "inducing_at needs a number for each input of each place.");
    refuseIf(averages(scene) && scene[own::inducing] == 0 && scene.data->size() > 500,
             "The limit of averaging an exact GP is 500 points: set inducing above 0, or hyperparameters to point.");
    checkTargets(scene);
    checkInputScales(scene);
    checkOnePerInput(scene, param::probeAt);
    if (!isConjugate(scene)) {
        checkLatentSize(static_cast<double>(scene.data->size()), scene[own::inducing], "lower inducing");
    }
}

Parameters preview(const Scene& scene) {
    Parameters quick = quickInference(scene, !isConjugate(scene), isConjugate(scene));
    if (scene[own::inducing] == 0 && scene[param::seen] > 800) {
        quick.insert(own::inducing(100));
    }
    return quick;
}

Learned learnLatent(Scene scene, const Progress& progress) {
    scene.set(param::gp::inputScales(toNumbers(gpSettingOf(scene).scales)));
    scene.set(param::locks(scene[param::locks] + "," + own::inducingAt.name));
    return learnByDifferences(scene, latentEvidence, progress);
}

/// Inputs that the kernel does not see keep the scales that they had.
GpOptimum learnUsedScales(const Scene& scene, GpProblem problem, const std::vector<bool>& free,
                          const Progress& progress) {
    const GpSetting start = gpSettingOf(scene);
    const Index unused = unusedInputs(scene);
    problem.x.rightCols(unused).setZero();
    GpOptimum best = learnScales(problem, start, free, progress);
    best.setting.scales.tail(unused) = start.scales.tail(unused);
    return best;
}

Learned learn(const Scene& scene, const Progress& progress) {
    if (!isConjugate(scene)) {
        return learnLatent(scene, progress);
    }
    const GpProblem problem = gpProblemOf(scene);
    const std::vector<bool> free = gpFreeValues(scene);
    const bool places = problem.inducing.rows() > 0 && !isLocked(scene, own::inducingAt.name);
    if (const auto reason = nothingToLearn(scene, concatenated(free, {places}))) {
        return {.notices = {*reason}};
    }
    const auto within = [&](Interval part) { return [&progress, part](double share) { progress(part.at(share)); }; };
    const Interval first{0, places ? 0.6 : 1};
    GpOptimum best{gpSettingOf(scene), problem.inducing, true};
    Learned learned;
    if (hasSeveralInputs(scene)) {
        best = learnUsedScales(scene, problem, free, within(first));
    } else if (std::ranges::count(free, true) > 0) {
        const std::vector<GpClimb> climbs = maximiseEvidence(
            problem, best.setting.prior, {free.begin(), free.end() - 1}, scene[param::seed], within(first));
        best = {{climbs.front().path.back()}, problem.inducing, climbs.front().converged};
        learned.values.insert(own::search(EvidenceLandscape::recordOf(climbs)));
    }
    if (places) {
        const Vector scales = best.setting.scales;
        best.setting.scales.tail(unusedInputs(scene)) *= unusedScale;
        best = placeInducing(problem, best.setting, free, within({first.high, 1}));
        best.setting.scales = scales;
        learned.values.insert(own::inducingAt(toNumbers(best.inducing.transpose().reshaped())));
    }
    learned.values.merge(parametersOf(best.setting));
    if (!best.converged) {
        learned.notices.emplace_back(stoppedEarlyNotice);
    }
    return learned;
}

}  // namespace

Lab lab() {
    return {.name = "gp",
            .title = "Gaussian process regression",
            .section = "Regression",
            .summary =
                "The kernel says how alike nearby values are. The band narrows at the data and returns to "
                "the prior far from them.",
            .hint = "Click to add a point, drag to move it, right-click to remove it.",
            .data = schema::surface,
            .takesLooseData = true,
            .timeline = {param::seen.name, "points"},
            .predicts = true,
            .results = predictionResultSpecs(
                {}, concatenated(
                        inferenceResultSpecs(),
                        {relevanceResult,
                         {"log_evidence",
                          "ln p(y | X), or Titsias's lower bound with inducing points, or Laplace's approximation."},
                         {"data_fit", "The evidence's first term, −½ yᵀK_y⁻¹y, where K_y is K plus the noise."},
                         {"complexity", "Its second, −½ ln |K_y|."},
                         {"sd_as_set", "When averaging: epistemic_sd at the sliders' values alone."},
                         {"length_scales", "With several inputs: the first length-scale, in each input's own units."},
                         {"unseen_rmse", "The mean's root mean square error on the rows not yet seen; at most 500."},
                         {"unseen_coverage", "The share of those rows inside the band for y."},
                         {"jitter", "The variance added to the noise to factorise the covariance; usually 0."}})),
            .panels = panelList(),
            .parameters = parameters,
            .start = start,
            .adapt = adaptGp,
            .settle = settle,
            .validate = validate,
            .preview = preview,
            .actions = kernelActions,
            .perform = removeKernelTerm,
            .drag = dragged,
            .learn = learn,
            .script = gpScript,
            .imply = implyDataset,
            .rowAt = measuredRowAt};
}

}  // namespace credence::labs::gp
