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

std::vector<PanelSpec> panelList() {
    return {
        predictionSpec,
        panels::kernel,
        panels::covariance.shownWhen([](const Scene& scene) { return !isSum(scene) && scene[own::search].empty(); }),
        panels::joint.shownWhen([](const Scene& scene) { return !isSum(scene); }).foldedAtFirst(),
        panels::terms.shownWhen(isSum),
        panels::evidence.shownWhen([](const Scene& scene) { return !isSum(scene) && !scene[own::search].empty(); }),
        sliceSpec.hiddenAtFirst()};
}

ParamSpecs parameters(const Scene& scene) {
    ParamSpecs view = regressionViewParameters(scene);
    findSpec(view, param::draws.name).initial = 3.0;
    const Frame frame = frameOf(scene);
    const bool toy = hasToyScale(scene);
    return paramList(
        dataParameters(scene), kernelParameters(scene), own::noiseSd.over({frame.y.span() / 500, frame.y.span() / 2}),
        learningParameters(), view, own::covarianceOf,
        own::probe2.over(frame.x).startingAt(toy ? own::probe2.initial : frame.x.at(0.55)),
        own::priorMean.startingAt(own::priorMean(toy ? PriorMean::Zero : PriorMean::Data).second),
        own::inducing.startingAt(1.0 * defaultInducing(scene)).in(isLarge(scene) ? group::likelihood : group::advanced),
        own::inducingAt, own::search, param::seed);
}

Parameters moveInducingPoint(const Scene& scene, const DragHandle& drag) {
    Numbers places = toNumbers(gpProblemOf(scene).inducing);
    if (const auto index = static_cast<std::size_t>(drag.context.at("index").front()); index < places.size()) {
        places[index] = drag.to.x;
    }
    return {own::inducingAt(places)};
}

Parameters adapt(const Scene& scene) {
    if (hasToyScale(scene)) {
        return {};
    }
    const GpProblem all{toVector(scene.data->x()), toVector(scene.data->y()), Inputs()};
    const GpPrior prior = suggestedPrior(kernelExpressionOf(scene), all, gpPriorMean(scene, scene.data->size()));
    Parameters values = parametersOf(prior.kernel);
    for (const KernelSlot& slot : kernelSlots(prior.kernel.expression())) {
        const KernelParameter::Unit unit = slot.parameter.unit;
        const int digits = unit == KernelParameter::Unit::Position ? 12 : unit == KernelParameter::Unit::Period ? 4 : 2;
        values[slot.name] = roundToDigits(std::get<double>(values[slot.name]), digits);
    }
    values.insert(own::noiseSd(roundToDigits(prior.noiseSd, 2)));
    return values;
}

void settle(Scene& scene, const Scene& before, const Parameters& given) {
    carryKernelValues(scene, before);
    if (!before.has(param::kernel)) {
        return;
    }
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
    refuseIf(std::ssize(scene[own::inducingAt]) > scene[own::inducing],
             "inducing_at has more places than inducing allows.");
}

Parameters preview(const Scene& scene) {
    return scene[own::inducing] == 0 && scene[param::seen] > 800 ? Parameters{own::inducing(100)} : Parameters{};
}

Learned learn(const Scene& scene, const Progress& progress) {
    const GpPrior start = gpPriorOf(scene);
    std::vector<bool> free = mapped(kernelSlots(start.kernel.expression()),
                                    [&](const KernelSlot& slot) { return !isLocked(scene, slot.name); });
    free.push_back(!isLocked(scene, own::noiseSd.name));
    if (const auto reason = nothingToLearn(scene, free)) {
        return {.notices = {*reason}};
    }

    const std::vector<GpClimb> climbs = maximiseEvidence(gpProblemOf(scene), start, free, scene[param::seed], progress);
    const GpPrior& best = climbs.front().path.back();
    Learned learned{.values = parametersOf(best.kernel)};
    learned.values.insert({own::noiseSd(best.noiseSd), own::search(EvidenceLandscape::recordOf(climbs))});
    if (!climbs.front().converged) {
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
            .data = schema::curve,
            .takesLooseData = true,
            .timeline = {param::seen.name, "points"},
            .predicts = true,
            .results = predictionResultSpecs(
                {}, {{"log_evidence", "ln p(y | X), or Titsias's lower bound with inducing points."},
                     {"data_fit", "The evidence's first term, −½ yᵀC⁻¹y."},
                     {"complexity", "Its second, −½ ln |C|."},
                     {"jitter", "The variance added to the noise to factorise the covariance; usually 0."}}),
            .panels = panelList(),
            .parameters = parameters,
            .start = start,
            .adapt = adapt,
            .settle = settle,
            .validate = validate,
            .preview = preview,
            .actions = kernelActions,
            .perform = removeKernelTerm,
            .drag = moveInducingPoint,
            .learn = learn,
            .script = gpScript};
}

}  // namespace credence::labs::gp
