"""The claims of the lesson on decisions, against SciPy's means and quantiles."""

import functools
import unittest

import numpy as np
from linear_models import SEEDS, is_right
from numpy.testing import assert_allclose
from scenes import LESSONS, Listing, Step
from scipy import optimize, stats

step = functools.partial(Step, "decisions")
RATE = stats.gamma(2, scale=1 / 4)
FLOWS = np.loadtxt(LESSONS.parent / "data" / "nile.csv", delimiter=",", skiprows=1)[:, 1] / 10
EARLY, LATE = FLOWS[:28], FLOWS[28:]


def next_flow(flows):
    """The predictive distribution under flat priors, which the lesson's wide priors hardly change."""
    return stats.t(len(flows) - 1, flows.mean(), flows.std(ddof=1) * np.sqrt(1 + 1 / len(flows)))


class Decisions(unittest.TestCase):
    def test_squared_loss_gives_the_mean_and_absolute_loss_the_median(self):
        assert_allclose([RATE.mean(), RATE.median()], [0.5, 0.42], atol=0.005)
        for seed in SEEDS[:2]:
            got = step("Squared loss", seed=seed).eval()
            assert_allclose([got["best_action"], got["expected_loss"]], [RATE.mean(), RATE.var()], atol=0.004)
            assert_allclose(step("Absolute loss", seed=seed).eval()["best_action"], RATE.median(), atol=0.004)

    def test_unequal_costs_give_a_quantile(self):
        for under in 0, 1, 4, 9, 12:
            got = step("Unequal costs", value_under=under).eval()
            assert_allclose(RATE.cdf(got["best_action"]), under / (under + 1), atol=0.005)

    def test_the_worked_examples_and_the_questions(self):
        self.assertAlmostEqual(optimize.brentq(lambda p: 5000 * p - 200, 0, 1), 0.04)
        self.assertTrue(is_right("decisions", "threshold", optimize.brentq(lambda p: 7 * p - (1 - p), 0, 1)))
        self.assertFalse(is_right("decisions", "threshold", 1 / 7))
        assert_allclose(stats.norm.ppf([0.75, 0.8, 0.9]), [0.67, 0.84, 1.28], atol=0.005)

        def best(mean, sd, under, over):
            demand = stats.norm.ppf(np.linspace(0, 1, 20001)[1:-1], mean, sd)
            return optimize.minimize_scalar(lambda a: np.maximum(under * (demand - a), over * (a - demand)).mean()).x

        self.assertEqual(round(best(100, 20, 3, 1)), 113)
        self.assertTrue(is_right("decisions", "order", best(50, 10, 2, 8)))
        self.assertFalse(is_right("decisions", "order", best(50, 10, 8, 2)))
        assert_allclose(best(0, 2, 9, 1), 2 * best(0, 1, 9, 1), rtol=0.01)

    def test_the_cost_that_a_plan_implies(self):
        self.assertAlmostEqual(RATE.ppf(0.9), 0.97, 2)
        verdicts = [is_right("decisions", "implied", {"value_under": under}) for under in (4, 8, 9, 10)]
        self.assertEqual(verdicts, [False, False, True, False])

    def test_the_promise_is_a_quantile_of_the_next_flow(self):
        assert_allclose(step("A promise on the Nile").rows().ravel(), LATE)
        self.assertEqual([np.sum(LATE < 69), np.sum(LATE < 71)], [3, 8])
        for seed in SEEDS[:3]:
            for over in 1, 9, 30:
                got = step("A promise on the Nile", seed=seed, value_over=over).eval()
                assert_allclose(got["best_action"], next_flow(LATE).ppf(1 / (1 + over)), atol=1.5)
        self.assertGreater(step("A promise on the Nile", value_over=0).eval()["best_action"], 120)

    def test_the_promise_of_1898_is_usually_broken(self):
        assert_allclose(step("Where it fails").rows().ravel(), EARLY)
        assert_allclose([EARLY.mean(), LATE.mean()], [110, 85], atol=0.5)
        for seed in SEEDS:
            promise = step("Where it fails", seed=seed).eval()["best_action"]
            assert_allclose(promise, next_flow(EARLY).ppf(0.1), atol=1.5)
            assert_allclose(np.mean(LATE < promise), 0.75, atol=0.05)

    def test_the_listing_and_its_exercise(self):
        listing = Listing("decisions")
        got, expected = listing.run(), step("Unequal costs").eval()
        assert_allclose(got["best"], expected["best_action"], atol=0.02)
        assert_allclose(got["expected"].min(), expected["expected_loss"], atol=0.02)
        self.assertTrue(listing.accepts(listing.changed("4 * too_low", "20 * too_low**2").run()["best"]))
        exact = optimize.brentq(lambda a: RATE.cdf(a) - 40 * RATE.expect(lambda r: r - a, lb=a), 0.5, 2)
        self.assertTrue(listing.accepts(exact))
        self.assertFalse(listing.accepts(got["best"]))
