#include <QTest>

#include "core/base/random.h"
#include "core/data/tables/table.h"
#include "core/engine/editing.h"
#include "core/engine/pipeline.h"
#include "core/inference/self_tuning.h"
#include "core/scene/scene_file.h"
#include "support/matrices.h"

using namespace credence;

namespace {

/// Synthetic rows with an identifier, a constant and a text column. `offset` moves the targets alone.
std::string tableText(int rows, std::uint64_t seed, bool classes, double offset = 0) {
    RandomStream stream(seed, "rows");
    std::string text = "id,dose,batch,site,outcome\n";
    for (int row = 0; row < rows; ++row) {
        const double dose = stream.normal();
        const double outcome = 2 * dose + row % 2 + 0.5 * stream.normal() + offset;
        text += fmt::format("r{},{},7,{},{}\n", row, dose, row % 2 == 0 ? "north" : "south",
                            !classes        ? fmt::format("{}", outcome)
                            : outcome > 0.5 ? "ill"
                                            : "well");
    }
    return text;
}

Scene sceneOfTable(const std::string& training, const std::string& test = "", const Parameters& values = {}) {
    Dataset data = selectData(parseTable(training, "training.csv"), {}, schema::table).data;
    if (!test.empty()) {
        data = withTestRows(data, parseTable(test, "test.csv")).data;
    }
    return completed({.lab = "evaluate", .parameters = values, .data = std::make_shared<Dataset>(data)});
}

/// The exported columns, less the target.
std::vector<Column> predictionsOf(const Scene& scene) {
    return filtered(panelOf(reportOf(scene), "rows").sheet,
                    [](const Column& column) { return column.name != "target"; });
}

QString noticesOf(const Scene& scene) {
    return QString::fromStdString(joined(reportOf(quick(scene)).notices, " "));
}

/// A sampler whose chains disagree however long they run.
class StuckSampler final : public NetworkMethod {
public:
    explicit StuckSampler(VectorF weights) : weights_(std::move(weights)) {}

    int totalSteps() const override { return 1; }
    void advanceTo(int /*step*/) override {}
    NetworkBelief belief(Index /*count*/) const override { return NetworkBelief::evenly(weights_); }
    LossTerms loss() const override { return {}; }
    Findings findings() const override { return {.mixing = Mixing{.rHat = 1.78, .ess = 4}}; }
    double gradients() const override { return 1000; }

private:
    VectorF weights_;
};

}  // namespace

class EvaluateTest : public Test {
    Q_OBJECT

private slots:
    void testTargetsChangeNoPrediction() {
        for (const bool classes : {false, true}) {
            const Scene first = quick(sceneOfTable(tableText(70, 1, classes), tableText(15, 2, classes)));
            const Scene second = quick(sceneOfTable(tableText(70, 1, classes), tableText(15, 2, classes, 1.5)));
            const ParamSpecs specs = findLab("evaluate").parameters(first);
            for (const Option& method : findSpec(specs, "method").options) {
                if (!method.offered) {
                    continue;
                }
                const Scene a = edited(first, SetParameters{{{"method", method.name}}});
                const Scene b = edited(second, SetParameters{{{"method", method.name}}});
                QCOMPARE(predictionsOf(a).back().values.size(), 15U);
                QVERIFY2(predictionsOf(a) == predictionsOf(b), method.name.c_str());
                QVERIFY(resultOf(a, "log_likelihood") != resultOf(b, "log_likelihood"));
            }
        }
    }

    void aRightModelFindsTheNoiseAndKeepsItsPromises() {
        const Scene scene = sceneOfTable(tableText(2000, 3, false), tableText(4000, 4, false), {{"method", "linear"}});
        QVERIFY(near(resultOf(scene, "rmse"), {0.5}, 0.02));
        QVERIFY(near(resultOf(scene, "log_likelihood"), {-0.5 * std::log(2 * M_PI * M_E * 0.25)}, 0.04));
        QVERIFY(near(resultOf(scene, "coverage"), {0.95}, 0.015));
        QVERIFY(near(resultOf(scene, "conformal_coverage"), {0.95}, 0.03));
        QVERIFY(near(resultOf(scene, "rmse_se"), {0.5 / std::sqrt(2 * 4000)}, 0.001));
    }

    void noiseGoesOnlyToNumericInputs() {
        // The slope of 2 turns noise of one standard deviation in the dose into an error of 2, beside the target's 0.5.
        const Scene scene = sceneOfTable(tableText(2000, 3, false), "", {{"method", "linear"}, {"test_fraction", 0.5}});
        const auto withOnly = [&](const std::set<std::string>& names) {
            Dataset data = *scene.data;
            std::erase_if(data.inputs, [&](const Column& input) { return !names.contains(input.name); });
            return completed({.lab = "evaluate",
                              .parameters = {{"method", "linear"}, {"test_fraction", 0.5}},
                              .data = std::make_shared<Dataset>(data)});
        };
        const auto noisy = [](const Scene& clean) { return edited(clean, SetParameters{{{"shift", 1.0}}}); };
        QVERIFY(near(resultOf(noisy(withOnly({"dose", "site"})), "rmse"), {std::hypot(2, 0.5)}, 0.06));

        const Scene text = withOnly({"site"});
        QVERIFY(predictionsOf(noisy(text)) == predictionsOf(text));
        QCOMPARE(
            std::ranges::count(Pipeline(text).finalResults(std::nullopt), "shift_auc", &Results::value_type::first), 0);
        const Report report = reportOf(withAllPanels(text));
        for (const char* name : {"shift", "detection"}) {
            QCOMPARE(std::get<Label>(panelOf(report, name).marks.at(0).shape).text, "Shift needs a numeric input.");
        }
        const auto offersShift = [](const Scene& shown) {
            const ParamSpecs specs = findLab("evaluate").parameters(shown);
            return findSpec(specs, "shift").applies;
        };
        QVERIFY(offersShift(scene) && !offersShift(text));
    }

    void conformalIntervalsHoldForAModelThatMemorisesItsRows() {
        std::string training = "a,b,c,y\n";
        std::string test = training;
        RandomStream stream(1, "inputs");
        for (int row = 0; row < 1150; ++row) {
            const Numbers x{stream.normal(), stream.normal(), stream.normal()};
            (row < 150 ? training : test) +=
                fmt::format("{},{},{},{}\n", x[0], x[1], x[2], std::sin(x[0] * x[1]) + x[2]);
        }
        QVERIFY(resultOf(sceneOfTable(training, test, {{"method", "gp"}}), "conformal_coverage").front() > 0.85);
    }

    void everyPredictionIsTheCentreOfItsConformalInterval() {
        for (const char* method : {"linear", "gp", "ensemble", "hmc"}) {
            const auto sheet = predictionsOf(
                quick(sceneOfTable(tableText(90, 1, false), tableText(20, 2, false), {{"method", method}})));
            const auto column = [&](const char* name) { return toVector(findNamed(sheet, name, "column").values); };
            QVERIFY2(near(toNumbers((column("conformal_low") + column("conformal_high")) / 2),
                          toNumbers(column("prediction")), 1e-9),
                     method);
        }
    }

    void aConformalSetHoldsItsPrediction() {
        const Scene scene = sceneOf("evaluate", {{"dataset", "penguins"}, {"method", "logistic"}, {"splits", 5.0}});
        QCOMPARE(extentOf(findNamed(predictionsOf(scene), "conformal_set_size", "column").values).low, 1.0);
    }

    void hmcReportsItsChainsAndWarnsOfShortOnes() {
        const Scene scene = sceneOfTable(tableText(70, 1, false), tableText(9, 2, false),
                                         {{"method", "hmc"}, {"hidden", "none"}, {"samples", 1000.0}});
        QVERIFY(resultOf(scene, "r_hat")[0] < 1.05 && resultOf(scene, "ess")[0] > 100);
        QVERIFY(reportOf(scene).notices.empty());
        QVERIFY(noticesOf(scene).contains("HMC") && noticesOf(scene).contains("effective sample size"));
    }

    void hmcSamplesUntilItsChainsHaveMixed() {
        const Scene shortChains = sceneOfTable(tableText(70, 1, false), tableText(9, 2, false),
                                               {{"method", "hmc"}, {"hidden", "none"}, {"samples", 10.0}});
        QVERIFY(resultOf(shortChains, "ess")[0] < 100);
        const Scene scene = edited(shortChains, SetParameters{{{"estimated", "samples"}}});
        QVERIFY(resultOf(scene, "r_hat")[0] <= 1.05 && resultOf(scene, "ess")[0] >= 100);
    }

    void chainsThatNeverMixGiveNoModel() {
        Method stuck = nutsMethod();
        stuck.algorithm.make = [](const NetworkProblem& problem, const TrainingSettings& /*settings*/) {
            return std::unique_ptr<NetworkMethod>(std::make_unique<StuckSampler>(problem.priorSd));
        };
        ModelSettings settings;
        settings.training.samplesUntilMixed = true;
        const Examples all{Inputs::Zero(20, 1), Vector::LinSpaced(20, -1, 1)};
        const auto tuning = startSelfTuning(stuck, settings, all, all);
        tuning->finish();
        QVERIFY(errorFrom([&] { tuning->model(); }).contains("R-hat is 1.78"));
    }

    void hmcIsRefittedOnEveryTrainingRow() {
        RandomStream stream(1, "rows");
        Examples all{Inputs::Zero(100, 1), Vector(100)};
        for (Index row = 0; row < 100; ++row) {
            all.y[row] = 0.3 * stream.normal() + (row < 50 ? 0 : 1);
        }
        const auto tuning = startSelfTuning(nutsMethod(), {}, {all.x.topRows(50), all.y.head(50)}, all);
        tuning->finish();
        QVERIFY(near(tuning->model()(all.x.topRows(1)).values.mean[0], all.y.mean(), 0.05));
    }

    void countsThatBecomeClassesArePointedOut() {
        std::string text = "dose,seizures\n";
        for (int row = 0; row < 80; ++row) {
            text += fmt::format("{},{}\n", 0.37 * (row % 13), row % 13 / 3);
        }
        QVERIFY(noticesOf(sceneOfTable(text)).contains("'seizures'") &&
                noticesOf(sceneOfTable(text)).contains("set the task to regression"));
        for (const char* task : {"regression", "classification"}) {
            QVERIFY(!noticesOf(sceneOfTable(text, "", {{"task", task}})).contains("task="));
        }
    }

    void rowsCountsThoseThatWereUsed() {
        QCOMPARE(resultOf(quick(sceneOfTable(tableText(70, 1, false))), "rows"), Numbers{70});
        QCOMPARE(resultOf(quick(sceneOfTable(tableText(60, 1, true), tableText(9, 2, true) + "odd,0,7,north,cured\n")),
                          "rows"),
                 Numbers{69});
    }

    void identifiersAreLeftOutAndTextIsKept() {
        const LoadedData loaded = selectData(parseTable(tableText(30, 1, true), "t.csv"), {}, schema::table);
        QCOMPARE(joined(namesOf(loaded.data.inputs), " "), "dose batch site");
        QVERIFY(joined(loaded.warnings, " ").find("'id'") != std::string::npos);
        const Scene scene = sceneOfTable(tableText(30, 1, true), tableText(6, 2, true));
        QVERIFY(completed(sceneFromText(sceneToText(scene))) == scene);
    }

    void awkwardTablesNameTheirCause() {
        const std::string training = tableText(60, 1, true);
        const Table allIll = parseTable(tableText(30, 1, true, 99), "training.csv");
        QVERIFY(warningsOf(selectData(allIll, {}, schema::table)).contains("'outcome' has only one class"));
        QVERIFY(errorFrom([&] {
                    edited(sceneOf("evaluate"), UseData{selectData(allIll, {.target = "outcome"}, schema::table).data});
                }).contains("only one class"));
        QVERIFY(errorFrom([] { sceneOfTable(tableText(4, 1, false)); }).contains("at least 5 rows"));
        QVERIFY(errorFrom([&] {
                    sceneOfTable(training, "dosage,batch,site,outcome\n1,7,north,ill\n");
                }).contains("'dose'"));
        QVERIFY(noticesOf(sceneOfTable(training + "odd,0,7,north,cured\n")).contains("'cured' has only one row"));
        QVERIFY(noticesOf(sceneOfTable(training, tableText(9, 2, true) + "odd,0,7,east,ill\n")).contains("'east'"));
        QVERIFY(noticesOf(sceneOfTable(training, tableText(9, 2, true) + "odd,0,7,north,cured\n"))
                    .contains("Left out 1 test row"));
    }

    void aTestFileMayOrderAndSpellItsColumnsOtherwise() {
        const std::string training = tableText(60, 1, true);
        QCOMPARE(
            resultOf(quick(sceneOfTable(training, "OUTCOME;Site;Batch;Dose\nIll;SOUTH;7;1,5\nwell;North;7;-0,5\n")),
                     "log_likelihood"),
            resultOf(quick(sceneOfTable(training, "dose,batch,site,outcome\n1.5,7,south,ill\n-0.5,7,north,well\n")),
                     "log_likelihood"));
    }

    void linearLearnsAColumnOfManyCategories() {
        RandomStream stream(1, "rows");
        std::string text = "dose,site,age,outcome\n";
        for (int row = 0; row < 6000; ++row) {
            const double dose = stream.normal();
            const double age = stream.normal();
            text += fmt::format("{},site {},{},{}\n", dose, row % 300, age,
                                2 * dose - age + 3 * std::sin(row % 300) + 0.5 * stream.normal());
        }
        const Scene scene = sceneOfTable(text, "", {{"method", "linear"}});
        // Each site has 18 training rows, whose mean adds an eighteenth to the variance of the noise.
        QVERIFY(near(resultOf(scene, "rmse")[0], 0.5 * std::sqrt(1 + 1.0 / 18), 0.03));
        QVERIFY(near(resultOf(scene, "coverage")[0], 0.95, 0.02));
    }
};

QTEST_APPLESS_MAIN(EvaluateTest)
#include "evaluate_test.moc"
