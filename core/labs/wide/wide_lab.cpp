#include "core/labs/network/network_parameters.h"
#include "core/labs/wide/wide_run.h"

namespace credence {
namespace {

class WideLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "wide",
            .title = "From networks to GPs",
            .section = "Bayesian deep learning",
            .summary =
                "A wide network's output is a sum of many independent terms, so its prior becomes a Gaussian process.",
            .hint = "Drag the width from 1 upwards, and watch the dots fill the ellipse.",
            .data = DataShape::Curve,
            .timeline = {"seen", "points"},
            .predicts = true,
            .results = {{"at", "The inputs, in the networks' own units: --at, or nine from −2 to 2."},
                        {"kernel", "The limiting GP's covariance between them."},
                        {"sample_kernel", "The mean of f(x) f(x′) over `samples` networks."},
                        {"tangent_kernel", "The neural tangent kernel."}}};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const bool table = !hasToyScale(scene);
        const double height = modelFrame(scene, scene.valueOr("standardize", table)).y.span();
        const std::string network = "Network";
        ParamSpecs specs{
            integerParam({"width", "Width", "H", "Units in each hidden layer."}, 2, {1, 200})
                .within(1, 10'000)
                .in(network),
            integerParam({"depth", "Depth", "", "How many hidden layers."}, 1, {1, 6}).within(1, 32).in(network),
            choiceParam({"activation", "Activation", "φ", "Each hidden unit's function."}, "tanh", activationOptions())
                .in(network),
            scaleParam(
                {"weight_sd", "Weight spread", "σ_w", "A weight's variance is its square over the layer's inputs."}, 4,
                {0.2, 10})
                .within(1e-3, 100)
                .in(group::prior),
            realParam({"bias_sd", "Bias spread", "σ_b", "The prior standard deviation of the biases."}, 2, {0, 5})
                .within(0, 100)
                .in(group::prior),
            integerParam({"samples", "Networks", "", "How many to sample for the dots and the sampled kernel."}, 1000,
                         {10, 4000})
                .within(1, 100'000)
                .in(group::show),
            drawsParameter(5),
        };
        append(specs, dataParameters(scene, DataShape::Curve));
        const auto probe = [](ParamNames names, double initial) {
            return realParam(std::move(names), initial, {-2, 2}).within(-1e6, 1e6).in(group::advanced);
        };
        append(specs, {
                          scaleParam({"noise_sd", "Noise", "σ_y", "The noise that both posteriors assume."}, 0.3,
                                     {height / 200, height / 2})
                              .adaptive()
                              .in(group::likelihood),
                          probe({"probe", "Probe", "x*", "The first place at which the networks are compared."}, 0.6),
                          probe({"probe_2", "Second probe", "x′", "The second place."}, 0),
                          showUpdateParameter().withoutControl(),
                          levelParameter(),
                          standardizeParameter(table),
                          seedParameter(),
                      });
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"functions", "Functions", "Drawn networks beside draws from the limiting GP."},
                {"joint", "Joint", "The outputs at two probes beside the Gaussian limit."},
                {"kernel", "Kernels", "The kernel, sampled and exact, and the neural tangent kernel."},
                {"prediction", "Posterior", "A linear model on one network's random features, beside the GP."}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override { return startWide(scene); }
    Parameters adapt(const Scene& scene) const override { return adaptNetwork(scene); }
};

}  // namespace

const Lab& wideLab() {
    static const WideLab lab;
    return lab;
}

}  // namespace credence
