#include "network_panels.h"

namespace credence::labs::bnn {
namespace {

Methods methodOf(const Scene& scene) {
    return {findMethod(networkMethods(), scene[param::method])};
}

FittingGroup startNetwork(const Scene& scene) {
    const Units units = unitsOf(scene);
    return {methodOf(scene), units, {seenInputs(scene), seenTargets(scene)}, curveSettings(scene, units), false};
}

class BnnRun final : public TrainingRun {
public:
    explicit BnnRun(const Scene& scene) : TrainingRun(startNetwork(scene)) {}

    Report present(const Scene& scene) const override {
        Report report{.metrics = metrics()};
        addPanel(report, scene, predictionSpec, [&] { return mainPanel(scene); });
        addPanel(report, scene, panels::network, [&] { return networkDiagram(scene, network()); });
        addPanel(report, scene, panels::weight, [&] { return chosenWeightPanel(scene, network()); });
        addPanel(report, scene, panels::loss, [&] { return lossPanel(scene, network()); });
        addPanel(report, scene, sliceSpec, [&] { return slicePanel(scene, model(), beliefRole(scene)); });
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        Results results = predictionResults(scene, model(), at);
        const Findings& found = fits_[0].findings();
        if (found.logEvidence) {
            results.emplace_back("log_evidence", *found.logEvidence);
        }
        if (found.mixing) {
            append(results, mixingResults(*found.mixing, *found.divergences));
        }
        return results;
    }

private:
    const Predictive& model() const { return *fits_[0].model().values; }
    const NetworkTraining& network() const { return *fits_[0].network(); }

    std::vector<Metric> metrics() const {
        const Findings& found = fits_[0].findings();
        std::vector<Metric> metrics = found.mixing ? mixingMetrics(*found.mixing) : std::vector<Metric>{};
        if (found.divergences) {
            metrics.push_back(
                {"Divergences", 1.0 * *found.divergences, "Trajectories whose energy blew up after warm-up.", 0});
        }
        if (found.logEvidence) {
            metrics.push_back({"Log evidence", *found.logEvidence,
                               "Laplace's approximation of ln p(y | X), about this one mode.", 2});
        }
        if (!found.divergences && !network().history().empty()) {
            metrics.push_back({"Loss", network().history().back().second.total(), "At the last step, in nats.", 1});
        }
        return metrics;
    }

    Panel mainPanel(const Scene& scene) const {
        const Numbers grid = plotGrid(scene, inputAxis(scene).range);
        const bool single = network().belief().draws.cols() == 1;
        Panel panel = predictionPanel(scene, {.model = model(),
                                              .role = beliefRole(scene),
                                              .meanLegend = single ? "Network" : "Mean",
                                              .hasSpread = !single,
                                              .draws = Draws(model(), scene, grid)});
        if (fits_[0].findings().logEvidence && scene[param::activation] == Activation::Relu &&
            scene[param::linearised]) {
            panel.add({"note", "", Role::Guide,
                       Label{panel.x.range.low, panel.y.at(0.03),
                             "The band follows ∂f/∂w, which jumps where a ReLU switches"}});
        }
        addAlarm(panel, fits_[0].findings().alarm);
        return panel;
    }
};

ParamSpecs parameters(const Scene& scene) {
    const Methods method = methodOf(scene);
    return paramList(trainingDataParameters(scene), methodParameter(networkMethods(), bayesByBackpropMethod().name),
                     curveNetworkParameters(scene, method),
                     param::draws.startingAt(6.0).when(method.front().traits.hasSpread), own::weight,
                     predictionViewParameters(scene), param::standardize, param::seed);
}

void validate(const Scene& scene) {
    checkFits(methodOf(scene), modelSettings(scene), {.rows = 1.0 * scene[param::seen]});
}

}  // namespace

Lab lab() {
    return {.name = "bnn",
            .title = "Bayesian neural networks",
            .section = "Bayesian deep learning",
            .summary =
                "Each method approximates the same posterior over weights. HMC is slow but right, so judge the "
                "others by it.",
            .hint = "Add or drag a point, and training starts again. Click an edge of the network to see that weight.",
            .data = schema::curve,
            .timeline = {.noun = "steps", .pace = 200},
            .predicts = true,
            .results = predictionResultSpecs(
                {}, {{"log_evidence", "For laplace: its approximation of ln p(y | X), about one mode."},
                     {"r_hat", "For hmc: the worst split R-hat of the predictions at 12 places across the view."},
                     {"ess", "For hmc: their smallest effective sample size."},
                     {"divergences", "For hmc: how many trajectories diverged after warm-up."}}),
            .panels = {predictionSpec.explained("Prediction",
                                                "The data, both bands and sampled networks, live during training."),
                       panels::network, panels::weight, panels::loss,
                       sliceSpec.explained("Slice", "Gaussians with the mean and spread of f and y at the probe.")
                           .hiddenAtFirst()},
            .parameters = parameters,
            .start = starts<BnnRun>,
            .adapt = adaptNetwork,
            .validate = validate,
            .drag = chooseEdge};
}

}  // namespace credence::labs::bnn
