#include "core/course/course.h"
#include "core/course/readings.h"
#include "core/engine/data_parameters.h"
#include "core/engine/editing.h"
#include "core/kit/plane_problem.h"
#include "support/matrices.h"

using namespace credence;

/// What each lesson tells the student, checked on that lesson's own scenes.
class CourseClaimsTest : public Test {
    Q_OBJECT

    /// Counted from 1.
    static Scene step(const char* lesson, int number) { return findLesson(lesson)->load().steps.at(number - 1).scene; }

    static Scene with(const Scene& scene, const Parameters& values) { return edited(scene, SetParameters{values}); }

    static double read(const Scene& scene, const std::string& expression) {
        Pipeline pipeline(scene);
        pipeline.finalResults(std::nullopt);
        return readingsOf({expression}, pipeline).at(expression);
    }

    static double read(const char* lesson, int number, const std::string& expression) {
        return read(step(lesson, number), expression);
    }

private slots:
    void bayesRule() {
        QVERIFY(near(
            read("bayes-rule", 2, "likelihood(0.7) * prior_density(0.7) / exp(log_evidence) / posterior_density(0.7)"),
            1, 1e-12));
        QVERIFY(read("bayes-rule", 3, "posterior_mean") < 0.35 && read("bayes-rule", 4, "posterior_mean") > 0.75);
    }

    void gaussianMean() {
        const auto sampleMean = [](const Scene& scene) {
            return std::reduce(scene.data->y().begin(), scene.data->y().end()) / scene.number("seen");
        };
        for (const double seed : {1, 2, 3, 6}) {
            for (const double spread : {0.05, 1.3, 10.0}) {
                const Scene scene =
                    with(step("gaussian-mean", 4), {{"seed", seed}, {"prior_sd", spread}, {"noise_sd", 0.4 + spread}});
                const auto belief = [&](double mu) {
                    double sum = square((mu - scene.number("prior_mean")) / spread);
                    for (const double y : scene.data->y()) {
                        sum += square((y - mu) / (0.4 + spread));
                    }
                    return std::exp(-sum / 2);
                };
                const double mean = integrate([&](double mu) { return mu * belief(mu); }, {-60, 60}, 40'000) /
                                    integrate(belief, {-60, 60}, 40'000);
                QVERIFY(near(mean,
                             std::lerp(scene.number("prior_mean"), sampleMean(scene),
                                       read(scene, "seen*posterior_sd^2/noise_sd^2")),
                             1e-6));
            }
            const Scene before = with(step("gaussian-mean", 8), {{"seed", seed}});
            QVERIFY(near(read(before, findLesson("gaussian-mean")->load().steps[7].ask.answer),
                         read(edited(before, AddPoints{{{0, 4}}}), "posterior_mean"), 1e-12));
        }
        QVERIFY(read("gaussian-mean", 3, "seen / noise_sd^2 * prior_sd^2") > 2);
        QVERIFY(sampleMean(step("gaussian-mean", 6)) - read("gaussian-mean", 6, "posterior_mean") > 2);
        for (int points = 0; points <= 50; ++points) {
            QCOMPARE(read(with(step("gaussian-mean", 7), {{"points", 1.0 * points}}),
                          findLesson("gaussian-mean")->load().steps[6].ask.answer) != 0,
                     points == 12);
        }
        QVERIFY(read("gaussian-mean", 9, "predictive_sd / noise_sd") > 1.3);
        const Scene wrong = step("gaussian-mean", 10);
        const auto misses = [](const Scene& scene) {
            return read(scene, "abs(posterior_mean - true_mean) > 1.96 * posterior_sd");
        };
        double missed = 0;
        for (int seed = 0; seed < 1000; ++seed) {
            missed += misses(with(wrong, {{"seed", 1.0 * seed}}));
        }
        QVERIFY(misses(wrong) == 1 && near(missed / 1000, 0.7, 0.04));
    }

    void basisFunctions() {
        QVERIFY(
            near(read("basis-functions", 2, "weights[0] + 2 * weights[1] + 4 * weights[2] + 8 * weights[3] - mean(2)"),
                 0, 1e-9));
        QVERIFY(read("basis-functions", 1, "abs(mean(0.75) - truth(0.75))") > 0.4);
        for (const int number : {2, 3, 4}) {
            QVERIFY(read("basis-functions", number, "abs(mean(0.75) - truth(0.75))") < 0.3);
        }
    }

    void overfitting() {
        QCOMPARE(step("overfitting", 3).data->size(), 20);
        QVERIFY(near(read("overfitting", 3, "truth(1.4)"), 1.09, 0.005) &&
                read("overfitting", 3, "abs(mean(1.4))") > 100);
        QCOMPARE(read("overfitting", 3, "total_sd(1.4) / total_sd(0.6)"), 1.0);
        QVERIFY(read("overfitting", 4, "abs(mean(1.4) - truth(1.4)) / epistemic_sd(1.4)") < 2);
    }

    void theMapIsRidgeRegression() {
        // For the constant's weight, the ridge loss is flat where the residuals sum to λ w₀.
        const Scene scene = step("priors-regularise", 2);
        const Numbers fitted = resultOf(scene, "mean", scene.data->x());
        const double residual =
            std::reduce(scene.data->y().begin(), scene.data->y().end()) - std::reduce(fitted.begin(), fitted.end());
        QVERIFY(near(residual, read(scene, "noise_sd^2 / prior_sd^2 * weights[0]"), 1e-10));
        QVERIFY(near(resultOf(with(scene, {{"noise_sd", 0.6}, {"prior_sd", 1.4}}), "weights"),
                     resultOf(scene, "weights"), 1e-10));
    }

    void predictiveDistribution() {
        double last = 0;
        for (const auto& [number, points] : {std::pair{2, 20}, {3, 8}, {4, 3}}) {
            const Scene scene = step("predictive-distribution", number);
            QCOMPARE(scene[param::seen], points);
            QVERIFY(read(scene, "total_sd(0.6)") < read(scene, "total_sd(1.4)") && read(scene, "total_sd(0.6)") > last);
            last = read(scene, "total_sd(0.6)");
        }
    }

    void onlineLearning() {
        // One Kalman update takes the first posterior to the second.
        const Scene second = step("online-learning", 3);
        const Numbers m = resultOf(step("online-learning", 2), "weights");
        const Numbers s = resultOf(step("online-learning", 2), "weight_covariance");
        const double x = second.data->x()[1];
        const double gain = (second.data->y()[1] - m[0] - m[1] * x) / (0.09 + s[0] + 2 * s[1] * x + s[3] * x * x);
        QVERIFY(near(resultOf(second, "weights"), {m[0] + gain * (s[0] + s[1] * x), m[1] + gain * (s[2] + s[3] * x)},
                     1e-10));
        const Scene all = step("online-learning", 4);
        QVERIFY(near(resultOf(edited(all, RunAction{"shuffle"}), "weights"), resultOf(all, "weights"), 1e-10));
    }

    void wrongModel() {
        const std::string misses = "abs(mean(probe) - truth(probe)) / epistemic_sd(probe)";
        QVERIFY(read("wrong-model", 2, misses) > 3 * read("wrong-model", 1, misses));
        QVERIFY(read("wrong-model", 3, misses) < 2 && read("wrong-model", 4, misses) > 10);
    }

    void occamsRazor() {
        QCOMPARE(read("occams-razor", 2, "best_degree"), 3.0);
        const Report report = reportOf(step("occams-razor", 4));
        const Numbers simple = shapeOf<Curve>(report, "support", "lowest").y;
        const Numbers flexible = shapeOf<Curve>(report, "support", "gp").y;
        QVERIFY(simple.front() > flexible.front() && simple.back() < flexible.back());
    }

    void functionsAsGaussians() {
        QVERIFY(panelOf(reportOf(step("functions-as-gaussians", 1)), "joint").readout.ends_with("0.88"));
        QVERIFY(panelOf(reportOf(step("functions-as-gaussians", 2)), "joint").readout.ends_with("0.01"));
        const Scene fitted = step("functions-as-gaussians", 4);
        QVERIFY(near(resultOf(fitted, "mean", fitted.data->x()), fitted.data->y(), 0.02) &&
                read(fitted, "epistemic_sd(1.5)") > 0.99);
    }

    void kernelParameters() {
        const Scene sound = with(step("kernel-parameters", 6), {{"points", 20.0}});
        for (const int number : {1, 2, 3, 4}) {
            QVERIFY(read("kernel-parameters", number, "log_evidence") < read(sound, "log_evidence") - 5);
        }
        const std::string doubt = "epistemic_sd(probe)";
        QVERIFY(read("kernel-parameters", 5, doubt) > read("kernel-parameters", 6, doubt) &&
                read("kernel-parameters", 6, doubt) > read(sound, doubt));
        QCOMPARE(read(edited(sound, MovePoint{0, {sound.data->x()[0], 3}}), doubt), read(sound, doubt));
    }

    void buildingKernels() {
        const double seasonal = read("building-kernels", 2, "log_evidence");
        QVERIFY(read("building-kernels", 1, "log_evidence") < seasonal - 300 &&
                read("building-kernels", 3, "log_evidence") < seasonal);
        const Scene learned = learnedFrom(step("building-kernels", 4));
        QVERIFY(read(learned, "log_evidence") > seasonal + 300 && near(learned.number("period_2"), 1, 0.002));
    }

    void threeRegressions() {
        for (const char* result : {"mean", "epistemic_sd", "log_evidence"}) {
            QVERIFY(near(resultOf(step("three-regressions", 3), result), resultOf(step("three-regressions", 4), result),
                         1e-9));
        }
        const Numbers scores = resultOf(step("three-regressions", 2), "test_log_likelihood");
        QVERIFY(scores[0] < std::min(scores[1], scores[2]));
    }

    void klDivergence() {
        for (const auto& [number, expected] : {std::pair{1, 0.5}, {2, 0.005}, {3, 0.020}, {4, 0.193}}) {
            QVERIFY(near(read("kl-divergence", number, "kl_qp"), expected, 0.0005));
        }
        QVERIFY(read("kl-divergence", 5, "kl_pq / kl_qp") > 5);
    }

    void elbo() {
        for (const int number : {1, 2, 3}) {
            // The lesson's model in function space, and its ELBO by quadrature over q's own axes.
            const Scene scene = step("elbo", number);
            const LineProblem line(scene);
            Matrix features(2, line.x.size());
            features << Vector::Ones(line.x.size()).transpose(), line.x.transpose();
            const double priorSd = scene.number("prior_sd");
            const double evidence = PlainInverse(square(priorSd) * gram(features) +
                                                 square(line.noiseSd) * Matrix::Identity(line.x.size(), line.x.size()))
                                        .logDensity(line.y);
            const Numbers m = resultOf(scene, "q_mean");
            const Numbers s = resultOf(scene, "q_covariance");
            const Normal first{m[0], std::sqrt(s[0])};
            const auto givenIntercept = [&](double a) {
                const Normal second{m[1] + s[1] / s[0] * (a - m[0]), std::sqrt(s[3] - s[1] * s[1] / s[0])};
                return first.density(a) *
                       integrate(
                           [&](double b) {
                               double joint = Normal{0, priorSd}.logDensity(a) + Normal{0, priorSd}.logDensity(b);
                               for (Index i = 0; i < line.x.size(); ++i) {
                                   joint += Normal{a + b * line.x[i], line.noiseSd}.logDensity(line.y[i]);
                               }
                               return second.density(b) * (joint - first.logDensity(a) - second.logDensity(b));
                           },
                           around(second.mean, 9 * second.sd), 100);
            };
            const double elbo = integrate(givenIntercept, around(first.mean, 9 * first.sd), 100);
            QVERIFY(near(read(scene, "elbo"), elbo, 1e-8));
            QVERIFY(near(read(scene, "kl_qp"), evidence - elbo, 1e-8));
            QVERIFY(near(read("elbo", 4, "log_evidence"), evidence, 1e-9));
        }
        QVERIFY(read("elbo", 2, "kl_qp") > 10 && read("elbo", 3, "kl_qp") < 0.005);
    }

    void meanField() {
        QVERIFY(read("mean-field", 1, "kl_qp") < 0.005);
        QVERIFY(near(read("mean-field", 2, "q_covariance[0]"), 0.19, 0.005) &&
                near(read("mean-field", 3, "q_covariance[0]"), 1, 0.01));
        QVERIFY(read("mean-field", 4, "q_covariance[0]") < 0.5 && read("mean-field", 5, "q_covariance[0]") > 2);
    }

    void sampling() {
        QVERIFY(read("sampling", 2, "ess") > 5 * read("sampling", 1, "ess"));
        QVERIFY(near(read("sampling", 3, "sample_covariance[0]"), 1, 0.1) && read("sampling", 4, "r_hat") > 2);
    }

    void weightUncertainty() {
        QCOMPARE(read("weight-uncertainty", 1, "epistemic_sd(0.5)"), 0.0);
        const double inGap = read("weight-uncertainty", 3, "epistemic_sd(0.5)");
        QVERIFY(read("weight-uncertainty", 3, "epistemic_sd(1.4)") > 3 * inGap &&
                read("weight-uncertainty", 4, "epistemic_sd(0.5)") > 2 * inGap);
    }

    void mcDropout() {
        const auto doubt = [](int number) { return read("mc-dropout", number, "epistemic_sd(probe)"); };
        QVERIFY(doubt(2) > 1.8 * doubt(1) && doubt(3) > 0.55 * doubt(2) && doubt(4) > 0.02);
    }

    void deepEnsembles() {
        QVERIFY(read("deep-ensembles", 1, "epistemic_sd(1.4) / epistemic_sd(0.8)") > 5);
        QVERIFY(read("deep-ensembles", 2,
                     "(total_sd(0.9)^2 - epistemic_sd(0.9)^2) / (total_sd(0.1)^2 - epistemic_sd(0.1)^2)") > 9);
        for (const int number : {3, 4}) {
            const double change =
                std::abs(read("deep-ensembles", number, "mean(0.5)") - read("deep-ensembles", 1, "mean(0.5)"));
            QVERIFY(change > 0 && change < 0.7);
        }
    }

    void laplace() {
        QVERIFY(near(read("laplace", 2, "mean(0.5)"), read("laplace", 1, "mean(0.5)"), 0.02));
        QVERIFY(read("laplace", 2, "epistemic_sd(0.5) / epistemic_sd(0.8)") > 3);
        QVERIFY(read("laplace", 3, "epistemic_sd(0.8)") > 5 * read("laplace", 2, "epistemic_sd(0.8)"));
    }

    void infiniteWidth() {
        const auto kurtosisOfSteps = [](int number) {
            const auto cloud = shapeOf<Points>(reportOf(step("infinite-width", number)), "joint", "networks");
            double second = 0;
            double fourth = 0;
            for (std::size_t i = 0; i < cloud.x.size(); ++i) {
                second += std::pow(cloud.x[i] - cloud.y[i], 2);
                fourth += std::pow(cloud.x[i] - cloud.y[i], 4);
            }
            return fourth * static_cast<double>(cloud.x.size()) / (second * second);
        };
        QVERIFY(kurtosisOfSteps(1) > 6 && near(kurtosisOfSteps(2), 3, 0.2));
        QVERIFY(near(read("infinite-width", 3, "sample_kernel(0, 1)[1] / kernel(0, 1)[1]"), 1, 0.2));
    }

    void methodArena() {
        const Numbers distances = resultOf(step("method-arena", 4), "distance_from_hmc");
        QCOMPARE(std::min_element(distances.begin(), distances.end() - 1) - distances.begin(), 5);  // Laplace
        QVERIFY(near(resultOf(step("method-arena", 5), "world_coverage"), {0.95, 0.95}, 0.025));
        QVERIFY(std::ranges::max(resultOf(step("method-arena", 6), "world_coverage")) < 0.75);
    }

    void twoUncertainties() {
        QVERIFY(read("two-uncertainties", 2, "total") < 0.4 && read("two-uncertainties", 3, "epistemic") < 0.02 &&
                read("two-uncertainties", 4, "epistemic") > 0.5);
        QCOMPARE(read("two-uncertainties", 3, "total"), read("two-uncertainties", 4, "total"));
    }

    void outOfDistribution() {
        const auto atProbe = [](int number, const std::string& name) {
            return read("out-of-distribution", number, name + "(probe_x, probe_y)");
        };
        QVERIFY(atProbe(1, "total") < 0.01 && atProbe(2, "epistemic") < 0.15 * atProbe(2, "total"));
        QVERIFY(atProbe(3, "epistemic") > 3 * atProbe(2, "epistemic") &&
                near(atProbe(3, "total"), atProbe(2, "total"), 0.05));
        QVERIFY(atProbe(4, "epistemic") > 5 * read("out-of-distribution", 4, "epistemic(0, 1.3)"));
    }

    void knowingWhenToAsk() {
        QVERIFY(read("knowing-when-to-ask", 1, "min(accuracy - 0.96, accuracy_at_half - accuracy)") > 0);
        QVERIFY(read("knowing-when-to-ask", 2, "min(0.9 - accuracy, accuracy_at_half - 0.94)") > 0);
        const Numbers auc = shapeOf<Curve>(reportOf(step("knowing-when-to-ask", 3)), "retention", "ensemble").y;
        QVERIFY(auc.front() > auc.back());
        QVERIFY(read("knowing-when-to-ask", 4, "ece") > 0.1);
    }

    void drugDiscovery() {
        const Numbers errors = shapeOf<Curve>(reportOf(step("drug-discovery", 1)), "retention", "dropout").y;
        QVERIFY(errors[errors.size() / 2] < 0.9 * errors.back());
        QVERIFY(near(read("drug-discovery", 2, "conformal_coverage"), 0.95, 0.03));
        QVERIFY(read("drug-discovery", 4, "rmse_epistemic[50] / rmse_random[50]") < 1);
    }

    void medicalImages() {
        QVERIFY(read("medical-images", 1, "epistemic / total") < 0.1 && read("medical-images", 2, "epistemic") > 0.1);
        QVERIFY(read("medical-images", 3, "accuracy_retained - accuracy") > 0.05);
        QVERIFY(std::ranges::max(resultOf(step("medical-images", 5), "epistemic")) >
                3 * std::ranges::max(resultOf(step("medical-images", 4), "epistemic")));
        QVERIFY(read("medical-images", 5, "dice[10] - dice[0]") > 0.02);
    }
};

QTEST_APPLESS_MAIN(CourseClaimsTest)
#include "course_claims_test.moc"
