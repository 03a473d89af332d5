"""The claims of the lesson on priors as regularisers, against ridge regression in NumPy."""

import functools
import itertools
import unittest

import numpy as np
from linear_models import SEEDS, STUDENT_SEED, design, is_right, rms, wave
from numpy.testing import assert_allclose
from scenes import Listing, Step, lab, written_steps
from scipy import optimize, stats

step = functools.partial(Step, "priors-regularise")
LEAST_SQUARES = "Least squares gives very large weights"
PRIOR = "Functions sampled from the prior"
RIDGE = "The MAP is ridge regression"
DOUBLING = "Doubling both standard deviations"
CONSTANT = "The MAP of a constant"
SHRINKAGE = "Shrinkage in weight space"
TASK = "Choose the width of the prior"
WRONG_SCALE = "Where it fails: a prior on the wrong scale"
WARNING = "Does the MAP warn us far from the data?"
AS_GIVEN = {"standardize": False, "hyperparameters": "point"}


def answer(question):
    (ask,) = (s["ask"] for s in written_steps("priors-regularise") if s.get("ask", {}).get("id") == question)
    return float(ask["answer"])


class PriorsRegularise(unittest.TestCase):
    def test_least_squares_has_huge_weights_that_cancel(self):
        for seed in SEEDS:
            weights = step(LEAST_SQUARES, seed=seed).eval(0)["weights"]
            self.assertTrue(min(abs(weights[5:7])) > 1000 and weights[5] * weights[6] < 0)

    def test_the_prior_scales_every_curve(self):
        narrow, wide = (
            np.array([c["y"] for c in step(PRIOR, prior_sd=sd).shapes("prediction/draws")]) for sd in (1, 10)
        )
        self.assertEqual(len(narrow), 12)
        assert_allclose(wide, 10 * narrow, atol=1e-6)
        assert_allclose(step(PRIOR, prior_sd=2).eval([0, 1])["epistemic_sd"], [2, 2 * np.sqrt(10)])

    def test_the_map_is_ridge_regression(self):
        for seed in SEEDS[:2]:
            x, y = step(RIDGE, seed=seed).rows().T
            path = []
            for prior, noise in itertools.product((0.01, 10, 100), (0.011, 0.3, 2.75)):
                got = step(RIDGE, seed=seed, prior_sd=prior, noise_sd=noise).eval(0)
                stacked = np.vstack([design(got, x), noise / prior * np.eye(10)])
                ridge = np.linalg.lstsq(stacked, np.append(y, np.zeros(10)), rcond=None)[0]
                assert_allclose(got["weights"], ridge, rtol=1e-5, atol=1e-8)
                path.append((noise / prior, -np.linalg.norm(got["weights"]), got["training_error"]))
            self.assertTrue(np.all(np.diff(sorted(path), axis=0) > 0))

    def test_doubling_both_changes_nothing(self):
        weights = step(DOUBLING).eval(0)["weights"]
        assert_allclose(step(DOUBLING, prior_sd=10, noise_sd=0.6).eval(0)["weights"], weights)
        self.assertGreater(rms(step(DOUBLING, prior_sd=10).eval(0)["weights"] - weights), 1)

    def test_the_constant_is_at_the_posteriors_peak(self):
        y = step(CONSTANT, seed=STUDENT_SEED).rows()[:, 1]
        peak = optimize.minimize_scalar(lambda w: -stats.norm.logpdf(y, w, 0.5).sum() - stats.norm.logpdf(w, 0, 0.25))
        self.assertTrue(is_right("priors-regularise", "ridge", peak.x))
        self.assertFalse(is_right("priors-regularise", "ridge", y.mean()))
        self.assertAlmostEqual(peak.x, np.append(y, np.zeros(4)).mean(), 5)

    def test_the_map_moves_out_towards_the_mle(self):
        for seed in SEEDS:
            lengths = [
                np.linalg.norm(step(SHRINKAGE, seed=seed, prior_sd=sd).eval(0)["weights"]) for sd in (0.01, 0.3, 3, 100)
            ]
            self.assertTrue(
                np.all(np.diff([*lengths, np.linalg.norm(np.polyfit(*step(SHRINKAGE, seed=seed).rows().T, 1))]) > 0)
            )

    def test_a_wider_prior_meets_the_task_for_any_seed(self):
        for seed in range(12):
            narrow, wide = (step(TASK, seed=seed, prior_sd=sd).eval(0)["test_error"] for sd in (0.1, 10))
            self.assertTrue(narrow > 0.45 > wide > 0.25)
        self.assertEqual([is_right("priors-regularise", "tune", {"prior_sd": sd}) for sd in (0.01, 10)], [0, 1])

    def test_a_prior_in_the_wrong_units_spoils_the_fit(self):
        at = np.linspace(0, 1, 21)
        for seed in SEEDS:
            narrow, wide = (step(WRONG_SCALE, seed=seed, prior_sd=sd).eval(at) for sd in (0.5, 30))
            self.assertLess(narrow["weights"][0], 97)
            self.assertGreater(rms(narrow["mean"] - 99.5 - wave(at)), 1.5)
            self.assertGreater(narrow["test_error"], 2 * wide["test_error"])

    def test_no_prior_widens_the_band(self):
        for prior in 0.01, 10, 100:
            assert_allclose(step(WARNING, prior_sd=prior).eval([0.6, 1.4])["total_sd"], 0.3)
        for seed in SEEDS:
            self.assertGreater(abs(step(WARNING, seed=seed).eval(1.4)["mean"][0] - wave(1.4)), 3)

    def test_the_worked_example_and_the_slope(self):
        def peak(column, y, noise, prior):
            def loss(w):
                return -stats.norm.logpdf(y, w * np.array(column), noise).sum() - stats.norm.logpdf(w, 0, prior)

            return optimize.minimize_scalar(loss).x

        assert_allclose([peak(column, [2, 3], 1, 0.5) for column in ([1, 1], [1, 2])], [0.83, 0.89], atol=0.005)
        self.assertAlmostEqual(peak([1, 3], [2, 4], 0.6, 0.2), answer("slope"), 3)

    def test_the_listing_and_its_exercise(self):
        listing = Listing("priors-regularise")
        ran = listing.run()
        model = dict(basis="polynomial", size=10, estimator="map", prior_sd=10, noise_sd=0.3, **AS_GIVEN)
        assert_allclose(ran["w"], lab("linear", {"x": ran["x"], "y": ran["y"]}, 0, **model)["weights"], rtol=1e-5)
        changed = listing.changed("prior_sd = 10.0", "prior_sd = 0.3").run()
        self.assertEqual([listing.accepts(each["test_error"]) for each in (ran, changed)], [False, True])
