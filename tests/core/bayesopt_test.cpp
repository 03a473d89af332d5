#include <QTest>

#include "core/engine/editing.h"
#include "core/math/distributions.h"
#include "core/math/statistics.h"
#include "support/checks.h"

using namespace credence;

namespace {

const std::string trials = "heat,yield\n0,1\n1,2.5\n2.5,2\n4,0.3\n";

Scene advised(const Parameters& values) {
    return edited(sceneWithTable("bayesopt", trials,
                                 {{"refit", false}, {"signal_sd", 1.0}, {"length_scale", 0.8}, {"noise_sd", 0.1}}),
                  SetParameters{values});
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
        const Numbers draws = mapped(evenGrid({1, 150}, 150), [&](double seed) {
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
        QVERIFY(near(resultOf(sceneWithTable("bayesopt", text), "next"), {1.5, 15, 3}, 0.1));
    }
};

QTEST_APPLESS_MAIN(BayesoptTest)
#include "bayesopt_test.moc"
