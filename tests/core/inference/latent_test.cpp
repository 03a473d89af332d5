#include <QTest>
#include <random>

#include <rapidcheck.h>

#include "core/inference/discrete_mixture.h"
#include "core/inference/latent/latent_fitting.h"
#include "core/inference/latent/latent_vi.h"
#include "core/math/statistics.h"
#include "core/models/distributions/distribution.h"
#include "core/models/observed.h"
#include "support/matrices.h"

using namespace credence;

namespace {

using Engine = std::mt19937_64;

constexpr double noiseSd = 0.5;

/// The simulators are the standard library's, and share nothing with the densities under test.
struct FamilyCase {
    const char* name;
    std::shared_ptr<const Family> family;
    double (*simulate)(double f, Engine& engine);
};

struct PriorCase {
    const char* name;
    const WeightPrior& prior;
    double (*simulate)(Engine& engine);
};

double gammaWithMean(double logMean, Engine& engine) {
    return std::exp(logMean) * std::gamma_distribution(1 / square(noiseSd), square(noiseSd))(engine);
}

std::vector<FamilyCase> familyCases() {
    return {{"gaussian", gaussianFamily(),
             [](double f, Engine& engine) { return std::normal_distribution(f, noiseSd)(engine); }},
            {"student", familyNamed("student", 4),
             [](double f, Engine& engine) { return f + noiseSd * std::student_t_distribution(4.0)(engine); }},
            {"poisson", familyNamed("poisson"),
             [](double f, Engine& engine) {
                 return 1.0 * std::poisson_distribution(std::exp(std::clamp(f, -100.0, 18.0)))(engine);
             }},
            {"negative_binomial", familyNamed("negative_binomial"),
             [](double f, Engine& engine) {
                 const double rate = gammaWithMean(f, engine);
                 return 1.0 * std::poisson_distribution(std::clamp(rate, 1e-100, 1e8))(engine);
             }},
            {"gamma", familyNamed("gamma"), gammaWithMean},
            {"bernoulli", familyNamed("bernoulli"), [](double f, Engine& engine) {
                 return std::bernoulli_distribution(1 / (1 + std::exp(-f)))(engine) ? 1.0 : 0.0;
             }}};
}

std::vector<PriorCase> priorCases() {
    return {{"gaussian", gaussianPrior(), [](Engine& engine) { return std::normal_distribution()(engine); }},
            {"laplace", priorNamed("laplace").density,
             [](Engine& engine) {
                 const double size = std::exponential_distribution(std::sqrt(2.0))(engine);
                 return std::bernoulli_distribution()(engine) ? size : -size;
             }},
            {"student", priorNamed("student").density,
             [](Engine& engine) { return std::student_t_distribution(3.0)(engine); }},
            {"horseshoe", priorNamed("horseshoe").density, [](Engine& engine) {
                 const double local = std::cauchy_distribution()(engine);
                 return local * std::normal_distribution()(engine);
             }}};
}

LatentProblem problemOf(Matrix design, const Vector& y, std::shared_ptr<const Family> family,
                        const WeightPrior& prior = gaussianPrior(), double scale = 1) {
    return {.design = std::move(design),
            .y = y,
            .noiseSds = Vector::Constant(y.size(), noiseSd),
            .family = std::move(family),
            .prior = &prior,
            .priorScale = scale};
}

std::unique_ptr<LatentFitting> finished(Inference inference, const LatentProblem& problem, int samples = 1000,
                                        std::uint64_t seed = 1) {
    auto fitting = startLatent(inference, std::make_shared<LatentModel>(problem), samples, seed);
    fitting->finish();
    return fitting;
}

/// Simulation-based calibration (Talts and others, 2018). For two weights and for the likelihood: χ² of the truth's
/// rank among 9 draws far apart, on 9 degrees of freedom. The fit assumes `assumedScale`, and the truth has 0.7.
double worstChiSquared(const FamilyCase& family, const PriorCase& prior, double assumedScale, std::uint64_t seed) {
    constexpr int worlds = 200;
    Engine engine(seed);
    const Matrix design = 0.6 * normalMatrix(6, 2, 3);
    Matrix counts = Matrix::Zero(10, 3);
    for (int world = 0; world < worlds;) {
        const Vector truth = Vector::NullaryExpr(2, [&] { return 0.7 * prior.simulate(engine); });
        const Vector y = Vector(design * truth).unaryExpr([&](double f) { return family.simulate(f, engine); });
        // Choosing by the data alone leaves the ranks uniform.
        if (y.cwiseAbs().maxCoeff() > 1e4 || y.minCoeff() < family.family->support().low) {
            continue;
        }
        const LatentProblem problem = problemOf(design, y, family.family, prior.prior, assumedScale);
        const Matrix draws = finished(Inference::Hmc, problem, 40, ++world)->belief().draws;
        const auto quantities = [&](const Vector& w) {
            Vector unused;
            return Eigen::Array3d(w[0], w[1], problem.logLikelihood(design * w, unused));
        };
        Eigen::Array3i ranks = Eigen::Array3i::Zero();
        for (Index draw = 0; draw < 9; ++draw) {
            ranks += (quantities(draws.col(draw)) < quantities(truth)).cast<int>();
        }
        for (Index quantity = 0; quantity < 3; ++quantity) {
            ++counts(ranks[quantity], quantity);
        }
    }
    return (counts.array() - worlds / 10.0).square().colwise().sum().maxCoeff() / (worlds / 10.0);
}

/// Of 72 such numbers, one passes this in fewer than one of 300 honest runs.
constexpr double chiSquaredLimit = 36;

template <typename Terms>
bool hasItsDerivatives(const Terms& terms, double x) {
    const double step = 1e-5;
    return near(terms(x).slope, (terms(x + step).value - terms(x - step).value) / (2 * step), 1e-6) &&
           near(terms(x).curvature, (terms(x - step).slope - terms(x + step).slope) / (2 * step), 1e-5);
}

/// Of the likelihood times the prior of a single weight, up to there.
double massBelow(const LatentProblem& problem, double end) {
    return integrate(
        [&](double w) {
            Vector unused;
            return std::exp(problem.logDensity(Vector::Constant(1, w), unused) + problem.logConstant());
        },
        {-60, end}, 30'000);
}

}  // namespace

class LatentTest : public Test {
    Q_OBJECT

private slots:
    void everyDistributionHasASimulatorHere() {
        for (const Distribution& each : allDistributions()) {
            const auto isListed = [&](const auto& cases) { return std::ranges::count(namesOf(cases), each.name) > 0; };
            QVERIFY2(isListed(familyCases()) == (each.likelihood && !each.likelihood->takesTrials) &&
                         isListed(priorCases()) == each.prior.has_value(),
                     each.name.c_str());
        }
    }

    void likelihoodsHaveTheirDerivatives() {
        for (const FamilyCase& each : familyCases()) {
            for (const double y : {each.family->isDiscrete() ? 0 : 0.3, 1.0}) {
                for (const double f : {-3.0, -0.2, 0.9, 2.5}) {
                    QVERIFY2(hasItsDerivatives([&](double at) { return each.family->at(y, at, noiseSd); }, f),
                             each.name);
                }
            }
        }
    }

    void likelihoodsAddUpToTheirDistributions() {
        for (const FamilyCase& each : familyCases()) {
            const Family& family = *each.family;
            const auto density = [&](double y) {
                return std::exp(family.at(y, 0.8, noiseSd).value + family.constant(y, noiseSd));
            };
            const Interval upToOne{family.nearest(-99), 1};
            const double below = family.isDiscrete() ? density(0) + density(1) : integrate(density, upToOne, 20'000);
            QVERIFY2(near(family.cdf(1, 0.8, noiseSd), below, 1e-5), each.name);
        }
        double below = 0;
        for (int count = 0; count <= 70; ++count) {
            below += std::exp(count * std::log(65.0) - 65 - std::lgamma(count + 1));
        }
        QVERIFY(near(familyNamed("poisson")->cdf(70, std::log(65.0), 0), below, 1e-4));
    }

    void priorsHaveTheirDerivativesAndMatchTheirSimulators() {
        Engine engine(1);
        RandomStream stream(1, "test");
        for (const PriorCase& each : priorCases()) {
            for (const double w : {-4.0, -0.3, 0.02, 1.1, 40.0}) {
                QVERIFY2(hasItsDerivatives([&](double at) { return each.prior.smooth(at, 0.7); }, w), each.name);
            }
            const Interval part{0.25, 1.5};
            double theirs = 0;
            double ours = 0;
            for (int draw = 0; draw < 50'000; ++draw) {
                theirs += part.contains(0.7 * each.simulate(engine)) ? 2e-5 : 0;
                ours += part.contains(0.7 * each.prior.draw(stream)) ? 2e-5 : 0;
            }
            const double mass = integrate([&](double w) { return std::exp(each.prior.logDensity(w, 0.7)); }, part);
            QVERIFY2(near({theirs, ours}, {mass, mass}, 0.008), each.name);
        }
    }

    /// Given u, the precision's mean is 1 / (t eᵗ E₁(t)) − 1, which is minus the slope of the log density over u.
    void theHorseshoesPrecisionHasTheMeanThatItsDensityImplies() {
        RandomStream stream(1, "test");
        for (const double u : {0.01, 0.5, 1.4, 5.0}) {
            double mean = 0;
            for (int draw = 0; draw < 200'000; ++draw) {
                mean += priorNamed("horseshoe").density.drawPrecision(u, stream) / 200'000;
            }
            QVERIFY(near(mean * u / priorNamed("horseshoe").density.at(u).slope, -1.0, 0.02));
        }
    }

    void nutsMixesOverManyWeightsUnderEveryPrior() {
        for (const PriorCase& prior : priorCases()) {
            for (const double size : {10.0, 30.0}) {
                const Scene scene = sceneOf("linear", {{"prior", prior.name},
                                                       {"likelihood", "student"},
                                                       {"size", size},
                                                       {"points", 100.0},
                                                       {"inference", "hmc"}});
                QVERIFY2(resultOf(scene, "ess", Numbers{0}).front() > 200, prior.name);
            }
        }
    }

    void nutsIsCalibratedForEveryLikelihoodAndPrior() {
        std::uint64_t seed = 0;
        for (const FamilyCase& family : familyCases()) {
            for (const PriorCase& prior : priorCases()) {
                const double found = worstChiSquared(family, prior, 0.7, ++seed);
                QVERIFY2(found < chiSquaredLimit,
                         fmt::format("{} with {}: {}", family.name, prior.name, found).c_str());
            }
        }
    }

    void calibrationCatchesAWrongPrior() {
        for (const FamilyCase& family : familyCases()) {
            QVERIFY2(worstChiSquared(family, priorCases().front(), 0.3, 1) > chiSquaredLimit, family.name);
        }
    }

    void everyMethodGivesTheClosedFormWhereThereIsOne() {
        const LatentProblem problem = problemOf(normalMatrix(12, 3, 1), normalMatrix(12, 1, 2), gaussianFamily());
        const Matrix& x = problem.design;
        const Matrix covariance = PlainInverse(x.transpose() * x / square(noiseSd) + Matrix::Identity(3, 3)).inverse;
        const double evidence =
            PlainInverse(x * x.transpose() + square(noiseSd) * Matrix::Identity(12, 12)).logDensity(problem.y);
        for (const Inference method : {Inference::Laplace, Inference::Vi, Inference::Hmc}) {
            const auto fit = finished(method, problem);
            const WeightBelief& belief = fit->belief().gaussian;
            const double tolerance = method == Inference::Hmc ? 0.01 : 1e-6;
            QVERIFY(nearMatrix(belief.mean, covariance * x.transpose() * problem.y / square(noiseSd), tolerance));
            QVERIFY(nearMatrix(belief.root * belief.root.transpose(), covariance, tolerance / 2));
        }
        QVERIFY(near(*finished(Inference::Laplace, problem)->findings().logEvidence, evidence, 1e-9));
        QVERIFY(near(*finished(Inference::Vi, problem)->findings().elbo, evidence, 1e-6));
    }

    void aSkewedPosteriorIsSampledAndBoundedAsQuadratureSays() {
        for (const auto& family : {familyNamed("poisson"), familyNamed("bernoulli"), familyNamed("student", 2)}) {
            for (const WeightPrior* prior :
                 {&gaussianPrior(), &priorNamed("laplace").density, &priorNamed("student").density}) {
                const LatentProblem problem = problemOf(Matrix::Ones(3, 1), Vector::Zero(3), family, *prior, 1);
                const double evidence = massBelow(problem, 60);
                const Matrix draws = finished(Inference::Hmc, problem)->belief().draws;
                for (const double end : {-2.0, -0.7, 0.2}) {
                    QVERIFY(
                        near((draws.array() < end).cast<double>().mean(), massBelow(problem, end) / evidence, 0.045));
                }
                const double gap = std::log(evidence) - *finished(Inference::Vi, problem)->findings().elbo;
                QVERIFY(gap > -2e-3 && gap < 0.15);
            }
        }
    }

    void theLassoMeetsItsOptimalityConditions() {
        QVERIFY(rc::check([](std::uint8_t seed, std::uint8_t strength) {
            const Matrix x = normalMatrix(9, 6, seed);
            const Matrix a = x.transpose() * x;
            const Vector b = x.transpose() * normalMatrix(9, 1, seed);
            const double lambda = 0.01 + strength / 60.0;
            const Vector w = lassoMinimum(a, b, lambda, normalMatrix(6, 1, seed));
            const Vector pull = b - a * w;
            for (Index j = 0; j < w.size(); ++j) {
                const bool holds =
                    w[j] == 0 ? std::abs(pull[j]) <= lambda + 1e-7 : near(pull[j], std::copysign(lambda, w[j]), 1e-7);
                RC_ASSERT(holds);
            }
        }));
    }

    void theModeUnderLaplacesPriorHasExactZeros() {
        const LatentMode mode(problemOf(Matrix::Identity(3, 3), toVector(Numbers{2, 0.2, -1}), gaussianFamily(),
                                        priorNamed("laplace").density));
        const double threshold = std::sqrt(2.0) * square(noiseSd);
        QVERIFY(near(toNumbers(mode.gaussian.mean), {2 - threshold, 0, threshold - 1}, 1e-8));
        QCOMPARE(mode.gaussian.mean[1], 0.0);
    }

    /// The targets' mean lies in the valley between their two groups, where a single climb would start.
    void studentsLikelihoodFindsTheHigherModeAndNamesTheOther() {
        const LatentProblem problem =
            problemOf(Matrix::Ones(9, 1), toVector(Numbers{-3, -3, -3, -3, 3.1, 3.6, 2.4, 3, 2.9}),
                      familyNamed("student", 1), gaussianPrior(), 10);
        Vector unused;
        const Numbers grid = evenGrid({-5, 5}, 10'001);
        const double highest = *std::ranges::max_element(
            grid, {}, [&](double w) { return problem.logDensity(Vector::Constant(1, w), unused); });
        const LatentMode mode(problem);
        QVERIFY(mode.converged && near(mode.gaussian.mean[0], highest, 1e-3));
        QVERIFY(mode.rivals.size() == 1 && mode.rivals[0][0] * highest < -6);
        for (const Inference method : {Inference::Laplace, Inference::Vi}) {
            QCOMPARE(finished(method, problem)->findings().alarm, "One of several modes");
        }
        const auto sampled = finished(Inference::Hmc, problem, 200);
        QVERIFY(!sampled->findings().alarm.empty() && !sampled->findings().notices.empty());
    }

    void bandsAreQuantilesOfSimulatedTargets() {
        Engine engine(1);
        for (const FamilyCase& each : familyCases()) {
            Numbers targets(100'000);
            std::ranges::generate(targets,
                                  [&] { return each.simulate(std::normal_distribution(1.0, 0.4)(engine), engine); });
            std::ranges::sort(targets);
            const PlaceBelief belief(*each.family, {1, 0.4}, {}, noiseSd);
            const double z = centralZ(0.9);
            QVERIFY2(near({belief.targetAt(-z), belief.targetAt(z)}, {targets[5000], targets[95'000]}, 0.02),
                     each.name);
            const Family::Moments moments = belief.moments();
            QVERIFY2(near({moments.mean, std::sqrt(moments.variance + moments.noise)}, {meanOf(targets), sdOf(targets)},
                          0.02),
                     each.name);
        }
    }

    void aDiscreteMixtureEqualsTheSumOverAllItsValues() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            const std::array<std::pair<const char*, double>, 3> kinds{
                {{"poisson", 1}, {"bernoulli", 1}, {"binomial", 40}}};
            const auto family = familyNamed(kinds.at(seed % 3).first);
            const double trials = kinds.at(seed % 3).second;
            RandomStream stream(seed, "mixture");
            const Vector f = 8 * stream.uniform() - 3 + square(stream.uniform()) * normalMatrix(300, 1, seed).array();
            const auto averaged = [&](const std::function<double(double)>& term) { return f.unaryExpr(term).mean(); };
            const DiscreteMixture mixture(*family, f, trials);
            RC_ASSERT(
                near(mixture.moments().mean / averaged([&](double each) { return family->mean(each); }), 1, 1e-4));
            RC_ASSERT(
                near(mixture.moments().noise / averaged([&](double each) { return family->variance(each, trials); }), 1,
                     1e-4));
            for (const double share : {0.025, 0.5, 0.975}) {
                const double y = mixture.quantile(share, 500 * stream.uniform());
                const auto upTo = [&](double top) {
                    return averaged([&](double each) { return family->cdf(top, each, trials); });
                };
                RC_ASSERT(upTo(y) > share - 1e-3 && (y == 0 || upTo(y - 1) < share + 1e-3));
            }
        }));
    }
};

QTEST_APPLESS_MAIN(LatentTest)
#include "latent_test.moc"
