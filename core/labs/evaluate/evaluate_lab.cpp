#include "evaluate_lab.h"

#include "core/kit/table_prediction.h"
#include "evaluation.h"
#include "footprint.h"

namespace credence::labs::evaluate {
namespace {

constexpr std::size_t maxClasses = 100;

class EvaluateRun final : public Run {
public:
    EvaluateRun(const Scene& scene, const EvaluateRun* previous)
        : evaluation_(scene, previous != nullptr ? &previous->evaluation_ : nullptr) {}

    Stage stage(const Scene& /*scene*/) const override { return evaluation_.done() ? Stage::Done : Stage::Fitting; }
    void step(const Scene& /*scene*/) override { evaluation_.advance(); }
    std::optional<TrainingProgress> training(const Scene& /*scene*/) const override { return evaluation_.progress(); }

    Report present(const Scene& scene) const override {
        const std::vector<MethodRecord>& records = evaluation_.records();
        Report report{.panels = panels_({evaluation_.trialsDone(), scene[own::referBy], scene[own::score]}, [&] {
                          return std::vector{retentionPanel(scene, records),     calibrationPanel(scene, records),
                                             shiftPanel(scene, records),         detectionPanel(scene, records),
                                             uncertainRowsPanel(scene, records), conformalPanel(scene, records.front()),
                                             limitPanel(scene, records.front()), scoreTable(scene, records)};
                      })};
        for (Panel& panel : report.panels) {
            panel = framed(scene, std::move(panel));
        }
        const std::size_t splits = evaluation_.trialsDone() / records.size();
        std::string& readout = report.panels.front().readout;
        if (!evaluation_.done()) {
            readout = fmt::format("training split {} of {}", splits + 1, splitCount(scene));
        } else if (scene.data->testRows > 0) {
            readout = "on " + counted(records.front().trials.front()->cases.rows.size(), "test row");
        } else {
            readout = "over " + counted(splits, "split");
        }
        for (const ScoreSpec& spec : scoreSpecs()) {
            const Numbers values = records.front().valuesOf(spec.name);
            if (!values.empty() && report.metrics.size() < 4) {
                report.metrics.push_back({spec.label, meanOf(values), spec.help});
            }
        }
        return report;
    }

    Results results(const Scene& /*scene*/, const Places& /*at*/) const override { return evaluation_.results(); }
    std::vector<std::string> notices() const override { return evaluation_.notices(); }

private:
    Evaluation evaluation_;
    mutable Memo<std::tuple<int, ReferBy, Score>, std::vector<Panel>> panels_;
};

ParamSpecs testParameters(const Scene& scene) {
    const bool classes = classifies(scene);
    const bool splits = !scene.data || scene.data->testRows == 0;
    const bool holdsOut = classes && scene[own::shiftKind] == ShiftKind::Class;
    const double classCount = std::max(1.0, static_cast<double>(classesOf(scene).size()));
    // So few digits are uncertain that it takes many to judge the calibration.
    const bool digits = scene.valueOr(param::dataset, std::string("digits")) == "digits";
    return {own::splits.when(splits),
            own::testFraction.startingAt(digits ? 0.5 : 0.1).when(splits),
            own::shiftKind.when(classes),
            own::heldOut.upTo(classCount).startingAt(classCount).when(holdsOut),
            holdsOut ? own::shift.upTo(1) : own::shift.when(!scene.data || takesNoise(*scene.data)),
            own::referBy,
            own::score.when(classes)};
}

/// Those of a network that tuning leaves to the user.
ParamSpecs untunedParameters(const Scene& scene) {
    const ParamSpecs all =
        networkParameters(scene, evaluatedMethods(scene),
                          {param::hidden("50"), param::steps(classifies(scene) ? 1000 : 5000), param::samples(60)});
    const auto advanced = [&](const ParamSpec& spec) { return findSpec(all, spec.name).in(group::advanced); };
    return {advanced(param::members),
            adaptiveSamples(scene, advanced(param::samples)),
            advanced(param::temperature),
            advanced(param::hidden),
            advanced(param::activation),
            advanced(param::steps)
                .explained("The most steps of Adam that tuning may choose.")
                .with(&ParamSpec::followsData, true)};
}

ParamSpecs parameters(const Scene& scene) {
    ParamSpecs data = dataParameters(scene);
    data.front().initial = std::string("digits");
    ParamSpec task = own::task;
    task.options[static_cast<int>(Task::Regression)].offered = !scene.data || !scene.data->target.isText();
    ParamSpec method = methodParameter(tableMethods(), ensembleMethod().name)
                           .explained("The results are this one's. It tunes itself on the training rows.");
    const bool classes = classifies(scene);
    ParamSpecs others;
    for (const Method& other : tableMethods()) {
        const bool offered = method.options[others.size()].offered = suitsTask(other, classes);
        others.push_back(inclusionOf(other)
                             .startingAt(false)
                             .explained("Adds it to the plots.")
                             .in("Compare with")
                             .when(offered && &other != &firstMethod(scene)));
    }
    return paramList(data, task, method, testParameters(scene), others, untunedParameters(scene), param::estimated,
                     param::seed);
}

/// Linear and logistic regression stand in for each other when the task changes.
void updateDependents(Scene& scene, const Scene& /*before*/, const Parameters& given) {
    if (!given.contains(param::method.name) && !suitsTask(firstMethod(scene), classifies(scene))) {
        scene.set(param::method((classifies(scene) ? logisticMethod() : linearMethod()).name));
    }
}

void validate(const Scene& scene) {
    const Dataset& data = *scene.data;
    const std::string target = inQuotes(data.target.name);
    const std::size_t classes = classesOf(scene).size();
    refuseIf(data.size() - data.testRows < 5, "This lab needs at least 5 rows, to train on some and test on others.");
    if (!classifies(scene) && data.target.isText()) {
        throw InputError(fmt::format("Column {} is text, so the task cannot be regression.", target));
    }
    if (classes == 1) {
        throw InputError(fmt::format("Column {} has only one class, so there is nothing to tell apart.", target));
    }
    if (classes > maxClasses) {
        throw InputError(fmt::format("Column {} has more than the limit of {} classes.", target, maxClasses),
                         ErrorCode::PastLimit);
    }
    if (!suitsTask(firstMethod(scene), classifies(scene))) {
        throw InputError(
            classes > 0
                ? fmt::format("Column {} holds classes: choose method logistic, or task regression.", target)
                : fmt::format("Column {} holds values, not classes: choose a method for regression, such as linear.",
                              target));
    }
    checkFootprint(scene);
}

void migrate(Scene& scene, int format) {
    if (format == 1) {
        scene.parameters.insert({"test_fraction", 0.1});
    }
}

}  // namespace

Lab lab() {
    return {
        .name = "evaluate",
        .title = "Evaluating uncertainty",
        .section = "Uncertainty in use",
        .summary =
            "Useful uncertainty is high on the cases that the model gets wrong, matches how often that is, and "
            "grows on out-of-distribution data.",
        .hint = "Open your own table, or compare methods. Export as CSV for each test row's prediction.",
        .data = schema::table,
        .timeline = {.noun = "rounds", .pace = HUGE_VAL},
        .results =
            [] {
                std::vector<ResultSpec> results;
                for (const ScoreSpec& spec : scoreSpecs()) {
                    results.insert(results.end(), {{spec.name, spec.help}, {spec.name + "_se", "Its standard error."}});
                }
                return concatenated(
                    results,
                    {{"rows", "How many rows of the data set were used, training and test together."},
                     {"confidence", "For classes: the mean probability of the likeliest class."},
                     {"rmse_at_half", "For regression: the RMSE on the half with the least total standard deviation."},
                     {"shift_auc", "The area under the detection panel's ROC curve."},
                     {"calibration_rows", "How many rows set the first split's conformal limit."},
                     {"conformal_limit",
                      "That limit, if they are enough: in standard deviations, or as −ln p of the true class."},
                     {"conformal_width", "For regression, likewise: the mean width of the conformal intervals."},
                     {"r_hat", "For hmc: the worst split R-hat of the predictions at 12 training rows, in any split."},
                     {"ess", "For hmc: their smallest effective sample size."},
                     {"divergences", "For hmc: how many trajectories diverged after warm-up, in all the splits."}});
            }(),
        .panels = {panels::retention, panels::calibration, panels::shift.foldedAtFirst(),
                   panels::detection.foldedAtFirst(), panels::rows, panels::conformal.foldedAtFirst(),
                   panels::limit.foldedAtFirst(), panels::scores},
        .migrate = migrate,
        .parameters = parameters,
        .start = starts<EvaluateRun>,
        .revising = {.updateDependents = updateDependents, .validate = validate},
        .predicting = {.start = [](const Scene& scene) {
            return startTablePrediction(scene, firstMethod(scene), classesOf(scene));
        }}};
}

}  // namespace credence::labs::evaluate
