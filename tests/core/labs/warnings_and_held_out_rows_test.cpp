#include <QTest>

#include "core/engine/editing.h"
#include "core/engine/pipeline.h"
#include "core/inference/method.h"
#include "core/inference/plane_vi.h"
#include "core/math/maximise.h"
#include "support/matrices.h"

using namespace credence;

namespace {

std::vector<Point> noisySine(int count) {
    const Vector noise = 0.2 * normalMatrix(count, 1, 1);
    std::vector<Point> points(count);
    for (int row = 0; row < count; ++row) {
        points[row] = {0.25 * row, 5 + std::sin(0.25 * row) + noise[row]};
    }
    return points;
}

QString noticesOf(const Scene& scene) {
    return QString::fromStdString(joined(reportOf(scene).notices, "\n"));
}

/// A number and a text column, with so many categories.
Scene sceneOfCategories(const std::string& lab, std::size_t rows, std::size_t categories, const Parameters& values) {
    Dataset data{.inputs = {{"dose"}, {"postcode"}}, .target = {"response"}, .source = "wide.csv"};
    for (std::size_t i = 0; i < categories; ++i) {
        data.inputs[1].labels.push_back(fmt::format("p{:05}", i));
    }
    for (std::size_t row = 0; row < rows; ++row) {
        data.inputs[0].values.push_back(std::sin(row));
        data.inputs[1].values.push_back(static_cast<double>(row % categories));
        data.target.values.push_back(std::cos(row));
    }
    data.frame = frameAround(data);
    return completed({.lab = lab, .parameters = values, .data = std::make_shared<Dataset>(data)});
}

}  // namespace

/// No lab scores on what it has learned from, hides a failed fit, or starts one that it cannot hold.
class WarningsAndHeldOutRowsTest : public Test {
    Q_OBJECT

private slots:
    void heldOutTargetsChangeNoFitInTheArena() {
        std::vector<Point> changed = noisySine(40);
        for (std::size_t row = 4; row < changed.size(); row += 5) {
            changed[row].y += 3;
        }
        for (const bool standardize : {true, false}) {
            const Scene first = quick(sceneWithPoints("compare", noisySine(40), {{"standardize", standardize}}));
            const Scene second = quick(sceneWithPoints("compare", changed, {{"standardize", standardize}}));
            const Report a = reportOf(first);
            const Report b = reportOf(second);
            int fits = 0;
            for (const Panel& panel : a.panels) {
                if (panel.sharesAxes) {
                    QCOMPARE(shapeOf<Curve>(a, panel.name, "mean").y, shapeOf<Curve>(b, panel.name, "mean").y);
                    ++fits;
                }
            }
            QCOMPARE(fits, 10);
            QVERIFY(resultOf(first, "test_log_likelihood") != resultOf(second, "test_log_likelihood"));
        }
    }

    void eachFoldOfOccamIsTheLabOnItsOwnRows() {
        const std::vector<Point> points = noisySine(30);
        const Scene scene = sceneWithPoints("occam", points, {{"seed", 3.0}});
        const std::vector<std::size_t> order = RandomStream(3, "folds").permutation(points.size());
        double squares = 0;
        for (std::size_t fold = 0; fold < 5; ++fold) {
            std::vector<Point> kept;
            std::vector<Point> held;
            for (std::size_t row = 0; row < points.size(); ++row) {
                ((std::ranges::find(order, row) - order.begin()) % 5 == static_cast<Index>(fold) ? held : kept)
                    .push_back(points[row]);
            }
            const Scene cubic =
                sceneWithPoints("linear", kept, {{"basis", "polynomial"}, {"size", 4.0}, {"standardize", true}});
            squares += (toVector(resultOf(cubic, "mean", transformed(held, &Point::x))) -
                        toVector(transformed(held, &Point::y)))
                           .squaredNorm();
        }
        QVERIFY(near(shapeOf<Curve>(reportOf(scene), "errors", "bayes_test").y[3], std::sqrt(squares / 30), 1e-9));
    }

    void heldOutTargetsChangeNoChoiceOfMeasurement() {
        std::vector<Point> changed = noisySine(40);
        const std::vector<std::size_t> order = RandomStream(3, "pool", 0).permutation(changed.size());
        for (const std::size_t row : std::span(order).last(8)) {
            changed[row].y += 3;
        }
        const Scene first = quick(sceneWithPoints("active", noisySine(40), {{"seed", 3.0}}));
        const Scene second = quick(sceneWithPoints("active", changed, {{"seed", 3.0}}));
        QCOMPARE(shapeOf<Curve>(reportOf(first), "fit", "mean").y, shapeOf<Curve>(reportOf(second), "fit", "mean").y);
        QVERIFY(resultOf(first, "rmse") != resultOf(second, "rmse"));
    }

    void viReachesItsOptimumFromTheFarthestStart() {
        for (const char* target : {"gaussian", "banana", "bimodal", "line"}) {
            for (const char* family : {"mean_field", "full_rank"}) {
                for (const auto& [direction, result] : {std::pair{"reverse", "kl_qp"}, {"forward", "kl_pq"}}) {
                    const Scene usual =
                        sceneOf("vi", {{"target", target}, {"family", family}, {"direction", direction}});
                    for (const double spread : {0.01, 0.6, 100.0}) {
                        const Scene far = edited(
                            usual, SetParameters{{{"q_mean_x", 1000.0}, {"q_mean_y", 1000.0}, {"q_sd_x", spread}}});
                        QVERIFY(Pipeline(far).notices().empty());
                        // The reverse divergence may choose either mode, and pays −ln 0.4 for the lesser.
                        const bool either = std::string(target) == "bimodal" && std::string(direction) == "reverse";
                        QVERIFY2(either ? resultOf(far, result)[0] < 1.1
                                        : near(resultOf(far, result), resultOf(usual, result), 1e-6),
                                 target);
                    }
                }
            }
        }
    }

    void onlyAnOptimumCountsAsConverged() {
        const auto target = gaussianTarget({.covariance = Matrix2{{1, 0.6}, {0.6, 1}}}, 0);
        const Gaussian2 best{.covariance = 0.64 * Matrix2::Identity()};
        QVERIFY(viConverged(*target, best, {}));
        QVERIFY(!viConverged(*target, best, {.fullRank = true}));
        QVERIFY(!viConverged(*target, {Vector2(0.1, 0), best.covariance}, {}));

        // A value that never rises along its slope stalls the solver.
        const LogDensity stalling = [](const Vector& /*point*/, Vector& gradient) {
            gradient = Vector::Ones(2);
            return 0.0;
        };
        QVERIFY(!maximise(stalling, Vector::Zero(2), {Vector::Constant(2, -9), Vector::Constant(2, 9)}, 500).converged);
    }

    void everyLabWarnsWhenRoundingReachesItsAnswer() {
        const std::vector<std::pair<std::string, Parameters>> cases{
            {"gp", {{"signal_sd", 1e4}, {"inducing", 10.0}}},
            {"occam", {{"signal_sd", 1e7}}},
            {"compare", {{"signal_sd", 1e7}}},
            {"wide", {{"noise_sd", 1e-8}}},
            {"linear", {{"basis", "polynomial"}, {"size", 40.0}, {"prior_sd", 1e16}}},
            {"bnn", {{"noise_sd", 1e-8}}}};
        for (const auto& [lab, values] : cases) {
            QVERIFY2(noticesOf(quick(sceneOf(lab, values))).contains("round"), lab.c_str());
            QVERIFY2(!noticesOf(quick(sceneOf(lab))).contains("round"), lab.c_str());
        }
    }

    void aFitPastTheLimitIsRefusedWithItsCauseAndAWayOut() {
        for (const char* method : {"ensemble", "dropout", "bbb", "laplace", "hmc"}) {
            const QString error = errorFrom([&] { sceneOfCategories("evaluate", 24'000, 4000, {{"method", method}}); });
            QVERIFY2(error.contains("4 GB") && error.contains("'postcode'") && error.contains("--x") &&
                         error.contains("linear"),
                     qPrintable(error));
        }
        QVERIFY(errorFrom([] { sceneOfCategories("evaluate", 100'000, 4000, {{"method", "gp"}}); }).contains("4 GB"));
        QCOMPARE(errorFrom([] { sceneOfCategories("evaluate", 100'000, 4000, {{"method", "linear"}}); }), "");
        QVERIFY(
            errorFrom([] { sceneOfCategories("evaluate", 400'000, 4000, {{"method", "linear"}}); }).contains("4 GB"));
        QCOMPARE(errorFrom([] { sceneOfCategories("evaluate", 24'000, 400, {}); }), "");
        QVERIFY(errorFrom([] { sceneOfCategories("evaluate", 10'000, 5000, {}); }).contains("'postcode'"));
        QVERIFY(errorFrom([] { sceneOfCategories("evaluate", 200'000, 2, {{"splits", 1000.0}}); }).contains("splits"));
        QVERIFY(errorFrom([] { sceneOfCategories("active", 8000, 4000, {{"budget", 300.0}}); }).contains("budget"));
        QVERIFY(errorFrom([] { sceneOf("compare", {{"hidden", "900,900"}}); }).startsWith("HMC"));
    }

    void troubleNamesTheMethodThatHadIt() {
        // The samplers and the closed forms have no learning rate.
        const Parameters values{{"learning_rate", 1e5}, {"with_bbb", false}};
        for (const char* view : {"arena", "worlds"}) {
            const Scene scene = quick(edited(sceneOf("compare", values), SetParameters{{{"view", view}}}));
            QVERIFY2(noticesOf(scene).contains("DropConnect diverged"), view);
            for (const QString& notice : noticesOf(scene).split('\n')) {
                QCOMPARE(notice.startsWith("HMC"), !notice.contains("learning_rate"));
                QVERIFY(!notice.contains("Backprop"));
            }
        }
        QVERIFY(errorFrom([] {
                    const Method failing{.label = "Second",
                                         .begin = [](const Method&, const Examples&,
                                                     const ModelSettings&) -> std::unique_ptr<PredictiveFitting> {
                                             throw NumericalError("It overflows.");
                                         }};
                    failing.start({}, {});
                }).startsWith("Second: It"));
    }

    void onlyASamplersWeightsAreCalledThePosterior() {
        const std::map<std::string, std::string> legends{{"hmc", "Posterior"},           {"bbb", "Approximation q"},
                                                         {"laplace", "Approximation q"}, {"dropout", "Approximation q"},
                                                         {"ensemble", "Members"},        {"map", "MAP"}};
        for (const auto& [method, legend] : legends) {
            Scene scene = quick(sceneOf("bnn", {{"method", method}}));
            scene.view.panels = {{"weight", true}, {"distance", true}};
            const Report report = reportOf(scene);
            for (const char* name : {"weight", "distance"}) {
                QCOMPARE(panelOf(report, name).marks.front().legend, legend);
            }
        }
    }
};

QTEST_APPLESS_MAIN(WarningsAndHeldOutRowsTest)
#include "warnings_and_held_out_rows_test.moc"
