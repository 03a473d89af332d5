// Stated priors, trials, standard errors, subsets and marginal means in the glm lab.

#include "core/engine/editing.h"
#include "core/math/distributions.h"
#include "core/scene/scene_file.h"
#include "support/matrices.h"

using namespace credence;

namespace {

const std::string studies =
    "study,y,se,x,k,n,g\nA,28,15,101,3,10,u\nB,8,10,102,5,12,v\nC,-3,16,103,0,7,u\nD,7,11,104,9,20,v\nE,-1,9,105,2,2,"
    "w\nF,1,11,106,1,9,w\nG,18,10,107,4,8,u\nH,12,18,108,0,0,v\n";
const Vector effects = toVector(Numbers{28, 8, -3, 7, -1, 1, 18, 12});
const Vector errors = toVector(Numbers{15, 10, 16, 11, 9, 11, 10, 18});

Scene fitted(const std::string& model, Parameters values = {}) {
    values.insert({{"model", model}, {"samples", 3000.0}});
    return sceneWithTable("glm", studies, values);
}

/// The posterior mean of a scale τ, if y ~ N(μ, se² + τ²) and μ ~ N(0, 5²).
double meanSpread(const std::function<double(double)>& prior, Interval range) {
    const auto density = [&](double tau) {
        Matrix covariance = Matrix::Constant(8, 8, 25);
        covariance.diagonal().array() += errors.array().square() + square(tau);
        return prior(tau) * std::exp(PlainInverse(covariance).logDensity(effects));
    };
    return integrate([&](double tau) { return tau * density(tau); }, range) / integrate(density, range);
}

}  // namespace

class GlmPriorsTest : public Test {
    Q_OBJECT

private slots:
    void normalPriorsWithKnownErrorsGiveTheClosedForm() {
        Matrix x = Matrix::Ones(8, 2);
        x.col(1) = Vector::LinSpaced(8, 101, 108);
        const Vector mean = toVector(Numbers{-190, 2});
        const Vector variances = toVector(Numbers{400, 0.25});
        const Matrix scaled = errors.cwiseInverse().asDiagonal() * x;
        const Matrix covariance =
            PlainInverse(scaled.transpose() * scaled + Matrix(variances.cwiseInverse().asDiagonal())).inverse;
        const Vector expected =
            covariance * (scaled.transpose() * effects.cwiseQuotient(errors) + mean.cwiseQuotient(variances));
        const PlainInverse marginal(x * variances.asDiagonal() * x.transpose() +
                                    Matrix(errors.cwiseAbs2().asDiagonal()));
        for (const bool standardize : {true, false}) {
            const Scene scene =
                fitted("y | se(se) ~ x", {{"priors", "x ~ normal(2, 0.5)\n(Intercept) ~ dnorm(-190, 20)  # at x = 0"},
                                          {"inference", "laplace"},
                                          {"standardize", standardize}});
            QVERIFY(near(resultOf(scene, "coefficient_mean"), toNumbers(expected), 1e-4));
            QVERIFY(near(resultOf(scene, "coefficient_sd")[1] / std::sqrt(covariance(1, 1)), 1, 0.06));
            QVERIFY(near(resultOf(scene, "log_evidence"), {marginal.logDensity(effects - x * mean)}, 1e-4));
            QVERIFY(sceneFromText(sceneToText(scene)) == scene);
        }
    }

    void priorsOnScalesAgreeWithQuadrature() {
        const std::vector<std::tuple<std::string, std::function<double(double)>, Interval>> cases{
            {"half_cauchy(5)", [](double tau) { return 1 / (1 + square(tau / 5)); }, {0, 200}},
            {"normal(3, 4)", [](double tau) { return Normal{3, 4}.density(tau); }, {0, 40}},
            {"gamma(4, 0.5)", [](double tau) { return std::pow(tau, 3) * std::exp(-tau / 2); }, {0, 80}},
            {"uniform(0, 100)", [](double /*tau*/) { return 1.0; }, {0, 100}}};
        for (const auto& [text, density, range] : cases) {
            const Numbers expected{meanSpread(density, range)};
            const Scene grouped =
                fitted("y | se(se) ~ 1 + (1 | study)", {{"priors", "Intercept ~ normal(0, 5); sd(study) ~ " + text}});
            QVERIFY2(near(resultOf(grouped, "group_sd_mean"), expected, 0.06), text.c_str());
            const Scene noisy =
                fitted("y | se(se, sigma = TRUE) ~ 1", {{"priors", "Intercept ~ normal(0, 5); sigma ~ " + text}});
            QVERIFY2(near(resultOf(noisy, "noise_sd_mean"), expected, 0.06), text.c_str());
        }
    }

    void trialsAgreeWithQuadratureAndPredictCounts() {
        // There are 24 successes in 68 trials.
        const auto density = [](double f) {
            return std::exp(24 * f - 68 * std::log1p(std::exp(f)) - std::abs(f - 1) / 0.5);
        };
        const auto meanOf = [&](const auto& value) {
            return integrate([&](double f) { return value(f) * density(f); }, {-4, 3}) / integrate(density, {-4, 3});
        };
        const Parameters prior{{"priors", "Intercept ~ laplace(1, 0.5)"}};
        for (const char* model : {"k | trials(n) ~ 1", "cbind(k, n - k) ~ 1"}) {
            QVERIFY(fitted(model, prior).value("likelihood") == Value("binomial"));
            QVERIFY(near(resultOf(fitted(model, prior), "coefficient_mean"), {meanOf(std::identity())}, 0.02));
            QVERIFY(near(resultOf(fitted(model, prior), "rows"), {7}, 0));
        }
        const double chance = meanOf([](double f) { return 1 / (1 + std::exp(-f)); });
        QVERIFY(near(predictionsFor(fitted("k | trials(n) ~ 1", prior), "n\n1000\n").front()[1], 1000 * chance, 0.015));
        QVERIFY(edited(fitted("k | trials(n) ~ 1"), SetParameters{{{"model", "y ~ x"}}}).value("likelihood") ==
                Value("gaussian"));
    }

    void aSubsetFitsOnlyItsRows() {
        for (const auto& [condition, rows] : std::map<std::string, double>{
                 {"x > 102 & g != 'w'", 4}, {R"(g == "u" | se < 10)", 4}, {R"(g %in% c("v", "w"))", 5}, {"", 8}}) {
            QVERIFY2(
                near(resultOf(fitted("y ~ x", {{"subset", condition}, {"inference", "laplace"}}), "rows"), {rows}, 0),
                condition.c_str());
        }
        const Scene gappy = sceneWithTable("glm", "y,a,b\n1,1,\n2,,1\n4,,0\n3,1,1\n5,0,0\n",
                                           {{"model", "y ~ 1"}, {"subset", "a == 1 | b == 1"}});
        QVERIFY(near(resultOf(gappy, "rows"), {3}, 0));
    }

    void marginalMeansWeighTheOtherFactorsLevelsEqually() {
        // The cells' means are 1 and 3 for f = a, and 4 and 10 for f = b. The cells differ in size.
        const std::string table = "y,f,g\n0.9,a,u\n1,a,u\n1.1,a,u\n1,a,u\n3,a,v\n3.9,b,u\n4.1,b,u\n10,b,v\n";
        const Scene scene = sceneWithTable("glm", table, {{"model", "y ~ f * g"}, {"inference", "laplace"}});
        QVERIFY(near(resultOf(scene, "marginal_mean"), {2, 7}, 0.005));
        QVERIFY(near(resultOf(scene, "contrast_mean"), {5}, 0.005));
        QVERIFY(near(resultOf(edited(scene, SetParameters{{{"factor", "g"}}}), "marginal_mean"), {2.5, 6.5}, 0.005));
    }

    void everyPanelIsSoundForEachNewKindOfModel() {
        for (const char* model : {"k | trials(n) ~ x + g + (1 | study)", "y | se(se) ~ 1 + (1 | study)",
                                  "y | se(se, sigma = TRUE) ~ ns(x, df = 2) + g"}) {
            const Report report = reportOf(
                withAllPanels(fitted(model, {{"samples", 200.0}, {"priors", "coefficients ~ student_t(3, 0, 2)"}})));
            QVERIFY(std::ranges::all_of(report.panels, [](const Panel& panel) {
                return !panel.hasAxes || (panel.x.range.drawable() && panel.y.range.drawable());
            }));
            QVERIFY(!panelOf(report, "coefficients").handles.empty());
        }
    }

    void badInputIsRefusedWithItsCause() {
        const std::vector<std::tuple<const char*, const char*, const char*>> cases{
            {"priors", "z ~ normal(0, 1)", "'z'"},
            {"priors", "x ~ normal(0, -1)", "must be positive"},
            {"priors", "x ~ normal(0)", "normal(mean, sd)"},
            {"priors", "x ~ nromal(0, 1)", "normal"},
            {"priors", "x ~ gamma(2, 1)", "any number"},
            {"priors", "x ~ normal(0, 1); x ~ normal(1, 1)", "already"},
            {"priors", "sigma ~ normal(-9, 1)", "positive"},
            {"priors", "x = 2", "needs a ~"},
            {"model", "n | trials(k) ~ x", "more successes than trials"},
            {"model", "x | se(y) ~ 1", "negative standard error"},
            {"model", "y ~ poly(g, 2)", "is text"},
            {"model", "y ~ poly(x, 8)", "9 distinct values"},
            {"model", "y ~ relevel(g, 'z')", "'z'"},
            {"subset", "g == 'z'", "'z'"},
            {"subset", "x > 1000", "No row"},
            {"subset", "x = 3", "subset"}};
        for (const auto& [name, text, cause] : cases) {
            const QString error = errorFrom([&] { edited(fitted("y ~ x"), SetParameters{{{name, text}}}); });
            QVERIFY2(error.contains(cause), qPrintable(text + (": " + error)));
        }
    }
};

QTEST_GUILESS_MAIN(GlmPriorsTest)
#include "glm_priors_test.moc"
