#include <QTest>

#include <rapidcheck.h>

#include "core/engine/editing.h"
#include "core/math/gaussian2.h"
#include "core/models/category_regression.h"
#include "core/models/conjugate.h"
#include "core/models/linear.h"
#include "support/matrices.h"

using namespace credence;

class ConjugateAndLinearTest : public Test {
    Q_OBJECT

private slots:
    void coinEqualsQuadrature() {
        const Scene scene =
            sceneOf("coin", {{"prior_alpha", 2.0}, {"prior_beta", 3.0}, {"heads", 5.0}, {"tails", 1.0}});
        const auto joint = [](double t) { return 12 * t * square(1 - t) * std::pow(t, 5) * (1 - t); };
        const double evidence = integrate(joint, {0, 1});
        const double mean = integrate([&](double t) { return t * joint(t); }, {0, 1}) / evidence;
        QVERIFY(near(resultOf(scene, "log_evidence"), {std::log(evidence)}, 1e-9));
        QVERIFY(near(resultOf(scene, "posterior_mean"), {mean}, 1e-9));
        QVERIFY(near(resultOf(scene, "posterior_sd"),
                     {std::sqrt(integrate([&](double t) { return square(t - mean) * joint(t); }, {0, 1}) / evidence)},
                     1e-9));
    }

    void flipsJoinTheSequenceAndSurviveAShuffle() {
        const Scene start = sceneOf("coin", {{"heads", 0.0}, {"tails", 0.0}, {"true_bias", 1.0}});
        const Scene flipped = edited(edited(start, RunAction{"flip_ten"}), SetParameters{{{"tails", 5.0}}});
        QCOMPARE(valueText(flipped.value("order")), "HHHHHHHHHHTTTTT");
        QVERIFY(near(resultOf(edited(flipped, SetParameters{{{"seen", 11.0}}}), "posterior_mean"), {15.0 / 21}, 1e-12));
        const Scene shuffled = edited(flipped, RunAction{"shuffle"});
        QVERIFY(valueText(shuffled.value("order")) != valueText(flipped.value("order")));
        QCOMPARE(resultOf(shuffled, "log_evidence"), resultOf(flipped, "log_evidence"));
    }

    void gaussianMeanEqualsQuadrature() {
        const Numbers y{1.2, 2.9, 0.4};
        const auto joint = [&](double mu) {
            double density = Normal{-1, 2}.density(mu);
            for (const double value : y) {
                density *= Normal{mu, 0.8}.density(value);
            }
            return density;
        };
        const MeanPosterior posterior({-1, 2}, 0.8, y);
        const double evidence = integrate(joint, {-10, 10});
        QVERIFY(near(posterior.logEvidence, std::log(evidence), 1e-9));
        QVERIFY(near(posterior.belief.density(1.1), joint(1.1) / evidence, 1e-9));
        QVERIFY(near(posterior.predictive.density(3),
                     integrate([&](double mu) { return joint(mu) * Normal{mu, 0.8}.density(3); }, {-10, 10}) / evidence,
                     1e-9));
    }

    void basesHaveTheirStatedForms() {
        using Kind = Basis::Kind;
        const Vector x = Vector::Constant(1, 0.5);
        QVERIFY(nearMatrix(Basis{Kind::Polynomial, 3}(x), Matrix{{1, 0.5, 0.25}}, 1e-15));
        QVERIFY(
            nearMatrix(Basis{Kind::Gaussian, 3, {0, 2}, 0.5}(x), Matrix{{1, std::exp(-0.5), std::exp(-4.5)}}, 1e-15));
        QVERIFY(nearMatrix(Basis{Kind::Sigmoid, 2, {0, 2}, 0.5}(x), Matrix{{1, 1 / (1 + std::exp(1))}}, 1e-15));
        QVERIFY(nearMatrix(Basis{.kind = Kind::Fourier, .size = 4, .period = 3}(x),
                           Matrix{{1, std::sqrt(0.75), 0.5, std::sqrt(0.75)}}, 1e-15));
    }

    void weightSpaceEqualsFunctionSpace() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            const Index n = 1 + seed % 9;
            const LinearSpace space{.basis = {static_cast<Basis::Kind>(seed % 4), 2 + seed % 5, {-1, 1}, 0.6, 4}};
            const Vector x = 0.7 * normalMatrix(n, 1, seed);
            const Vector y = normalMatrix(n, 1, seed + 1);
            const Vector at = normalMatrix(3, 1, seed + 2);
            const LinearPosterior posterior(LinearData(space, x, y), 1.3, 0.4);
            const Matrix phi = 1.3 * space.basis(x).transpose();
            const Matrix star = 1.3 * space.basis(at).transpose();
            const PlainInverse noisy(gram(phi) + 0.16 * Matrix::Identity(n, n));
            const Matrix cross = transposeProduct(phi, star);
            const Marginals marginals = LinearPredictive(space, posterior.weights, 0.4).marginals(at);
            RC_ASSERT(near(posterior.logEvidence, noisy.logDensity(y), 1e-8));
            RC_ASSERT(nearMatrix(marginals.mean, transposeProduct(cross, noisy.inverse * y), 1e-7));
            RC_ASSERT(nearMatrix(marginals.variance,
                                 (gram(star) - transposeProduct(cross, product(noisy.inverse, cross))).diagonal(),
                                 1e-7));
        }));
    }

    void evidenceGradientEqualsFiniteDifferences() {
        const LinearData data({.basis = {.size = 4}}, normalMatrix(5000, 1, 1), normalMatrix(5000, 1, 2));
        const auto fit = [&](const Vector& logs) {
            return LinearPosterior(data, std::exp(logs[0]), std::exp(logs[1]));
        };
        const Vector2 at(0.3, -0.2);
        QVERIFY(nearMatrix(fit(at).evidenceGradient,
                           finiteDifferences([&](const Vector& logs) { return fit(logs).logEvidence; }, at), 1e-5));
    }

    void steppingEqualsRecursiveUpdates() {
        const Scene scene = sceneOf("linear", {{"basis", "polynomial"}, {"size", 2.0}});
        Gaussian2 belief;
        for (std::size_t row = 0; row < 6; ++row) {
            const Vector2 phi(1, scene.data->x()[row]);
            const Vector2 gain = belief.covariance * phi / (phi.dot(belief.covariance * phi) + 0.09);
            belief = {belief.mean + gain * (scene.data->y()[row] - phi.dot(belief.mean)),
                      belief.covariance - gain * phi.transpose() * belief.covariance};
            const Scene stepped = edited(scene, SetParameters{{{"seen", static_cast<double>(row + 1)}}});
            QVERIFY(near(resultOf(stepped, "weights"), toNumbers(belief.mean), 1e-10));
            QVERIFY(near(resultOf(stepped, "weight_covariance"), toNumbers(belief.covariance.reshaped()), 1e-10));
        }
    }

    void leastSquaresRecoversAPolynomialInRawYears() {
        std::vector<Point> points;
        for (int year = 1950; year < 2000; ++year) {
            points.push_back({1.0 * year, 3 + 1e-3 * std::pow(year - 1970, 3)});
        }
        const Scene scene = sceneWithPoints(
            "linear", points, {{"estimator", "mle"}, {"basis", "polynomial"}, {"size", 4.0}, {"standardize", false}});
        QVERIFY(near(resultOf(scene, "mean", Numbers{2010}), {67}, 1e-6));
        QCOMPARE(resultOf(scene, "epistemic_sd", Numbers{2010}), Numbers{0});
        QVERIFY(reportOf(scene).notices.empty());
        QCOMPARE(reportOf(edited(scene, SetParameters{{{"seen", 3.0}}})).notices.size(), 1U);
    }

    void standardisedAnswersFollowTheUnits() {
        const std::vector<Point> points{{0, 1}, {1, 3}, {2, 2}, {4, 5}};
        std::vector<Point> moved = points;
        for (Point& point : moved) {
            point = {1000 + 10 * point.x, 7 + 100 * point.y};
        }
        const Parameters model{{"basis", "polynomial"}, {"size", 3.0}, {"prior_sd", 1.0}, {"noise_sd", 0.4}};
        const Scene a = sceneWithPoints("linear", points, model);
        const Scene b = sceneWithPoints("linear", moved, model);
        QVERIFY(near(resultOf(b, "mean", Numbers{1030})[0], 7 + 100 * resultOf(a, "mean", Numbers{3})[0], 1e-10));
        QVERIFY(near(resultOf(b, "total_sd", Numbers{1030})[0], 100 * resultOf(a, "total_sd", Numbers{3})[0], 1e-10));
        QVERIFY(near(resultOf(b, "log_evidence")[0], resultOf(a, "log_evidence")[0] - 4 * std::log(100), 1e-10));
    }

    void theLikelihoodStripIsTheNewestPointsLine() {
        const Scene scene = sceneOf("linear", {{"basis", "polynomial"}, {"size", 2.0}, {"seen", 3.0}});
        const auto strip = shapeOf<Region>(reportOf(scene), "weights", "likelihood");
        for (std::size_t corner = 0; corner < 4; ++corner) {
            QVERIFY(near(std::abs(strip.x[corner] + strip.y[corner] * scene.data->x()[2] - scene.data->y()[2]),
                         1.959964 * 0.3, 1e-6));
        }
    }

    void aDotInWeightSpaceIsItsSampledLine() {
        const Report report = reportOf(sceneOf("linear", {{"basis", "polynomial"}, {"size", 2.0}}));
        const auto dots = shapeOf<Points>(report, "weights", "draws");
        const auto line = shapeOf<Curve>(report, "prediction", "draws");
        QVERIFY(near(line.y.back(), dots.x[0] + dots.y[0] * line.x.back(), 1e-12));
    }

    void learningBeatsAGridAndHonoursLocks() {
        const Scene scene = sceneOf("linear");
        const double best = resultOf(learnedFrom(scene), "log_evidence")[0];
        for (const double prior : evenGrid({0.2, 2}, 10)) {
            for (const double noise : evenGrid({0.1, 0.5}, 10)) {
                QVERIFY(resultOf(sceneOf("linear", {{"prior_sd", prior}, {"noise_sd", noise}}), "log_evidence")[0] <=
                        best);
            }
        }
        const Scene locked = learnedFrom(sceneOf("linear", {{"fixed", "noise_sd"}}));
        QCOMPARE(locked.number("noise_sd"), 0.3);
        QVERIFY(locked.number("prior_sd") != 1);
    }

    void compactCategoriesEqualAColumnForEach() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            constexpr Index rows = 14;
            constexpr Index count = 6;
            const Index others = seed % 3;
            const Index first = std::min<Index>(others, 1);
            RandomStream stream(seed, "categories");
            const Examples examples{.x = normalMatrix(rows, others, seed),
                                    .y = normalMatrix(rows, 1, seed + 1),
                                    .categories = {first, count, Eigen::VectorXi::NullaryExpr(rows, [&] {
                                                       return static_cast<int>(count * square(stream.uniform()));
                                                   })}};
            Matrix full(rows, others + count);
            full << examples.x.leftCols(first),
                Matrix(Matrix::Identity(count, count))(examples.categories.ofRow, everything),
                examples.x.rightCols(others - first);
            const auto kernel = [](const Matrix& a, const Matrix& b, double priorSd) {
                return Matrix(square(priorSd) * (product(a, b.transpose()).array() + 1));
            };
            const auto inverseAt = [&](const Vector& logScales) {
                return PlainInverse(kernel(full, full, std::exp(logScales[0])) +
                                    std::exp(2 * logScales[1]) * Matrix::Identity(rows, rows));
            };
            const auto evidenceAt = [&](const Vector& logScales) {
                return inverseAt(logScales).logDensity(examples.y);
            };

            const Vector logScales = 0.7 * normalMatrix(2, 1, seed + 2);
            const double priorSd = std::exp(logScales[0]);
            const double noiseSd = std::exp(logScales[1]);
            const CategoryRegression regression(examples);
            Vector gradient;
            RC_ASSERT(near(regression.logEvidence(priorSd, noiseSd, gradient), evidenceAt(logScales), 1e-8));
            RC_ASSERT(nearMatrix(gradient, finiteDifferences(evidenceAt, logScales), 1e-5));

            const Matrix at = normalMatrix(3, full.cols(), seed + 3);
            const Matrix gain = product(kernel(at, full, priorSd), inverseAt(logScales).inverse);
            const Matrix covariance = kernel(at, at, priorSd) - product(gain, kernel(full, at, priorSd));
            const auto model = regression.predictive(priorSd, noiseSd);
            const Marginals marginals = model->marginals(at);
            RC_ASSERT(nearMatrix(marginals.mean, product(gain, examples.y), 1e-8));
            RC_ASSERT(nearMatrix(marginals.variance, covariance.diagonal(), 1e-8));
            const Matrix offsets = model->draws(at, {.seed = seed, .count = 2000}).colwise() - marginals.mean;
            RC_ASSERT((gram(offsets.transpose()) / 2000 - covariance).norm() < 0.2 * covariance.norm());
        }));
    }
};

QTEST_APPLESS_MAIN(ConjugateAndLinearTest)
#include "conjugate_and_linear_test.moc"
