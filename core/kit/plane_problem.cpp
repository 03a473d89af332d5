#include "core/kit/plane_problem.h"

#include "core/engine/data_parameters.h"
#include "core/kit/panels.h"
#include "core/kit/typed_parameters.h"
#include "core/math/statistics.h"
#include "core/models/linear.h"
#include "core/models/typed_target.h"

namespace credence {

namespace {

enum class TargetShape { Gaussian, Banana, Bimodal, Line, Coin, Typed };
constexpr auto targetGroup = "Target";

const Param<TargetShape> targetShape({"target", "Target", "p", "The distribution to approximate."},
                                     TargetShape::Gaussian,
                                     {.options = {{"gaussian", "Correlated Gaussian"},
                                                  {"banana", "Banana"},
                                                  {"bimodal", "Two modes"},
                                                  {"line", "A line's posterior"},
                                                  {"coin", "A coin's logit"},
                                                  {"typed", "Type your own"}},
                                      .group = targetGroup});
const Param<std::string> typedLogDensity({"log_density", "Log density", "",
                                          "For target=typed: the log density in x and y. It need not be normalised."},
                                         "-(sqrt(x^2 + y^2) - 2)^2 / 0.5", {.group = targetGroup});
const Param<double> targetCorrelation({"correlation", "Correlation", "ρ",
                                       "Between the Gaussian target's two coordinates."},
                                      0.9,
                                      {.slider = {-0.98, 0.98}, .limits = {-0.9999, 0.9999}, .group = targetGroup});
const Param<int> linePoints({"points", "Points", "", "How many synthetic points the line is fitted to."}, 6,
                            {.slider = {0, 40}, .limits = {0, 1000}, .group = targetGroup});
const Param<double> linePriorSd({"prior_sd", "Prior standard deviation", "σ_w",
                                 "The prior standard deviation of the intercept and the slope."},
                                1.2,
                                {.slider = {0.1, 5}, .limits = {1e-3, 100}, .scale = Scale::Log, .group = targetGroup});
const Param<double> lineNoiseSd({"noise_sd", "Noise", "σ_y", "The noise in the line's points, which the model knows."},
                                0.6,
                                {.slider = {0.1, 3}, .limits = {1e-3, 100}, .scale = Scale::Log, .group = targetGroup});
const ParamRules flipCounts{.slider = {0, 40}, .limits = {0, 1000}, .group = targetGroup};
const Param<int> coinHeads({"heads", "Heads", "n_h", "How often the coin fell heads."}, 3, flipCounts);
const Param<int> coinTails({"tails", "Tails", "n_t", "How often it fell tails."}, 0, flipCounts);

/// The range that holds all but the far tails of one coordinate.
Interval bulkOf(const PlaneTarget& target, Index axis) {
    constexpr std::size_t sampleCount = 1000;
    RandomStream stream(0, "bulk");
    Numbers values(sampleCount);
    std::ranges::generate(values, [&] { return target.draw(stream)[axis]; });
    return Interval{quantileOf(values, 0.01), quantileOf(values, 0.99)}.padded(0.2).widenedIfFlat().rounded();
}

}  // namespace

bool targetsLine(const Scene& scene) {
    return scene[targetShape] == TargetShape::Line;
}

LineProblem::LineProblem(const Scene& scene)
    : x(scene[linePoints]),
      y(x.size()),
      noiseSd(scene[lineNoiseSd]),
      prior{.covariance = square(scene[linePriorSd]) * Matrix2::Identity()} {
    for (Index i = 0; i < x.size(); ++i) {
        RandomStream stream(scene[param::seed], "line", i);
        x[i] = 2 * stream.uniform();
        y[i] = -0.5 + 1.2 * x[i] + noiseSd * stream.normal();
    }
}

double LineProblem::expectedLogLikelihood(const Gaussian2& q) const {
    double total = 0;
    for (Index i = 0; i < x.size(); ++i) {
        const Vector2 phi(1, x[i]);
        total +=
            Normal{phi.dot(q.mean), noiseSd}.logDensity(y[i]) - 0.5 * phi.dot(q.covariance * phi) / square(noiseSd);
    }
    return total;
}

PlaneProblem::PlaneProblem(const Scene& scene) : axes{{{"w₁", {-4, 4}}, {"w₂", {-4, 4}}}} {
    if (scene[targetShape] == TargetShape::Gaussian) {
        const double correlation = scene[targetCorrelation];
        target = gaussianTarget({.covariance = Matrix2{{1, correlation}, {correlation, 1}}}, 0);
    } else if (scene[targetShape] == TargetShape::Banana) {
        target = bananaTarget();
        axes[1].range = {-3, 5};
    } else if (scene[targetShape] == TargetShape::Bimodal) {
        modes = 2;
        target = bimodalTarget();
    } else if (scene[targetShape] == TargetShape::Coin) {
        target = coinTarget(scene[coinHeads], scene[coinTails]);
        axes = {{{"Logit w₁", {-6, 8}}, {"w₂", {-7, 7}}}};
    } else if (scene[targetShape] == TargetShape::Typed) {
        target = typedTarget(scene[typedLogDensity]);
        axes = {{{"x", bulkOf(*target, 0)}, {"y", bulkOf(*target, 1)}}};
    } else {
        line.emplace(scene);
        const LinearPosterior posterior(LinearData({}, line->x, line->y), scene[linePriorSd], line->noiseSd);
        target = gaussianTarget({posterior.weights.mean, posterior.weights.covariance()}, posterior.logEvidence);
        axes = {{{"Intercept w₀", {-3, 3}}, {"Slope w₁", {-3, 3}}}};
    }
}

ParamSpecs PlaneProblem::parameters(const Scene& scene) {
    const bool line = targetsLine(scene);
    const bool coin = scene[targetShape] == TargetShape::Coin;
    return {targetShape,
            asTypedField(typedLogDensity, {{valueText(typedLogDensity.initial), "Ring"},
                                           {"-y^2 / 4.5 - x^2 / (2 * exp(y)) - y / 2", "Funnel"},
                                           {"-(x^2 * y^2 + x^2 + y^2) / 2", "Cross"},
                                           {"-4 * log(1 + (x^2 + y^2) / 6)", "Student's t"}})
                .when(scene[targetShape] == TargetShape::Typed),
            targetCorrelation.when(scene[targetShape] == TargetShape::Gaussian),
            linePoints.when(line),
            linePriorSd.when(line),
            lineNoiseSd.when(line),
            coinHeads.when(coin),
            coinTails.when(coin)};
}

void PlaneProblem::validate(const Scene& scene) {
    if (scene[targetShape] == TargetShape::Typed) {
        forSetting(typedLogDensity.name, [&] { typedTarget(scene[typedLogDensity]); });
    }
}

Panel PlaneProblem::panel(const Scene& scene, const PanelSpec& spec) const {
    constexpr int cells = 101;
    Panel result = spec.framed(scene, {.x = axes[0], .y = axes[1], .square = true});
    Field logDensity{result.x.range, result.y.range, cells};
    Vector2 unused;
    const Numbers across = evenGrid(logDensity.x, cells);
    for (const double y : evenGrid(logDensity.y, cells)) {
        for (const double x : across) {
            logDensity.values.push_back(target->logDensity({x, y}, unused) - target->logEvidence());
        }
    }
    const double top = std::max(extentOf(logDensity.values).high, -target->entropy());
    Field density = logDensity;
    for (double& value : density.values) {
        value = std::exp(value);
    }
    density.scale = Interval{0, 1.8 * std::exp(top)}.widenedIfFlat();  // light enough to draw on
    result.add({"density", "", Role::Posterior, density});

    // A Gaussian is r²/2 below its peak at r standard deviations.
    result.add({"target", "", Role::Posterior, contoursOf(logDensity, result, {top - 0.5, top - 4.5})});
    Curve twoSigma = contoursOf(logDensity, result, {top - 2});
    twoSigma.stroke = Stroke::Bold;
    result.add({"target", "Target p, 2σ", Role::Posterior, twoSigma});
    return result;
}

}  // namespace credence
