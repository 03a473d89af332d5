#include <QTest>

#include <rapidcheck.h>

#include "core/engine/editing.h"
#include "core/engine/pipeline.h"
#include "core/inference/gp_problem.h"
#include "core/inference/periodogram.h"
#include "core/models/sparse_gp.h"
#include "support/matrices.h"

using namespace credence;

namespace {

GpPrior priorWith(const Vector& values) {
    return {Kernel(KernelExpression::parse("matern52 + rbf * periodic"), toNumbers(values.head(7))), values[7], 0.3};
}

Vector valuesFor(std::uint64_t seed) {
    return 0.8 * (0.3 * normalMatrix(8, 1, seed)).array().exp();
}

}  // namespace

class GpTest : public Test {
    Q_OBJECT

private slots:
    void oneMorePointEqualsAFreshFit() {
        const GpPrior prior{
            .kernel = Kernel(KernelExpression::parse("matern32"), {1.2, 0.4}), .noiseSd = 0.2, .mean = 0.3};
        const Matrix x = normalMatrix(301, 1, 1);
        const Vector y = normalMatrix(301, 1, 2);
        const ExactGp earlier(prior, x.topRows(300), y.head(300));
        const auto updated = earlier.withOneMore(prior, x, y);
        QVERIFY(updated != nullptr &&
                near(updated->evidence().total(), ExactGp(prior, x, y).evidence().total(), 1e-11));
        QVERIFY(
            nearMatrix(updated->covariance(x.bottomRows(3)), ExactGp(prior, x, y).covariance(x.bottomRows(3)), 1e-11));
        QVERIFY(earlier.withOneMore({prior.kernel, 0.3}, x, y) == nullptr &&
                earlier.withOneMore(prior, x.reverse(), y) == nullptr);
    }

    void blockedSolvesHoldAtEverySize() {
        for (const Index size : {1, 5, 24, 25, 97, 257, 330, 650}) {
            const Matrix covariance = gram(normalMatrix(size, size, 3)) / size + Matrix::Identity(size, size);
            const Matrix right = normalMatrix(size, 13, 4);
            const Cholesky factor(covariance, 2);
            QVERIFY(nearMatrix(product(covariance, factor.solve(right)), right, 1e-11));
            QVERIFY(nearMatrix(product(factor.inverse(), covariance), Matrix::Identity(size, size), 1e-11));
        }
    }

    void posteriorEqualsGaussianConditioning() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            const GpPrior prior = priorWith(valuesFor(seed));
            const Inputs x = normalMatrix(12, 1, seed);
            const Inputs at = normalMatrix(5, 1, seed);
            const Vector y = normalMatrix(12, 1, seed + 1);
            const ExactGp gp(prior, x, y);
            const PlainInverse noisy(prior.kernel(x) + prior.noiseSd * prior.noiseSd * Matrix::Identity(12, 12));
            const Matrix gain = product(prior.kernel(at, x), noisy.inverse);
            const Matrix covariance = prior.kernel(at) - product(gain, prior.kernel(x, at));
            RC_ASSERT(nearMatrix(gp.residuals(), y - gp.mean(x), 1e-10));
            RC_ASSERT(near(gp.evidence().total(), noisy.logDensity(y.array() - 0.3), 1e-10));
            RC_ASSERT(nearMatrix(gp.marginals(at).mean, product(gain, y.array() - 0.3).array() + 0.3, 1e-10));
            RC_ASSERT(nearMatrix(gp.covariance(at), covariance, 1e-10) &&
                      nearMatrix(gp.marginals(at).variance, covariance.diagonal(), 1e-10));
        }));
    }

    void termsAddUpToTheMean() {
        const ExactGp gp(priorWith(valuesFor(1)), normalMatrix(12, 1, 1), normalMatrix(12, 1, 2));
        const Inputs at = normalMatrix(4, 1, 3);
        Vector total = Vector::Constant(4, 0.3);
        for (const std::size_t summand : {0, 1}) {
            total += gp.summandMarginals(summand, at).mean;
        }
        QVERIFY(nearMatrix(total, gp.mean(at), 1e-12));
    }

    void drawsHaveThePosteriorsMomentsAtAnyPhase() {
        const ExactGp gp(priorWith(valuesFor(1)), normalMatrix(6, 1, 1), normalMatrix(6, 1, 2));
        const Inputs at = toVector(evenGrid({-2, 2}, 7));
        const Matrix centred = gp.draws(at, {.seed = 1, .count = 20000, .phase = 0.8}).colwise() - gp.mean(at);
        QVERIFY(nearMatrix(centred.rowwise().mean(), Vector::Zero(7), 0.03));
        QVERIFY(nearMatrix(gram(centred.transpose()) / 20000, gp.covariance(at), 0.03));
    }

    void drawsMorphWithASlider() {
        for (const auto& [lab, name] : {std::pair{"gp", "length_scale"}, {"linear", "width"}}) {
            const auto drawAt = [&, lab = lab, name = name](double value) {
                return shapeOf<Curve>(reportOf(sceneOf(lab, {{name, value}})), "prediction", "draws").y;
            };
            for (const double value : evenGrid({0.05, 0.6}, 12)) {
                QVERIFY(near(drawAt(value * 1.003), drawAt(value), 0.06));
            }
        }
    }

    void evidenceGradientsEqualFiniteDifferences() {
        QVERIFY(rc::check([](std::uint16_t seed, bool sparse) {
            GpProblem problem{normalMatrix(sparse ? 600 : 40, 1, seed), normalMatrix(sparse ? 600 : 40, 1, seed + 1),
                              sparse ? toVector(evenGrid({-2, 2}, 6)) : Vector()};
            problem.x(3) = problem.x(7);
            problem.errors = seed % 2 == 0 ? Vector() : Vector(0.5 * problem.y.reverse().cwiseAbs());
            const auto evidence = [&](const Vector& values) {
                return problem.fit(priorWith(values))->evidence().total();
            };
            Vector gradient;
            problem.evidence(priorWith(valuesFor(seed)), gradient);
            RC_ASSERT(nearMatrix(gradient, finiteDifferences(evidence, valuesFor(seed), 1e-6), 2e-4));
        }));
    }

    void theInducingBoundNeverExceedsTheEvidence() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            const GpPrior prior = priorWith(valuesFor(seed));
            const Inputs x = normalMatrix(30, 1, seed);
            const Vector y = normalMatrix(30, 1, seed + 1);
            RC_ASSERT(SparseGp(prior, x, y, normalMatrix(1 + seed % 40, 1, seed + 2)).evidence().total() <=
                      ExactGp(prior, x, y).evidence().total() + 1e-9);
        }));
    }

    void inducingPointsAtTheDataAreExact() {
        const Scene exact = sceneOf("gp");
        const Scene sparse = sceneOf("gp", {{"inducing", 20.0}});
        for (const char* name : {"log_evidence", "mean", "epistemic_sd"}) {
            QVERIFY2(near(resultOf(sparse, name, Numbers{0.1, 0.5, 0.9}), resultOf(exact, name, Numbers{0.1, 0.5, 0.9}),
                          1e-6),
                     name);
        }
        QVERIFY(resultOf(sceneOf("gp", {{"inducing", 4.0}}), "log_evidence")[0] <
                resultOf(exact, "log_evidence")[0] - 1);
    }

    void inducingPointsAreUsedOnlyOnRequest() {
        const Scene large = sceneOf("gp", {{"points", 12000.0}});
        QCOMPARE(large.number("inducing"), 0.0);
        QVERIFY(Pipeline(large).notices().empty());
        QVERIFY(near(resultOf(large, "mean", Numbers{0.25}), {1.5}, 0.04));
        const Scene sparse = edited(large, SetParameters{{{"inducing", 5.0}}});
        QVERIFY(QString::fromStdString(Pipeline(sparse).notices().at(0)).contains("lower bound"));
        QVERIFY(resultOf(sparse, "log_evidence")[0] < resultOf(large, "log_evidence")[0] - 100);
    }

    void noNoiseInterpolatesWithANotice() {
        const Scene scene = sceneWithPoints("gp", {{0, 1}, {1, 2}, {1, 2}}, {{"noise_sd", 0.0}});
        QVERIFY(near(resultOf(scene, "mean", Numbers{0, 1}), {1, 2}, 1e-8));
        QVERIFY(QString::fromStdString(Pipeline(scene).notices().at(0)).contains("jitter"));
    }

    void theLandscapeIsTheEvidenceAndLearningFindsItsTop() {
        Scene scene = sceneOf("gp", {{"fixed", "signal_sd"}, {"length_scale", 3.0}, {"noise_sd", 1.0}});
        scene.view.focus = "evidence";
        const Report report = reportOf(scene);
        const Panel& panel = panelOf(report, "evidence");
        const auto field = shapeOf<Field>(report, "evidence", "evidence");
        const Scene atSample = sceneOf("gp", {{"length_scale", panel.x.at(20.0 / (field.columns - 1))},
                                              {"noise_sd", panel.y.at(30.0 / (field.rows() - 1))}});
        QVERIFY(near(field.values[30 * field.columns + 20], resultOf(atSample, "log_evidence")[0], 1e-9));

        const Scene learned = learnedFrom(scene);
        const double top = resultOf(learned, "log_evidence")[0];
        QCOMPARE(learned.number("signal_sd"), 1.0);
        QVERIFY(top >= field.scale.high && top < field.scale.high + 0.2);
        QVERIFY(
            near(shapeOf<Curve>(reportOf(learned), "evidence", "path").x.back(), learned.number("length_scale"), 1e-3));
    }

    void theLandscapeFillsInBehindAndSurvivesItsOwnSliders() {
        const Scene scene = withAllPanels(sceneOf("gp"));
        Pipeline pipeline(scene);
        QVERIFY(!pipeline.report().complete);
        pipeline.finalReport();
        pipeline.load(edited(scene, SetParameters{{{"length_scale", 0.5}, {"noise_sd", 0.1}}}));
        QVERIFY(pipeline.report().complete);
        pipeline.load(edited(scene, SetParameters{{{"signal_sd", 2.0}}}));
        QVERIFY(std::isnan(shapeOf<Field>(pipeline.report(), "evidence", "evidence").values[0]));
    }

    void theTermsOnScreenAddUpToTheEvidence() {
        for (const double inducing : {0, 5}) {
            const Scene scene = sceneOf("gp", {{"inducing", inducing}});
            double sum = 0;
            for (const Metric& metric : reportOf(scene).metrics) {
                if (QStringList{"Fit", "Complexity", "Trace", "Constant"}.contains(metric.label.c_str())) {
                    sum += metric.value;
                }
            }
            QVERIFY(near(Numbers{sum}, resultOf(scene, "log_evidence"), 1e-12));
        }
    }

    void aCycleIsFoundBeneathATrend() {
        const Vector x = 10 * normalMatrix(200, 1, 1).array().tanh();
        const Vector y =
            0.3 * x.array().square() + (2 * M_PI / 1.7 * x.array()).sin() + 0.3 * normalMatrix(200, 1, 2).array();
        QVERIFY(near(dominantPeriod(x, y), 1.7, 0.005));
    }

    void learningFindsTheSeasonBeneathATrendFromAnySeed() {
        // The rbf's optimum is scikit-learn's; a long length-scale reaches only −1141.
        for (const double seed : {0, 1, 2, 3}) {
            const auto learned = [&](const char* kernel) {
                return resultOf(
                    learnedFrom(sceneOf("gp", {{"dataset", "mauna_loa"}, {"kernel", kernel}, {"seed", seed}})),
                    "log_evidence", Numbers{1980})[0];
            };
            QVERIFY(near(learned("rbf"), -710.6, 1e-4));
            QVERIFY(learned("rbf + rbf * periodic") > -153);
        }
    }

    void learningFindsACycleThatASampleOfTheRowsHides() {
        const Vector noise = 0.3 * normalMatrix(1100, 1, 1);
        std::vector<Point> points(noise.size());
        for (int i = 0; i < noise.size(); ++i) {
            points[i] = {1.0 * i, 0.1 * i + 3 * std::sin(i * M_PI / 4) + noise[i]};
        }
        QVERIFY(near(learnedFrom(sceneWithPoints("gp", points)).number("noise_sd"), 0.3, 0.15));
    }

    void aHugeSignalLeavesTheNoisesSpreadAtLonePointsAndWarns() {
        for (const double signal : {1e2, 1e5, 1e7, 1e12}) {
            const Scene scene = sceneWithPoints(
                "gp", {{0, 1}, {100, 2}, {200, 3}, {300, 1}},
                {{"signal_sd", signal}, {"noise_sd", 0.1}, {"length_scale", 1.0}, {"hyperparameters", "point"}});
            QVERIFY(near(resultOf(scene, "epistemic_sd", Numbers{0, 100, 200, 300}),
                         Numbers(4, 1 / std::hypot(10, 1 / signal)), 1e-9));
            QCOMPARE(Pipeline(scene).notices().size(), signal > 1e6 ? 1U : 0U);
        }
        // Two readings of one place halve the variance.
        const ExactGp twice({Kernel(KernelExpression::parse("rbf"), {1e5, 1}), 0.1}, Vector::Zero(2), Vector::Ones(2));
        QVERIFY(near(twice.marginals(Vector::Zero(1)).variance[0], 0.005, 1e-5));
    }

    void aLearnedSeasonContinuesIntoTheForecast() {
        const Scene learned =
            learnedFrom(sceneOf("gp", {{"dataset", "mauna_loa"}, {"kernel", "rbf + periodic"}, {"seen", 180.0}}));
        QVERIFY(near(learned.number("period_2"), 1, 0.005));
        const Numbers forecast = resultOf(learned, "mean", Numbers{1975.37, 1975.77});
        QVERIFY(forecast[0] - forecast[1] > 3);  // May is some 5 ppm above October
    }
};

QTEST_APPLESS_MAIN(GpTest)
#include "gp_test.moc"
