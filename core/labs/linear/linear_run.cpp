#include "core/labs/linear/linear_run.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/labs/common/regression.h"
#include "core/labs/linear/weight_panel.h"

namespace credence {
namespace {

Basis::Kind basisKind(const std::string& name) {
    static const std::map<std::string, Basis::Kind> kinds{{"polynomial", Basis::Kind::Polynomial},
                                                          {"gaussian", Basis::Kind::Gaussian},
                                                          {"sigmoid", Basis::Kind::Sigmoid},
                                                          {"fourier", Basis::Kind::Fourier}};
    return kinds.at(name);
}

/// Whether the estimator is the chosen one or an overlay.
bool wants(const Scene& scene, const std::string& estimator) {
    return scene.text("estimator") == estimator || scene.flag("show_" + estimator);
}

class LinearRun final : public Run {
public:
    explicit LinearRun(const Scene& scene)
        : space_(linearSpaceOf(scene)),
          estimator_(scene.text("estimator")),
          noiseSd_(scene.number("noise_sd")),
          data_(linearDataOf(scene, scene.integer("seen"))),
          posterior_(data_, scene.number("prior_sd"), noiseSd_),
          leastSquares_(wants(scene, "mle") ? data_.leastSquares() : LeastSquaresSolution{}),
          model_(predictive(weightsBy(estimator_))),
          error_(trainingError(seenTargets(scene) - model_.mean(seenInputs(scene)))) {}

    Report present(const Scene& scene) const override {
        const Role role = estimator_ == "mle" ? Role::Likelihood : beliefRole(scene);
        const bool update = showsUpdate(scene, static_cast<double>(scene.data->size()));
        const auto after = [&](Index rows) {
            return LinearPosterior(linearDataOf(scene, rows), scene.number("prior_sd"), noiseSd_).weights;
        };
        const WeightBelief prior = after(0);
        const WeightBelief previous = scene.number("seen") > 0 ? after(scene.integer("seen") - 1) : prior;

        Report report;
        if (shows(scene, "prediction")) {
            report.panels.push_back(mainPanel(scene, role, prior, update ? &previous : nullptr));
        }
        if (shows(scene, "weights")) {
            report.panels.push_back(weightPanel(scene, {.space = space_,
                                                        .previous = previous,
                                                        .posterior = posterior_.weights,
                                                        .update = update,
                                                        .showsMap = wants(scene, "map"),
                                                        .showsDraws = estimator_ == "bayes",
                                                        .mle = leastSquares_.solution}));
        }
        if (shows(scene, "basis")) {
            report.panels.push_back(basisPanel(scene, role));
        }
        if (shows(scene, "slice")) {
            report.panels.push_back(slicePanel(scene, model_, role));
        }
        if (estimator_ != "mle") {
            report.metrics.push_back(
                {"Log evidence", posterior_.logEvidence, "ln p(y | X), averaged over the prior on the weights.", 2});
        }
        if (estimator_ == "map") {
            report.metrics.push_back({"Ridge λ", square(noiseSd_ / scene.number("prior_sd")),
                                      "The MAP is ridge regression with λ = (noise / prior)²."});
        }
        if (error_) {
            report.metrics.push_back(*error_);
        }
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        Results results = predictionResults(scene, model_, at);
        results.emplace_back("weights", toNumbers(model_.weights().mean));
        results.emplace_back("weight_covariance", toRows(model_.weights().covariance()));
        results.emplace_back("log_evidence", posterior_.logEvidence);
        return results;
    }

    std::vector<std::string> notices() const override {
        if (leastSquares_.solution.size() == 0 || leastSquares_.rank == data_.weights()) {
            return {};
        }
        return {fmt::format(
            "The data determine only {} of the {} weights, so least squares gives the solution of smallest norm.",
            leastSquares_.rank, data_.weights())};
    }

private:
    WeightBelief weightsBy(const std::string& estimator) const {
        if (estimator == "bayes") {
            return posterior_.weights;
        }
        return WeightBelief::exactly(estimator == "map" ? posterior_.weights.mean : leastSquares_.solution);
    }

    LinearPredictive predictive(WeightBelief weights) const { return {space_, std::move(weights), noiseSd_}; }

    Panel mainPanel(const Scene& scene, Role role, const WeightBelief& prior, const WeightBelief* previous) const {
        const bool bayes = estimator_ == "bayes";
        const Numbers grid = plotGrid(scene, inputAxis(scene).range);
        Prediction prediction{.model = model_,
                              .role = role,
                              .meanLegend = bayes                 ? "Mean"
                                            : estimator_ == "map" ? "MAP"
                                                                  : "Least squares",
                              .hasSpread = bayes};
        if (bayes) {
            prediction.draws = Draws(model_, scene, grid);
        }
        std::vector<Mark>& overlays = prediction.overlays;
        if (scene.flag("show_prior")) {
            addOutline(overlays, scene, predictive(prior), {"prior", levelText(scene) + " for f (prior)", Role::Prior});
            addDraws(overlays, Draws(predictive(prior), scene, grid), {"prior_draws", "Prior draws", Role::Prior});
        }
        if (previous != nullptr && bayes) {
            addOutline(overlays, scene, predictive(*previous), {"previous", "Prior (last posterior)", Role::Prior});
        }
        const auto meanBy = [&](const std::string& estimator, Stroke stroke) {
            return Curve{grid, toNumbers(predictive(weightsBy(estimator)).mean(toVector(grid))), stroke};
        };
        if (!bayes && wants(scene, "bayes")) {
            addOutline(overlays, scene, predictive(posterior_.weights),
                       {"bayes", levelText(scene) + " for f (Bayes)", Role::Posterior});
        }
        if (estimator_ != "mle" && wants(scene, "mle")) {
            overlays.push_back({"mle", "Least squares", Role::Likelihood, meanBy("mle", Stroke::Bold)});
        }
        Panel panel = predictionPanel(scene, std::move(prediction));
        // The MAP coincides with the posterior mean, so it goes on top of it, in a look of its own.
        if (estimator_ != "map" && wants(scene, "map")) {
            panel.marks.insert(std::ranges::find(panel.marks, "mean", &Mark::layer) + 1,
                               {"map", "MAP", bayes ? Role::Data : Role::Posterior, meanBy("map", Stroke::Dotted)});
        }
        return panel;
    }

    Panel basisPanel(const Scene& scene, Role role) const {
        const bool weighted = scene.flag("weighted_basis");
        const Axis x = zoomedX(scene, "basis", inputAxis(scene));
        const Numbers grid = evenGrid(x.range, 161);
        Matrix values = space_.features(toVector(grid));
        Interval range = space_.basis.kind == Basis::Kind::Polynomial || space_.basis.kind == Basis::Kind::Fourier
                             ? Interval{-1.5, 1.5}
                             : Interval{-0.1, 1.2};
        if (weighted) {
            values = values * model_.weights().mean.asDiagonal();
            const Interval shown = targetAxis(scene).range;
            range = around(0, 0.8 * std::max(std::abs(space_.target.standardised(shown.low)),
                                             std::abs(space_.target.standardised(shown.high))))
                        .rounded();
        }
        Panel panel = framed(scene, {.name = "basis",
                                     .title = weighted ? "Weighted basis" : "Basis functions",
                                     .description = "The functions whose weighted sum is the model.",
                                     .x = x,
                                     .y = {weighted ? "w φ(x)" : "φ(x)", range}});
        const Index stride = (values.cols() + 49) / 50;
        for (Index j = 0; j < values.cols(); j += stride) {
            panel.marks.push_back({"basis", "", Role::Guide, Curve{grid, toNumbers(values.col(j)), Stroke::Faint}});
        }
        if (stride > 1) {
            panel.readout = fmt::format("1 in {} shown", stride);
        }
        const auto [a, b] = chosenWeights(scene);
        for (const Index j : std::set<Index, std::greater<>>{a, b}) {
            panel.marks.push_back({"chosen_" + std::to_string(j), "φ" + subscript(static_cast<int>(j)), Role::Data,
                                   Curve{grid, toNumbers(values.col(j)), j == a ? Stroke::Thin : Stroke::Dashed}});
        }
        if (weighted) {
            panel.marks.push_back({"sum", "Sum", role, Curve{grid, toNumbers(values.rowwise().sum())}});
        }
        return panel;
    }

    LinearSpace space_;
    std::string estimator_;
    double noiseSd_;
    LinearData data_;
    LinearPosterior posterior_;
    LeastSquaresSolution leastSquares_;  // empty unless it is shown
    LinearPredictive model_;
    std::optional<Metric> error_;
};

}  // namespace

LinearSpace linearSpaceOf(const Scene& scene) {
    return {.basis = {.kind = basisKind(scene.text("basis")),
                      .size = scene.integer("size"),
                      .centres = {scene.valueOr("centres_from", 0.0), scene.valueOr("centres_to", 1.0)},
                      .width = scene.valueOr("width", 1.0),
                      .period = scene.valueOr("period", 1.0)},
            .input = modelScaling(scene, scene.data->x()),
            .target = modelScaling(scene, scene.data->y())};
}

LinearData linearDataOf(const Scene& scene, Index rows) {
    return {linearSpaceOf(scene), toVector(std::span(scene.data->x()).first(rows)),
            toVector(std::span(scene.data->y()).first(rows))};
}

std::unique_ptr<Run> startLinear(const Scene& scene) {
    return std::make_unique<LinearRun>(scene);
}

}  // namespace credence
