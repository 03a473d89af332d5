#include <QTest>

#include <rapidcheck.h>

#include "core/engine/editing.h"
#include "core/inference/plane_vi.h"
#include "core/kit/plane_problem.h"
#include "support/matrices.h"

using namespace credence;

namespace {

const std::vector<std::string> targets{"gaussian", "banana", "bimodal", "line"};

double overThePlane(const std::function<double(const Vector2&)>& function) {
    return integrate([&](double x) { return integrate([&](double y) { return function({x, y}); }, {-8, 26}, 680); },
                     {-7, 7}, 280);
}

}  // namespace

class KlViOccamTest : public Test {
    Q_OBJECT

private slots:
    void divergenceIsTheAreaThatIsDrawn() {
        const Scene scene = sceneOf("kl", {{"q_mean", 0.7}, {"q_sd", 0.5}, {"p_sd", 1.6}});
        const auto integrand = [](double x) {
            return Normal{0.7, 0.5}.density(x) * std::log(Normal{0.7, 0.5}.density(x) / Normal{0, 1.6}.density(x));
        };
        QVERIFY(near(resultOf(scene, "kl_qp"), {integrate(integrand, {-8, 8})}, 1e-9));
        const auto drawn = shapeOf<Curve>(reportOf(scene), "integrand", "integrand");
        double area = 0;
        for (std::size_t i = 1; i < drawn.x.size(); ++i) {
            area += (drawn.x[i] - drawn.x[i - 1]) * (drawn.y[i] + drawn.y[i - 1]) / 2;
        }
        QVERIFY(near(area, resultOf(scene, "kl_qp")[0], 1e-3));
    }

    void anImpossibleOutcomeMakesItInfinite() {
        const Scene scene = sceneOf("kl", {{"family", "bernoulli"}, {"q", 0.5}, {"p", 0.0}});
        QCOMPARE(resultOf(scene, "kl_qp"), Numbers{HUGE_VAL});
        QVERIFY(near(resultOf(scene, "kl_pq"), {std::log(2)}, 1e-15));
        QCOMPARE(shapeOf<Label>(reportOf(scene), "integrand", "terms").text, "∞");
    }

    void everyTargetsExactAnswersEqualQuadrature() {
        const Gaussian2 q{{0.3, -0.2}, Matrix2{{0.9, 0.3}, {0.3, 0.6}}};
        for (const std::string& name : targets) {
            const PlaneProblem problem(sceneOf("vi", {{"target", name}}));
            const PlaneTarget& target = *problem.target;
            Vector2 unused;
            const auto logP = [&](const Vector2& x) { return target.logDensity(x, unused) - target.logEvidence(); };
            const auto logQ = [&](const Vector2& x) { return q.expectedLogDensity({x, Matrix2::Zero()}); };
            const ViScore score(target, q);
            QVERIFY(near(overThePlane([&](const Vector2& x) { return std::exp(logP(x)); }), 1, 1e-6));
            QVERIFY(near(score.reverseKl,
                         overThePlane([&](const Vector2& x) { return std::exp(logQ(x)) * (logQ(x) - logP(x)); }),
                         2e-4));
            QVERIFY(near(score.elbo, overThePlane([&](const Vector2& x) {
                             return std::exp(logQ(x)) * (target.logDensity(x, unused) - logQ(x));
                         }),
                         2e-4));
            QVERIFY(near(score.forwardKl,
                         overThePlane([&](const Vector2& x) { return std::exp(logP(x)) * (logP(x) - logQ(x)); }),
                         2e-4));
            QVERIFY(near(target.marginalDensity(1, 0.8),
                         integrate([&](double x) { return std::exp(logP({x, 0.8})); }, {-7, 7}), 1e-6));
        }
    }

    void everyGradientEqualsFiniteDifferences() {
        QVERIFY(rc::check([](std::uint16_t seed, bool forward) {
            const PlaneProblem problem(sceneOf("vi", {{"target", targets[seed % 4]}}));
            const Vector at = 0.4 * normalMatrix(5, 1, seed);
            Vector gradient;
            const auto objective = [&](const Vector& z) {
                return viObjective(*problem.target, {true, forward}, z, gradient);
            };
            const Vector expected = finiteDifferences(objective, at);
            objective(at);
            RC_ASSERT(nearMatrix(gradient, expected, 1e-6));
        }));
    }

    void meanFieldFindsTheConditionalOrTheMarginalVariance() {
        QVERIFY(near(resultOf(sceneOf("vi", {{"correlation", 0.8}}), "q_covariance"), {0.36, 0, 0, 0.36}, 1e-5));
        QVERIFY(near(resultOf(sceneOf("vi", {{"correlation", 0.8}, {"direction", "forward"}}), "q_covariance"),
                     {1, 0, 0, 1}, 1e-5));
        QVERIFY(near(resultOf(sceneOf("vi", {{"target", "line"}, {"family", "full_rank"}}), "kl_qp"), {0}, 1e-7));
    }

    void reverseSeeksTheNearestModeAndForwardCoversBoth() {
        const Parameters bimodal{{"target", "bimodal"}, {"family", "full_rank"}};
        const auto meanFrom = [&](const Parameters& more) {
            return resultOf(edited(sceneOf("vi", bimodal), SetParameters{more}), "q_mean");
        };
        QVERIFY(near(meanFrom({{"q_mean_x", -2.0}}), {-1.6, -0.8}, 0.02));
        QVERIFY(near(meanFrom({{"q_mean_x", 2.0}}), {1.7, 1.0}, 0.02));
        QVERIFY(near(meanFrom({{"direction", "forward"}}), {-0.28, -0.08}, 1e-4));
    }

    void theLinesElboIsFitMinusDivergenceFromThePrior() {
        const Scene scene = sceneOf("vi", {{"target", "line"}, {"step", 7.0}});
        QVERIFY(near(shapeOf<Bars>(reportOf(scene), "parts", "elbo").high, resultOf(scene, "elbo"), 1e-10));
    }

    void occamsEvidenceIsEachModelsOwn() {
        const Scene scene = sceneOf("occam", {{"standardize", false}, {"prior_sd", 12.0}, {"max_degree", 5.0}});
        const Numbers evidences = resultOf(scene, "log_evidences");
        const Vector x = toVector(scene.data->x());
        Matrix covariance = 0.09 * Matrix::Identity(20, 20);
        QCOMPARE(evidences.size(), 6U);
        for (int degree = 0; degree <= 5; ++degree) {
            covariance += 144 * gram(x.array().pow(degree).matrix().transpose());
            QVERIFY(near(evidences[degree], PlainInverse(covariance).logDensity(toVector(scene.data->y())), 1e-8));
        }
        QCOMPARE(resultOf(sceneOf("occam", {{"dataset", "line"}, {"points", 60.0}, {"noise_sd", 0.6}}), "best_degree"),
                 Numbers{1});
        QCOMPARE(
            resultOf(sceneOf("occam", {{"dataset", "cubic"}, {"points", 100.0}, {"noise_sd", 0.45}}), "best_degree"),
            Numbers{3});
    }

    void theModelAverageIsTheMixture() {
        const Scene scene =
            sceneOf("occam", {{"standardize", false}, {"max_degree", 4.0}, {"points", 5.0}, {"prior_sd", 3.0}});
        const Numbers weights = resultOf(scene, "probabilities");
        double mean = 0;
        double second = 0;
        for (int i = 0; i < 8; ++i) {
            const Scene model =
                i < 5 ? sceneOf("linear",
                                {{"basis", "polynomial"}, {"size", i + 1.0}, {"prior_sd", 3.0}, {"points", 5.0}})
                      : sceneOf("gp",
                                {{"length_scale", scene.number("length_scale") * std::pow(5, 6 - i)}, {"points", 5.0}});
            const double own = resultOf(model, "mean", Numbers{1.2})[0];
            mean += weights[i] * own;
            second += weights[i] * (square(own) + square(resultOf(model, "epistemic_sd", Numbers{1.2})[0]));
        }
        QVERIFY(near(resultOf(scene, "mean", Numbers{1.2}), {mean}, 1e-9));
        QVERIFY(near(resultOf(scene, "epistemic_sd", Numbers{1.2}), {std::sqrt(second - square(mean))}, 1e-9));
    }

    void trainingErrorFallsWhileTestErrorTurnsBack() {
        const Report report = reportOf(sceneOf("occam"));
        const Numbers test = shapeOf<Curve>(report, "errors", "test").y;
        QVERIFY(std::ranges::is_sorted(shapeOf<Curve>(report, "errors", "training").y, std::greater<>()));
        QVERIFY(test[3] < test[0] && test[3] < test[9]);
    }
};

QTEST_APPLESS_MAIN(KlViOccamTest)
#include "kl_vi_occam_test.moc"
