#include "core/kit/inferences.h"

#include "core/kit/likelihood_parameters.h"
#include "core/kit/network_parameters.h"
#include "core/kit/training_run.h"
#include "core/models/observed.h"

namespace credence {
namespace {

Param<bool> overlayOf(const Option& method) {
    return {{"show_" + method.name, "Overlay " + method.label, "",
             "Draws that method's mean and band over the chosen one's."},
            false,
            {.group = "Inference"}};
}

}  // namespace

Mark lookOf(Inference method) {
    const Option& option = param::inference.options[static_cast<int>(method)];
    return {option.name, method == Inference::Hmc ? "HMC" : option.label,
            std::array{Role::Approximation, Role::Likelihood, Role::Data}.at(static_cast<int>(method))};
}

std::vector<Inference> inferencesOf(const Scene& scene) {
    std::vector methods{scene[param::inference]};
    for (const Inference method : {Inference::Laplace, Inference::Vi, Inference::Hmc}) {
        if (scene[overlayOf(param::inference.options[static_cast<int>(method)])]) {
            appendOnce(methods, method);
        }
    }
    return methods;
}

ParamSpecs inferenceParameters(const Scene& scene, bool approximates, bool canAverage) {
    ParamSpecs specs{param::inference.when(approximates)};
    for (const Option& method : param::inference.options) {
        specs.push_back(overlayOf(method).when(approximates &&
                                               Value(method.name) != param::inference(scene[param::inference]).second));
    }
    const bool averages = canAverage && asksForAverage(scene);
    const bool samples = averages || (approximates && std::ranges::count(inferencesOf(scene), Inference::Hmc) > 0);
    return paramList(specs, estimationParameters(scene, canAverage, true), param::hyperpriorSd.when(averages),
                     param::samples.startingAt(1000.0).in(group::advanced).when(samples));
}

bool asksForAverage(const Scene& scene) {
    return scene[param::hyperparameters] == Hyperparameters::Average;
}

Parameters quickInference(const Scene& scene, bool approximates, bool canAverage) {
    if (canAverage && asksForAverage(scene)) {
        return {param::hyperparameters(Hyperparameters::Point)};
    }
    if (!approximates || inferencesOf(scene) == std::vector{Inference::Laplace}) {
        return {};
    }
    Parameters values{param::inference(Inference::Laplace)};
    for (const Option& method : param::inference.options) {
        values.insert(overlayOf(method)(false));
    }
    return values;
}

std::vector<ResultSpec> inferenceResultSpecs() {
    return {{"elbo", "For vi: its lower bound on ln p(y | X)."},
            {"r_hat", "For hmc and for averaged hyperparameters: the worst split R-hat."},
            {"ess", "Likewise, the smallest effective sample size."},
            {"divergences", "Likewise, how many trajectories diverged after warm-up."}};
}

Inferences::Inferences(const Scene& scene, std::vector<Member> members)
    : members_(std::move(members)), onGrid_(members_.size()) {
    if (scene.data->hasErrors() && !usesErrors(scene)) {
        notices_.emplace_back("Counts and labels have no noise level, so the error bars are not used.");
    }
}

Inferences::Inferences(const Scene& scene, const std::shared_ptr<const LatentModel>& latent)
    : Inferences(scene, transformed(inferencesOf(scene), [&](Inference method) {
                     return Member{startLatent(method, latent, scene[param::samples], scene[param::seed]),
                                   lookOf(method)};
                 })) {
    const WeightPrior& prior = *latent->problem.prior;
    if (std::ranges::count(inferencesOf(scene), Inference::Laplace) > 0 && (prior.hasCorner || prior.rounding > 0)) {
        notices_.emplace_back(prior.hasCorner
                                  ? "This prior has a corner and no curvature, so Laplace's approximation "
                                    "borrows that of a Gaussian of the same standard deviation. hmc is exact."
                                  : "The horseshoe is infinite at 0, so Laplace's approximation rounds "
                                    "that off, and is far too sure of small weights. hmc is exact.");
    }
}

Inferences::Inferences(const Scene& scene, HyperModel model, std::shared_ptr<const Predictive> point, Index rows)
    : onGrid_(2) {
    refuseIf(model.centre.size() == 0, "Every parameter is locked, so there is nothing to average over.");
    const Index fewest = rows > 20'000 ? 4 : 32;  // so many rows leave the draws nearly alike
    const auto count = static_cast<Index>(std::clamp<double>(2.5e6 / (square(rows) + 1), fewest, 400));
    members_ = {{std::make_shared<HyperAverage>(std::move(model), scene[param::hyperpriorSd], scene[param::samples],
                                                scene[param::seed], count),
                 {"average", "Averaged"}},
                {closedForm({.values = std::move(point)}), {"point", "Hyperparameters as set", Role::Approximation}}};
}

bool Inferences::done() const {
    return std::ranges::all_of(members_, [](const Member& member) { return member.fitting->done(); });
}

void Inferences::advance() {
    for (const Member& member : members_) {
        if (!member.fitting->done()) {
            member.fitting->advance();
        }
    }
}

Prediction Inferences::prediction(const Scene& scene) const {
    Prediction shown{
        .model = model(), .role = beliefRole(scene), .meanLegend = "Mean (" + members_.front().look.legend + ")"};
    const Interval range = inputAxis(scene).range;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        const PredictiveFitting& fitting = *members_[i].fitting;
        std::optional<Marginals> marginals;
        if (!hasSeveralInputs(scene)) {
            marginals = onGrid_[i]({fitting.revision(), range, scene[param::level], scene.view.figure.logX}, [&] {
                return fitting.model().values->summary(toVector(plotGrid(scene, range)), scene[param::level]);
            });
        }
        if (i == 0) {
            shown.marginals = std::move(marginals);
        } else {
            shown.rivals.push_back({fitting.model().values.get(), members_[i].look, std::move(marginals)});
        }
        if (const std::string& alarm = fitting.findings().alarm; shown.alarm.empty() && !alarm.empty()) {
            shown.alarm = i == 0 ? alarm : members_[i].look.legend + ": " + alarm;
        }
    }
    shown.draws = drawsOf(scene, model());
    return shown;
}

std::vector<Metric> Inferences::metrics() const {
    std::vector<Metric> all;
    for (const Member& member : members_) {
        const Findings& found = member.fitting->findings();
        if (found.logEvidence) {
            all.push_back({"Log evidence", *found.logEvidence, "Laplace's approximation of ln p(y | X).", 2});
        }
        if (found.elbo) {
            all.push_back({"ELBO", *found.elbo, "A lower bound on ln p(y | X).", 2});
        }
        if (found.mixing) {
            append(all, mixingMetrics(*found.mixing));
            all.push_back(divergenceMetric(*found.divergences));
        }
    }
    return all;
}

Results Inferences::results() const {
    const Findings& found = members_.front().fitting->findings();
    if (found.logEvidence) {
        return Results{{"log_evidence", *found.logEvidence}};
    }
    if (found.elbo) {
        return Results{{"elbo", *found.elbo}};
    }
    return found.mixing ? mixingResults(*found.mixing, *found.divergences) : Results{};
}

std::vector<std::string> Inferences::notices() const {
    std::vector<std::string> all = notices_;
    for (const Member& member : members_) {
        for (const std::string& notice : member.fitting->findings().notices) {
            appendOnce(all, notice);
        }
    }
    return all;
}

LatentProblem latentProblemOf(const Scene& scene, double noiseSd, Scaling target) {
    LatentProblem problem{.y = (seenTargets(scene).array() - target.shift) / target.scale,
                          .noiseSds = Vector::Constant(scene[param::seen], noiseSd),
                          .family = familyOf(scene)};
    if (usesErrors(scene)) {
        problem.noiseSds = ((toVector(seenErrors(scene)) / target.scale).array().square() + square(noiseSd)).sqrt();
    }
    refuseIf(problem.family->hasScale() && !(problem.noiseSds.array() > 0).all(),
             "These choices need a noise_sd above 0.");
    return problem;
}

std::shared_ptr<const Predictive> observed(const Scene& scene, std::shared_ptr<const Predictive> latent, bool sampled,
                                           std::shared_ptr<const Family> family) {
    return !sampled && familyOf(scene)->isGaussian() ? std::move(latent)
                                                     : std::make_shared<Observed>(std::move(latent), std::move(family));
}

void checkLatentSize(double rows, double weights, const char* advice) {
    if (weights > 400 || rows * weights > 2e7) {
        throw InputError(
            fmt::format("Without a closed form the limits are 400 weights, and 20,000,000 rows times weights. Here "
                        "there are {:.0f} and {:.0f} rows: {}.",
                        weights, rows, advice),
            ErrorCode::PastLimit);
    }
}

}  // namespace credence
