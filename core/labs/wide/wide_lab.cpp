#include "wide_lab.h"

namespace credence::labs::wide {
namespace {

ParamSpecs parameters(const Scene& scene) {
    const bool table = !hasToyScale(scene);
    const double height = modelFrame(scene, table).y.span();
    return paramList(
        own::width, own::depth, param::activation.startingAt(param::activation(Activation::Tanh).second), own::weightSd,
        own::biasSd, own::samples, param::draws, dataParameters(scene),
        param::noiseSd.over({height / 200, height / 2}).explained("The noise that both posteriors assume."), own::probe,
        own::probe2, param::showUpdate.with(&ParamSpec::hasControl, false), param::level,
        param::standardize.startingAt(table), param::seed);
}

}  // namespace

Lab lab() {
    return {.name = "wide",
            .title = "From networks to GPs",
            .section = "Bayesian deep learning",
            .summary =
                "A wide network's output is a sum of many independent terms, so its prior becomes a Gaussian process.",
            .hint = "Drag the width from 1 upwards, and watch the dots fill the ellipse.",
            .data = schema::curve,
            .timeline = {param::seen.name, "points"},
            .predicts = true,
            .results = {{"at", "The inputs, in the networks' own units: --at, or nine from −2 to 2."},
                        {"kernel", "The limiting GP's covariance between them."},
                        {"sample_kernel", "The mean of f(x) f(x′) over `samples` networks."},
                        {"tangent_kernel", "The neural tangent kernel."}},
            .panels = {panels::functions, panels::joint, panels::kernel, panels::prediction},
            .parameters = parameters,
            .start = start,
            .adapt = adaptNetwork};
}

}  // namespace credence::labs::wide
