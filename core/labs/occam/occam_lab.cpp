#include "occam_lab.h"

#include "candidates.h"
#include "core/kit/self_check.h"
#include "core/models/model_average.h"

namespace credence::labs::occam {
namespace {

ModelAverage averageOf(const std::vector<Candidate>& fitted) {
    return {transformed(fitted, &Candidate::posterior), toVector(transformed(fitted, &Candidate::logEvidence))};
}

class OccamRun final : public Run {
public:
    explicit OccamRun(const Scene& scene)
        : models_(scene, *scene.data),
          fitted_(models_.fit(seenInputs(scene), seenTargets(scene))),
          average_(averageOf(fitted_)),
          alarm_(selfCheck(scene, *std::ranges::max_element(fitted_, {}, &Candidate::logEvidence)->atMode,
                           rowsToCheck(scene))),
          leastProbabilityForNotice_(isAutomatic(scene) ? 0.01 : 0) {
        // Cross-validation is five more fits, so on real data it catches up behind.
        if (scene[param::seen] <= 300 && hasToyScale(scene)) {
            errors_.emplace(scene, fitted_);
        }
    }

    Stage stage(const Scene& scene) const override {
        return shows(scene, panels::errors) && !errors_ ? Stage::Filling : Stage::Done;
    }
    void step(const Scene& scene) override { errors_.emplace(scene, fitted_); }

    Report present(const Scene& scene) const override {
        Report report{.metrics = {{"Best degree", bestDegree(), "The polynomial with the highest evidence.", 0},
                                  {"Its log evidence", fitted_[static_cast<std::size_t>(bestDegree())].logEvidence,
                                   "ln p(y | X) under that polynomial's prior.", 2}}};
        addPanel(report, scene, predictionSpec, [&] { return averagePanel(scene); });
        report.panels.push_back(evidenceByModel(scene, fitted_, average_.probabilities()));
        report.panels.push_back(errorsByModel(scene, fitted_, errors_));
        addPanel(report, scene, panels::support, [&] { return supportPanel(scene, models_); });
        addPanel(report, scene, panels::razor, [&] { return razorPanel(scene, fitted_); });
        addPanel(report, scene, panels::fits, [&] { return smallFits(scene, fitted_); });
        return report;
    }

    Results results(const Scene& scene, const Places& at) const override {
        Numbers evidences = transformed(fitted_, &Candidate::logEvidence);
        const auto firstGp = evidences.begin() + models_.polynomials();
        const std::vector<Candidate> polynomials(fitted_.begin(), fitted_.begin() + models_.polynomials());
        return concatenated({{"log_evidences", Numbers(evidences.begin(), firstGp)},
                             {"best_degree", bestDegree()},
                             {"log_fits", transformed(polynomials, &Candidate::logFit)},
                             {"log_occam_factors", transformed(polynomials, &Candidate::logOccamFactor)},
                             {"gp_log_evidences", Numbers(firstGp, evidences.end())},
                             {"probabilities", toNumbers(average_.probabilities())}},
                            predictionResults(scene, average_, at));
    }

    std::vector<std::string> notices() const override {
        std::vector<std::string> notices;
        if (alarm_) {
            notices.push_back(*alarm_);
        }
        for (std::size_t i = 0; i < fitted_.size(); ++i) {
            if (fitted_[i].notice && average_.probabilities()[static_cast<Index>(i)] >= leastProbabilityForNotice_) {
                notices.push_back(fitted_[i].name + ": " + fitted_[i].notice.value_or(""));
                break;
            }
        }
        return notices;
    }

private:
    double bestDegree() const {
        const auto polynomials = std::span(fitted_).first(models_.polynomials());
        return static_cast<double>(std::ranges::max_element(polynomials, {}, &Candidate::logEvidence) -
                                   polynomials.begin());
    }

    /// Polynomials diverge beyond the data, where their band would fill the plot. So the view starts close to the data.
    Panel averagePanel(Scene scene) const {
        if (std::optional<Interval>& view = scene.view.zooms[predictionSpec.name].x; !view) {
            view = Interval{scene.data->frame.x.at(0.12), scene.data->frame.x.at(0.73)}.united(
                extentOf(concatenated(scene.data->x(), {scene[param::probe]})).padded(0.03));
        }
        const Numbers grid = plotGrid(scene, inputAxis(scene).range);
        const Candidate& chosen = fitted_[scene[own::degree]];
        Prediction prediction{.model = average_,
                              .role = beliefRole(scene),
                              .meanLegend = "Average",
                              .draws = Draws(average_, scene, coarseGrid(scene, inputAxis(scene).range)),
                              .alarm = alarm_.value_or("")};
        prediction.overlays.push_back({"mle", "Least squares, degree " + chosen.tick, Role::Likelihood,
                                       Curve{grid, toNumbers(chosen.leastSquares->mean(toVector(grid)))}});
        Panel panel = predictionPanel(scene, std::move(prediction));
        panel.title = "The fit";
        return panel;
    }

    ModelSet models_;
    std::vector<Candidate> fitted_;
    ModelAverage average_;
    std::optional<std::string> alarm_;
    double leastProbabilityForNotice_;  // an estimate may take a hopeless model's scales to extremes
    std::optional<ModelErrors> errors_;
};

ParamSpecs parameters(const Scene& scene) {
    const Frame frame = modelFrame(scene);
    const double height = std::max(std::abs(frame.y.low), std::abs(frame.y.high)) / 3;
    const ParamSpecs specs =
        paramList(dataParameters(scene), own::maxDegree, own::degree.upTo(scene[own::maxDegree]), own::withGps,
                  own::priorSd.over({height / 30, height * 100}),
                  asLengthAlongInput(scene, param::lengthScale, scene.valueOr(param::standardize, true))
                      .over({frame.x.span() / 100, frame.x.span()})
                      .startingAt(0.4)
                      .explained("Of the medium GP; the smooth one has five times it, and the wiggly one a fifth."),
                  param::signalSd.over({height / 30, height * 10}),
                  param::noiseSd.over({frame.y.span() / 200, frame.y.span() / 2})
                      .explained("The noise that every model assumes. While it is auto, each estimates its own."),
                  estimationParameters(scene, true, false), param::draws.startingAt(0.0),
                  predictionViewParameters(scene), param::standardize, param::seed);
    return withEstimable(specs, scene, {own::priorSd.name, param::signalSd.name, param::noiseSd.name}, true);
}

Parameters defaultsForData(const Scene& scene) {
    if (hasToyScale(scene)) {
        return scene[param::standardize] ? Parameters{} : Parameters{own::priorSd(15), param::lengthScale(0.15)};
    }
    return suitedParameters(scene, *scene.data);
}

}  // namespace

Lab lab() {
    return {
        .name = "occam",
        .title = "Occam's razor",
        .section = "Regression",
        .summary =
            "Training error always favours the bigger model. The evidence favours the simplest one that "
            "explains the data.",
        .hint = "Drag the degree along the evidence panel, or add and remove points.",
        .data = schema::curve,
        .timeline = {param::seen.name, "points"},
        .predicts = true,
        .results = predictionResultSpecs(
            {{"log_evidences", "ln p(y | X) of each polynomial, degree 0 first."},
             {"best_degree", "The degree with the highest."},
             {"log_fits", "Each polynomial's log likelihood at its MAP."},
             {"log_occam_factors", "Each polynomial's log evidence minus its log likelihood at the MAP."},
             {"gp_log_evidences", "Of the smooth, medium and wiggly GP."},
             {"probabilities", "Each model's weight in the average, polynomials first, from equal prior odds."}},
            {}),
        .panels = {predictionSpec.explained("Average", "The average of all the models, weighted by their evidence."),
                   panels::evidence, panels::errors, panels::support.foldedAtFirst(), panels::razor, panels::fits},
        .migrate = keepScalesAsSet,
        .parameters = parameters,
        .start = starts<OccamRun>,
        .revising = {.defaultsForData = defaultsForData,
                     .updateDependents = [](Scene& scene, const Scene& before,
                                            const Parameters& /*given*/) { restartEstimates(scene, before); }},
        .scripting = {.formulas = occamFormulas}};
}

}  // namespace credence::labs::occam
