#include "core/labs/common/regression_parameters.h"

#include "core/inference/gp_problem.h"
#include "core/labs/common/panels.h"
#include "core/scene/toy_data.h"

namespace credence {

ParamSpecs predictionViewParameters(const Scene& scene) {
    const Interval x = frameOf(scene).x;
    return {showTruthParameter(isSynthetic(scene)), showUpdateParameter(),
            realParam({"probe", "Probe", "x*", "Where the prediction is read off."},
                      hasToyScale(scene) ? 0.6 : x.at(0.45), x)
                .viewOnly()
                .adaptive()
                .in(group::advanced),
            levelParameter()};
}

ParamSpecs regressionViewParameters(const Scene& scene) {
    ParamSpecs specs{
        drawsParameter(5),
        flagParam({"drift", "Let them drift", "", "Moves the sampled functions smoothly through their distribution."},
                  false)
            .viewOnly()
            .in(group::show),
        flagParam({"show_prior", "Prior", "", "Shows the prior's band and sampled functions too."}, false)
            .viewOnly()
            .in(group::show)};
    append(specs, predictionViewParameters(scene));
    return specs;
}

std::vector<ResultSpec> predictionResultSpecs(std::vector<ResultSpec> before, const std::vector<ResultSpec>& after) {
    before.insert(before.end(), {{"at", "Where the predictions are: --at, or the plot's grid."},
                                 {"mean", "The predictive mean."},
                                 {"epistemic_sd", "The standard deviation of f(x)."},
                                 {"total_sd", "The standard deviation of y, with the noise."}});
    before.insert(before.end(), after.begin(), after.end());
    return before;
}

ParamSpec drawsParameter(double initial) {
    return integerParam({"draws", "Sampled functions", "", "How many functions to draw from the belief."}, initial,
                        {0, 20})
        .within(0, 100)
        .viewOnly()
        .in(group::show);
}

ParamSpecs trainingDataParameters(const Scene& scene) {
    ParamSpecs specs = dataParameters(scene, DataShape::Curve);
    ParamSpec& seen = *std::ranges::find(specs, "seen", &ParamSpec::name);
    seen.hasControl = true;
    seen.group = group::advanced;
    return specs;
}

Parameters roughRbfParameters(const Scene& scene) {
    const Scaling target = modelScaling(scene, scene.data->y());
    const GpPrior rough = suggestedPrior(
        KernelExpression::parse("rbf"), {toVector(scene.data->x()), toVector(scene.data->y()), Inputs()}, target.shift);
    return {{"signal_sd", roundToDigits(rough.kernel.values()[0] / target.scale, 2)},
            {"length_scale", roundToDigits(rough.kernel.values()[1] / modelScaling(scene, scene.data->x()).scale, 2)},
            {"noise_sd", roundToDigits(rough.noiseSd / target.scale, 2)}};
}

ParamSpec standardizeParameter(bool initial) {
    ParamSpec spec =
        flagParam(
            {"standardize", "Standardise", "",
             "Shifts and scales x and y to mean 0 and standard deviation 1; the parameters are then in those units."},
            initial)
            .structural()
            .adaptive()
            .in(group::advanced);
    spec.setsUnits = true;
    return spec;
}

Frame modelFrame(const Scene& scene, bool standardised) {
    return standardised ? Frame{{-2, 2.5}, {-2.5, 2.5}} : frameOf(scene);
}

Scaling modelScaling(const Scene& scene, const Numbers& column) {
    return scene.flag("standardize") ? standardScaling(column) : Scaling{};
}

}  // namespace credence
