#include <QTest>

#include <rapidcheck.h>

#include "core/data/tables/table.h"
#include "core/engine/editing.h"
#include "core/engine/history.h"
#include "core/inference/gp_scales.h"
#include "core/models/sparse_gp.h"
#include "core/scene/scene_file.h"
#include "support/matrices.h"

using namespace credence;

namespace {

/// Of `size` rows, in which the target follows the first input fast, the second slowly, and the third not at all.
std::string threeInputs(Index size) {
    const Matrix x = normalMatrix(size, 4, 1);
    std::string text = "a,b,c,y\n";
    for (const auto& row : x.rowwise()) {
        text += fmt::format("{},{},{},{}\n", row[0], 100 * row[1], row[2],
                            std::sin(2 * row[0]) + 0.3 * row[1] + 0.05 * row[3]);
    }
    return text;
}

Matrix rbfBetween(const Numbers& a, const Numbers& b, double length) {
    return Matrix::NullaryExpr(std::ssize(a), std::ssize(b),
                               [&](Index i, Index j) { return std::exp(-0.5 * square((a[i] - b[j]) / length)); });
}

const std::string withErrors = "x,y,y_err\n0,1,0.1\n1,3,2\n2,0.5,0\n3,-1,0.4\n";

}  // namespace

/// Likelihoods, error bars, averages and several inputs, as the labs offer them.
class RegressionExtensionsTest : public Test {
    Q_OBJECT

private slots:
    void anOutlierPullsAGaussianFitAndHardlyAStudentOne() {
        std::vector<Point> points = transformed(evenGrid({0, 1}, 15), [](double x) { return Point{x, x}; });
        points[7].y = 6;
        for (const Scene& scene :
             {sceneWithPoints("linear", points,
                              {{"noise_sd", 0.1}, {"basis", "polynomial"}, {"size", 4.0}, {"prior_sd", 1.0}}),
              sceneWithPoints("gp", points, {{"noise_sd", 0.1}, {"signal_sd", 1.0}, {"length_scale", 0.3}})}) {
            QVERIFY(resultOf(scene, "mean", Numbers{0.5})[0] > 0.8);
            for (const char* method : {"laplace", "vi", "hmc"}) {
                const Scene robust = edited(
                    scene, SetParameters{{{"likelihood", "student"}, {"inference", method}, {"samples", 100.0}}});
                QVERIFY2(near(resultOf(robust, "mean", Numbers{0.5})[0], 0.5, 0.1), method);
            }
        }
    }

    /// With one count at one place, the posterior of f there is one-dimensional.
    void aGpOfOneCountHasThePosteriorThatQuadratureGives() {
        const auto moment = [](int power) {
            return integrate([power](double f) { return std::exp((3 + power) * f - std::exp(f) - f * f / 2); },
                             {-8, 5});
        };
        const double rate = moment(1) / moment(0);
        const Scene scene = sceneWithPoints(
            "gp", {{0, 3}},
            {{"likelihood", "poisson"}, {"signal_sd", 1.0}, {"prior_mean", "zero"}, {"inference", "hmc"}});
        QVERIFY(near(resultOf(scene, "mean", Numbers{0})[0], rate, 0.04));
        QVERIFY(near(resultOf(scene, "epistemic_sd", Numbers{0})[0], std::sqrt(moment(2) / moment(0) - square(rate)),
                     0.06));
    }

    void separatedLabelsAndCountsOfZeroGiveFiniteAnswersWithinTheirRange() {
        const std::vector<std::pair<const char*, std::vector<Point>>> cases{
            {"bernoulli", {{0, 0}, {1, 0}, {2, 1}, {3, 1}}}, {"poisson", {{0, 0}, {1, 0}, {2, 0}, {3, 0}}}};
        for (const auto& [likelihood, points] : cases) {
            for (const std::string lab : {"linear", "gp", "bnn"}) {
                for (const std::string method : {"laplace", "vi", "hmc"}) {
                    const Scene scene = quick(sceneWithPoints(
                        lab, points,
                        {{"likelihood", likelihood},
                         {lab == "bnn" ? "method" : "inference", lab == "bnn" && method == "vi" ? "bbb" : method}}));
                    const Numbers mean = resultOf(scene, "mean", Numbers{0, 3});
                    QVERIFY(std::ranges::all_of(mean, [](double value) { return value >= 0 && std::isfinite(value); }));
                    QVERIFY2(
                        lab == "bnn" || method != "vi" || (mean[0] < 0.5 && (mean[1] > 0.5) == (points.back().y > 0)),
                        fmt::format("{} {} {}", lab, method, valueText(mean)).c_str());
                    QCOMPARE(resultOf(scene, "low", Numbers{0}), Numbers{0});
                }
            }
        }
    }

    void aKnownErrorAddsToItsRowsNoise() {
        const Scene scene = sceneWithTable(
            "gp", withErrors, {{"signal_sd", 1.0}, {"length_scale", 1.5}, {"noise_sd", 0.2}, {"prior_mean", "zero"}});
        const Numbers& x = scene.data->x();
        const Vector noise = toVector(Numbers{0.1, 2, 0, 0.4}).array().square() + 0.04;
        const PlainInverse inverse(rbfBetween(x, x, 1.5) + Matrix(noise.asDiagonal()));
        const Vector y = toVector(scene.data->y());
        QVERIFY(near(resultOf(scene, "mean", x), toNumbers(rbfBetween(x, x, 1.5) * inverse.inverse * y), 1e-9));
        QVERIFY(near(resultOf(scene, "log_evidence")[0], inverse.logDensity(y), 1e-9));
        const Numbers bars = shapeOf<Curve>(reportOf(scene), "prediction", "errors").y;
        QVERIFY(bars.at(3) == 1 && bars.at(4) == 5);

        const Scene level = sceneWithTable(
            "linear", withErrors,
            {{"basis", "polynomial"}, {"size", 1.0}, {"standardize", false}, {"prior_sd", 1.0}, {"noise_sd", 0.2}});
        QVERIFY(
            near(resultOf(level, "weights")[0], y.dot(noise.cwiseInverse()) / (1 + noise.cwiseInverse().sum()), 1e-8));
    }

    void errorBarsStayWithTheirRowsThroughEditsUndoAndSaving() {
        const Scene first = sceneWithTable("gp", withErrors);
        History history(first);
        history.record(edited(first, RemovePoints{{1}}), 1);
        QCOMPARE(history.scene.data->errors.values, (Numbers{0.1, 0, 0.4}));
        history.record(edited(history.scene, MovePoint{0, {0.5, 2}}), 2);
        history.record(edited(history.scene, AddPoints{{{4, 1}}}), 3);
        QCOMPARE(history.scene.data->errors.values, (Numbers{0.1, 0, 0.4, 0}));
        QVERIFY(completed(sceneFromText(sceneToText(history.scene))) == history.scene);
        while (history.canUndo()) {
            history.undo();
        }
        QVERIFY(history.scene == first);
    }

    void theAverageOverALengthScaleIsWhatQuadratureGives() {
        const Numbers x{0, 0.3, 1, 1.2};
        const Vector y = toVector(Numbers{1, 0.2, -1, 0.4});
        const auto weighted = [&](bool ofMean) {
            return integrate(
                [&](double z) {
                    const double length = 0.5 * std::exp(z);
                    const PlainInverse inverse(rbfBetween(x, x, length) + 0.04 * Matrix::Identity(4, 4));
                    return std::exp(inverse.logDensity(y) - z * z / 2) *
                           (ofMean ? (rbfBetween({0.7}, x, length) * inverse.inverse * y)(0) : 1);
                },
                {-6, 6}, 400);
        };
        const Scene point = sceneWithPoints("gp", {{0, 1}, {0.3, 0.2}, {1, -1}, {1.2, 0.4}},
                                            {{"signal_sd", 1.0},
                                             {"length_scale", 0.5},
                                             {"noise_sd", 0.2},
                                             {"prior_mean", "zero"},
                                             {"fixed", "signal_sd,noise_sd"}});
        const Scene average = edited(point, SetParameters{{{"hyperparameters", "average"}}});
        const double expected = weighted(true) / weighted(false);
        QVERIFY(near(resultOf(average, "mean", Numbers{0.7})[0], expected, 0.06));
        QVERIFY(std::abs(resultOf(point, "mean", Numbers{0.7})[0] - expected) > 0.2);
        const Report report = reportOf(average);
        QVERIFY(shapeOf<Points>(report, "evidence", "draws").x.size() > 30 &&
                !shapeOf<Curve>(report, "prediction", "point").y.empty());
    }

    void theEvidenceHasItsGradientByEveryInputsScale() {
        QVERIFY(rc::check([](std::uint8_t seed) {
            const char* kernel = std::array{"rbf", "matern52", "matern32"}[seed % 3];
            const GpLogSpace space(
                {{Kernel(KernelExpression::parse(kernel), {1.2, 0.9}), 0.3, 0.1}, toVector(Numbers{1, 2, 0.7})},
                {true, true, true, true});
            const HyperModel model = space.modelOf({normalMatrix(12, 3, seed), normalMatrix(12, 1, seed), Inputs(),
                                                    normalMatrix(12, 1, 1).cwiseAbs() / 5});
            Vector gradient;
            Vector unused;
            model.evidence(model.centre, gradient);
            RC_ASSERT(nearMatrix(
                gradient, finiteDifferences([&](const Vector& at) { return model.evidence(at, unused); }, model.centre),
                1e-6));
        }));
    }

    void theBoundHasItsGradientByTheInducingPoints() {
        const GpPrior prior{Kernel(KernelExpression::parse("rbf"), {1.2, 0.9}), 0.3};
        const auto fitAt = [&](const Vector& places) {
            return SparseGp(prior, normalMatrix(30, 2, 1), normalMatrix(30, 1, 1), places.reshaped(4, 2));
        };
        const Vector places = normalMatrix(8, 1, 1);
        QVERIFY(nearMatrix(fitAt(places).gradient(Vector::Constant(2, 1e-5)).tail(8),
                           finiteDifferences([&](const Vector& at) { return fitAt(at).evidence().total(); }, places),
                           1e-5));
    }

    void optimizeMovesInducingPointsUpTheBound() {
        const Scene crowded = sceneOf("gp", {{"points", 80.0},
                                             {"inducing", 4.0},
                                             {"inducing_at", Numbers{0.1, 0.15, 0.2, 0.25}},
                                             {"fixed", "signal_sd,length_scale,noise_sd"}});
        const Scene placed = learnedFrom(crowded);
        const double exact = resultOf(edited(crowded, SetParameters{{{"inducing", 0.0}}}), "log_evidence")[0];
        const double bound = resultOf(placed, "log_evidence")[0];
        QVERIFY(bound > resultOf(crowded, "log_evidence")[0] + 50 && bound < exact);
        QCOMPARE(placed.number("length_scale"), crowded.number("length_scale"));
    }

    void optimizeFindsWhichInputsMatter() {
        const Scene learned = learnedFrom(sceneWithTable("gp", threeInputs(120)));
        const Numbers scales = std::get<Numbers>(learned.value("input_scales"));
        QVERIFY(scales[1] / 100 > 3 * scales[0] && scales[2] > 10 * scales[0]);
        const Numbers relevance = resultOf(learned, "relevance");
        QVERIFY(near(relevance, {std::sqrt(2.0), 0.3, 0}, 0.12));
    }

    void eachSliceIsThePredictionThroughTheProbe() {
        for (const char* lab : {"gp", "bnn"}) {
            const Scene scene = quick(sceneWithTable(lab, threeInputs(30), {{"probe_at", Numbers{0.2, 30, -1}}}));
            const auto slice = shapeOf<Curve>(reportOf(scene), reportOf(scene).panels.at(1).name, "mean");
            QVERIFY(near(resultOf(scene, "mean", Numbers{0.2, slice.x.at(9), -1})[0], slice.y.at(9), 1e-5));
            QVERIFY(errorFrom([&] { resultOf(scene, "mean", Numbers{1, 2}); }).contains("a, b, c"));
        }
    }

    void aPointOnAMapKeepsItsValueWhenItMoves() {
        const Scene scene = sceneWithTable("gp", "a,b,y\n0,0,1\n1,0,2\n0,1,3\n", {{"new_value", 7.0}});
        const Scene changed = edited(edited(scene, MovePoint{1, {0.8, 0.3}}), AddPoints{{{0.5, 0.6}}});
        QCOMPARE(changed.data->row(1), (Numbers{0.8, 0.3, 2}));
        QCOMPARE(changed.data->row(3), (Numbers{0.5, 0.6, 7}));
    }
};

QTEST_APPLESS_MAIN(RegressionExtensionsTest)
#include "regression_extensions_test.moc"
