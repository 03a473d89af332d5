#include <QTest>

#include <rapidcheck.h>

#include "core/inference/tables/relevance_gp.h"
#include "core/labs/pipeline.h"
#include "core/math/dirichlet.h"
#include "core/models/classes/logistic.h"
#include "core/models/network/likelihood.h"
#include "support/checks.h"
#include "support/matrices.h"

using namespace credence;

namespace {

double sigmoid(double f) {
    return 1 / (1 + std::exp(-f));
}

double binaryEntropy(double p) {
    return p <= 0 || p >= 1 ? 0 : -p * std::log(p) - (1 - p) * std::log1p(-p);
}

bool splitsItsEntropy(const Scene& scene, const Places& at) {
    const Numbers total = resultOf(scene, "total", at);
    const Numbers aleatoric = resultOf(scene, "aleatoric", at);
    const Numbers epistemic = resultOf(scene, "epistemic", at);
    const Vector chances = toVector(resultOf(scene, "probabilities", at));
    const Eigen::ArrayXXd byPlace = chances.reshaped(chances.size() / std::ssize(total), std::ssize(total));
    return extentOf(aleatoric).low >= 0 && extentOf(epistemic).low >= 0 &&
           near(toNumbers(toVector(aleatoric) + toVector(epistemic)), total, 1e-12) &&
           near(toNumbers(-(byPlace * byPlace.max(1e-300).log()).colwise().sum().transpose()), total, 1e-5) &&
           near(toNumbers(byPlace.colwise().sum().transpose()), Numbers(total.size(), 1), 1e-5);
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

class ClassificationTest : public QObject {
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

    void theSimplexSplitsItsEntropy() {
        QVERIFY(rc::check([] {
            const auto alpha = [] { return std::pow(10, *rc::gen::inRange(-20, 31) / 10.0); };
            RC_ASSERT(splitsItsEntropy(
                sceneOf("simplex", {{"alpha_1", alpha()}, {"alpha_2", alpha()}, {"alpha_3", alpha()}}), std::nullopt));
        }));
    }

    void everyClassifierSplitsItsEntropy() {
        for (const char* dataset : {"moons", "blobs"}) {
            const Scene scene = quick(sceneOf("classify", {{"dataset", dataset}, {"points", 30.0}}));
            const ParamSpecs specs = findLab("classify").parameters(scene);
            for (const Option& method : findSpec(specs, "method").options) {
                QVERIFY2(splitsItsEntropy(edited(scene, SetParameters{{{"method", method.name}}}),
                                          Numbers{0, 0, 1, -1, 40, 90}),
                         method.name.c_str());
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
        const Scene logistic = sceneOf("classify", {{"dataset", "moons"}, {"method", "logistic"}, {"prior_sd", 1.5}});
        const Scene gp = sceneOf("classify", {{"dataset", "moons"},
                                              {"method", "gp"},
                                              {"kernel", "linear + constant"},
                                              {"offset", 0.0},
                                              {"signal_sd", 1.5},
                                              {"signal_sd_2", 1.5}});
        for (const char* result : {"probabilities", "epistemic", "log_evidence"}) {
            QVERIFY2(near(resultOf(gp, result, Numbers{0, 0, 3, -2}), resultOf(logistic, result, Numbers{0, 0, 3, -2}),
                          1e-6),
                     result);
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
            pipeline.load(sceneOf("lesion", traits));
            const Results results = pipeline.finalResults(std::nullopt);
            return std::get<double>(std::ranges::find(results, part, &Results::value_type::first)->second);
        };
        QVERIFY(entropy({}, "aleatoric") >
                3 * entropy({{"asymmetry", 0.1}, {"border", 0.1}, {"colour", 0.1}}, "aleatoric"));
        QVERIFY(entropy({{"unseen_kind", true}}, "epistemic") > 3 * entropy({}, "epistemic"));
    }

    void aFadingEdgeIsAleatoricAndAnArtefactEpistemic() {
        const Scene clean = sceneOf("segment", {{"artefact", 0.0}});
        const Numbers aleatoric = resultOf(clean, "aleatoric");
        QVERIFY(meanIn(aleatoric, {0.5, 1}, {0, 1}) > 1.5 * meanIn(aleatoric, {0, 0.5}, {0, 1}));
        QVERIFY(meanIn(resultOf(sceneOf("segment"), "epistemic"), {0.1, 0.5}, {0.1, 0.6}) >
                3 * meanIn(resultOf(clean, "epistemic"), {0.1, 0.5}, {0.1, 0.6}));
    }
};

QTEST_APPLESS_MAIN(ClassificationTest)
#include "classification_test.moc"
