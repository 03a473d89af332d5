#include "gp_lab.h"

#include "core/inference/linear_evidence.h"
#include "evidence_landscape.h"

namespace credence::labs::gp {
namespace {

/// Whether the state-space solver takes the seen rows, with no more than that much work.
bool isFiltered(const Scene& scene, double mostWork) {
    const auto size = hasOneInput(scene) ? gpProblemOf(scene).stateSize(gpPriorOf(scene)) : std::nullopt;
    return size && scene[param::seen] * square(static_cast<double>(*size)) <= mostWork;
}

std::vector<std::string> estimableNames(const Scene& scene) {
    const std::vector<std::string> names = valueNames(scene);
    std::vector<bool> estimable = estimableValues(kernelExpressionOf(scene));
    estimable.back() = hasSeveralInputs(scene);
    std::vector<std::string> found;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (estimable[i]) {
            found.push_back(names[i]);
        }
    }
    return found;
}

// The side panels follow the work: the terms once there is a sum, the landscape once it has been searched.
bool isSum(const Scene& scene) {
    return kernelExpressionOf(scene).operation == KernelExpression::Operation::Sum;
}

bool showsSearch(const Scene& scene) {
    return averages(scene) || (!isSum(scene) && !scene[own::search].empty());
}

std::vector<PanelSpec> panelList() {
    return {predictionSpec,
            slicesSpec,
            panels::kernel.offeredWhen(hasOneInput).shownWhen(hasOneInput),
            panels::covariance.offeredWhen(hasOneInput).shownWhen([](const Scene& scene) {
                return hasOneInput(scene) && !isSum(scene) && !showsSearch(scene);
            }),
            panels::joint.offeredWhen(hasOneInput)
                .shownWhen([](const Scene& scene) { return hasOneInput(scene) && !isSum(scene); })
                .foldedAtFirst(),
            panels::terms.offeredWhen(isSum).shownWhen(
                [](const Scene& scene) { return hasOneInput(scene) && isSum(scene); }),
            panels::spectrum.hiddenAtFirst().offeredWhen(hasOneInput),
            panels::features.hiddenAtFirst().offeredWhen(hasOneInput),
            panels::filter.hiddenAtFirst().offeredWhen(hasOneInput),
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
    const ParamSpecs specs =
        paramList(dataParameters(scene), gpPriorParameters(scene), gpMeanParameters(scene, true),
                  likelihoodParameters(scene), gpNoiseParameter(scene), learningParameters(scene),
                  inferenceParameters(scene, !isConjugate(scene), isConjugate(scene)), view, surfaceParameters(scene),
                  own::covarianceOf.when(hasOneInput(scene)),
                  asPlaceAlongInput(scene, own::probe2)
                      .over(frame.x)
                      .startingAt(toy ? own::probe2.initial : frame.x.at(0.55))
                      .when(hasOneInput(scene)),
                  own::features.when(hasOneInput(scene)),
                  own::usedInputs.over({1, std::max(2.0, inputs)}).when(hasSeveralInputs(scene)),
                  asLengthAlongInput(scene, own::hyperpriorMedian)
                      .over({frame.x.span() / 160, 2 * frame.x.span()})
                      .when(averages(scene)),
                  own::inducing.in(group::advanced),
                  own::inducingAt.with(&ParamSpec::applies, scene[own::inducing] > 0 || isConjugate(scene)),
                  own::search, param::seed);
    return withEstimable(specs, scene, estimableNames(scene), isConjugate(scene));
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

void updateDependents(Scene& scene, const Scene& before, const Parameters& /*given*/) {
    carryKernelValues(scene, before);
    if (!before.has(param::kernel)) {
        return;
    }
    forgetScalesOfOtherLink(scene, before);
    restartEstimates(scene, before);
    if (scene[own::inducing] != before[own::inducing] || frameOf(scene) != frameOf(before)) {
        scene.set(own::inducingAt({}));
    }
    if (scene.data != before.data || scene[param::kernel] != before[param::kernel]) {
        scene.set(own::search({}));
    }
}

void validate(const Scene& scene) {
    const std::size_t inputs = scene.data->inputs.size();
    refuseIf(scene[own::inducingAt].size() > inputs * scene[own::inducing],
             "inducing_at has more places than inducing allows.");
    refuseIf(scene[own::inducingAt].size() % inputs != 0, "inducing_at needs a number for each input of each place.");
    checkTargets(scene);
    checkGpPrior(scene);
    checkOnePerInput(scene, param::probeAt);
    refuseIf(averages(scene) && scene[own::inducing] == 0 && scene[param::seen] > GpProblem{}.fewRows &&
                 !isFiltered(scene, HUGE_VAL),
             "With this kernel or several inputs, the limit of averaging by NUTS is 600 points: set hyperparameters "
             "to automatic, or inducing above 0.",
             ErrorCode::PastLimit);
    const bool samples = std::ranges::count(inferencesOf(scene), Inference::Hmc) > 0;
    if (!isConjugate(scene) && scene[own::inducing] > 0) {
        checkLatentSize(static_cast<double>(scene.data->size()), scene[own::inducing], "lower inducing");
    } else if (!isConjugate(scene) && samples) {
        checkLatentSize(static_cast<double>(scene.data->size()), mostSupportPoints,
                        "set inducing, or another inference");
    }
}

Parameters preview(const Scene& scene) {
    constexpr int mostRowsInDrag = 800;
    constexpr double mostWorkInDrag = 3e8;
    constexpr std::size_t mostEstimatedInDrag = 250;
    Parameters quick = quickInference(scene, !isConjugate(scene), isConjugate(scene));
    if (estimatesScales(scene) && (scene.data->size() > mostEstimatedInDrag || !isQuickToEstimate(scene))) {
        quick.insert(param::hyperparameters(Hyperparameters::Point));
    }
    if (scene[own::inducing] == 0 && scene[param::seen] > mostRowsInDrag && !isFiltered(scene, mostWorkInDrag)) {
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

std::optional<std::string> noiseNotice(const Scene& scene, GpOptimum best) {
    best.setting.scales.tail(unusedInputs(scene)) *= unusedScale;
    const GpProblem rows = best.setting.scaled(gpRowsOf(scene)).representative(1000);
    std::vector<bool> free = gpFreeValues(scene);
    free.pop_back();
    free.back() = false;
    // On few rows, the kernel can take over what the noise explained.
    const bool refits = !hasSeveralInputs(scene) && rows.y.size() <= 100 && std::ranges::count(free, true) > 0;
    const auto evidenceAt = [&](double noiseSd) {
        GpPrior prior{best.setting.prior.kernel, noiseSd, best.setting.prior.mean};
        if (refits) {
            prior =
                maximiseEvidence(rows, prior, free, scene[param::seed], [](double /*share*/) {}).front().path.back();
        }
        return rows.evidence(prior).total();
    };
    // Error bars are noise that is known, so a further noise of nearly 0 is an answer.
    return usesErrors(scene) ? std::nullopt : undeterminedNoiseNotice(best.setting.prior.noiseSd, evidenceAt);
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
    if (const auto notice = isLocked(scene, own::noiseSd.name) ? std::nullopt : noiseNotice(scene, best)) {
        learned.notices.push_back(*notice);
    }
    return learned;
}

void migrate(Scene& scene, int format) {
    keepScalesAsSet(scene, format);
    if (format == 1) {
        scene.parameters.insert(param::draws(5));
    }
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
                        inferenceResultSpecs(), Estimates::resultSpecs(),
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
            .migrate = migrate,
            .parameters = parameters,
            .start = start,
            .revising = {.defaultsForData = estimateGpDefaults,
                         .hasDefaultForData = hasGpDefault,
                         .addImpliedValues = addSuitableDataset,
                         .updateDependents = updateDependents,
                         .validate = validate},
            .interacting = {.preview = preview,
                            .actions = kernelActions,
                            .perform = removeKernelTerm,
                            .drag = dragged,
                            .rowAt = measuredRowAt},
            .learn = learn,
            .scripting = {.model = gpScript}};
}

}  // namespace credence::labs::gp
