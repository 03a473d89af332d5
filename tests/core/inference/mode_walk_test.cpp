#include "core/engine/editing.h"
#include "core/inference/networks/loss_plane.h"
#include "support/checks.h"

using namespace credence;

class ModeWalkTest : public Test {
    Q_OBJECT

    static Scene line(Parameters values) {
        values.insert(
            {{"hidden", "none"}, {"standardize", false}, {"prior_sd", 0.7}, {"noise_sd", 0.4}, {"dataset", "line"}});
        return sceneOf("bnn", values);
    }

private slots:
    /// On a line the posterior is Gaussian, and the power 1/T multiplies its covariance by T.
    void aTemperedSamplerHasTheScaledPosterior() {
        const Numbers at{-1, 0.5, 2};
        for (const auto& [method, batch] : {std::pair{"hmc", 0.0}, {"sgld", 0.0}, {"sgld", 10.0}}) {
            for (const double temperature : {0.1, 1.0, 3.0}) {
                const Scene scene =
                    line({{"method", method}, {"temperature", temperature}, {"batch_size", batch}, {"steps", 20000.0}});
                const Vector ratio =
                    toVector(resultOf(scene, "epistemic_sd", at))
                        .cwiseQuotient(toVector(resultOf(line({{"method", "laplace"}}), "epistemic_sd", at)));
                QVERIFY2(near(toNumbers(ratio / std::sqrt(temperature)), {1, 1, 1}, 0.2), method);
            }
        }
    }

    void swagIsCentredOnTheModeAndNarrowsWithLargerBatches() {
        const Numbers at{0.5};
        const auto swag = [](double batch) {
            return line({{"method", "swag"}, {"points", 200.0}, {"batch_size", batch}});
        };
        QVERIFY(near(resultOf(swag(50), "mean", at), resultOf(line({{"method", "map"}, {"points", 200.0}}), "mean", at),
                     0.02));
        QVERIFY(resultOf(swag(4), "epistemic_sd", at)[0] > 1.5 * resultOf(swag(50), "epistemic_sd", at)[0]);
    }

    void temperatureScalingLowersConfidenceAndKeepsEveryGuess() {
        // A wide prior lets the network learn labels that are wrong for one row in five.
        constexpr Index rows = 400;
        RandomStream stream(1, "rows");
        Examples examples{Inputs(rows, 6), Vector(rows), 2};
        std::ranges::generate(examples.x.reshaped(), [&] { return stream.normal(); });
        for (Index row = 0; row < rows; ++row) {
            examples.y[row] = (examples.x(row, 0) > 0) == (stream.uniform() < 0.8) ? 1 : 0;
        }
        const auto fitting = temperatureScalingMethod().start(examples, {.network = {.hidden = {30}, .priorSd = 5}});
        while (fitting->progress().done + 3 < fitting->progress().total) {
            fitting->advance();
        }
        const Matrix before = fitting->model()(examples.x).classes.probabilities;
        fitting->finish();
        const Matrix after = fitting->model()(examples.x).classes.probabilities;
        const double temperature = fitting->findings().fittedTemperature.value();
        QVERIFY(temperature > 2);
        for (Index row = 0; row < rows; ++row) {
            QVERIFY(before.row(row).minCoeff() < 1e-6 || near(temperature * std::log(after(row, 1) / after(row, 0)),
                                                              std::log(before(row, 1) / before(row, 0)), 0.01));
        }
    }

    void thePlaneHoldsItsSolutionsAndTheirLosses() {
        const Scene scene = withAllPanels(sceneOf("bnn", {{"method", "map"}}));
        const Report report = reportOf(scene);
        QVERIFY(near(resultOf(scene, "solution_losses")[0],
                     resultOf(scene, "misfit")[0] + resultOf(scene, "penalty")[0], 1e-4));
        QVERIFY(near(resultOf(scene, "plane_distance"), {0}, 1e-3) && resultOf(scene, "barrier")[0] > 1);
        const auto solutions = shapeOf<Points>(report, "landscape", "solutions");
        const auto field = shapeOf<Field>(report, "landscape", "loss");
        for (std::size_t i = 0; i < 3; ++i) {
            const long column = std::lround(field.x.fractionOf(solutions.x[i]) * (LossPlane::cells - 1));
            const long row = std::lround(field.y.fractionOf(solutions.y[i]) * (LossPlane::cells - 1));
            QVERIFY(field.values[row * LossPlane::cells + column] < 0.3 * extentOf(field.values).high);
        }
    }

    void aConvexLossHasNoPlaneAndNoBarrier() {
        const Scene scene = withAllPanels(line({{"method", "map"}}));
        QVERIFY(near(resultOf(scene, "barrier"), {0}, 1e-3));
        QVERIFY(!panelOf(reportOf(scene), "landscape").hasAxes);
    }
};

QTEST_GUILESS_MAIN(ModeWalkTest)
#include "mode_walk_test.moc"
