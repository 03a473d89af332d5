"""The claims of the lesson on Bayes' rule, against SciPy and quadrature."""

import functools
import unittest

import numpy as np
from linear_models import is_right
from numpy.testing import assert_allclose
from scenes import Listing, Step
from scipy import integrate, stats

step = functools.partial(Step, "bayes-rule")


class BayesRule(unittest.TestCase):
    def test_the_prior_is_a_beta_and_firmer_with_more_counts(self):
        spreads = []
        for alpha, beta in (0.2, 0.2), (1, 1), (5, 5), (100, 100), (0.2, 100):
            got = step("The prior", prior_alpha=alpha, prior_beta=beta).eval()
            prior = stats.beta(alpha, beta)
            assert_allclose([got["posterior_mean"], got["posterior_sd"]], [prior.mean(), prior.std()])
            spreads.append(got["posterior_sd"])
        self.assertTrue(np.all(np.diff(spreads[:4]) < 0))
        assert_allclose(step("The prior", prior_alpha=1, prior_beta=1).shapes("belief/prior")[0]["y"], 1)
        shaded = step("The prior").shapes("belief/interval")[0]
        self.assertAlmostEqual(integrate.trapezoid(shaded["high"], shaded["x"]), 0.95, 3)

    def test_the_likelihood_peaks_at_the_share_of_heads_and_narrows(self):
        heights = []
        for heads, tails in (8, 2), (80, 20), (0, 100), (100, 0):
            curve = step("The likelihood", heads=heads, tails=tails).shapes("belief/likelihood")[0]
            self.assertAlmostEqual(curve["x"][np.argmax(curve["y"])], heads / (heads + tails), 2)
            self.assertAlmostEqual(integrate.trapezoid(curve["y"], curve["x"]), 1, 2)
            heights.append(max(curve["y"]))
        self.assertGreater(heights[1], 2.5 * heights[0])

    def test_the_posterior_lies_between_and_is_narrower(self):
        def moments(layer):
            curve = step("Combining the two curves").shapes(f"belief/{layer}")[0]
            x, y = np.array(curve["x"]), np.array(curve["y"])
            mean = integrate.trapezoid(x * y, x)
            return mean, integrate.trapezoid((x - mean) ** 2 * y, x)

        prior, likelihood, posterior = map(moments, ("prior", "likelihood", "posterior"))
        self.assertTrue(prior[0] < posterior[0] < likelihood[0])
        self.assertLess(posterior[1], min(prior[1], likelihood[1]))

    def test_the_rule_and_the_evidence_by_quadrature(self):
        theta = np.linspace(0, 1, 4001)
        for heads, tails in (8, 2), (0, 0), (8, 100), (100, 0):
            got = step("The posterior", heads=heads, tails=tails).eval(0.7)
            joint = stats.beta.pdf(theta, 5, 5) * theta**heads * (1 - theta) ** tails
            evidence = integrate.simpson(joint, x=theta)
            self.assertAlmostEqual(got["log_evidence"], np.log(evidence), 5)
            assert_allclose(got["posterior_density"], joint[2800] / evidence, rtol=1e-5)
            assert_allclose(got["posterior_density"], stats.beta.pdf(0.7, 5 + heads, 5 + tails))
            assert_allclose(got["likelihood"], 0.7**heads * 0.3**tails)

    def test_the_next_flip_and_the_sceptic(self):
        self.assertTrue(is_right("bayes-rule", "next", stats.beta.mean(5, 2)))
        self.assertFalse(is_right("bayes-rule", "next", 0.8))
        verdicts = [is_right("bayes-rule", "sceptic", {"prior_beta": beta}) for beta in (7, 8, 9)]
        self.assertEqual(verdicts, [False, True, False])

    def test_the_map_and_the_interval(self):
        self.assertAlmostEqual(step("An estimate and an interval").shapes("belief/map")[0]["x"], 12 / 18)
        for heads, tails, holds_half in (8, 2, True), (100, 2, False), (0, 0, True):
            low, high = step("An estimate and an interval", heads=heads, tails=tails).eval()["interval_95"]
            assert_allclose(stats.beta.cdf([low, high], 5 + heads, 5 + tails), [0.025, 0.975])
            self.assertEqual(low < 0.5 < high, holds_half)

    def test_data_overrule_both_priors(self):
        for beta in 2, 20:
            for seen in 0, 10, 500:
                share = (2 + beta) / (2 + beta + seen)
                got = step("Many flips", prior_beta=beta, seen=seen).eval()
                self.assertAlmostEqual(got["posterior_mean"], share * 2 / (2 + beta) + (1 - share) * 0.7)
            self.assertLess(abs(got["posterior_mean"] - 0.7), 0.03)

    def test_the_classical_and_the_bayesian_answer(self):
        for alpha, beta in (1, 1), (50, 50), (0.2, 100):
            got = step("A classical test", prior_alpha=alpha, prior_beta=beta).eval()
            self.assertAlmostEqual(got["p_value"], 56 / 1024)
            self.assertAlmostEqual(got["favours_heads"], stats.beta.sf(0.5, alpha + 8, beta + 2))
        for heads, tails in (0, 0), (0, 7), (7, 0), (520, 480):
            got = step("A classical test", heads=heads, tails=tails).eval()
            self.assertAlmostEqual(got["p_value"], stats.binom.sf(heads - 1, heads + tails, 0.5))
        assert_allclose(
            step("A classical test").shapes("classical/tail")[0]["high"], stats.binom.pmf([8, 9, 10], 10, 0.5)
        )
        shaded = step("A classical test").shapes("bayesian/favours_heads")[0]
        self.assertAlmostEqual(integrate.trapezoid(shaded["high"], shaded["x"]), stats.beta.sf(0.5, 9, 3), 3)

    def test_a_swapped_coin_goes_unnoticed(self):
        got = step("Where it fails").eval()
        self.assertEqual([got["order"][:20].count("H"), got["order"][20:].count("H")], [18, 2])
        self.assertTrue(0.3 < got["interval_95"][0] and got["interval_95"][1] < 0.7)
        assert_allclose(step("Where it fails", order="HT" * 20).eval()["interval_95"], got["interval_95"])

    def test_the_worked_examples_and_the_medical_test(self):
        products = np.array([0.9, 0.1]) * stats.binom.pmf(3, 3, [0.5, 0.9])
        assert_allclose([*products, products.sum()], [0.1125, 0.0729, 0.1854])
        assert_allclose(products / products.sum(), [0.61, 0.39], atol=0.005)
        self.assertAlmostEqual(step("The posterior").eval()["posterior_mean"], 0.65)
        assert_allclose(step("The posterior").eval([0.5, 0.8])["likelihood"], [0.00098, 0.0067], rtol=0.005)
        self.assertTrue(is_right("bayes-rule", "diagnosis", round(18 / (18 + 49), 2)))
        self.assertFalse(is_right("bayes-rule", "diagnosis", 0.9))

    def test_the_listing_and_its_exercise(self):
        listing = Listing("bayes-rule")
        got, expected = listing.run(), step("The posterior").eval()
        assert_allclose(got["mean"], expected["posterior_mean"], atol=1e-5)
        assert_allclose(np.log(got["evidence"]), expected["log_evidence"], atol=1e-5)
        assert_allclose([got["low"], got["high"]], expected["interval_95"], atol=1e-3)
        changed = listing.changed("prior = prior /", "prior[theta > 0.6] = 0\nprior = prior /").run()
        assert_allclose(changed["mean"], stats.beta(13, 7).expect(ub=0.6, conditional=True), atol=1e-4)
        self.assertTrue(listing.accepts(changed["mean"]))
        self.assertFalse(listing.accepts(got["mean"]))

    def test_a_prior_that_excludes_the_truth_gives_a_posterior_at_its_limit(self):
        theta = np.linspace(0.001, 0.6, 600)
        log = stats.binom.logpmf(800_000, 1_000_000, theta)
        self.assertGreater(np.average(theta, weights=np.exp(log - log.max())), 0.599)
