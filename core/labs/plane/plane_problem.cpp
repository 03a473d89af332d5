#include "core/labs/plane/plane_problem.h"

#include "core/models/linear.h"

namespace credence {

LineProblem::LineProblem(const Scene& scene)
    : x(scene.integer("points")),
      y(x.size()),
      noiseSd(scene.number("noise_sd")),
      prior{.covariance = square(scene.number("prior_sd")) * Matrix2::Identity()} {
    for (Index i = 0; i < x.size(); ++i) {
        RandomStream stream(scene.seed(), "line", i);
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

PlaneProblem::PlaneProblem(const Scene& scene) : axes{{{"θ₁", {-4, 4}}, {"θ₂", {-4, 4}}}} {
    const std::string& name = scene.text("target");
    if (name == "gaussian") {
        const double correlation = scene.number("correlation");
        target = gaussianTarget({.covariance = Matrix2{{1, correlation}, {correlation, 1}}}, 0);
    } else if (name == "banana") {
        target = bananaTarget();
        axes[1].range = {-3, 5};
    } else if (name == "bimodal") {
        target = bimodalTarget();
    } else {
        line.emplace(scene);
        const LinearPosterior posterior(LinearData({}, line->x, line->y), scene.number("prior_sd"), line->noiseSd);
        target = gaussianTarget({posterior.weights.mean, posterior.weights.covariance()}, posterior.logEvidence);
        axes = {{{"Intercept w₀", {-3, 3}}, {"Slope w₁", {-3, 3}}}};
    }
}

ParamSpecs PlaneProblem::parameters(const Scene& scene, const std::string& initialTarget) {
    const std::string target = scene.valueOr("target", initialTarget);
    ParamSpecs specs{
        choiceParam({"target", "Target", "p", "The distribution to approximate."}, initialTarget,
                    {{"gaussian", "Correlated Gaussian"},
                     {"banana", "Banana"},
                     {"bimodal", "Two modes"},
                     {"line", "A line's posterior"}}),
        realParam({"correlation", "Correlation", "ρ", "Between the Gaussian target's two coordinates."}, 0.9,
                  {-0.98, 0.98})
            .within(-0.9999, 0.9999)
            .when(target == "gaussian"),
        integerParam({"points", "Points", "", "How many synthetic points the line is fitted to."}, 6, {0, 40})
            .within(0, 1000)
            .when(target == "line"),
        scaleParam({"prior_sd", "Prior spread", "σ_w", "The prior standard deviation of the intercept and the slope."},
                   1.2, {0.1, 5})
            .within(1e-3, 100)
            .when(target == "line"),
        scaleParam({"noise_sd", "Noise", "σ_y", "The noise in the line's points, which the model knows."}, 0.6,
                   {0.1, 3})
            .within(1e-3, 100)
            .when(target == "line"),
    };
    for (ParamSpec& spec : specs) {
        spec.group = "Target";
    }
    return specs;
}

Panel PlaneProblem::panel(const Scene& scene, const std::string& name) const {
    constexpr int cells = 101;
    Panel result = framed(scene, {.name = name, .x = axes[0], .y = axes[1], .square = true});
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
    result.marks.push_back({"density", "", Role::Posterior, density});

    // A Gaussian is r²/2 below its peak at r standard deviations.
    result.marks.push_back({"target", "", Role::Posterior, contoursOf(logDensity, result, {top - 0.5, top - 4.5})});
    Curve twoSigma = contoursOf(logDensity, result, {top - 2});
    twoSigma.stroke = Stroke::Bold;
    result.marks.push_back({"target", "Target p, 2σ", Role::Posterior, twoSigma});
    return result;
}

}  // namespace credence
