"""What "Long series" claims."""

import unittest
from functools import partial

import numpy as np
from gp_reference import SEEDS, Kernel, fit, rbf
from numpy.testing import assert_allclose
from scenes import Listing, Step, lab
from scipy.stats import multivariate_normal

step = partial(Step, "long-series")
SPARSE = "Inducing points"
ENOUGH = "How many inducing points?"
FAILS = "Where inducing points fail"
FILTER = "The Kalman filter"


def answer(title: str) -> float:
    return float(step(title).written["ask"]["answer"])


def evidence(title: str, **changes: object) -> float:
    return step(title, **changes).eval(0)["log_evidence"]


def matern12(length: float, signal: float) -> Kernel:
    return lambda a, b: signal**2 * np.exp(-np.abs(a - b.T) / length)


def band_and_mean(scene: Step, layer: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The grid, the mean and the standard deviation of a layer of the filter's panel."""
    band, mean = scene.shapes(f"filter/{layer}")
    return np.array(mean["x"]), np.array(mean["y"]), np.subtract(band["high"], band["low"]) / (2 * 1.959964)


class LongSeries(unittest.TestCase):
    def test_the_costs(self) -> None:
        n = 365 * 24 * 60
        operations = np.sum(np.arange(1.0, n + 1) ** 2)
        assert_allclose([n, 8 * n**2 / 1e9, operations, operations / 1e10 / 86400], [525600, 2200, 4.84e16, 56], 0.01)
        self.assertEqual(0.5 * (20000 / 2000) ** 3, answer("Ten times as many rows"))

    def test_the_bound_is_the_formula_and_ten_points_are_enough(self) -> None:
        kernel = rbf(0.2)
        for seed in SEEDS:
            scene = step(SPARSE, seed=seed)
            rows, places = scene.rows(), np.array(scene.shapes("prediction/inducing")[0]["x"])
            cross = kernel(rows[:, 0], places)
            q = cross @ np.linalg.solve(kernel(places, places), cross.T)
            bound = multivariate_normal(cov=q + 0.09 * np.eye(500)).logpdf(rows[:, 1]) - (500 - q.trace()) / 0.18
            self.assertAlmostEqual(evidence(SPARSE, seed=seed), bound, delta=0.05)
            sd = scene.eval([places[1], places[1:3].mean()])["epistemic_sd"]
            self.assertGreater(sd[1], 5 * sd[0])
            exact = fit(kernel, 0.3, rows, 0).log_evidence
            self.assertLess(bound, exact - 50)
            assert_allclose([evidence(SPARSE, seed=seed, inducing=count) for count in (0, 10, 200)], exact, atol=0.3)

    def test_the_nile_needs_about_one_point_for_each_length_scale(self) -> None:
        rows = step(ENOUGH).rows()
        exact = fit(rbf(2.6, 119), 116, rows, 1900, rows[:, 1].mean()).log_evidence
        self.assertAlmostEqual(exact, -638.3, delta=0.05)
        self.assertLess(max(evidence(ENOUGH, inducing=count) for count in (1, 8, 30)), -639.5)
        for count in (35, 40, 45):
            self.assertTrue(-639.5 < evidence(ENOUGH, inducing=count) < exact)

    def test_distant_inducing_points_make_a_false_cycle(self) -> None:
        x, y = (rows := step(FAILS).rows()).T
        exact = fit(rbf(0.28, 9.15), 0.22, rows, 1990, y.mean()).log_evidence
        assert_allclose([exact, evidence(FAILS, inducing=0)], -731, atol=0.5)
        self.assertAlmostEqual(exact - evidence(FAILS, inducing=200), 100, delta=15)
        self.assertGreater(np.ptp(x) / 0.28, 150)
        places = np.array(step(FAILS).shapes("prediction/inducing")[0]["x"])
        self.assertAlmostEqual(np.median(np.diff(places)), 1, delta=0.1)
        late = places[-10:]
        at, between = (step(FAILS).eval(each)["mean"] - y.mean() for each in (late[1:], (late[1:] + late[:-1]) / 2))
        self.assertTrue(np.all(np.abs(between) < 0.6 * np.abs(at)))

    def test_the_spectrum_is_gaussian_with_a_width_of_one_over_the_length(self) -> None:
        widths = []
        for length in (1, 2.6, 8):
            (curve,) = step("A kernel as a mixture of waves", length_scale=length).shapes("spectrum/kernel")
            widths.append(np.interp(-np.exp(-0.5), -np.array(curve["y"]) / curve["y"][0], curve["x"]))
        assert_allclose(widths, 1 / (2 * np.pi * np.array([1, 2.6, 8])), rtol=0.1)

    def test_the_error_of_random_features_falls_as_a_square_root(self) -> None:
        for count in (1, 10, 50, 500):
            errors = []
            for seed in range(8):
                (curve,) = step("Random features", fourier_features=count, seed=seed).shapes("features/features")
                x = np.array(curve["x"])
                errors.append((curve["y"] - np.exp(-0.5 * (x / 0.1) ** 2))[x > 0.3])
            self.assertAlmostEqual(np.sqrt(np.mean(np.square(errors)) * 2 * count), 1, delta=0.4)

    def test_the_filter_is_the_gp_on_the_earlier_rows(self) -> None:
        rows = step(FILTER).rows()
        for length, noise in ((7, 110), (7, 10), (100, 110), (1, 500)):
            x, mean, sd = band_and_mean(step(FILTER, length_scale=length, noise_sd=noise), "filter")
            for i in (100, 250, 400):
                expected = fit(matern12(length, 130), noise, rows[rows[:, 0] <= x[i]], x[i], rows[:, 1].mean())
                assert_allclose([mean[i], sd[i]], [expected.mean[0], expected.sd[0]], rtol=1e-3)

    def test_the_smoother_meets_the_filter_at_the_last_row(self) -> None:
        scene = step("The filter and the smoother")
        (x, *filtered), (_, *smoothed) = (band_and_mean(scene, layer) for layer in ("filter", "smoother"))
        assert_allclose(np.array(filtered)[:, x > 1970], np.array(smoothed)[:, x > 1970], rtol=1e-5)
        self.assertTrue(np.all((smoothed[1] < filtered[1])[x < 1969.9]))

    def test_one_step_of_the_filter_is_gaussian_conditioning(self) -> None:
        def posterior(m: float, s: float, rho: float, noise: float, y: float) -> tuple[float, float]:
            prior = rho**2 * s + 1 - rho**2
            precision = 1 / prior + 1 / noise
            return (rho * m / prior + y / noise) / precision, 1 / precision

        assert_allclose(posterior(1, 0.25, 0.8, 0.48, 1.8), [1.32, 0.25], atol=0.001)
        self.assertAlmostEqual(posterior(2, 0.2, 0.5, 0.2, 3)[0], answer("Run one step yourself"))

    def test_twenty_thousand_rows_are_fitted_exactly(self) -> None:
        def matern32(a: np.ndarray, b: np.ndarray) -> np.ndarray:
            reach = np.sqrt(3) * np.abs(a - b.T) / 0.05
            return (1 + reach) * np.exp(-reach)

        scene = step("Twenty thousand rows")
        rows, found = scene.rows(), scene.eval(0.5)
        # Given these nearby rows, the other rows change the posterior at 0.5 by almost nothing.
        expected = fit(matern32, 0.3, rows[np.abs(rows[:, 0] - 0.5) < 0.03], 0.5)
        assert_allclose([found["mean"], found["epistemic_sd"]], [expected.mean, expected.sd], atol=1e-3)
        for length in (0.01, 3):
            self.assertEqual(step("Twenty thousand rows", length_scale=length).eval(0.5)["warnings"], [])

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("long-series")
        ours = listing.run()
        assert_allclose(np.c_[ours["x"], ours["y"]], step(FILTER).rows()[20:32])
        model = {"kernel": "matern12", "prior_mean": "zero", "hyperparameters": "point"}
        scales = {"signal_sd": 130, "length_scale": 7, "noise_sd": 110}
        found = lab("gp", {"x": ours["x"], "y": ours["y"] - 920}, 1902, **model, **scales)
        assert_allclose([ours["mean"], ours["sd"]], [found["mean"][0] + 920, found["epistemic_sd"][0]], rtol=1e-6)
        self.assertAlmostEqual(ours["mean"], 818, delta=0.5)
        self.assertFalse(listing.accepts(ours["mean"]))
        self.assertTrue(listing.accepts(listing.changed("130, 7, 110", "130, 7, 30").run()["mean"]))
