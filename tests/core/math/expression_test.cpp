#include <rapidcheck.h>

#include "core/base/formula.h"
#include "core/math/typed_function.h"
#include "core/models/distributions/distribution.h"
#include "core/models/distributions/typed_prior.h"
#include "support/matrices.h"

using namespace credence;

namespace {

/// A smooth expression in x, a and b that is finite everywhere.
std::string randomExpression(int depth) {
    if (depth == 0) {
        return *rc::gen::element<std::string>("x", "a", "b", "0.7");
    }
    const auto pattern =
        *rc::gen::element<std::string>("({} + {})", "({} - {})", "({} * {})", "({} / (2 + sin({})))",
                                       "atan2({}, 3 + tanh({}))", "((2 + cos({}))^tanh({}))", "ifelse(x > 0.1, {}, {})",
                                       "(-{} * inv_logit({}))", "lgamma(1 + {}^2 + exp(sin({})))");
    const std::string left = randomExpression(depth - 1);
    return fmt::format(fmt::runtime(pattern), "(" + left + ")", randomExpression(depth - 1));
}

const std::vector<std::string> everyDistribution{
    "normal(1, 2)",    "student_t(4, 1, 2)", "cauchy(1, 2)",     "laplace(1, 2)", "lognormal(0.2, 0.5)",
    "half_normal(2)",  "half_cauchy(2)",     "exponential(0.5)", "gamma(3, 2)",   "inv_gamma(3, 2)",
    "weibull(2, 1.5)", "beta(2, 3)",         "uniform(-1, 3)"};

}  // namespace

class ExpressionTest : public Test {
    Q_OBJECT

private slots:
    void columnsEqualSingleValuesAndGradientsEqualDifferences() {
        QVERIFY(rc::check([] {
            const std::string text = randomExpression(3);
            std::vector<std::string> parameters{"a", "b"};
            const TypedFunction function("It", text, {"x"}, parameters);
            std::vector<std::string> variables{"x", "a", "b"};
            const Expression single = parseWithParameters(text, variables);
            const Vector x = normalMatrix(7, 1, 1);
            const Vector weights = normalMatrix(7, 1, 2);
            const Numbers values{0.4, -0.8};
            const Vector each =
                x.unaryExpr([&](double place) { return single(std::array{place, values[0], values[1]}.data()); });
            RC_ASSERT(nearMatrix(function({asColumn(x)}, values), each, 1e-12));
            const auto total = [&](const Vector& at) { return function({asColumn(x)}, asColumn(at)).dot(weights); };
            RC_ASSERT(nearMatrix(function.gradient({asColumn(x)}, values, asColumn(weights)),
                                 finiteDifferences(total, toVector(values)), 1e-6));
        }));
    }

    void everyFunctionHasItsDerivative() {
        const Vector x = Vector::Constant(2, 0.3);
        for (const std::string& name : functionNames()) {
            const std::map<std::string, std::string> special{{"ifelse", "(x > 1, a, a * a)"},
                                                             {"acosh", "(2 + a)"},
                                                             {"atan2", "(a * x, 1 + a)"},
                                                             {"min", "(a, x + 1)"},
                                                             {"max", "(x, a)"}};
            std::vector<std::string> parameters;
            const TypedFunction function("It", name + (special.contains(name) ? special.at(name) : "(a * x + 0.2)"),
                                         {"x"}, parameters);
            const Vector at = Vector::Constant(1, 0.9);
            const auto total = [&](const Vector& values) { return function({asColumn(x)}, asColumn(values)).sum(); };
            QVERIFY2(nearMatrix(function.gradient({asColumn(x)}, asColumn(at), Numbers{1, 1}),
                                finiteDifferences(total, at), 1e-7),
                     name.c_str());
        }
    }

    void aTypedDistributionsDensityAgreesWithItsDrawsAndItsSlope() {
        QCOMPARE(std::ssize(everyDistribution),
                 std::ranges::count(typedDistributions(), false, &TypedDistribution::isDiscrete));
        for (const std::string& text : everyDistribution) {
            TypedPrior prior(text);
            prior.truncateAtZero();
            RandomStream stream(1, "typed prior");
            Numbers draws(40'000);
            std::ranges::generate(draws, [&] { return prior.drawPositive(stream); });
            for (const Interval range : {Interval{0.05, 0.5}, Interval{0.5, 0.95}}) {
                const auto inside = static_cast<double>(
                    std::ranges::count_if(draws, [&](double draw) { return range.contains(draw); }));
                QVERIFY2(near(inside / 40'000,
                              integrate([&](double x) { return std::exp(prior.logDensity(x).first); }, range), 0.01),
                         text.c_str());
            }
            QVERIFY2(near(prior.logDensity(0.6).second,
                          (prior.logDensity(0.60001).first - prior.logDensity(0.59999).first) / 2e-5, 1e-6),
                     text.c_str());
        }
        QVERIFY(near(TypedPrior("dnorm(5, 3)").standardReach(0.95), 1.959964, 1e-6));
        QVERIFY(near(TypedPrior("Cauchy(5, 3)").standardReach(0.5), 1, 1e-6));
    }

    void theBinomialsProbabilitiesAgreeWithItsDraws() {
        const auto family = familyNamed("binomial");
        RandomStream stream(1, "binomial");
        for (const double trials : {5.0, 300.0}) {
            Numbers draws(20'000);
            std::ranges::generate(draws, [&] { return family->simulate(-0.7, trials, stream); });
            double total = 0;
            for (int y = 0; y <= trials; ++y) {
                total += std::exp(family->at(y, -0.7, trials).value + family->constant(y, trials));
                QVERIFY(near(family->cdf(y, -0.7, trials), total, 1e-9));
                QVERIFY(near(
                    static_cast<double>(std::ranges::count_if(draws, [&](double draw) { return draw <= y; })) / 20'000,
                    total, 0.015));
            }
            QVERIFY(near(total, 1, 1e-9));
        }
    }
};

QTEST_GUILESS_MAIN(ExpressionTest)
#include "expression_test.moc"
