#include "core/kit/regression_parameters.h"

#include "core/engine/data_parameters.h"
#include "core/inference/gp_estimate.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/panels.h"
#include "core/kit/regression.h"

namespace credence {
namespace {

bool hasAxisOfDates(const Scene& scene) {
    return scene.data && scene.data->inputs.size() == 1 && scene.data->inputs.front().dated;
}

}  // namespace

ParamSpec asLengthAlongInput(const Scene& scene, ParamSpec spec, bool standardised) {
    if (hasAxisOfDates(scene)) {
        spec.yearsPerUnit = standardised ? standardScaling(scene.data->x()).scale : 1;
    }
    return spec;
}

ParamSpec asPlaceAlongInput(const Scene& scene, ParamSpec spec) {
    spec.dated = hasAxisOfDates(scene);
    return spec;
}

ParamSpecs predictionViewParameters(const Scene& scene) {
    const Interval x = frameOf(scene).x;
    const ParamSpec probe = hasToyScale(scene) ? param::probe.over(x)
                                               : asPlaceAlongInput(scene, param::probe.over(x).startingAt(x.at(0.45)));
    return {param::showTruth.when(isSynthetic(scene)), param::showUpdate.when(!hasSeveralInputs(scene)),
            probe.when(!hasSeveralInputs(scene)), param::level};
}

ParamSpecs regressionViewParameters(const Scene& scene, bool hasDraws) {
    const bool curve = !hasSeveralInputs(scene);
    return paramList(param::draws.when(hasDraws && curve), param::drift.when(hasDraws && curve),
                     param::showPrior.when(curve), predictionViewParameters(scene));
}

std::vector<ResultSpec> predictionResultSpecs(std::vector<ResultSpec> before, const std::vector<ResultSpec>& after) {
    return concatenated(std::move(before),
                        {{"at", "Where the predictions are: --at, or the plot's grid."},
                         {"mean", "The predictive mean."},
                         {"epistemic_sd", "The standard deviation of f(x), or under a link, of E[y | f]."},
                         {"total_sd", "The standard deviation of y, with the noise."},
                         {"low", "The low edge of the central band for y that holds level."},
                         {"high", "Its high edge."}},
                        after);
}

ParamSpecs trainingDataParameters(const Scene& scene) {
    ParamSpecs specs = dataParameters(scene);
    ParamSpec& seen = findSpec(specs, param::seen.name);
    seen.hasControl = true;
    seen.group = group::advanced;
    return specs;
}

GpPrior estimatedPrior(const Scene& scene, const GpProblem& rows, const GpPrior& start) {
    const bool robust = ignoresOutliers(scene);
    const GpEstimate estimate = estimateGp(robust ? withoutOutliers(rows, start) : rows, {start},
                                           estimableValues(start.kernel.expression()), EstimateEffort::Quick);
    GpPrior prior = estimate.mode.prior;
    prior.noiseSd = noiseScaleOf(scene, estimate.noiseSd());
    return prior;
}

Parameters roughRbfParameters(const Scene& scene) {
    return roughRbfParameters(scene, *scene.data);
}

Parameters roughRbfParameters(const Scene& scene, const Dataset& data) {
    const Units units = unitsOf(scene, data);
    const Scaling target = units.target;
    const bool several = data.inputs.size() > 1;
    const GpProblem rows{several ? units.standardised(inputsOf(data)) : inputsOf(data), toVector(data.y()), Inputs()};
    GpPrior rough = suggestedPrior(KernelExpression::parse("rbf"), rows, target.shift);
    if (!isSynthetic(scene)) {
        rough = estimatedPrior(scene, rows, rough);
    }
    return {param::signalSd(roundToDigits(rough.kernel.values()[0] / target.scale, 2)),
            param::lengthScale(roundToDigits(rough.kernel.values()[1] / (several ? 1 : units.inputs[0].scale), 2)),
            param::noiseSd(roundToDigits(noiseBesideErrors(scene, rough.noiseSd) / target.scale, 2))};
}

Frame modelFrame(const Scene& scene, bool byDefault) {
    return scene.valueOr(param::standardize, byDefault) ? Frame{{-2, 2.5}, {-2.5, 2.5}} : frameOf(scene);
}

Units unitsOf(const Scene& scene) {
    return unitsOf(scene, *scene.data);
}

Units unitsOf(const Scene& scene, const Dataset& data) {
    const auto scalingOf = [&](const Column& column) {
        return scene[param::standardize] && !column.isText() ? standardScaling(column.values) : Scaling{};
    };
    Units units{.target = hasLink(scene) ? Scaling{} : scalingOf(data.target)};
    std::ranges::transform(data.inputs, std::back_inserter(units.inputs), scalingOf);
    return units;
}

}  // namespace credence
