#include "core/labs/common/sampler_notices.h"
#include "core/labs/network/network_panels.h"

namespace credence {
namespace {

std::string methodOf(const Scene& scene) {
    return scene.valueOr<std::string>("method", "bbb");
}

class BnnRun final : public Run {
public:
    explicit BnnRun(const Scene& scene)
        : units_(Units::of(scene)),
          network_(findNetworkMethod(methodOf(scene)),
                   networkProblem(scene, units_, seenInputs(scene), seenTargets(scene)), trainingSettings(scene),
                   units_, scene.data->frame.x) {}

    Stage stage(const Scene& /*scene*/) const override { return network_.done() ? Stage::Done : Stage::Fitting; }
    void step(const Scene& /*scene*/) override { network_.tick(); }

    std::optional<TrainingProgress> training(const Scene& /*scene*/) const override { return network_.progress(); }

    Report present(const Scene& scene) const override {
        Report report{.metrics = metrics(scene)};
        if (shows(scene, "prediction")) {
            report.panels.push_back(mainPanel(scene));
        }
        if (shows(scene, "network")) {
            report.panels.push_back(networkDiagram(scene, network_));
        }
        if (shows(scene, "weight")) {
            report.panels.push_back(chosenWeightPanel(scene, network_));
        }
        if (shows(scene, "loss")) {
            report.panels.push_back(lossPanel(scene, network_));
        }
        if (shows(scene, "slice")) {
            report.panels.push_back(slicePanel(scene, network_.predictive(), beliefRole(scene)));
        }
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        Results results = predictionResults(scene, network_.predictive(), at);
        const NetworkMethod::Findings& found = network_.findings();
        if (found.logEvidence) {
            results.emplace_back("log_evidence", logEvidence(scene));
        }
        if (found.mixing) {
            results.insert(
                results.end(),
                {{"r_hat", found.mixing->rHat}, {"ess", found.mixing->ess}, {"divergences", 1.0 * *found.divergences}});
        }
        return results;
    }

    std::vector<std::string> notices() const override { return network_.notices(); }

private:
    double logEvidence(const Scene& scene) const {
        return *network_.findings().logEvidence - scene.number("seen") * std::log(units_.target.scale);
    }

    std::vector<Metric> metrics(const Scene& scene) const {
        const NetworkMethod::Findings& found = network_.findings();
        std::vector<Metric> metrics = found.mixing ? mixingMetrics(*found.mixing) : std::vector<Metric>{};
        if (found.divergences) {
            metrics.push_back(
                {"Divergences", 1.0 * *found.divergences, "Trajectories whose energy blew up after warm-up.", 0});
        }
        if (found.logEvidence) {
            metrics.push_back({"Log evidence", logEvidence(scene),
                               "Laplace's approximation of ln p(y | X), about this one mode.", 2});
        }
        if (!found.divergences && !network_.history().empty()) {
            metrics.push_back({"Loss", network_.history().back().second.total(), "At the last step, in nats.", 1});
        }
        return metrics;
    }

    Panel mainPanel(const Scene& scene) const {
        const NetworkPredictive& model = network_.predictive();
        const Numbers grid = plotGrid(scene, inputAxis(scene).range);
        const bool single = model.belief().draws.cols() == 1;
        Panel panel = predictionPanel(scene, {.model = model,
                                              .role = beliefRole(scene),
                                              .meanLegend = single ? "Network" : "Mean",
                                              .hasSpread = !single,
                                              .draws = Draws(model, scene, grid)});
        addAlarm(panel, network_.alarm());
        return panel;
    }

    Units units_;
    LiveNetwork network_;
};

class BnnLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "bnn",
            .title = "Bayesian neural networks",
            .section = "Bayesian deep learning",
            .summary =
                "Each method approximates the same posterior over weights. HMC is slow but right, so judge the "
                "others by it.",
            .hint = "Add or drag a point, and training starts again. Click an edge of the network to see that weight.",
            .data = DataShape::Curve,
            .timeline = {.noun = "steps", .pace = 200},
            .predicts = true,
            .results = predictionResultSpecs(
                {}, {{"log_evidence", "For laplace: its approximation of ln p(y | X), about one mode."},
                     {"r_hat", "For hmc: the worst split R-hat of the predictions at 12 places across the view."},
                     {"ess", "For hmc: their smallest effective sample size."},
                     {"divergences", "For hmc: how many trajectories diverged after warm-up."}})};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        ParamSpecs specs = trainingDataParameters(scene);
        specs.push_back(choiceParam({"method", "Method", "", "How the posterior over weights is approximated."}, "bbb",
                                    networkMethodOptions())
                            .in(group::model));
        append(specs, networkParameters(scene, {methodOf(scene)}));
        append(specs,
               {
                   drawsParameter(6).when(methodOf(scene) != "map"),
                   integerParam(
                       {"weight", "Chosen weight", "",
                        "Its place among all the weights: layer by layer and unit by unit, each unit's bias last."},
                       0, {0, 48})
                       .within(0, Architecture::maxWeights)
                       .viewOnly()
                       .in(group::advanced),
               });
        append(specs, predictionViewParameters(scene));
        append(specs, {standardizeParameter(true), seedParameter()});
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"prediction", "Prediction", "The data, both bands and sampled networks, live during training."},
                {"network", "Network", "Each weight's mean and spread, relative to its prior, and what a mask drops."},
                {"weight", "Weight", "The chosen weight's prior and posterior."},
                {"loss", "Loss", "The loss and its two terms; for hmc, the negative log posterior."},
                {"slice", "Slice", "Gaussians with the mean and spread of f and y at the probe.", false}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override {
        return std::make_unique<BnnRun>(scene);
    }
    Parameters adapt(const Scene& scene) const override { return adaptNetwork(scene); }
    void validate(const Scene& scene) const override { checkNetwork(scene, {methodOf(scene)}); }
};

}  // namespace

const Lab& bnnLab() {
    static const BnnLab lab;
    return lab;
}

}  // namespace credence
