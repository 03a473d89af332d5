#include "core/labs/occam/occam_panels.h"
#include "core/models/model_average.h"

namespace credence {
namespace {

ModelAverage averageOf(const std::vector<Candidate>& fitted) {
    std::vector<std::shared_ptr<const Predictive>> posteriors(fitted.size());
    Numbers evidences(fitted.size());
    std::ranges::transform(fitted, posteriors.begin(), &Candidate::posterior);
    std::ranges::transform(fitted, evidences.begin(), &Candidate::logEvidence);
    return {posteriors, toVector(evidences)};
}

class OccamRun final : public Run {
public:
    explicit OccamRun(const Scene& scene)
        : models_(scene),
          fitted_(models_.fit(seenInputs(scene), seenTargets(scene))),
          average_(averageOf(fitted_)),
          bounded_(scene.number("seen") > GpProblem::largeRows) {
        // Cross-validation is five more fits, so on real data it catches up behind.
        if (scene.number("seen") <= 300 && hasToyScale(scene)) {
            errors_.emplace(scene, models_, fitted_);
        }
    }

    Stage stage(const Scene& scene) const override {
        return shows(scene, "errors") && !errors_ ? Stage::Filling : Stage::Done;
    }
    void step(const Scene& scene) override { errors_.emplace(scene, models_, fitted_); }

    Report present(const Scene& scene) const override {
        Report report{.metrics = {{"Best degree", bestDegree(), "The polynomial with the highest evidence.", 0},
                                  {"Its log evidence", fitted_[static_cast<std::size_t>(bestDegree())].logEvidence,
                                   "ln p(y | X) under that polynomial's prior.", 2}}};
        if (shows(scene, "prediction")) {
            report.panels.push_back(averagePanel(scene));
        }
        report.panels.push_back(evidenceByModel(scene, fitted_, average_.probabilities()));
        report.panels.push_back(errorsByModel(scene, fitted_, errors_));
        if (shows(scene, "support")) {
            report.panels.push_back(supportPanel(scene, models_));
        }
        if (shows(scene, "fits")) {
            std::ranges::move(smallFits(scene, fitted_), std::back_inserter(report.panels));
        }
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        Numbers evidences(fitted_.size());
        std::ranges::transform(fitted_, evidences.begin(), &Candidate::logEvidence);
        const auto firstGp = evidences.begin() + models_.polynomials();
        Results results{{"log_evidences", Numbers(evidences.begin(), firstGp)},
                        {"best_degree", bestDegree()},
                        {"gp_log_evidences", Numbers(firstGp, evidences.end())},
                        {"probabilities", toNumbers(average_.probabilities())}};
        std::ranges::move(predictionResults(scene, average_, at), std::back_inserter(results));
        return results;
    }

    std::vector<std::string> notices() const override {
        if (!bounded_) {
            return {};
        }
        return {"With over 1,000 rows the GPs use 100 inducing points, so their evidence is a lower bound."};
    }

private:
    double bestDegree() const {
        const auto polynomials = std::span(fitted_).first(models_.polynomials());
        return static_cast<double>(std::ranges::max_element(polynomials, {}, &Candidate::logEvidence) -
                                   polynomials.begin());
    }

    Panel averagePanel(const Scene& scene) const {
        const Numbers grid = plotGrid(scene, inputAxis(scene).range);
        const Candidate& chosen = fitted_[scene.integer("degree")];
        Prediction prediction{.model = average_,
                              .role = beliefRole(scene),
                              .meanLegend = "Average",
                              .draws = Draws(average_, scene, coarseGrid(scene, inputAxis(scene).range))};
        prediction.overlays.push_back({"mle", "Least squares, degree " + chosen.tick, Role::Likelihood,
                                       Curve{grid, toNumbers(chosen.leastSquares->mean(toVector(grid)))}});
        Panel panel = predictionPanel(scene, std::move(prediction));
        panel.title = "The fit";
        return panel;
    }

    ModelSet models_;
    std::vector<Candidate> fitted_;
    ModelAverage average_;
    bool bounded_;
    std::optional<ModelErrors> errors_;
};

class OccamLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "occam",
            .title = "Occam's razor",
            .section = "Regression",
            .summary =
                "Training error always favours the bigger model. The evidence favours the simplest one that "
                "explains the data.",
            .hint = "Drag the degree along the evidence panel, or add and remove points.",
            .data = DataShape::Curve,
            .timeline = {"seen", "points"},
            .predicts = true,
            .results = predictionResultSpecs(
                {{"log_evidences", "ln p(y | X) of each polynomial, degree 0 first."},
                 {"best_degree", "The degree with the highest."},
                 {"gp_log_evidences", "Of the smooth, medium and wiggly GP."},
                 {"probabilities", "Each model's weight in the average, polynomials first, from equal prior odds."}},
                {})};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        const Frame frame = modelFrame(scene, scene.valueOr("standardize", true));
        const double height = std::max(std::abs(frame.y.low), std::abs(frame.y.high)) / 3;
        ParamSpecs specs = dataParameters(scene, DataShape::Curve);
        append(specs,
               {
                   integerParam({"max_degree", "Highest degree", "", "Polynomials from degree 0 to this one compete."},
                                9, {1, 15})
                       .within(0, 30)
                       .structural()
                       .in(group::model),
                   integerParam(
                       {"degree", "Degree shown", "", "The polynomial whose least-squares fit lies over the average."},
                       9, {0, scene.valueOr("max_degree", 9.0)})
                       .viewOnly()
                       .in(group::model),
                   scaleParam(
                       {"prior_sd", "Weight spread", "σ_w", "The prior standard deviation of every polynomial weight."},
                       1, {height / 30, height * 100})
                       .adaptive()
                       .in(group::prior),
                   scaleParam({"length_scale", "GP length-scale", "ℓ",
                               "Of the medium GP; the smooth one has five times it, and the wiggly one a fifth."},
                              0.4, {frame.x.span() / 100, frame.x.span()})
                       .adaptive()
                       .in(group::prior),
                   scaleParam({"signal_sd", "GP signal", "σ_f", "The prior standard deviation of f under the GPs."}, 1,
                              {height / 30, height * 10})
                       .adaptive()
                       .in(group::prior),
                   scaleParam({"noise_sd", "Noise", "σ_y", "The noise that every model assumes."}, 0.3,
                              {frame.y.span() / 200, frame.y.span() / 2})
                       .adaptive()
                       .in(group::likelihood),
                   drawsParameter(0),
               });
        append(specs, predictionViewParameters(scene));
        append(specs, {standardizeParameter(true), seedParameter()});
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"prediction", "Average", "The average of all the models, weighted by their evidence."},
                {"evidence", "Evidence", "The log evidence of each model."},
                {"errors", "Error",
                 "Training and test error of least squares, and the Bayesian fit's test error. Real data are "
                 "cross-validated."},
                {"support", "Support",
                 "The average log evidence of data sets from simple to complex: GP draws whose wiggliness is the span "
                 "of x over their length-scale."},
                {"fits", "Small fits",
                 "Four of the models with their log evidence; all of them when this panel fills the window.", false}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* /*previous*/) const override {
        return std::make_unique<OccamRun>(scene);
    }

    Parameters adapt(const Scene& scene) const override {
        if (hasToyScale(scene)) {
            return scene.flag("standardize") ? Parameters{} : Parameters{{"prior_sd", 15.0}, {"length_scale", 0.15}};
        }
        Parameters values = roughRbfParameters(scene);
        values["prior_sd"] = values.at("signal_sd");
        return values;
    }
};

}  // namespace

const Lab& occamLab() {
    static const OccamLab lab;
    return lab;
}

}  // namespace credence
