#include <QTest>

#include <rapidcheck.h>

#include "core/inference/sampling/diagnostics.h"
#include "core/inference/sampling/hamiltonian.h"
#include "core/inference/sampling/posterior_chains.h"
#include "core/inference/sampling/warm_up.h"
#include "core/math/distributions.h"
#include "core/math/statistics.h"
#include "support/matrices.h"

using namespace credence;

namespace {

double quarticWell(const Vector& x, Vector& gradient) {
    gradient = -x.array().cube() - x.array();
    return -0.25 * x.array().pow(4).sum() - 0.5 * x.squaredNorm();
}

/// Each coordinate is the standardised logarithm of a gamma variable, so it is a slightly skewed standard normal.
double skewedNormal(const Vector& z, Vector& gradient) {
    constexpr double shape = 9;
    const Eigen::ArrayXd u = z.array() / std::sqrt(shape);
    gradient = std::sqrt(shape) * (1 - u.exp());
    return shape * (u - u.exp()).sum();
}

/// Of a finished set of chains, over all the coordinates.
Numbers meanAndSd(ChainSet& chains) {
    chains.advanceTo(chains.progress().total);
    const Numbers all = toNumbers(chains.draws(chains.kept() * chains.size()).cast<double>().reshaped());
    return {meanOf(all), sdOf(all)};
}

}  // namespace

class SamplingTest : public Test {
    Q_OBJECT

private slots:
    void leapfrogIsReversibleAndConservesEnergy() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            RandomStream stream(seed, "momentum");
            const PhasePoint start({quarticWell, normalMatrix(3, 1, seed)}, stream);
            const Vector scales = Eigen::Vector3d(1, 0.5, 0.8);
            const auto worstDrift = [&](PhasePoint& point, double step, int steps) {
                double worst = 0;
                for (int i = 0; i < steps; ++i) {
                    point.leapfrog(quarticWell, scales, step);
                    worst = std::max(worst, std::abs(point.energy() - start.energy()));
                }
                return worst;
            };
            PhasePoint coarse = start;
            PhasePoint fine = start;
            // The error is of second order, so half the step leaves a quarter of it.
            RC_ASSERT(near(worstDrift(coarse, 0.02, 1000) / worstDrift(fine, 0.01, 2000), 4, 0.03));
            worstDrift(coarse, -0.02, 1000);
            RC_ASSERT(nearMatrix(coarse.state.position, start.state.position, 1e-9) &&
                      nearMatrix(coarse.momentum, start.momentum, 1e-9));
        }));
    }

    void everySamplerRecoversACorrelatedGaussian() {
        for (const auto& [sampler, step] : {std::pair{"metropolis", 1.0}, {"hmc", 0.45}, {"nuts", 0.45}}) {
            const Scene scene = sceneOf(
                "mcmc", {{"sampler", sampler}, {"step_size", step}, {"correlation", 0.8}, {"samples", 40000.0}});
            QVERIFY2(near(resultOf(scene, "sample_mean"), {0, 0}, 0.04) &&
                         near(resultOf(scene, "sample_covariance"), {1, 0.8, 0.8, 1}, 0.04),
                     sampler);
        }
    }

    void nutsRecoversTheBanana() {
        const Scene scene =
            sceneOf("mcmc", {{"sampler", "nuts"}, {"target", "banana"}, {"step_size", 0.1}, {"samples", 20000.0}});
        QVERIFY(near(resultOf(scene, "sample_covariance"), {1, 0, 0, 2 * 0.49 + 0.45 * 0.45}, 0.07));
    }

    void warmUpFindsUnequalScales() {
        const Vector sd = Eigen::Vector3d(0.01, 1, 30);
        const LogDensity target = [&](const Vector& x, Vector& gradient) {
            gradient = -x.cwiseQuotient(sd.cwiseAbs2());
            return 0.5 * gradient.dot(x);
        };
        SamplerSettings settings{.scales = Vector::Ones(3)};
        WarmUp warmUp(800, 0.85, settings);
        ChainState state(target, Vector::Ones(3));
        RandomStream stream(1, "test");
        double acceptance = 0;
        for (int i = 0; i < 1800; ++i) {
            const Transition move = nutsStep(target, state, settings, stream);
            if (i < 800) {
                warmUp.learn(move, settings);
            }
            acceptance += i < 800 ? 0 : move.acceptance / 1000;
            state = move.next;
        }
        QVERIFY(nearMatrix(settings.scales.cwiseQuotient(sd).array().log(), Vector::Zero(3), 0.4));
        QVERIFY(near(acceptance, 0.88, 0.07));
    }

    void diagnosticsMatchAnAutoregression() {
        Matrix draws = normalMatrix(20000, 4, 1);
        for (Index i = 1; i < draws.rows(); ++i) {
            draws.row(i) = 0.8 * draws.row(i - 1) + 0.6 * draws.row(i);
        }
        Mixing mixing;
        mixing.include(draws);
        QVERIFY(near(mixing.ess, 80000 * 0.2 / 1.8, 0.1) && near(mixing.rHat, 1, 0.002));
        draws.col(0).array() += 2;
        mixing.include(draws);
        QVERIFY(near(mixing.rHat, std::sqrt(1 + 6.0 / 7), 0.02));  // two of eight half-chains are 2 away
    }

    void troubleIsSaidOnThePlot() {
        const Report stuck =
            reportOf(sceneOf("mcmc", {{"target", "bimodal"}, {"sampler", "metropolis"}, {"samples", 300.0}}));
        QCOMPARE(shapeOf<Label>(stuck, "path", "alarm").text, "The chains disagree");
        const Report wild = reportOf(
            sceneOf("mcmc", {{"target", "banana"}, {"sampler", "nuts"}, {"step_size", 0.35}, {"samples", 5000.0}}));
        QCOMPARE(shapeOf<Label>(wild, "path", "alarm").text, "Trajectories diverged");
    }

    void aSmallNetworkGetsAThousandEffectiveDraws() {
        QVERIFY(resultOf(sceneOf("bnn", {{"method", "hmc"}, {"hidden", "8"}}), "ess")[0] >= 1000);
    }

    void aSplitStepIsReversibleAndExactOnAStandardNormal() {
        QVERIFY(rc::check([](std::uint16_t seed) {
            const LogDensity normal = [](const Vector& z, Vector& gradient) { return 0.5 * (gradient = -z).dot(z); };
            RandomStream stream(seed, "momentum");
            const Vector scales = Eigen::Vector3d(1, 0.5, 1.8);
            PhasePoint point({normal, normalMatrix(3, 1, seed)}, stream);
            const double energy = point.energy();
            point.splitStep(normal, scales, 1.3);
            RC_ASSERT(near(point.energy(), energy, 1e-12));

            const PhasePoint start({skewedNormal, normalMatrix(3, 1, seed)}, stream);
            point = start;
            point.splitStep(skewedNormal, scales, 0.7);
            point.splitStep(skewedNormal, scales, -0.7);
            RC_ASSERT(nearMatrix(point.state.position, start.state.position, 1e-9) &&
                      nearMatrix(point.momentum, start.momentum, 1e-9));
        }));
    }

    void splitChainsSampleASkewedTargetWithFewerGradients() {
        const auto expected = [](int power) {
            return integrate(
                [&](double z) {
                    Vector unused;
                    return std::pow(z, power) * std::exp(skewedNormal(Vector::Constant(1, z), unused) + 9);
                },
                {-12, 8});
        };
        const double mean = expected(1) / expected(0);
        const std::vector<ChainStart> starts(4, {skewedNormal, Vector::Zero(50)});
        ChainSet split = splitPosteriorChains(starts, 1000, 1, 0.8);
        ChainSet plain = posteriorChains(starts, 1000, 1, 0.8);
        for (ChainSet* chains : {&split, &plain}) {
            QVERIFY(near(meanAndSd(*chains), {mean, std::sqrt(expected(2) / expected(0) - square(mean))}, 0.012));
        }
        QVERIFY(split.gradients() < plain.gradients());
    }

    void aCorrectionMakesAWrongTargetExact() {
        // The chains follow N(0, 1), and the correction turns that into N(0.5, 0.8²).
        ChainStart start{[](const Vector& z, Vector& gradient) { return 0.5 * (gradient = -z).dot(z); },
                         Vector::Zero(1)};
        start.correction = [](const Vector& z) { return 0.5 * (square(z[0]) - square((z[0] - 0.5) / 0.8)); };
        ChainSet chains = posteriorChains(std::vector(4, start), 10'000, 1);
        QVERIFY(near(meanAndSd(chains), {0.5, 0.8}, 0.025));
    }
};

QTEST_APPLESS_MAIN(SamplingTest)
#include "sampling_test.moc"
