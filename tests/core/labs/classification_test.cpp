#include <QTest>
#include <random>

#include <rapidcheck.h>

#include "core/engine/editing.h"
#include "core/engine/pipeline.h"
#include "core/inference/logistic.h"
#include "core/inference/relevance_gp.h"
#include "core/kit/kernel_parameters.h"
#include "core/kit/network_parameters.h"
#include "core/math/dirichlet.h"
#include "core/models/classes/gp_classifier.h"
#include "support/matrices.h"

using namespace credence;

namespace {

double sigmoid(double f) {
    return 1 / (1 + std::exp(-f));
}

double binaryEntropy(double p) {
    return p <= 0 || p >= 1 ? 0 : -p * std::log(p) - (1 - p) * std::log1p(-p);
}

double entropyOf(const Vector& chances) {
    return -(chances.array() * chances.array().max(1e-300).log()).sum();
}

/// The mean probabilities, the total, the aleatoric and the epistemic entropy, from drawn probabilities alone. The
/// last is the mean divergence of a draw from their mean, and so is no difference of the other two.
Numbers splitOf(const std::vector<Vector>& draws) {
    const auto count = static_cast<double>(draws.size());
    Vector mean = Vector::Zero(draws.front().size());
    for (const Vector& draw : draws) {
        mean += draw / count;
    }
    double aleatoric = 0;
    double epistemic = 0;
    for (const Vector& draw : draws) {
        aleatoric += entropyOf(draw) / count;
        epistemic += (draw.array() * (draw.array().max(1e-300) / mean.array().max(1e-300)).log()).sum() / count;
    }
    Numbers split = toNumbers(mean);
    append(split, {entropyOf(mean), aleatoric, epistemic});
    return split;
}

Numbers reportedSplit(const Scene& scene, const Places& at) {
    Numbers split;
    for (const char* name : {"probabilities", "total", "aleatoric", "epistemic"}) {
        append(split, resultOf(scene, name, at));
    }
    return split;
}

/// The mean of a map over the pixels in a box, given as shares of the picture from its top left.
double meanIn(const Numbers& map, Interval across, Interval down) {
    const auto side = static_cast<Index>(std::sqrt(map.size()));
    const auto pixels = [&](double share) { return static_cast<Index>(share * static_cast<double>(side)); };
    return toVector(map)
        .reshaped(side, side)
        .block(pixels(across.low), pixels(down.low), pixels(across.span()), pixels(down.span()))
        .mean();
}

}  // namespace

class ClassificationTest : public Test {
    Q_OBJECT

private slots:
    void aDirichletsMeanEntropyEqualsQuadrature() {
        const auto density = [](double p) { return p * p * std::pow(1 - p, 4); };
        const double normaliser = integrate(density, {0, 1});
        const Dirichlet beta{Vector{{3, 5}}};
        QVERIFY(near(beta.logNormaliser(), std::log(normaliser), 1e-10));
        QVERIFY(near(beta.expectedEntropy(),
                     integrate([&](double p) { return density(p) * binaryEntropy(p); }, {0, 1}) / normaliser, 1e-9));
        QVERIFY(near(resultOf(sceneOf("simplex", {{"alpha_1", 1.0}, {"alpha_2", 1.0}, {"alpha_3", 1.0}}), "aleatoric"),
                     {5.0 / 6}, 1e-12));
    }

    void theSimplexSplitsItsEntropyAsItsDrawsDo() {
        QVERIFY(rc::check([] {
            const auto alpha = [] { return std::pow(10, *rc::gen::inRange(-10, 31) / 10.0); };
            const Numbers alphas{alpha(), alpha(), alpha()};
            std::mt19937 bits(1);
            std::vector<Vector> draws(20'000);
            for (Vector& draw : draws) {
                draw =
                    toVector(transformed(alphas, [&](double shape) { return std::gamma_distribution(shape)(bits); }));
                draw /= draw.sum();
            }
            const Scene scene =
                sceneOf("simplex", {{"alpha_1", alphas[0]}, {"alpha_2", alphas[1]}, {"alpha_3", alphas[2]}});
            RC_ASSERT(near(reportedSplit(scene, std::nullopt), splitOf(draws), 0.012));
        }));
    }

    void everyClassifierSplitsItsEntropyAsItsDrawsDo() {
        Methods methods{logisticMethod(), gpMethod(), priorNetworkMethod()};
        append(methods, networkMethods());
        for (const char* dataset : {"moons", "blobs"}) {
            for (const Method& method : methods) {
                const Scene scene =
                    quick(sceneOf("classify", {{"dataset", dataset}, {"points", 30.0}, {"method", method.name}}));
                const Dataset& data = *scene.data;
                Examples examples{Inputs(30, 2), toVector(data.y()), std::ssize(distinctValues(data.y()))};
                examples.x << toVector(data.x()), toVector(data.inputs[1].values);
                ModelSettings settings = modelSettings(scene);
                settings.kernel = kernelOf(scene);
                settings.region = {data.frame.x, data.frame.y};
                settings.training.watchedInputs = examples.x.topRows(2).cast<float>();
                const auto fitting = method.start(examples, settings);
                fitting->finish();
                for (const Numbers& at : {Numbers{0, 0}, {1, -1}, {8, 6}}) {
                    const auto draws = transformed(fitting->model().classes->draws(toVector(at).transpose(), 20'000),
                                                   [](const Matrix& draw) { return Vector(draw.row(0)); });
                    QVERIFY2(near(reportedSplit(scene, at), splitOf(draws), 0.02),
                             (method.name + " " + dataset).c_str());
                }
            }
        }
    }

    void aLogisticForecastEqualsQuadratureOverItsGaussian() {
        // One point at the origin, where only the bias acts. Its mode solves b/σ² = 1 − σ(b).
        constexpr double priorSd = 2;
        double mode = 0;
        for (int i = 0; i < 500; ++i) {
            mode += 0.5 * (1 - sigmoid(mode) - mode / (priorSd * priorSd));
        }
        const double precision = 1 / (priorSd * priorSd) + sigmoid(mode) * (1 - sigmoid(mode));
        const LaplaceLogistic model(Matrix::Zero(1, 1), Vector::Ones(1), 2, priorSd);
        QVERIFY(near(
            model.logEvidence(),
            std::log(sigmoid(mode)) - 0.5 * std::pow(mode / priorSd, 2) - 0.5 * std::log(precision * priorSd * priorSd),
            1e-8));

        const double sd = std::sqrt(1 / precision + std::pow(1.5 * priorSd, 2));
        const auto average = [&](const std::function<double(double)>& of) {
            return integrate(
                [&](double z) { return of(sigmoid(mode + sd * z)) * std::exp(-z * z / 2) / std::sqrt(2 * M_PI); },
                {-9, 9});
        };
        const ClassForecast forecast = model.forecast(Matrix::Constant(1, 1, 1.5));
        QVERIFY(near(forecast.probabilities(0, 1), average([](double p) { return p; }), 1e-4));
        QVERIFY(near(forecast.aleatoric[0], average(binaryEntropy), 1e-4));
    }

    void aGpWithALinearKernelIsLogisticRegression() {
        for (const char* dataset : {"moons", "blobs"}) {
            const Scene logistic =
                sceneOf("classify", {{"dataset", dataset}, {"method", "logistic"}, {"prior_sd", 1.5}});
            const Scene gp = sceneOf("classify", {{"dataset", dataset},
                                                  {"method", "gp"},
                                                  {"kernel", "linear + constant"},
                                                  {"offset", 0.0},
                                                  {"signal_sd", 1.5},
                                                  {"signal_sd_2", 1.5}});
            for (const char* result : {"probabilities", "epistemic", "log_evidence"}) {
                QVERIFY2(near(resultOf(gp, result, Numbers{0, 0, 3, -2}),
                              resultOf(logistic, result, Numbers{0, 0, 3, -2}), 1e-6),
                         result);
            }
        }
    }

    void manyClassesEqualLaplaceOverEveryClassesOwnWeights() {
        constexpr double priorSd = 2;
        for (const Index classes : {3, 5}) {
            const Matrix x = normalMatrix(40, 2, classes);
            Vector y(40);
            for (Index row = 0; row < 40; ++row) {
                y[row] = std::floor((std::atan2(x(row, 0), x(row, 1)) / M_PI + 1) / 2 * static_cast<double>(classes));
            }
            const auto chancesAt = [&](const Vector& w, const Vector2& at) -> Vector {
                const Vector odds = (w.reshaped(classes, 3) * Eigen::Vector3d(1, at[0], at[1])).array().exp();
                return odds / odds.sum();
            };
            const auto logJoint = [&](const Vector& w) {
                double total = -0.5 * (w / priorSd).squaredNorm();
                for (Index row = 0; row < 40; ++row) {
                    total += std::log(chancesAt(w, x.row(row))[static_cast<Index>(y[row])]);
                }
                return total;
            };
            // Newton's method on finite differences alone.
            Vector mode = Vector::Zero(3 * classes);
            Matrix precision(mode.size(), mode.size());
            for (int step = 0; step < 10; ++step) {
                for (Index i = 0; i < mode.size(); ++i) {
                    const Vector move = 1e-3 * Vector::Unit(mode.size(), i);
                    precision.col(i) = (finiteDifferences(logJoint, mode - move, 1e-3) -
                                        finiteDifferences(logJoint, mode + move, 1e-3)) /
                                       2e-3;
                }
                mode += PlainInverse(precision).inverse * finiteDifferences(logJoint, mode);
            }
            const PlainInverse posterior(precision);
            const LaplaceLogistic model(x, y, classes, priorSd);
            QVERIFY(near(
                model.logEvidence(),
                logJoint(mode) - 0.5 * posterior.logDeterminant - static_cast<double>(mode.size()) * std::log(priorSd),
                1e-5));

            const Matrix weights =
                Cholesky(posterior.inverse, 1).timesLower(normalMatrix(mode.size(), 50'000, 1)).colwise() + mode;
            for (const Vector2& at : {Vector2(0, 0), Vector2(1, -1), Vector2(-6, 1), Vector2(0.2, -9)}) {
                std::vector<Vector> draws;
                for (const auto& w : weights.colwise()) {
                    draws.push_back(chancesAt(w, at));
                }
                const ClassForecast forecast = model.forecast(at.transpose());
                QVERIFY(near(concatenated(toNumbers(forecast.probabilities.row(0)),
                                          {forecast.total[0], forecast.aleatoric[0], forecast.epistemic()[0]}),
                             splitOf(draws), 0.02));
            }
        }
    }

    void aModeThatRoundingHidesIsPointedOut() {
        for (const char* dataset : {"moons", "blobs"}) {
            const auto noticesAt = [&](double signal) {
                return Pipeline(sceneOf("classify", {{"dataset", dataset}, {"method", "gp"}, {"signal_sd", signal}}))
                    .notices();
            };
            QVERIFY(noticesAt(100).empty());
            QVERIFY(noticesAt(1e7).at(0).find("did not converge") != std::string::npos);
        }
    }

    void relevanceGradientsEqualFiniteDifferences() {
        const Matrix x = normalMatrix(25, 3, 1);
        const Vector y = x.col(0).array().sin() + 0.5 * normalMatrix(25, 1, 2).array();
        const Vector classes = (y.array() > -0.4).cast<double>() + (y.array() > 0.4).cast<double>();
        const RelevanceGp gp(3);
        const Vector at = gp.logScales() + 0.3 * normalMatrix(5, 1, 3);
        for (const Examples& examples :
             {Examples{x, y, 0}, Examples{x, classes.cwiseMin(1), 2}, Examples{x, classes, 3}}) {
            Vector gradient(5);
            const Vector expected = finiteDifferences(
                [&](const Vector& scales) { return gp.objective(examples, scales, gradient); }, at, 1e-4);
            gp.objective(examples, at, gradient);
            QVERIFY(nearMatrix(gradient, expected, 1e-4));
        }
    }

    void aPriorNetworksSlopesEqualFiniteDifferences() {
        const Likelihood likelihood{Likelihood::Kind::Dirichlet, 3};
        const MatrixF y = VectorF{{0, 2, -1, 1}};
        MatrixF slopes(4, 3);
        const auto loss = [&](const Vector& outputs) {
            return likelihood.loss(MatrixF(outputs.cast<float>().reshaped(4, 3)), y, 1, slopes.topRows(4));
        };
        const Vector at = normalMatrix(12, 1, 4);
        const Vector expected = finiteDifferences(loss, at, 3e-3);
        loss(at);
        QVERIFY(nearMatrix(slopes.reshaped().cast<double>(), expected, 2e-3));
    }

    void aBorderlineLesionIsAleatoricAndAnUnseenOneEpistemic() {
        Pipeline pipeline;
        const auto entropy = [&](const Parameters& traits, const std::string& part) {
            pipeline.load(edited(sceneOf("lesion", traits), SetParameters{{{"features", "handmade"}}}));
            const Results results = pipeline.finalResults(std::nullopt);
            return std::get<double>(std::ranges::find(results, part, &Results::value_type::first)->second);
        };
        QVERIFY(entropy({}, "aleatoric") >
                3 * entropy({{"asymmetry", 0.1}, {"border", 0.1}, {"colour", 0.1}}, "aleatoric"));
        QVERIFY(entropy({{"unseen_kind", true}}, "epistemic") > 3 * entropy({}, "epistemic"));
    }

    void aFadingEdgeIsAleatoricAndAnArtefactEpistemic() {
        // On pixels, the members disagree only where the artefact meets the outline.
        for (const auto& [features, rise] : {std::pair("handmade", 3), {"pixels", 2}}) {
            const Scene flawed = sceneOf("segment", {{"features", features}});
            const Scene clean = edited(flawed, SetParameters{{{"artefact", 0.0}}});
            const Numbers aleatoric = resultOf(clean, "aleatoric");
            QVERIFY(meanIn(aleatoric, {0.5, 1}, {0, 1}) > 1.5 * meanIn(aleatoric, {0, 0.5}, {0, 1}));
            QVERIFY(meanIn(resultOf(flawed, "epistemic"), {0.1, 0.5}, {0.1, 0.6}) >
                    rise * meanIn(resultOf(clean, "epistemic"), {0.1, 0.5}, {0.1, 0.6}));
        }
    }

    void aGpOfLowRankClassifiesAsTheFullOneDoes() {
        for (const Index classes : {2, 3}) {
            const Inputs x = normalMatrix(600, 2, 1);
            const Vector y = (x.rowwise().norm() + 0.3 * normalMatrix(600, 1, 2))
                                 .array()
                                 .floor()
                                 .max(0)
                                 .min(static_cast<double>(classes - 1));
            const Kernel kernel(KernelExpression::parse("rbf"), {4, 1.3});
            const LaplaceGp full(kernel, x, y, classes);
            QVERIFY(WhitenedGp::supportAmong(kernel, x, 600, 1e-9).rows() < 200);  // so that the method reduces it
            const auto fitting = gpMethod().start({x, y, classes}, {.kernel = kernel});
            QVERIFY(std::abs(fitting->findings().logEvidence.value() - full.logEvidence()) < 1e-3);
            const Inputs at = gridOver({-7, 7}, {-7, 7}, 15);
            const ClassForecast reduced = fitting->model().classes->forecast(at);
            QVERIFY(nearMatrix(reduced.probabilities, full.forecast(at).probabilities, 1e-3));
            QVERIFY(nearMatrix(reduced.aleatoric, full.forecast(at).aleatoric, 1e-3));
        }
    }
};

QTEST_APPLESS_MAIN(ClassificationTest)
#include "classification_test.moc"
