#include "core/inference/networks/left_out_rows.h"
#include "core/kit/inferences.h"
#include "core/kit/likelihood_parameters.h"
#include "core/kit/surfaces.h"
#include "network_panels.h"

namespace credence::labs::bnn {
namespace {

Methods methodOf(const Scene& scene) {
    return {findMethod(networkMethods(), scene[param::method])};
}

FittingGroup startNetwork(const Scene& scene) {
    const Units units = unitsOf(scene);
    return {methodOf(scene),
            units,
            {seenRows(scene), seenTargets(scene), 0, toVector(seenErrors(scene))},
            curveSettings(scene, units),
            false};
}

class BnnRun final : public TrainingRun {
public:
    explicit BnnRun(const Scene& scene)
        : TrainingRun(startNetwork(scene)),
          family_(familyOf(scene)),
          // A yes or no has no band for y.
          awaitsCheck_(hasOwnTable(scene) && scene[param::seen] > 0 && !hasYesOrNoTargets(scene)) {}

    Stage stage(const Scene& scene) const override {
        if (!fits_.done() || awaitsCheck_) {
            return Stage::Fitting;
        }
        return shows(scene, panels::landscape) && !plane(scene).done() ? Stage::Filling : Stage::Done;
    }

    void step(const Scene& scene) override {
        if (stage(scene) == Stage::Filling) {
            return plane(scene).advance();
        }
        if (!fits_.done()) {
            fits_.advance();
        }
        if (fits_.done() && awaitsCheck_) {
            checkBand(scene);
        }
    }

    std::vector<std::string> notices() const override {
        return contradiction_ ? concatenated(fits_.notices(), {*contradiction_}) : fits_.notices();
    }

    Report present(const Scene& scene) const override {
        Report report{.metrics = metrics()};
        const auto model = modelFor(scene);
        addMainPanels(report, scene, *model);
        addPanel(report, scene, panels::network, [&] { return networkDiagram(scene, network()); });
        addPanel(report, scene, panels::weight, [&] { return chosenWeightPanel(scene, network()); });
        addPanel(report, scene, panels::loss, [&] { return lossPanel(scene, network()); });
        addPanel(report, scene, sliceSpec, [&] { return slicePanel(scene, *model, beliefRole(scene)); });
        addPanel(report, scene, relevanceSpec, [&] { return relevancePanel(scene, *model); });
        addPanel(report, scene, panels::units, [&] { return unitsPanel(scene, network()); });
        addPanel(report, scene, panels::distance, [&] { return distancePanel(scene, network()); });
        addPanel(report, scene, panels::landscape, [&] { return landscapePanel(scene, plane(scene), network()); });
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        const auto model = modelFor(scene);
        Results results = concatenated(predictionResults(scene, *model, at), relevanceResults(scene, *model));
        const Findings& found = fits_[0].findings();
        if (found.logEvidence) {
            results.emplace_back("log_evidence", *found.logEvidence);
        }
        if (found.mixing) {
            append(results, mixingResults(*found.mixing, *found.divergences));
        }
        append(results, weightResults(scene, network()));
        if (shows(scene, panels::landscape)) {
            while (!plane(scene).done()) {
                plane(scene).advance();
            }
            append(results, landscapeResults(plane(scene), network()));
        }
        if (network().method().traits.hasMembers && scene[param::members] > 1) {
            const DrawSource all{.count = scene[param::members]};
            results.emplace_back("member_f",
                                 toNumbers(Vector(fits_[0].model().values->draws(probePlace(scene), all).transpose())));
        }
        return results;
    }

private:
    void checkBand(const Scene& scene) {
        if (!network().diverged()) {
            contradiction_ = LeftOutRows(network().problem(), network().belief())
                                 .contradiction(scene[param::seed], modelSettings(scene).training.tunesNoise);
        }
        awaitsCheck_ = false;
    }

    std::string alarm() const {
        const std::string& ofTraining = fits_[0].findings().alarm;
        return ofTraining.empty() ? contradiction_.value_or("") : ofTraining;
    }

    std::shared_ptr<const Predictive> modelFor(const Scene& scene) const {
        return observed(scene, fits_[0].model().values, false, family_);
    }
    const NetworkTraining& network() const { return *fits_[0].network(); }

    /// Of the problem as training ended on it, with any noise that was estimated again.
    LossPlane& plane(const Scene& scene) const {
        return plane_(fits_.done(), [&] { return LossPlane(network().problem(), modelSettings(scene).training); });
    }

    std::vector<Metric> metrics() const {
        const Findings& found = fits_[0].findings();
        std::vector<Metric> metrics = found.mixing ? mixingMetrics(*found.mixing) : std::vector<Metric>{};
        if (found.divergences) {
            metrics.push_back(divergenceMetric(*found.divergences));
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

    void addMainPanels(Report& report, const Scene& scene, const Predictive& model) const {
        const bool single = network().belief().draws.cols() == 1;
        Prediction prediction{.model = model,
                              .role = beliefRole(scene),
                              .meanLegend = single ? "Network" : "Mean",
                              .hasSpread = !single,
                              .alarm = alarm(),
                              .drawsLegend = network().method().traits.hasMembers ? "Members" : "Samples"};
        if (!hasSeveralInputs(scene)) {
            prediction.draws = Draws(model, scene, plotGrid(scene, inputAxis(scene).range));
        }
        addPrediction(report, scene, prediction);
        const bool jumps =
            fits_[0].findings().logEvidence && scene[param::activation] == Activation::Relu && scene[param::linearised];
        if (jumps && shows(scene, predictionSpec) && !hasSeveralInputs(scene)) {
            Panel& panel = report.panels.front();
            panel.add({"note", "", Role::Guide,
                       Label{panel.x.range.low, panel.y.at(0.03),
                             "The band follows ∂f/∂w, which jumps where a ReLU switches"}});
        }
    }

    std::shared_ptr<const Family> family_;
    bool awaitsCheck_;
    std::optional<std::string> contradiction_;
    mutable Memo<bool, LossPlane> plane_;
};

/// Bayes by Backprop underfits small tables, and is too certain in gaps. It is still the better choice under a link,
/// where Laplace's Gaussian overstates a rate or a probability that is near 0.
std::string defaultMethod(const Scene& scene) {
    return (hasOwnTable(scene) && !hasLink(scene) ? laplaceMethod() : bayesByBackpropMethod()).name;
}

void updateDependents(Scene& scene, const Scene& before, const Parameters& given) {
    settleNetwork(scene, before, given);
    if (familyOf(scene)->hasScale() && !haveSameUnits(scene, before)) {
        scene.parameters.erase(param::noiseSd.name);
    }
    if (given.contains(param::method.name) || (before.data && before[param::method] != defaultMethod(before))) {
        return;
    }
    // The likelihood is applied only after this, so find the one that the scene will have.
    Scene next = scene;
    const ParamSpec likelihood = likelihoodParameters(scene).front();
    if (given.contains(likelihood.name)) {
        next.parameters[likelihood.name] = likelihood.checked(given.at(likelihood.name));
    } else if (!before.data || before.data->frame != scene.data->frame) {
        next.parameters[likelihood.name] = likelihood.initial;
    }
    scene.set(param::method(defaultMethod(next)));
}

ParamSpecs parameters(const Scene& scene) {
    const Methods method = methodOf(scene);
    ParamSpecs network = curveNetworkParameters(scene, method);
    const ParamSpecs likelihood = likelihoodParameters(scene);
    network.insert(std::ranges::find(network, group::likelihood, &ParamSpec::group), likelihood.begin(),
                   likelihood.end());
    return paramList(trainingDataParameters(scene), methodParameter(networkMethods(), defaultMethod(scene)), network,
                     param::draws.startingAt(6.0).when(method.front().traits.hasSpread && !hasSeveralInputs(scene)),
                     own::weight, predictionViewParameters(scene), surfaceParameters(scene), param::standardize,
                     param::estimated, param::seed);
}

void validate(const Scene& scene) {
    checkFits(methodOf(scene), modelSettings(scene),
              {.rows = 1.0 * scene[param::seen], .inputs = static_cast<double>(scene.data->inputs.size())});
    checkTargets(scene);
    checkOnePerInput(scene, param::probeAt);
}

}  // namespace

Lab lab() {
    return {
        .name = "bnn",
        .title = "Bayesian neural networks",
        .section = "Bayesian deep learning",
        .summary =
            "Each method gives a distribution over the weights, but not all aim at the same posterior. HMC samples the "
            "posterior itself, and is slow.",
        .hint = "Add or drag a point, and training starts again. Click an edge of the network to see that weight.",
        .data = schema::surface,
        .timeline = {.noun = "steps", .pace = 200},
        .predicts = true,
        .results = predictionResultSpecs(
            {},
            {{"log_evidence", "For laplace: its approximation of ln p(y | X), about one mode."},
             {"r_hat", "For hmc: the worst split R-hat of the predictions at 12 places across the view."},
             {"ess", "For hmc: their smallest effective sample size."},
             {"divergences", "For hmc: how many trajectories diverged after warm-up."},
             relevanceResult,
             {"weight_mean", "The chosen weight's mean over the sampled networks, in the model's units."},
             {"weight_sd", "Its standard deviation over them."},
             {"weight_prior_sd", "Its prior's standard deviation."},
             {"weight_distance",
              "The mean length of the weight vector, with each weight divided by its prior's standard deviation."},
             {"weight_kept", "For dropout and dropconnect: the chosen weight's value when it is not dropped."},
             {"misfit", "The loss's term for the data at the last step, in the model's units."},
             {"penalty", "Its term for the prior."},
             {"member_shares", "For ensemble: how much each member counts."},
             {"member_f", "For an ensemble of two or more: each member's f at the probe."},
             {"solution_losses", "With the landscape panel: the loss of each of its three networks."},
             {"barrier", "With that panel: how far the loss rises on the straight line between the first two."},
             {"solution_distance", "With that panel: the distance between those two, in prior standard deviations."},
             {"plane_sd", "With that panel: the root mean square distance of the projected samples from their mean."},
             {"plane_distance", "With that panel: the samples' mean distance from the plane."}}),
        .panels =
            {predictionSpec.explained("Prediction", "The data, both bands and sampled networks, live during training."),
             slicesSpec, panels::network.shownWhen(hasOneInput), panels::weight.shownWhen(hasOneInput), panels::loss,
             sliceSpec
                 .explained("Slice", "The distributions of f and y at the probe; under Gaussian noise, as Gaussians.")
                 .hiddenAtFirst(),
             relevanceSpec, panels::units.hiddenAtFirst(), panels::distance.hiddenAtFirst(),
             panels::landscape.hiddenAtFirst()},
        .parameters = parameters,
        .start = starts<BnnRun>,
        .revising = {.defaultsForData = networkDefaultsForData,
                     .addImpliedValues = addSuitableDataset,
                     .updateDependents = updateDependents,
                     .validate = validate},
        .interacting = {.drag =
                            [](const Scene& scene, const DragHandle& drag) {
                                return drag.name == param::probeAt.name ? moveProbe(scene, drag)
                                                                        : chooseEdge(scene, drag);
                            },
                        .rowAt = measuredRowAt}};
}

}  // namespace credence::labs::bnn
