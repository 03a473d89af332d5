#include <rapidcheck.h>

#include "core/engine/editing.h"
#include "core/math/distributions.h"
#include "support/checks.h"

using namespace credence;

class McmcTest : public Test {
    Q_OBJECT

    static Scene typed(const std::string& logDensity) {
        return sceneOf("vi", {{"target", "typed"}, {"log_density", logDensity}});
    }

private slots:
    void everyNewSamplerRecoversTwoModesAndTheBanana() {
        for (const char* sampler : {"gibbs", "langevin", "importance", "rejection"}) {
            const Parameters values{{"sampler", sampler}, {"samples", 60000.0}, {"step_size", 0.45}};
            const Scene banana = edited(sceneOf("mcmc", values), SetParameters{{{"target", "banana"}}});
            QVERIFY2(near(resultOf(banana, "sample_covariance"), {1, 0, 0, 2 * 0.49 + 0.45 * 0.45}, 0.17), sampler);
            // Langevin's short steps seldom cross between the modes.
            const Scene modes = edited(banana, SetParameters{{{"target", "bimodal"}, {"step_size", 1.2}}});
            QVERIFY2(near(resultOf(modes, "sample_mean"), {0.6 * -1.6 + 0.4 * 1.7, 0.6 * -0.8 + 0.4}, 0.2), sampler);
        }
    }

    /// With exact conditionals, a coordinate is an AR(1) series with the coefficient ρ².
    void gibbsMixesAsExactConditionalsWould() {
        for (const double rho : {0.0, 0.6, -0.9}) {
            const Scene scene = sceneOf("mcmc", {{"sampler", "gibbs"}, {"correlation", rho}, {"samples", 10000.0}});
            QVERIFY(near(resultOf(scene, "ess").front() / 36000 * (1 + rho * rho) / (1 - rho * rho), 1, 0.15));
        }
    }

    void independentProposalsLoseEfficiencyWithEachDimension() {
        constexpr double width = 1.3;
        for (const double dimensions : {2.0, 8.0}) {
            const Scene scene = sceneOf("mcmc", {{"sampler", "rejection"},
                                                 {"correlation", 0.0},
                                                 {"samples", 50000.0},
                                                 {"proposal_width", width},
                                                 {"dimensions", dimensions}});
            QVERIFY(near(resultOf(scene, "acceptance").front() * std::pow(width, dimensions), 1, 0.05));
            // Each dimension multiplies E[w²] by s²/√(2s² − 1).
            const double loss = std::pow(square(width) / std::sqrt(2 * square(width) - 1), dimensions);
            const Scene weighted = edited(scene, SetParameters{{{"sampler", "importance"}}});
            QVERIFY(near(resultOf(weighted, "ess").front() * loss / 50000, 1, 0.05));
        }
    }

    void aHopelessProposalIsNamedAndGivesNoEstimate() {
        const Scene scene = sceneOf("mcmc", {{"sampler", "rejection"}, {"dimensions", 100.0}});
        QVERIFY(reportOf(scene).notices.at(0).starts_with("No proposal was accepted"));
        const Scene narrow = sceneOf("mcmc", {{"sampler", "importance"}, {"proposal_width", 0.5}});
        QVERIFY(!reportOf(narrow).notices.empty());
        QCOMPARE(edited(narrow, SetParameters{{{"sampler", "rejection"}}}).number("proposal_width"), 1.0);
    }

    void aTypedGaussianOfAnyPlaceAndShapeHasItsClosedForms() {
        QVERIFY(rc::check([] {
            const double mean = *rc::gen::inRange(-300, 300);
            const double sd = std::pow(10, *rc::gen::inRange(-20, 15) / 10.0);
            const double slope = *rc::gen::inRange(-30, 30) / 10.0;
            const Scene scene =
                typed(fmt::format("-((x - ({0})) / {1})^2 / 2 - (y - ({2}) * (x - ({0})))^2 / 2", mean, sd, slope));
            RC_ASSERT(near(resultOf(scene, "log_evidence").front(), std::log(2 * std::numbers::pi * sd), 1e-4));
            const Numbers covariance = resultOf(scene, "p_covariance");
            RC_ASSERT(near(covariance[0] / square(sd), 1, 1e-4) && near(covariance[3], 1 + square(slope * sd), 1e-4));
        }));
    }

    void aTypedBananaEqualsTheBuiltInOne() {
        const Scene scene = typed("-x^2 / 2 - ((y - 0.7 * (x^2 - 1)) / 0.45)^2 / 2");
        for (const char* name : {"log_evidence", "elbo", "kl_qp", "kl_pq", "q_covariance"}) {
            QVERIFY2(near(resultOf(scene, name), resultOf(sceneOf("vi", {{"target", "banana"}}), name), 2e-3), name);
        }
    }

    void aFunnelIsIntegratedDownToItsNeck() {
        const Scene funnel = typed("-y^2 / 4.5 - x^2 / (2 * exp(y)) - y / 2");
        QVERIFY(near(resultOf(funnel, "p_covariance"), {std::exp(2.25 / 2), 0, 0, 2.25}, 2e-3));
    }

    void whatIsNoDensityIsRefusedWithItsCause() {
        for (const auto& [text, cause] : {std::pair{"x + y", "cannot be normalised"},
                                          {"-(x - y)^2", "cannot be normalised"},
                                          {"log(x) - x - y^2", "not finite at x"},
                                          {"-x^2", "both x and y"},
                                          {"-a * x^2 - y^2", "cannot use a"}}) {
            QVERIFY2(errorFrom([&, text = text] { typed(text); }).contains(cause), text);
        }
    }
};

QTEST_GUILESS_MAIN(McmcTest)
#include "mcmc_test.moc"
