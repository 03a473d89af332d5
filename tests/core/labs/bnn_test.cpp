#include <QTest>

#include "core/engine/editing.h"
#include "core/inference/networks/left_out_rows.h"
#include "core/inference/networks/network_training.h"
#include "core/scene/scene_file.h"
#include "support/matrices.h"

using namespace credence;

namespace {

using Function = std::function<double(double)>;

Function always(double value) {
    return [value](double /*x*/) { return value; };
}

/// How a table is simulated.
struct Simulation {
    Function truth;
    Function noise;
    int rows = 0;
    Function place = std::identity();  ///< An input, from a uniform number.
};

std::vector<Point> simulated(const Simulation& simulation, int table) {
    RandomStream stream(table, "table");
    std::vector<Point> points;
    for (int row = 0; row < simulation.rows; ++row) {
        const double x = simulation.place((row + stream.uniform()) / simulation.rows);
        points.push_back({x, simulation.truth(x) + simulation.noise(x) * stream.normal()});
    }
    return points;
}

/// Of the 95% band, as means over the range of the inputs.
struct BandQuality {
    double coverage = 0;
    double width = 0;  ///< Relative to that of a band that knows the truth.
};

BandQuality qualityOf(const Scene& scene, const Simulation& simulation) {
    const Numbers at = evenGrid(extentOf(scene.data->x()), 40);
    const Numbers low = resultOf(scene, "low", at);
    const Numbers high = resultOf(scene, "high", at);
    BandQuality mean;
    for (std::size_t i = 0; i < at.size(); ++i) {
        const double truth = simulation.truth(at[i]);
        const double sd = simulation.noise(at[i]);
        mean.coverage += (normalCdf((high[i] - truth) / sd) - normalCdf((low[i] - truth) / sd)) / 40;
        mean.width += (high[i] - low[i]) / (2 * centralZ(0.95) * sd) / 40;
    }
    return mean;
}

const Simulation fiveWaves{[](double x) { return std::sin(3 * x); }, always(0.1), 400, [](double u) { return 10 * u; }};
const Simulation line{[](double x) { return 2 * x + 1; }, always(0.3), 60};

}  // namespace

class BnnTest : public Test {
    Q_OBJECT

private slots:
    void theDefaultBandOnATableCoversWhatItClaims() {
        const Function wave = [](double x) { return std::sin(6 * x); };
        const std::vector<std::tuple<std::string, Simulation, double>> cases{
            {"six rows", {line.truth, line.noise, 6}, 3},
            {"no signal", {always(3e6), always(2e5), 12}, 1.8},
            {"five waves", fiveWaves, 1.25},
            {"step", {[](double x) { return x > 0.4 ? 1 : 0; }, always(0.1), 200}, 1.5},
            {"changing noise", {line.truth, [](double x) { return 0.1 + x; }, 400}, 1.25},
            {"gap", {wave, always(0.1), 60, [](double u) { return 0.7 * u + (u > 0.5 ? 0.3 : 0); }}, 2},
            {"uneven inputs",
             {[](double x) { return std::log(x); }, always(0.2), 100, [](double u) { return std::exp(4 * u); }},
             1.6}};
        for (const auto& [name, simulation, mostWidth] : cases) {
            const int tables = simulation.rows < 20 ? 24 : 4;
            BandQuality mean;
            for (int table = 0; table < tables; ++table) {
                const BandQuality one = qualityOf(sceneWithPoints("bnn", simulated(simulation, table)), simulation);
                mean = {mean.coverage + one.coverage / tables, mean.width + one.width / tables};
            }
            QVERIFY2(mean.coverage > (simulation.rows < 20 ? 0.86 : 0.91) && mean.width < mostWidth,
                     fmt::format("{}: coverage {}, width {}", name, mean.coverage, mean.width).c_str());
        }
    }

    void outliersDoNotWidenStudentsBand() {
        std::vector<Point> points = simulated(line, 1);
        points[10].y += 40;
        points[25].y -= 30;
        points[47].y += 50;
        const BandQuality quality = qualityOf(sceneWithPoints("bnn", points, {{"likelihood", "student"}}), line);
        QVERIFY(quality.coverage > 0.93 && quality.width < 2);
    }

    void aRateIsLowWhereEveryCountIsZero() {
        RandomStream stream(1, "counts");
        const std::vector<Point> points =
            transformed(evenGrid({0, 1}, 100), [&](double x) { return Point{x, x > 0.6 ? stream.poisson(20) : 0}; });
        const Scene scene = edited(sceneWithPoints("bnn", points), SetParameters{{{"likelihood", "poisson"}}});
        const Numbers rates = resultOf(scene, "mean", Numbers{0, 0.2, 0.85});
        QVERIFY(rates[0] < 0.5 && rates[1] < 0.5 && near(rates[2], 20, 0.25));
    }

    void severalInputsAreFittedAndIrrelevantOnesIgnored() {
        const Matrix normals = normalMatrix(340, 6, 1);
        const auto truth = [&](Index row) { return std::sin(2 * normals(row, 0)) + 0.5 * normals(row, 1); };
        std::string text = "a,b,c,d,e,y\n";
        for (Index row = 0; row < 300; ++row) {
            text += fmt::format("{},{}\n", valueText(toNumbers(normals.row(row).head(5))),
                                truth(row) + 0.2 * normals(row, 5));
        }
        const Numbers at = toNumbers(normals.bottomLeftCorner(40, 5).transpose().reshaped());
        const Vector errors = toVector(resultOf(sceneWithTable("bnn", text), "mean", at)) -
                              Vector::NullaryExpr(40, [&](Index i) { return truth(300 + i); });
        QVERIFY(errors.norm() / std::sqrt(40) < 0.15);
    }

    void theNetworksOfCompareFindTheSignalToo() {
        Parameters chosen;
        for (const char* name : {"mle", "linear", "gp", "dropout", "dropconnect", "hmc"}) {
            chosen[fmt::format("with_{}", name)] = false;
        }
        // The noise alone allows 0.88, and a flat line scores −1.1.
        const Scene scene = sceneWithPoints("compare", simulated(fiveWaves, 1), chosen);
        QVERIFY(extentOf(resultOf(scene, "test_log_likelihood")).low > 0.5);
    }

    void aValueThatTheUserSetsIsUsedExactly() {
        const Scene tuned = sceneWithPoints("bnn", simulated(line, 1));
        const Scene set =
            edited(tuned, SetParameters{{{"noise_sd", 0.7}, {"prior_sd", 1.5}, {"prior_scaling", "none"}}});
        const Numbers at{0.5};
        const double noise =
            std::sqrt(square(resultOf(set, "total_sd", at)[0]) - square(resultOf(set, "epistemic_sd", at)[0]));
        QVERIFY(near(noise, 0.7 * sdOf(set.data->y()), 1e-5));
        QCOMPARE(resultOf(set, "weight_prior_sd"), Numbers{1.5});
        QVERIFY(completed(sceneFromText(sceneToText(set))) == set);
        QVERIFY(completed(sceneFromText(sceneToText(tuned))) == tuned);
    }

    void onlyTheUsersOwnTableGetsTheTableDefaults() {
        const Scene builtIn = sceneOf("bnn");
        const UseData table{*sceneWithPoints("bnn", simulated(line, 1)).data};
        const Scene loaded = edited(builtIn, table);
        QVERIFY(loaded.parameters ==
                sceneWithPoints("bnn", simulated(line, 1), {{"points", loaded.value("points")}}).parameters);
        const Scene back = edited(loaded, SetParameters{{{"dataset", builtIn.value("dataset")}}});
        QCOMPARE(resultOf(back, "total_sd"), resultOf(builtIn, "total_sd"));
        QVERIFY(edited(sceneOf("bnn", {{"method", "dropout"}}), table).value("method") == Value("dropout"));
    }

    void thePlotSaysWhenLeftOutRowsContradictTheBand() {
        const Scene scene = sceneWithPoints("bnn", simulated(line, 1));
        QVERIFY(reportOf(scene).notices.empty());
        for (const char* method : {"laplace", "bbb", "ensemble"}) {
            const Report report = reportOf(edited(scene, SetParameters{{{"method", method}, {"noise_sd", 0.05}}}));
            QVERIFY2(QString::fromStdString(shapeOf<Label>(report, "prediction", "alarm").text).contains("too narrow"),
                     method);
        }
    }

    /// Without a hidden layer the network is Bayesian linear regression, whose left-out errors have a closed form.
    void theNoiseFactorIsThatOfExactLeaveOneOut() {
        constexpr Index rows = 30;
        const Matrix normals = normalMatrix(rows, 2, 3);
        const Examples examples{normals.col(0), normals.col(0) + 0.6 * normals.col(1)};
        ModelSettings settings;
        settings.network.noiseSd = 0.3;
        const auto fitting = laplaceMethod().start(examples, settings);
        fitting->finish();

        const Matrix precision = PlainInverse((examples.x * examples.x.transpose()).array() + 1 +
                                              0.09 * Matrix::Identity(rows, rows).array())
                                     .inverse;
        const double squares = ((precision * examples.y).array().square() / precision.diagonal().array()).sum();
        const double nu = 0.09 * precision.trace() - 0.5;
        const LeftOutRows leftOut(fitting->network()->problem(), fitting->network()->belief());
        QVERIFY(near(leftOut.noiseFactor(), std::sqrt((squares + 1) / (rows + 1) * nu / (nu - 2)), 2e-3));
    }
};

QTEST_APPLESS_MAIN(BnnTest)
#include "bnn_test.moc"
