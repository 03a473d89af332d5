#include <QTest>

#include <rapidcheck.h>

#include "core/engine/editing.h"
#include "core/engine/pipeline.h"
#include "core/inference/gp_problem.h"
#include "core/inference/latent/latent_vi.h"
#include "core/inference/latent/site_gp.h"
#include "core/inference/periodogram.h"
#include "core/kit/regression.h"
#include "core/models/distributions/distribution.h"
#include "core/models/state_space/state_space_gp.h"
#include "core/models/whitened_gp.h"
#include "support/matrices.h"

using namespace credence;

namespace {

/// With each value within a factor of about three of 1, and each length-scale of about `length`.
GpPrior randomPrior(const char* text, std::uint64_t seed, double length = 1) {
    const KernelExpression expression = KernelExpression::parse(text);
    RandomStream stream(seed, "prior");
    const Numbers values = transformed(kernelSlots(expression), [&](const KernelSlot& slot) {
        return std::exp(0.5 * stream.normal()) * (slot.parameter.unit == KernelParameter::Unit::Length ? length : 1);
    });
    return {Kernel(expression, values), 0.2 * std::exp(stream.normal()), stream.normal()};
}

/// Unsorted, with a repeated input, and for every second seed with error bars. The targets follow the prior.
GpProblem randomProblem(const GpPrior& prior, Index rows, std::uint64_t seed) {
    GpProblem problem{.x = 2 * normalMatrix(rows, 1, seed), .fewRows = 0};
    problem.x(3) = problem.x(7) = problem.x(8);
    problem.y = ExactGp(prior, Inputs(0, 1), Vector()).draws(problem.x, {.seed = seed, .count = 1}) +
                prior.noiseSd * normalMatrix(rows, 1, seed + 1);
    if (seed % 2 == 1) {
        problem.errors = 0.3 * normalMatrix(rows, 1, seed + 2).cwiseAbs();
    }
    return problem;
}

/// Unsorted, among the rows, at one of them, twice the same, and far beyond both ends.
Inputs placesFor(const GpProblem& problem) {
    Inputs places(14, 1);
    places << 3 * normalMatrix(8, 1, 5), problem.x(7), 0.5, 0.5, -20, 9, problem.x.maxCoeff();
    return places;
}

/// Whether the means and the standard deviations differ by at most that share of the latter.
bool agree(const Marginals& actual, const Marginals& expected, double share) {
    const Vector sd = expected.epistemicSd();
    const Vector zero = Vector::Zero(sd.size());
    return nearMatrix((actual.mean - expected.mean).cwiseQuotient(sd), zero, share) &&
           nearMatrix((actual.epistemicSd() - sd).cwiseQuotient(sd), zero, share);
}

bool isFiltered(const GpPosterior& posterior) {
    return dynamic_cast<const StateSpaceGp*>(&posterior) != nullptr;
}

/// A slow wave with a fast one on top, at x = 0, 1, 2, …
Scene longSeries(int rows, double period, const Parameters& values = {}) {
    const Vector noise = 0.2 * normalMatrix(rows, 1, 1);
    std::vector<Point> points(rows);
    for (int i = 0; i < rows; ++i) {
        points[i] = {1.0 * i, 2 * std::sin(9.0 * i / rows) + std::sin(2 * M_PI * i / period) + noise[i]};
    }
    return sceneWithPoints("gp", points, values);
}

}  // namespace

class GpSolversTest : public Test {
    Q_OBJECT

private slots:
    void theStateSpaceSolverIsExactForMaternKernels() {
        static constexpr std::array kernels{"matern12",
                                            "matern32",
                                            "matern52",
                                            "linear + constant",
                                            "matern52 + matern12 + linear",
                                            "matern32 * matern52",
                                            "linear * matern32 + constant",
                                            "(linear + matern12) * linear"};
        QVERIFY(rc::check([](std::uint16_t seed) {
            const GpPrior prior = randomPrior(kernels.at(seed / 2 % kernels.size()), seed);
            const GpProblem problem = randomProblem(prior, 70 + seed % 60, seed).sorted();
            const ExactGp dense(prior, problem.x, problem.y, problem.errors);
            const auto filtered = problem.fit(prior);
            const Inputs at = placesFor(problem);
            RC_ASSERT(isFiltered(*filtered));
            RC_ASSERT(near(filtered->evidence().fit, dense.evidence().fit, 1e-8));
            RC_ASSERT(near(problem.evidence(prior).total(), dense.evidence().total(), 1e-8));
            RC_ASSERT(agree(filtered->marginals(at), dense.marginals(at), 1e-6));
            RC_ASSERT(agree(filtered->summandMarginals(0, at), dense.summandMarginals(0, at), 1e-6));
            RC_ASSERT(agree(dynamic_cast<const StateSpaceGp&>(*filtered).atRows(5, 50),
                            dense.marginals(problem.x.middleRows(5, 50)), 1e-5));
            RC_ASSERT(nearMatrix(filtered->covariance(at), dense.covariance(at), 1e-7));
            RC_ASSERT(nearMatrix(filtered->residuals(), dense.residuals(), 1e-7));
            Vector gradient;
            problem.evidence(prior, gradient);
            RC_ASSERT(nearMatrix(gradient, dense.evidenceGradient(), 1e-2));
        }));
    }

    void everyKernelAndProductIsWithinItsTolerance() {
        // A typed kernel has no state-space form.
        std::vector<std::string> kernels = namesOf(filtered(kernelKinds(), std::not_fn(&KernelKind::isTyped)));
        append(kernels, {"rbf + periodic", "rbf * periodic", "matern32 * periodic + linear", "rbf * matern12",
                         "rbf * rbf", "linear * rbf + rq"});
        QVERIFY(rc::check([&](std::uint16_t seed) {
            const GpPrior prior = randomPrior(kernels.at(seed / 2 % kernels.size()).c_str(), seed);
            const GpProblem problem = randomProblem(prior, 120, seed).sorted();
            const auto space = StateSpace::of(prior.kernel, {{problem.x.minCoeff(), problem.x.maxCoeff()}, 20}, 2000);
            RC_ASSERT(space.has_value());
            const StateSpaceGp filtered(prior, *space, problem.x, problem.y, problem.errors);
            const ExactGp dense(prior, problem.x, problem.y, problem.errors);
            const Inputs at = placesFor(problem);
            RC_ASSERT(std::abs(filtered.evidence().total() - dense.evidence().total()) < 0.05);
            RC_ASSERT(agree(filtered.marginals(at), dense.marginals(at), 0.02));
            RC_ASSERT(nearMatrix(filtered.covariance(at), dense.covariance(at), 0.01));
        }));
    }

    void theChosenSolverMeasuresItsErrorAndMeetsTheTolerance() {
        for (const char* kernel : {"rbf", "periodic", "rbf + periodic"}) {
            for (const std::uint64_t seed : {1, 2, 3, 4}) {
                GpPrior prior = randomPrior(kernel, seed, std::pow(5.0, 2.0 - static_cast<double>(seed)));
                const GpProblem problem = randomProblem(prior, 700, seed);
                // A model that expects far less noise than there is magnifies the expansion's error.
                prior.noiseSd /= seed == 4 ? 20 : 1;
                const auto chosen = problem.fit(prior);
                const ExactGp dense(prior, problem.x, problem.y, problem.errors);
                QVERIFY(isFiltered(*chosen) && chosen->error.isTolerable() && chosen->error.logEvidence > 0);
                QVERIFY(std::abs(chosen->evidence().total() - dense.evidence().total()) < 0.5);
                QVERIFY(agree(chosen->marginals(placesFor(problem)), dense.marginals(placesFor(problem)), 0.02));
            }
        }
    }

    void extremeLengthScalesReachTheirLimits() {
        constexpr Index rows = 50'000;
        const GpProblem problem{.x = Vector::LinSpaced(rows, 0, 1), .y = normalMatrix(rows, 1, 1)};
        const Inputs at = Eigen::Vector3d(problem.x(0), problem.x(777), problem.x(rows - 1));
        for (const char* kernel : {"matern12", "matern32", "matern52", "rbf"}) {
            // A very long one is a constant, whose posterior under a wide prior is the mean with its standard error.
            const auto constant = problem.fit({Kernel(KernelExpression::parse(kernel), {1e3, 1e16}), 1});
            QVERIFY2(agree(constant->marginals(at),
                           {Vector::Constant(3, problem.y.mean()), Vector::Constant(3, 1.0 / rows)}, 0.01),
                     kernel);
            // A very short one is more noise, which takes half of each target.
            const auto noise = problem.fit({Kernel(KernelExpression::parse(kernel), {1, 1e-9}), 1});
            QVERIFY2(agree(noise->marginals(at),
                           {Eigen::Vector3d(problem.y[0], problem.y[777], problem.y[rows - 1]) / 2,
                            Vector::Constant(3, 0.5)},
                           1e-3),
                     kernel);
            QVERIFY(std::abs(noise->evidence().total() + problem.y.squaredNorm() / 4 + rows * std::log(4 * M_PI) / 2) <
                    0.1);
        }
    }

    void aStrongTrendKeepsItsNarrowBandAtTheFirstRows() {
        // Under wide priors a line's posterior is that of least squares.
        constexpr Index rows = 20'000;
        const Vector x = Vector::LinSpaced(rows, -1, 1);
        const GpProblem problem{.x = x, .y = 500 * x + normalMatrix(rows, 1, 1)};
        const Vector at = Eigen::Vector4d(-1.5, -1, -0.9995, 0.3);
        const Marginals line{.mean = problem.y.mean() + at.array() * x.dot(problem.y) / x.squaredNorm(),
                             .variance = 1.0 / rows + at.array().square() / x.squaredNorm()};
        QVERIFY(
            agree(problem.fit({Kernel(KernelExpression::parse("linear + constant"), {1e3, 0, 1e3}), 1})->marginals(at),
                  line, 0.01));
    }

    void manyRowsOfSeveralInputsAreRefinedOrSayHowFarOff() {
        // Twenty readings of each place carry the same information as their mean, which the dense solver can take.
        constexpr Index places = 520;
        constexpr Index repeats = 20;
        const Inputs x = normalMatrix(places, 2, 1).array().tanh();
        const Matrix y = (0.3 * normalMatrix(places, repeats, 2)).colwise() +
                         Vector((2 * x.col(0)).array().sin() * x.col(1).array());
        const GpProblem problem{x.replicate(repeats, 1), y.reshaped(), Inputs()};
        const Kernel smooth(KernelExpression::parse("rbf"), {1, 0.5});
        const auto refined = problem.fit({smooth, 0.3});
        const Inputs at = normalMatrix(20, 2, 3).array().tanh();
        QVERIFY(!approximationNotice(*refined));
        QVERIFY(agree(refined->marginals(at),
                      ExactGp({smooth, 0.3 / std::sqrt(repeats)}, x, y.rowwise().mean()).marginals(at), 0.02));

        refined->error = {0.4, 12};
        QVERIFY(QString::fromStdString(approximationNotice(*refined).value()).contains("0.4"));
    }

    void sitesGiveTheSameFitAsTheWhitenedModel() {
        const GpPrior prior{Kernel(KernelExpression::parse("matern32"), {1, 0.7}), 0.3, 0.4};
        const Vector x = Vector::LinSpaced(90, -3, 3);
        const Inputs at = Eigen::Vector3d(-1.01, 0.33, 3.4);
        for (const auto& family : {familyNamed("poisson"), familyNamed("bernoulli"), gaussianFamily()}) {
            RandomStream stream(1, "targets");
            const Vector y =
                x.unaryExpr([&](double place) { return family->simulate(2 * std::sin(place), 0.3, stream); });
            const WhitenedGp whitened(prior, x);
            const LatentProblem linear{whitened.features(x), prior.mean, y, Vector::Constant(90, 0.3), family};
            const LatentMode mode(linear);
            const SiteProblem problem{{x, y, Inputs(), linear.noiseSds, 0}, prior, family};
            const auto plain = [](auto model) { return model; };
            const SiteGp laplace(problem, false, plain);
            QVERIFY(isFiltered(*laplace.latent()) && near(*laplace.findings().logEvidence, mode.logEvidence, 1e-5));
            QVERIFY(agree(laplace.latent()->marginals(at), whitened.believing(mode.gaussian).marginals(at), 2e-3));

            LatentVi vi(linear, mode);
            while (!vi.done()) {
                vi.step();
            }
            SiteGp variational(problem, true, plain);
            variational.finish();
            QVERIFY(near(*variational.findings().elbo, vi.elbo(), 1e-4));
            QVERIFY(agree(variational.latent()->marginals(at), whitened.believing(vi.belief()).marginals(at), 0.02));
        }
    }

    void countsKeepMoreDetailThanTheSupportPointsCould() {
        RandomStream stream(1, "counts");
        const auto rate = [](double x) { return 20 * std::exp(std::sin(x / 2)); };
        std::vector<Point> points(5000);
        for (std::size_t i = 0; i < points.size(); ++i) {
            points[i] = {static_cast<double>(i), stream.poisson(rate(static_cast<double>(i)))};
        }
        const Scene scene = sceneWithPoints("gp", points, {{"likelihood", "poisson"}});
        const Numbers places = evenGrid({100, 4900}, 97);
        const Vector ratios =
            toVector(resultOf(scene, "mean", places)).cwiseQuotient(toVector(transformed(places, rate)));
        QVERIFY(ratios.array().log().abs().mean() < 0.15);
    }

    void aDailyCycleIsFoundAmongManyDays() {
        const Scene scene = longSeries(20'000, 24);
        QVERIFY(near(dominantPeriod(toVector(scene.data->x()), toVector(scene.data->y())), 24, 1e-4));
    }

    void theDefaultAndOptimizeUseAllTheRows() {
        const Scene scene = longSeries(12'000, 17, {{"kernel", "matern52"}});
        const Numbers places{3000.5, 7001.25};
        const Numbers truth =
            transformed(places, [](double x) { return 2 * std::sin(9 * x / 12000) + std::sin(2 * M_PI * x / 17); });
        const Scene learned = learnedFrom(scene);
        QVERIFY(near(resultOf(scene, "mean", places), truth, 0.3) && near(learned.number("noise_sd"), 0.2, 0.03));
        QVERIFY(std::abs(resultOf(learned, "log_evidence", places)[0] - resultOf(scene, "log_evidence", places)[0]) <
                0.5);
    }

    void theDrawnBandHoldsTheBandAtEveryRowAtAnyZoom() {
        const Scene whole =
            longSeries(8000, 9, {{"kernel", "matern32"}, {"length_scale", 4.0}, {"signal_sd", 1.5}, {"noise_sd", 0.2}});
        const Numbers rows = evenGrid({2000, 2099}, 100);
        const Numbers low = resultOf(whole, "low", rows);
        const Numbers high = resultOf(whole, "high", rows);
        for (const Interval view : {whole.data->frame.x, Interval{1000, 4000}, Interval{1990, 2110}}) {
            const Report report = reportOf(edited(whole, ZoomAxis{"prediction", &Zoom::x, view}));
            const auto band = shapeOf<Band>(report, "prediction", "total");
            double slack = 0;
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const Draws edges(band.x,
                                  (Matrix(band.x.size(), 2) << toVector(band.low), toVector(band.high)).finished());
                const Numbers drawn = edges.at(rows[i]);
                QVERIFY(drawn[0] < low[i] + 0.04 && drawn[1] > high[i] - 0.04);
                slack = std::max(slack, drawn[1] - high[i]);
            }
            QVERIFY(slack < (view.span() < 200 ? 0.04 : 3));
        }
    }

    void aCycleTooFineToDrawShowsItsTrueRange() {
        std::vector<Point> hours(6000);
        for (std::size_t hour = 0; hour < hours.size(); ++hour) {
            const auto x = static_cast<double>(hour);
            hours[hour] = {x, std::sin(2 * std::numbers::pi * x / 8)};
        }
        const Scene scene = sceneWithPoints(
            "gp", hours,
            {{"kernel", "periodic"}, {"period", 8.0}, {"signal_sd", 1.0}, {"length_scale", 1.0}, {"noise_sd", 0.1}});
        // Beyond the last row too, the upper line stays at the crests and the lower one at the troughs.
        for (const double height : shapeOf<Curve>(reportOf(scene), "prediction", "mean").y) {
            QVERIFY(std::isnan(height) || Interval(0.9, 1.01).contains(std::abs(height)));
        }
    }
};

QTEST_APPLESS_MAIN(GpSolversTest)
#include "gp_solvers_test.moc"
