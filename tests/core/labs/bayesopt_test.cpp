#include <QTest>

#include "core/engine/editing.h"
#include "core/math/distributions.h"
#include "core/math/statistics.h"
#include "core/scene/scene_file.h"
#include "support/checks.h"

using namespace credence;

namespace {

const std::string trials = "heat,yield\n0,1\n1,2.5\n2.5,2\n4,0.3\n";

Scene advised(const Parameters& values) {
    return edited(sceneWithTable("bayesopt", trials,
                                 {{"refit", false}, {"signal_sd", 1.0}, {"length_scale", 0.8}, {"noise_sd", 0.1}}),
                  SetParameters{values});
}

QString noticesOf(const Scene& scene) {
    return QString::fromStdString(joined(reportOf(scene).notices, " "));
}

}  // namespace

class BayesoptTest : public Test {
    Q_OBJECT

private slots:
    void improvementIsTheIntegralOverThePosterior() {
        for (const auto& [goal, sign] : {std::pair{"maximise", 1.0}, {"minimise", -1.0}}) {
            const Scene scene = advised({{"goal", goal}});
            const Numbers at{sign > 0 ? 1.6 : 3.5};
            const Normal f{sign * resultOf(scene, "mean", at)[0], resultOf(scene, "epistemic_sd", at)[0]};
            const Interval measured = extentOf(resultOf(scene, "mean", scene.data->x()));
            const double best = sign > 0 ? measured.high : -measured.low;
            const auto worth = [&](const char* acquisition) {
                return resultOf(edited(scene, SetParameters{{{"acquisition", acquisition}}}), "worth", at)[0];
            };
            QVERIFY(near(worth("ei"), integrate([&](double v) { return (v - best) * f.density(v); }, {best, best + 9}),
                         1e-8));
            QVERIFY(near(worth("pi"), integrate([&](double v) { return f.density(v); }, {best, best + 9}), 1e-8));
            QVERIFY(near(worth("ucb"), f.mean + 2 * f.sd, 1e-9));
        }
    }

    void nextIsWhereTheAcquisitionIsHighest() {
        for (const char* acquisition : {"ei", "pi", "ucb", "thompson"}) {
            const Scene scene = advised({{"acquisition", acquisition}});
            const double highest = extentOf(resultOf(scene, "worth", evenGrid({0, 4}, 4001))).high;
            QVERIFY2(near(resultOf(scene, "worth", resultOf(scene, "next"))[0], highest, 1e-5), acquisition);
        }
    }

    void thompsonsDrawsScatterAsThePosteriorDoes() {
        const Numbers at{1.77};
        const Numbers draws = transformed(evenGrid({1, 150}, 150), [&](double seed) {
            return resultOf(advised({{"acquisition", "thompson"}, {"seed", std::round(seed)}}), "worth", at)[0];
        });
        const double sd = resultOf(advised({}), "epistemic_sd", at)[0];
        QVERIFY(near(meanOf(draws), resultOf(advised({}), "mean", at)[0], 0.15 * sd) && near(sdOf(draws) / sd, 1, 0.2));
    }

    /// Forrester's function, (6x − 2)² sin(12x − 4), has its least value of −6.02074 at 0.75725.
    void aMoveByHandIsMeasuredAndItsRegretIsTheTruthsShortfall() {
        const Scene scene =
            sceneOf("bayesopt", {{"points", 0.0}, {"moves", Numbers{1, 0.5, 2, 0.1, 3, 0.75725}}, {"measured", 3.0}});
        const Numbers regret = resultOf(scene, "regret");
        QVERIFY(near({regret.begin() + 1, regret.end()}, {6.02074 + std::sin(2.0), 6.02074 + 1.96 * std::sin(-2.8), 0},
                     1e-4));
        QCOMPARE(resultOf(scene, "best_at"), Numbers{0.75725});
    }

    void theSearchBeatsChanceOnBothTestFunctions() {
        for (const char* dataset : {"forrester", "branin"}) {
            const Report report = reportOf(sceneOf("bayesopt", {{"dataset", dataset}}));
            const auto last = [&](const char* layer) { return shapeOf<Curve>(report, "regret", layer).y.back(); };
            QVERIFY2(last("guided") < last("random") / 2, dataset);
        }
    }

    void adviceOnSeveralInputsStaysWithinTheTableAndNearItsPeak() {
        std::string text = "a,b,c,y\n";
        for (int row = 0; row < 64; ++row) {
            const auto [a, b, c] = std::array{row % 4, row / 4 % 4, row / 16};
            text += fmt::format("{},{},{},{}\n", a, 10 * b, c, c - square(a - 1.5) - square(b - 1.5));
        }
        const Scene scene = sceneWithTable("bayesopt", text, {{"whole_inputs", ""}});
        QVERIFY(near(resultOf(scene, "next"), {1.5, 15, 3}, 0.1));
        QCOMPARE(resultOf(scene, "next_boundary"), (Numbers{0, 0, 1}));
        QVERIFY(noticesOf(scene).contains("boundary") && noticesOf(scene).contains("the highest 'c'"));
    }

    void anInputThatSpansPowersOfTenIsSearchedInItsLogarithm() {
        for (const std::string& first : {"1e-7,12.25\n", "0,12.25\n"}) {
            const Scene scene =
                sceneWithTable("bayesopt", "rate,loss\n" + first +
                                               "1e-6,6.25\n1e-5,2.25\n1e-4,0.25\n1e-3,0.25\n0.01,2.25\n0.1,6.25\n");
            QCOMPARE(valueText(scene.value("goal")), "minimise");
            QVERIFY(near(std::log10(resultOf(scene, "next")[0]), -3.5, 0.05));
            QVERIFY(panelOf(reportOf(scene), "prediction").x.logarithmic && noticesOf(scene).isEmpty());
        }
        QCOMPARE(valueText(sceneWithTable("bayesopt", "x,y\n0.002,1\n0.3,2\n0.45,4\n0.6,2\n0.7,2\n0.8,1\n0.9,1\n1,0\n")
                               .value("log_inputs")),
                 "");
        QVERIFY(errorFrom([] {
                    sceneWithTable("bayesopt", "x,y\n-1,1\n2,2\n", {{"log_inputs", "x"}});
                }).contains("negative"));
    }

    void wholeNumbersAndCategoriesAreSearchedExhaustively() {
        std::string text = "layers,solver,score\n";
        Numbers everySetting;
        for (int row = 0; row < 27; ++row) {
            const int layers = 1 + row / 3;
            append(everySetting, {1.0 * layers, row % 3 * 1.0});
            if (layers % 2 == 1 && layers != 5) {
                text += fmt::format("{},{},{}\n", layers, splitList("adam,lbfgs,sgd")[row % 3],
                                    (row % 3 == 1 ? 6 : 0) - square(layers - 5.2));
            }
        }
        const Scene scene = sceneWithTable("bayesopt", text);
        QCOMPARE(resultOf(scene, "next"), (Numbers{5, 1}));
        QVERIFY(near(resultOf(scene, "worth", Numbers{5, 1})[0], extentOf(resultOf(scene, "worth", everySetting)).high,
                     1e-9));
        QCOMPARE(panelOf(reportOf(scene), "acquisition").table.at(2).at(1), "lbfgs");
    }

    void adviceThatRepeatsARowSaysSo() {
        const Scene scene = sceneWithTable("bayesopt", "layers,score\n1,1\n2,4\n3,5\n4,4.1\n5,1.2\n");
        QVERIFY(resultOf(scene, "next") == Numbers{3} && noticesOf(scene).contains("repeats row 3"));
    }

    void aSceneOfAnEarlierFormatKeepsItsPlainScales() {
        const Scene scene = sceneFromText(R"(format = 1
lab = "bayesopt"
data = { columns = ["size", "loss"], rows = [[1, 3], [10, 1], [100, 2], [1000, 4]] })",
                                          completed);
        QVERIFY(valueText(scene.value("log_inputs")).empty() && valueText(scene.value("whole_inputs")).empty());
        QCOMPARE(valueText(scene.value("goal")), "maximise");
    }
};

QTEST_APPLESS_MAIN(BayesoptTest)
#include "bayesopt_test.moc"
