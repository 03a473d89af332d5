#include <QTest>

#include "core/engine/editing.h"
#include "core/engine/pipeline.h"
#include "core/inference/scale_posterior.h"
#include "core/math/distributions.h"
#include "core/math/statistics.h"
#include "core/scene/scene_file.h"
#include "support/matrices.h"

using namespace credence;

namespace {

using Truth = double (*)(double);

struct Relation {
    const char* name;
    Truth truth;
    Interval x;
    double noise;
};

const std::array<Relation, 5> shapes{{
    {"line", [](double x) { return 40 - 3 * x; }, {0, 9}, 2},
    {"level", [](double /*x*/) { return 0.002; }, {1990, 2020}, 0.0003},
    {"decay", [](double x) { return 900 * std::exp(-x / 3); }, {0, 10}, 40},
    {"bump", [](double x) { return std::exp(-x * x); }, {-3, 3}, 0.15},
    {"corner", [](double x) { return std::abs(x - 1); }, {-2, 3}, 0.3},
}};

std::vector<Point> simulated(const Relation& shape, int rows, std::uint64_t seed) {
    RandomStream stream(seed, shape.name, rows);
    std::vector<Point> points(rows);
    for (Point& point : points) {
        point.x = shape.x.at(stream.uniform());
        point.y = shape.truth(point.x) + shape.noise * stream.normal();
    }
    return points;
}

const std::vector<Point> sixRows{{1, 4.05}, {2, 6.78}, {3, 4.45}, {4, 8.86}, {5, 12.01}, {6, 14.35}};

double noiseOf(const Scene& scene, double at) {
    return std::sqrt(square(resultOf(scene, "total_sd", Numbers{at})[0]) -
                     square(resultOf(scene, "epistemic_sd", Numbers{at})[0]));
}

QString noticesOf(const Scene& scene) {
    return QString::fromStdString(joined(reportOf(scene).notices, " "));
}

std::string shownText(const Scene& scene, const char* name) {
    const ParamSpecs specs = findLab(scene.lab).parameters(scene);
    return findSpec(specs, name).isEstimated ? "auto" : valueText(scene.value(name));
}

}  // namespace

class DefaultFitsTest : public Test {
    Q_OBJECT

private slots:
    void theSampleOfScalesEqualsQuadrature() {
        // Five numbers about 0 with unknown noise, whose posterior is far from Gaussian.
        const auto evidence = [](const Vector& point) { return -5 * point[0] - 3.5 * std::exp(-2 * point[0]); };
        const ScalePosterior posterior{.priorMean = Vector::Constant(1, -1),
                                       .priorSd = Vector::Constant(1, 1.5),
                                       .lowest = Vector::Constant(1, -HUGE_VAL),
                                       .evidence = evidence,
                                       .evidenceWithGradient = [&](const Vector& point, Vector& gradient) {
                                           gradient = Vector::Constant(1, -5 + 7 * std::exp(-2 * point[0]));
                                           return evidence(point);
                                       }};
        const auto joint = [&](double s) {
            return std::exp(evidence(Vector::Constant(1, s))) * Normal{-1, 1.5}.density(s);
        };
        const double total = integrate(joint, {-6, 6});
        const ScaleSample sample = sampleScales(posterior, {Vector::Constant(1, 3)}, {.proposals = 400, .points = 40});
        const Vector noise =
            toVector(transformed(sample.points, [](const Vector& point) { return std::exp(point[0]); }));
        QVERIFY(std::abs(sample.logEvidence - std::log(total)) < 0.02);
        QVERIFY(near(sample.weights.dot(noise),
                     integrate([&](double s) { return std::exp(s) * joint(s); }, {-6, 6}) / total, 0.02));
    }

    void defaultBandsCoverWhatTheyClaim_data() {
        QTest::addColumn<QString>("lab");
        for (const char* lab : {"linear", "gp", "occam"}) {
            QTest::newRow(lab) << lab;
        }
    }

    /// The coverage is the chance of a new observation in the band. The width is beside that of the true band.
    void defaultBandsCoverWhatTheyClaim() {
        QFETCH(QString, lab);
        Faults faults;
        for (const auto& [rows, tables, leastCoverage, mostWidth] :
             {std::tuple{6, 24, 0.86, 4.5}, {15, 12, 0.88, 2.0}, {120, 3, 0.91, 1.25}}) {
            for (const Relation& shape : shapes) {
                Numbers coverages;
                Numbers widths;
                for (int table = 0; table < tables; ++table) {
                    const std::vector<Point> points = simulated(shape, rows, table);
                    const Numbers places = evenGrid(extentOf(transformed(points, &Point::x)), 15);
                    const Results results = Pipeline(sceneWithPoints(lab.toStdString(), points)).finalResults(places);
                    const std::map<std::string, ResultValue> named(results.begin(), results.end());
                    for (std::size_t i = 0; i < places.size(); ++i) {
                        const auto z = [&](const char* edge) {
                            return (std::get<Numbers>(named.at(edge))[i] - shape.truth(places[i])) / shape.noise;
                        };
                        coverages.push_back(normalCdf(z("high")) - normalCdf(z("low")));
                        widths.push_back((z("high") - z("low")) / (2 * centralZ(0.95)));
                    }
                }
                faults.expect(meanOf(coverages) > leastCoverage && meanOf(widths) < mostWidth,
                              fmt::format("{}, {} rows: coverage {:.2f}, width {:.2f}", shape.name, rows,
                                          meanOf(coverages), meanOf(widths)));
            }
        }
        QVERIFY(faults.none());
    }

    void sixRowsGetABandLikeThatOfLeastSquares() {
        // A straight line's 95% prediction interval at 3 runs from 2.05 to 12.74.
        for (const char* lab : {"linear", "gp", "occam"}) {
            const Scene scene = sceneWithPoints(lab, sixRows);
            QVERIFY2(Interval(-1, 4).contains(resultOf(scene, "low", Numbers{3})[0]) &&
                         Interval(10.5, 15).contains(resultOf(scene, "high", Numbers{3})[0]),
                     lab);
        }
    }

    void theClosedFormsInTheArenaCoverHeldOutRows() {
        const Parameters closedFormsOnly = [] {
            Parameters values;
            for (const ParamSpec& spec : findLab("compare").parameters(sceneOf("compare"))) {
                if (spec.name.starts_with("with_")) {
                    values[spec.name] = spec.name == "with_linear" || spec.name == "with_gp";
                }
            }
            return values;
        }();
        Vector2 total = Vector2::Zero();
        for (int table = 0; table < 100; ++table) {
            total += toVector(resultOf(
                sceneWithPoints("compare", simulated(shapes.at(table % 5), 10, table), closedFormsOnly), "coverage"));
        }
        QVERIFY(total.minCoeff() > 85);
    }

    void leastSquaresInTheArenaHasItsOwnNoise() {
        const Relation tooFine{"weeks", [](double x) { return 30 * std::sin(x); }, {0, 400}, 5};
        Parameters values;
        for (const ParamSpec& spec : findLab("compare").parameters(sceneOf("compare"))) {
            if (spec.name.starts_with("with_")) {
                values[spec.name] = spec.name == "with_mle";
            }
        }
        QVERIFY(resultOf(sceneWithPoints("compare", simulated(tooFine, 500, 1), values), "coverage")[0] > 0.9);
    }

    void aContradictionSuggestsALikelihoodThatSuits() {
        std::vector<Point> outliers = simulated(shapes[3], 80, 1);
        std::vector<Point> counts = outliers;
        RandomStream stream(1, "counts");
        for (Point& point : counts) {
            point.y = stream.poisson(std::exp(2.5 + point.x));
        }
        outliers[3].y += 9;
        outliers[40].y -= 6;
        for (const char* lab : {"linear", "gp"}) {
            QVERIFY2(noticesOf(sceneWithPoints(lab, outliers)).contains("Student"), lab);
            QVERIFY2(noticesOf(sceneWithPoints(lab, counts)).contains("Poisson"), lab);
        }
        QVERIFY(noticesOf(sceneWithPoints("glm", counts)).contains("misses a pattern"));
    }

    void aSmallTableRaisesNoFalseAlarmInGlm() {
        for (int table = 0; table < 20; ++table) {
            const Scene scene = sceneWithPoints("glm", simulated(shapes[0], 5, table),
                                                {{"model", "y ~ x + I(x^2)"}, {"inference", "laplace"}});
            QVERIFY(!noticesOf(scene).contains("band"));
        }
    }

    void aFineCycleThatALongTableHidesFromTheFitIsReported() {
        RandomStream stream(1, "cycle");
        std::vector<Point> points(8000);
        for (std::size_t row = 0; row < points.size(); ++row) {
            const auto x = static_cast<double>(row);
            points[row] = {x, std::sin(x / 5) + 0.3 * stream.normal()};
        }
        QVERIFY(noticesOf(sceneWithPoints("linear", points)).contains("misses a pattern"));
    }

    void oneRowSaysThatItsBandIsAGuess() {
        for (const char* lab : {"linear", "gp", "occam", "bnn"}) {
            QVERIFY2(noticesOf(sceneWithPoints(lab, {{1, 5}})).contains("is a guess"), lab);
            QCOMPARE(noticesOf(sceneWithPoints(lab, {{1, 5}, {2, 7}, {3, 6}})), "");
        }
    }

    void aValueThatIsSetIsUsedExactlyUntilItIsReset() {
        for (const char* lab : {"linear", "gp", "occam"}) {
            const Scene automatic = sceneWithPoints(
                lab, sixRows, lab == std::string("gp") ? Parameters{} : Parameters{{"standardize", false}});
            const Scene set = edited(automatic, SetParameters{{{"noise_sd", 0.25}}});
            QCOMPARE(shownText(automatic, "noise_sd"), "auto");
            QCOMPARE(shownText(set, "noise_sd"), "0.25");
            QVERIFY2(near(noiseOf(set, 3), 0.25, 1e-9) && noiseOf(automatic, 3) > 1, lab);
            QVERIFY(edited(set, ResetParameter{"noise_sd"}) == automatic);
            QVERIFY(edited(set, SetParameters{{{"noise_sd", "Auto"}}}) == automatic);
            for (const Scene& scene : {automatic, set}) {
                QVERIFY(sceneFromText(sceneToText(scene), completed) == scene);
            }
        }
    }

    void aSetValueFollowsItsTermThroughTheKernel() {
        const Scene sum = sceneWithPoints("gp", sixRows, {{"kernel", "rbf + matern32"}, {"length_scale_2", 0.7}});
        const Scene rest = edited(sum, RunAction{"remove_term_1"});
        QCOMPARE(shownText(rest, "length_scale"), "0.7");
        QCOMPARE(shownText(rest, "signal_sd"), "auto");
        QCOMPARE(shownText(edited(rest, SetParameters{{{"kernel", "linear + matern32"}}}), "length_scale_2"), "0.7");
    }

    void aFileThatGivesItsScalesKeepsThemAll() {
        const Scene scene =
            sceneFromText("format = 1\nlab = 'gp'\nparameters = { dataset = 'nile', signal_sd = 100 }\n", completed);
        QVERIFY(near(noiseOf(scene, 1900), scene.number("noise_sd"), 1e-9));
    }

    void seeingTheRowsOneByOneEndsAtTheBatchAnswer() {
        for (const char* lab : {"linear", "gp"}) {
            const Scene whole = sceneWithPoints(lab, sixRows);
            Pipeline played;
            for (const double seen : evenGrid({0, 6}, 7)) {
                played.load(edited(whole, SetParameters{{{"seen", seen}}}));
                played.finalReport();
            }
            QVERIFY(near(shapeOf<Band>(played.report(), "prediction", "total").high,
                         shapeOf<Band>(reportOf(whole), "prediction", "total").high, 1e-9));
        }
    }

    void theDefaultFindsTheSeasonOfMaunaLoa() {
        const Scene scene = sceneOf("gp", {{"dataset", "mauna_loa"}});
        const Vector errors = toVector(resultOf(scene, "mean", scene.data->x())) - toVector(scene.data->y());
        QVERIFY(errors.norm() / std::sqrt(errors.size()) < 0.3);
        const Scene split =
            completed({.lab = "evaluate", .parameters = {{"method", "gp"}, {"splits", 1.0}}, .data = scene.data});
        QVERIFY(resultOf(split, "rmse")[0] < 0.7);
    }

    void aLinearModelTakesMoreFunctionsForMoreDetail() {
        const Relation waves{"waves", [](double x) { return std::sin(4 * x); }, {0, 15}, 0.1};
        QVERIFY(near(noiseOf(sceneWithPoints("linear", simulated(waves, 300, 1)), 5), 0.1, 0.02));
    }

    void outliersDoNotInflateTheNoiseUnderStudent() {
        std::vector<Point> points = simulated(shapes[3], 80, 1);
        for (const std::size_t row : {3, 20, 41, 42, 66, 70}) {
            points[row].y += row % 2 == 0 ? 9 : -6;
        }
        for (const char* lab : {"linear", "gp"}) {
            const Scene scene = edited(sceneWithPoints(lab, points), SetParameters{{{"likelihood", "student"}}});
            const double width = resultOf(scene, "high", Numbers{0})[0] - resultOf(scene, "low", Numbers{0})[0];
            QVERIFY2(Interval(0.5, 1).contains(width) && near(resultOf(scene, "mean", Numbers{0}), {1}, 0.2), lab);
        }
    }

    void optimizeSaysWhenTheNoiseIsNotDetermined() {
        for (const char* lab : {"linear", "gp"}) {
            const auto saysSo = [&](const std::vector<Point>& points) {
                const Scene scene =
                    sceneWithPoints(lab, points, lab == std::string("gp") ? Parameters{} : Parameters{{"width", 0.3}});
                const Learned learned = findLab(lab).learn(scene, [](double /*share*/) {});
                return QString::fromStdString(joined(learned.notices, " ")).contains("cannot determine the noise");
            };
            QVERIFY2(
                saysSo({{0, 0}, {1, 0.84}, {2, 0.91}, {3, 0.14}, {4, -0.76}}) && !saysSo(simulated(shapes[0], 60, 1)),
                lab);
        }
    }

    void aContradictedBandSaysSoOnThePlot() {
        const std::vector<Point> points = simulated(shapes[3], 200, 1);
        for (const char* lab : {"linear", "gp", "occam"}) {
            QCOMPARE(noticesOf(sceneWithPoints(lab, points)), "");
            const Report report = reportOf(sceneWithPoints(lab, points,
                                                           lab != std::string("linear")
                                                               ? Parameters{{"noise_sd", 0.03}, {"length_scale", 1.0}}
                                                               : Parameters{{"noise_sd", 0.03}}));
            QVERIFY2(shapeOf<Label>(report, "prediction", "alarm").text.starts_with("The 95% band for y is too narrow"),
                     lab);
        }
        QVERIFY(noticesOf(sceneWithPoints("linear", points, {{"basis", "polynomial"}, {"size", 2.0}}))
                    .contains("misses a pattern"));
    }

    void countsThatScatterTooMuchSaySo() {
        for (const char* lab : {"linear", "gp"}) {
            for (const bool dispersed : {false, true}) {
                RandomStream stream(1, "counts");
                std::vector<Point> points(300);
                for (std::size_t i = 0; i < points.size(); ++i) {
                    points[i] = {static_cast<double>(i % 30), stream.poisson(30 * (dispersed ? stream.gamma(2) : 2))};
                }
                QCOMPARE(noticesOf(sceneWithPoints(lab, points, {{"likelihood", "poisson"}})).contains("too narrow"),
                         dispersed);
            }
        }
    }

    /// The coverage is that of fresh rows. A band of whole numbers holds a little more than it claims.
    void theDefaultDispersionGivesABandThatCovers() {
        for (const char* lab : {"linear", "gp", "bnn"}) {
            for (const bool isCount : {true, false}) {
                RandomStream stream(1, "dispersed");
                std::vector<Point> points(1400);
                for (Point& point : points) {
                    point.x = 6 * stream.uniform();
                    const double scattered = 40 * std::exp(std::sin(point.x)) * stream.gamma(4) / 4;
                    point.y = isCount ? stream.poisson(scattered) : scattered;
                }
                const std::vector<Point> fresh(points.begin() + 400, points.end());
                points.resize(400);
                const Scene scene = edited(sceneWithPoints(lab, points),
                                           SetParameters{{{"likelihood", isCount ? "negative_binomial" : "gamma"}}});
                const Vector y = toVector(transformed(fresh, &Point::y));
                const Vector low = toVector(resultOf(scene, "low", transformed(fresh, &Point::x)));
                const Vector high = toVector(resultOf(scene, "high", transformed(fresh, &Point::x)));
                const double coverage = (y.array() >= low.array() && y.array() <= high.array()).cast<double>().mean();
                QVERIFY2(near(scene.number("noise_sd"), 0.5, 0.07) && near(coverage, 0.955, 0.025), lab);
                QCOMPARE(noticesOf(scene), "");
            }
        }
    }

    void aTableWithoutNoiseGetsATightFitAndNoNotice() {
        for (const char* lab : {"linear", "gp", "occam"}) {
            for (const int rows : {10, 100, 700}) {
                const Scene scene = sceneWithPoints(lab, simulated({"exact", shapes[0].truth, {0, 9}, 0}, rows, 1));
                QCOMPARE(noticesOf(scene), "");
                QVERIFY2(near(resultOf(scene, "high", Numbers{5}), {25}, 0.01), lab);
                QVERIFY(lab != std::string("occam") || resultOf(scene, "probabilities")[1] > 0.99);
            }
        }
    }
};

QTEST_APPLESS_MAIN(DefaultFitsTest)
#include "default_fits_test.moc"
