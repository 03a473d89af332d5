"""The claims of the lesson on overfitting, against NumPy's polynomials and SciPy's densities."""

import functools
import unittest

import numpy as np
from linear_models import SEEDS, STUDENT_SEED, is_right, rms, wave
from numpy.polynomial import Polynomial
from numpy.testing import assert_allclose
from scenes import Listing, Step, lab
from scipy import optimize, stats

step = functools.partial(Step, "overfitting")


class Overfitting(unittest.TestCase):
    def test_least_squares_maximises_the_likelihood(self):
        x, y = step("Least squares").rows().T
        best = optimize.minimize(lambda w: -stats.norm.logpdf(y, Polynomial(w)(x), 0.3).sum(), np.zeros(4))
        got = step("Least squares").eval(0.5)
        assert_allclose(got["weights"], best.x, atol=0.01)
        assert_allclose(got["high"] - got["mean"], 1.96 * 0.3, atol=1e-3)

    def test_the_training_error_never_rises(self):
        for seed in SEEDS[:2]:
            errors = [
                step("Least squares", seed=seed, size=size).eval(0)["training_error"]
                for size in (1, 2, 3, 4, 7, 10, 15, 30)
            ]
            self.assertTrue(np.all(np.diff(errors) < 0))

    def test_the_questions(self):
        x, y = step("Compute the log-likelihood", seed=STUDENT_SEED).rows().T
        log_likelihood = stats.norm.logpdf(y, Polynomial.fit(x, y, 3)(x), 0.3).sum()
        self.assertTrue(is_right("overfitting", "likelihood", round(log_likelihood, 1)))
        self.assertEqual([is_right("overfitting", "exact", {"size": size}) for size in (7, 8, 9)], [0, 1, 0])
        for seed in range(12):
            self.assertLess(step("A training error of zero", seed=seed, size=8).eval(0)["training_error"], 1e-5)

    def test_the_test_error_falls_and_rises_and_more_points_put_that_off(self):
        for seed in SEEDS:
            test = step("The test error", seed=seed).shapes("errors/test")[0]["y"]
            self.assertTrue(test[0] > 1.5 * min(test) and test[-1] > 3 * min(test))
            self.assertLess(step("The test error", seed=seed, points=200).shapes("errors/test")[0]["y"][-1], 0.4)
        x, y = step("The test error").rows().T
        expected = [rms(Polynomial.fit(x, y, degree)(x) - y) for degree in range(15)]
        assert_allclose(step("The test error").shapes("errors/training")[0]["y"], expected, rtol=1e-4)

    def test_more_weights_vary_more_between_samples(self):
        at = np.linspace(0, 1, 41)

        def variance(**changes):
            return np.var(
                [step("Bias and variance", seed=seed, **changes).eval(at)["mean"] for seed in (1, 2, 3)], axis=0
            ).mean()

        self.assertGreater(variance(size=10), 10 * max(variance(size=4), variance(size=10, points=200)))

    def test_extrapolation_is_wild_and_gives_no_warning(self):
        self.assertAlmostEqual(wave(1.4), 1.09, 2)
        for title in "Where it fails", "More data do not fix extrapolation":
            for seed in SEEDS:
                scene = step(title, seed=seed)
                got = scene.eval([0.6, 1.4])
                assert_allclose(got["mean"], Polynomial.fit(*scene.rows().T, 9)(np.array([0.6, 1.4])), rtol=1e-5)
                self.assertGreater(abs(got["mean"][1] - wave(1.4)), 20)
                assert_allclose(got["total_sd"], 0.3)
        assert_allclose(step("More data do not fix extrapolation", points=0).eval([-0.25, 1.5])["total_sd"], 0.3)

    def test_the_test_error_estimates_the_miss_on_fresh_points(self):
        at = np.linspace(0, 1, 201)
        for seed in SEEDS:
            for size in 1, 10:
                got = step("More data do not fix extrapolation", seed=seed, size=size).eval(at)
                assert_allclose(got["test_error"], np.hypot(rms(got["mean"] - wave(at)), 0.3), rtol=0.15)
            self.assertLess(got["test_error"], 0.36)

    def test_the_worked_example_and_the_slope(self):
        x, y = np.array([0, 1, 2]), np.array([1, 3, 2])
        line = np.polyfit(x, y, 1)
        residuals = y - np.polyval(line, x)
        assert_allclose(
            [*line, rms(residuals), stats.norm.logpdf(residuals).sum()], [0.5, 1.5, 0.707, -3.51], atol=0.005
        )
        self.assertTrue(is_right("overfitting", "slope", round(np.polyfit([0, 1, 3], [1, 2, 6], 1)[0], 2)))
        self.assertFalse(is_right("overfitting", "slope", 5 / 3))

    def test_the_listing_and_its_exercise(self):
        listing = Listing("overfitting")
        got, changed = listing.run(), listing.changed("M = 4", "M = 12").run()
        table = {"x": got["x"], "y": got["y"]}
        expected = lab("linear", table, 0, estimator="mle", basis="polynomial", size=4, standardize=False)
        assert_allclose(got["w"], expected["weights"], atol=1e-6)
        errors = [run[name] for name in ("training_error", "test_error") for run in (got, changed)]
        assert_allclose(errors, [0.19, 0.13, 0.37, 0.70], atol=0.006)
        self.assertTrue(listing.accepts(changed["test_error"]))
        self.assertFalse(listing.accepts(got["test_error"]))
