#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/memo.h"
#include "core/base/text.h"
#include "core/labs/common/panels.h"
#include "core/labs/network/network_parameters.h"
#include "core/labs/tables/row_panels.h"
#include "core/labs/tables/score_panels.h"

namespace credence {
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
        Report report{.panels = panels_({evaluation_.trialsDone(), scene.text("refer_by") + scene.text("score")}, [&] {
                          return std::vector{retentionPanel(scene, records),    calibrationPanel(scene, records),
                                             shiftPanel(scene, records),        detectionPanel(scene, records),
                                             doubtfulRowsPanel(scene, records), conformalPanel(scene, records.front()),
                                             scoreTable(scene, records)};
                      })};
        for (Panel& panel : report.panels) {
            panel = framed(scene, std::move(panel));
        }
        const std::size_t splits = records.back().trials.size();
        report.panels.front().readout =
            !evaluation_.done()        ? fmt::format("training split {} of {}", splits + 1, splitCount(scene))
            : scene.data->testRows > 0 ? "on " + counted(records.front().trials.front()->cases.rows.size(), "test row")
                                       : "over " + counted(splits, "split");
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
    mutable Memo<std::pair<int, std::string>, std::vector<Panel>> panels_;
};

std::set<std::string> evaluatedNetworks(const Scene& scene) {
    std::set<std::string> names;
    for (const Option& method : evaluatedMethods(scene)) {
        if (std::ranges::count(networkMethods(), method.name, &NetworkMethodKind::name) > 0) {
            names.insert(method.name);
        }
    }
    return names;
}

ParamSpecs testParameters(const Scene& scene) {
    const bool classes = classifies(scene);
    const bool splits = !scene.data || scene.data->testRows == 0;
    const bool holdsOut = classes && scene.valueOr<std::string>("shift_kind", "noise") == "class";
    const double classCount = std::max(1.0, static_cast<double>(classesOf(scene).size()));
    ParamSpecs specs{
        integerParam({"splits", "Splits", "", "How many random splits into training and test rows to average over."}, 3,
                     {1, 20})
            .within(1, 1000)
            .when(splits),
        realParam({"test_fraction", "Test share", "", "The share of the rows that each split tests on."}, 0.1,
                  {0.05, 0.5})
            .within(0.001, 0.95)
            .when(splits),
        choiceParam(
            {"shift_kind", "Shift by", "", "Noise on the test inputs, or a class taken out of the training rows."},
            "noise", {{"noise", "Noisy inputs"}, {"class", "A missing class"}})
            .when(classes),
        integerParam({"held_out", "Missing class", "", "Its place among the classes in sorted order, from 1."},
                     classCount, {1, classCount})
            .adaptive()
            .when(holdsOut),
        realParam(
            {"shift", "Shift", "",
             "The noise, in standard deviations of each input; or the share of the class's training rows to take out."},
            0, {0, holdsOut ? 1.0 : 2.0})
            .within(0, holdsOut ? 1 : 100),
        choiceParam({"refer_by", "Refer by", "", "Which uncertainty ranks the cases."}, "total",
                    {{"total", "Total"}, {"epistemic", "Epistemic"}})
            .viewOnly(),
        choiceParam({"score", "Score", "", "What the retention curve shows."}, "accuracy",
                    {{"accuracy", "Accuracy"}, {"auc", "AUC"}})
            .viewOnly()
            .when(classes)};
    for (ParamSpec& spec : specs) {
        spec.group = "Test";
    }
    return specs;
}

class EvaluateLab final : public Lab {
public:
    const LabInfo& info() const override {
        static const LabInfo info{
            .name = "evaluate",
            .title = "Is the uncertainty any good?",
            .section = "Uncertainty in use",
            .summary =
                "Useful uncertainty is high on the cases that the model gets wrong, matches how often that is, and "
                "grows on strange data.",
            .hint = "Open your own table, or raise the shift. Export as CSV for each test row's prediction.",
            .data = DataShape::Table,
            .timeline = {.noun = "rounds", .pace = HUGE_VAL},
            .results = [] {
                std::vector<ResultSpec> results;
                for (const ScoreSpec& spec : scoreSpecs()) {
                    results.insert(results.end(), {{spec.name, spec.help}, {spec.name + "_se", "Its standard error."}});
                }
                return results;
            }()};
        return info;
    }

    ParamSpecs parameters(const Scene& scene) const override {
        ParamSpecs specs = dataParameters(scene, DataShape::Table);
        append(
            specs,
            {choiceParam(
                 {"task", "Task", "",
                  "Automatic means classes if the target is text, or at most 20 distinct whole numbers."},
                 "auto",
                 {{"auto", "Automatic"},
                  {.name = "regression", .label = "Regression", .offered = !scene.data || !scene.data->target.isText()},
                  {"classification", "Classification"}})
                 .adaptive()
                 .in(group::data),
             choiceParam({"method", "Method", "", "The results are this one's. It tunes itself on the training rows."},
                         "ensemble", tableMethods(scene, true))
                 .in(group::model)});
        append(specs, testParameters(scene));
        for (const Option& method : tableMethods(scene, true)) {
            specs.push_back(flagParam({"with_" + method.name, method.label, "", "Adds it to the plots."}, false)
                                .structural()
                                .when(method.offered && method.name != scene.valueOr<std::string>("method", "ensemble"))
                                .in("Compare with"));
        }
        const std::set<std::string> untuned{"hidden", "activation", "members", "samples", "steps"};
        for (ParamSpec& spec :
             networkParameters(scene, evaluatedNetworks(scene),
                               {.hidden = "50", .steps = classifies(scene) ? 1000.0 : 5000.0, .samples = 60})) {
            if (spec.name == "steps") {
                spec.help = "The most steps of Adam that tuning may choose.";
                spec.followsData = true;
            }
            if (untuned.contains(spec.name)) {
                specs.push_back(std::move(spec).in(group::advanced));
            }
        }
        specs.push_back(seedParameter());
        return specs;
    }

    std::vector<PanelSpec> panels(const Scene& /*scene*/) const override {
        return {{"retention", "Retention", "The score against the share of cases retained."},
                {"calibration", "Calibration", "Claimed against actual."},
                {"shift", "Shift", "The score as the test inputs get noisier."},
                {"detection", "Detection", "The ROC curve for out-of-distribution rows."},
                {"rows", "Rows", "The least certain rows. As CSV, every test row's prediction."},
                {"conformal", "Conformal", "Split conformal intervals, or sets of classes."},
                {"scores", "Scores", "Every method's scores.", false}};
    }

    std::unique_ptr<Run> start(const Scene& scene, const Run* previous) const override {
        return std::make_unique<EvaluateRun>(scene, dynamic_cast<const EvaluateRun*>(previous));
    }

    /// Linear and logistic regression stand in for each other when the task changes.
    void settle(Scene& scene, const Scene& /*before*/, const Parameters& given) const override {
        if (!given.contains("method") && (scene.text("method") == "linear" || scene.text("method") == "logistic")) {
            scene.parameters["method"] = std::string(classifies(scene) ? "logistic" : "linear");
        }
    }

    void validate(const Scene& scene) const override {
        const Dataset& data = *scene.data;
        const std::string target = inQuotes(data.target.name);
        const std::size_t classes = classesOf(scene).size();
        if (data.size() - data.testRows < 5) {
            throw InputError("This lab needs at least 5 rows, to train on some and test on others.");
        }
        if (!classifies(scene) && data.target.isText()) {
            throw InputError(fmt::format("Column {} is text, so the task cannot be regression.", target));
        }
        if (classes == 1) {
            throw InputError(fmt::format("Column {} has only one class, so there is nothing to tell apart.", target));
        }
        if (classes > maxClasses) {
            throw InputError(fmt::format("Column {} has more than the limit of {} classes.", target, maxClasses));
        }
        if (std::ranges::count(tableMethods(scene), scene.text("method"), &Option::name) == 0) {
            throw InputError(
                classes > 0
                    ? fmt::format("Column {} holds classes: choose method logistic, or task regression.", target)
                    : fmt::format("Column {} holds values, not classes: choose method linear.", target));
        }
        const Likelihood likelihood = classes > 0
                                          ? Likelihood{Likelihood::Kind::Categorical, static_cast<Index>(classes)}
                                          : Likelihood{Likelihood::Kind::InputDependentNoise};
        const Architecture architecture =
            likelihood.architecture(encodedWidth(data), hiddenWidths(scene), activationOf(scene));
        for (const std::string& method : evaluatedNetworks(scene)) {
            findNetworkMethod(method).check(architecture, learnerSettings(scene, method).training);
        }
    }
};

}  // namespace

const Lab& evaluateLab() {
    static const EvaluateLab lab;
    return lab;
}

}  // namespace credence
