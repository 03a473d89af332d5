// The user's own bases, priors, means and kernels in the linear and the gp lab.

#include "core/engine/editing.h"
#include "core/math/distributions.h"
#include "core/models/kernels/kernel.h"
#include "core/scene/scene_file.h"
#include "support/matrices.h"

using namespace credence;

namespace {

const std::vector<Point> points{{0.1, 1.2}, {0.25, 1.9}, {0.4, 1.7}, {0.55, 2.8}, {0.7, 2.6}, {0.9, 3.5}};
const Vector xs = toVector(transformed(points, &Point::x));
const Vector ys = toVector(transformed(points, &Point::y));

Scene with(const Scene& scene, const Parameters& values) {
    return edited(scene, SetParameters{values});
}

Scene line(const std::vector<Point>& some = points) {
    return sceneWithPoints("linear", some,
                           {{"basis", "typed"},
                            {"basis_functions", "1, x"},
                            {"prior_mean", "1, 2"},
                            {"prior_covariance", "1, -0.3, -0.3, 0.25"},
                            {"noise_sd", 0.3}});
}

/// The mean and the standard deviation at one place, and the log evidence, by plain elimination.
Numbers conditioned(const std::function<double(double)>& mean, const std::function<double(double, double)>& kernel,
                    double at, Index rows = 6) {
    const PlainInverse k(
        Matrix::NullaryExpr(rows, rows, [&](Index i, Index j) { return kernel(xs[i], xs[j]) + (i == j ? 0.09 : 0); }));
    const Vector residuals = (ys - xs.unaryExpr(mean)).head(rows);
    const Vector across = xs.head(rows).unaryExpr([&](double x) { return kernel(x, at); });
    return {mean(at) + across.dot(k.inverse * residuals), std::sqrt(kernel(at, at) - across.dot(k.inverse * across)),
            k.logDensity(residuals)};
}

Numbers answersOf(const Scene& scene, double at) {
    return concatenated(resultOf(scene, "mean", Numbers{at}), resultOf(scene, "epistemic_sd", Numbers{at}),
                        resultOf(scene, "log_evidence", Numbers{at}));
}

double logistic(double z) {
    return 1 / (1 + std::exp(-z));
}

}  // namespace

class OwnPriorsTest : public Test {
    Q_OBJECT

private slots:
    void aStatedPriorOnWeightsIsTheGpThatItImplies() {
        const auto kernel = [](double a, double b) { return 1 - 0.3 * (a + b) + 0.25 * a * b; };
        QVERIFY(near(answersOf(line(), 1.3), conditioned([](double x) { return 1 + 2 * x; }, kernel, 1.3), 1e-9));
        // Student's t with so many degrees of freedom is Gaussian, but it takes the other solver.
        QVERIFY(near(resultOf(with(line(), {{"likelihood", "student"}, {"nu", 1000.0}}), "weights"),
                     resultOf(line(), "weights"), 0.01));
        QVERIFY(sceneFromText(sceneToText(line())) == line());
    }

    void thePosteriorAsThePriorIsLearningInTwoSteps() {
        const Scene next = edited(with(line(), {{"seen", 3.0}}), RunAction{"posterior_as_prior"});
        QCOMPARE(next.data->size(), 3U);
        QVERIFY(near(resultOf(with(next, {{"seen", 3.0}}), "weights"), resultOf(line(), "weights"), 1e-9));
    }

    void typedMeansAndKernelsEqualPlainConditioning() {
        const Scene start = sceneWithPoints(
            "gp", points,
            {{"noise_sd", 0.3}, {"prior_mean", "formula"}, {"mean_function", "1 + slope * x"}, {"value_slope", 2.0}});
        const auto mean = [](double x) { return 1 + 2 * x; };
        const Scene typed = with(start, {{"kernel", "custom * cosine"},
                                         {"kernel_formula", "exp(-abs(x1 - x2)^power)"},
                                         {"value_power", 1.5},
                                         {"signal_sd", 2.0},
                                         {"signal_sd_2", 1.0},
                                         {"period_2", 0.8}});
        const auto product = [](double a, double b) {
            return 4 * std::exp(-std::pow(std::abs(a - b), 1.5)) * std::cos(2 * M_PI * (a - b) / 0.8);
        };
        QVERIFY(near(answersOf(typed, 1.1), conditioned(mean, product, 1.1), 1e-8));
        QVERIFY(sceneFromText(sceneToText(typed)) == typed);

        const Scene change = with(start, {{"kernel", "change(constant, matern12)"},
                                          {"signal_sd", 1.0},
                                          {"signal_sd_2", 2.0},
                                          {"length_scale_2", 0.5},
                                          {"change_at", 0.5},
                                          {"change_width", 0.1}});
        const auto changing = [](double a, double b) {
            const double s = logistic((a - 0.5) / 0.1);
            const double t = logistic((b - 0.5) / 0.1);
            return (1 - s) * (1 - t) + s * t * 4 * std::exp(-std::abs(a - b) / 0.5);
        };
        QVERIFY(near(answersOf(change, 0.6), conditioned(mean, changing, 0.6), 1e-8));
    }

    void aTypedKernelOnManyRowsEqualsTheBuiltInOne() {
        const Scene builtIn =
            sceneOf("gp", {{"points", 1500.0}, {"length_scale", 0.2}, {"signal_sd", 1.0}, {"noise_sd", 0.3}});
        const Scene typed =
            with(builtIn, {{"kernel", "custom"}, {"kernel_formula", "exp(-(x1 - x2)^2 / 0.08)"}, {"signal_sd", 1.0}});
        for (const double at : {0.5, 1.1, 1.6}) {
            const Numbers expected = answersOf(builtIn, at);
            const Numbers found = answersOf(typed, at);
            QVERIFY(near((found[0] - expected[0]) / expected[1], 0, 0.04) && near(found[1] / expected[1], 1, 0.04) &&
                    near(found[2] - expected[2], 0, 0.1));
        }
    }

    void aMixtureOfCosinesFindsBothCyclesAndCountsRaiseNoFalseAlarm() {
        std::string cycles = "x,y\n";
        std::string counts = "x,y\n";
        RandomStream stream(1, "cycles");
        for (const double x : evenGrid({0, 20}, 120)) {
            cycles += fmt::format(
                "{},{}\n", x, std::sin(2 * M_PI * x / 5) + 0.6 * std::sin(2 * M_PI * x / 1.3) + 0.1 * stream.normal());
            counts += fmt::format("{},{}\n", x, stream.poisson(std::exp(1 + 0.1 * x)));
        }
        const Numbers found =
            resultOf(sceneWithTable("gp", cycles, {{"kernel", "rbf * cosine + rbf * cosine"}}), "estimates");
        for (const double period : {5.0, 1.3}) {
            QVERIFY(std::ranges::any_of(found, [&](double value) { return std::abs(value / period - 1) < 0.03; }));
        }
        const Scene counted = sceneWithTable(
            "gp", counts, {{"likelihood", "poisson"}, {"prior_mean", "formula"}, {"mean_function", "1 + 0.1 * x"}});
        QCOMPARE(joined(reportOf(counted).notices, " "), "");
    }

    void aChangePointsGradientEqualsDifferences() {
        const KernelExpression expression = KernelExpression::parse("change(rbf * cosine, custom + matern32)");
        const Vector values = Vector::LinSpaced(std::ssize(kernelSlots(expression)), 0.9, 0.3);
        const Matrix noise = normalMatrix(6, 6, 1);
        const Matrix sensitivity = noise + noise.transpose();
        const auto total = [&](const Vector& at) {
            return Kernel(expression, toNumbers(at))(xs).cwiseProduct(sensitivity).sum();
        };
        QVERIFY(nearMatrix(Kernel(expression, toNumbers(values)).gradient(xs, sensitivity),
                           finiteDifferences(total, values), 1e-6));
    }

    void optimisingLearnsTypedValuesAndFindsTheNilesChange() {
        const std::vector<Point> steep =
            transformed(evenGrid({0, 1}, 30), [](double x) { return Point{x, 1 + 4 * x + 0.05 * std::sin(400 * x)}; });
        const Scene learned = learnedFrom(sceneWithPoints("gp", steep, {{"prior_mean", "formula"}}));
        QVERIFY(near(learned.number("value_a"), 1, 0.1) && near(learned.number("value_b"), 4, 0.05));
        // The flow fell when the first Aswan dam was begun, in 1898.
        const Scene nile = learnedFrom(sceneOf("gp", {{"dataset", "nile"}, {"kernel", "change(constant, constant)"}}));
        QVERIFY(std::abs(nile.number("change_at") - 1898.5) < 2);
    }

    void everyStationaryKernelIsTheMeanOfItsFourierFeatures() {
        for (const char* text :
             {"rbf", "matern12", "matern32", "matern52", "rq", "periodic", "cosine", "rbf * cosine + constant"}) {
            const KernelExpression expression = KernelExpression::parse(text);
            const Kernel kernel(expression, evenGrid({1.2, 0.7}, static_cast<int>(kernelSlots(expression).size())));
            RandomStream stream(1, "frequencies");
            const Vector frequencies =
                Vector::NullaryExpr(50'000, [&] { return kernel.drawFrequency(stream).value_or(NAN); });
            const Matrix exact = kernel(xs);
            for (Index i = 1; i < xs.size(); ++i) {
                QVERIFY2(near((frequencies.array() * (xs[i] - xs[0])).cos().mean(), exact(i, 0) / exact(0, 0), 0.015),
                         text);
            }
        }
    }

    void theFilterKnowsOnlyThePointsToItsLeft() {
        const Report report = reportOf(withAllPanels(sceneWithPoints("gp", points,
                                                                     {{"kernel", "matern12"},
                                                                      {"signal_sd", 1.0},
                                                                      {"length_scale", 0.5},
                                                                      {"noise_sd", 0.3},
                                                                      {"prior_mean", "zero"}})));
        const auto kernel = [](double a, double b) { return std::exp(-std::abs(a - b) / 0.5); };
        const auto zero = [](double /*x*/) { return 0.0; };
        const auto filter = shapeOf<Curve>(report, "filter", "filter");
        const auto place = std::ranges::lower_bound(filter.x, 0.47) - filter.x.begin();
        QVERIFY(near(filter.y[place], conditioned(zero, kernel, filter.x[place], 3)[0], 1e-8));
        QVERIFY(near(shapeOf<Curve>(report, "filter", "smoother").y[place],
                     conditioned(zero, kernel, filter.x[place])[0], 1e-8));
    }

    void theSpectrumOfAShortKernelIsItsFourierTransform() {
        const Report report =
            reportOf(withAllPanels(sceneOf("gp", {{"points", 100.0}, {"signal_sd", 1.0}, {"length_scale", 0.01}})));
        const auto spectrum = shapeOf<Curve>(report, "spectrum", "kernel");
        for (const std::size_t i : {0, 40, 80}) {
            const double exact = std::sqrt(2 * M_PI) * 0.01 * std::exp(-2 * square(M_PI * 0.01 * spectrum.x[i]));
            QVERIFY(near(spectrum.y[i] / exact, 1, 0.02));
        }
    }

    void badInputIsRefusedWithItsCause() {
        const Scene custom = sceneWithPoints("gp", points, {{"kernel", "custom"}, {"prior_mean", "formula"}});
        const std::vector<std::tuple<Scene, const char*, const char*, const char*>> cases{
            {line(), "prior_covariance", "1, 0.2, 0.3, 1", "not symmetric"},
            {line(), "prior_covariance", "1, 2, 2, 1", "not positive definite"},
            {line(), "prior_covariance", "1, 0, 1", "need 4"},
            {line(), "prior_mean", "1, 2, 3", "3 numbers"},
            {line(), "basis_functions", "1, log(x - 0.5)", "not finite at x ="},
            {custom, "kernel_formula", "abs(x1 - x2)", "negative eigenvalue"},
            {custom, "kernel_formula", "x1", "not symmetric"},
            {custom, "kernel_formula", "x * x2", "x1 and x2"},
            {custom, "mean_function", "sqrt(x - 0.5)", "not finite at x ="},
            {line(), "basis_functions", "1, 3 < x < 6", "chained"},
            {line(), "basis_functions", "1, t", "does not use x"},
            {custom, "kernel_formula", "exp(-d^2)", "neither x1 nor x2"},
            {custom, "mean_function", "a + bx", "does not use x"},
            {custom, "kernel", "change(rbf)", "two kernels"}};
        for (const auto& [scene, name, text, cause] : cases) {
            const QString error = errorFrom([&] { with(scene, {{name, text}}); });
            QVERIFY2(error.contains(cause), qPrintable(text + (": " + error)));
        }
    }
};

QTEST_GUILESS_MAIN(OwnPriorsTest)
#include "own_priors_test.moc"
