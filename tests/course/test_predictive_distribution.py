"""The claims of the lesson on the predictive distribution, against NumPy's closed forms and draws."""

import csv
import functools
import itertools
import unittest

import numpy as np
from linear_models import SEEDS, STUDENT_SEED, belief, design, forecast, is_right
from numpy.testing import assert_allclose
from scenes import LESSONS, Listing, Step, lab, written_steps

step = functools.partial(Step, "predictive-distribution")
POSTERIOR = "The posterior over the weights"
FUNCTION = "Uncertainty about the function"
TARGET = "Uncertainty about a new target"
WIDTH = "The width of the predictive band"
SKETCH = "Sketch the band for three points"
FEWER = "Twenty, eight and three points"
MOVED = "Do the targets affect the width?"
TASK = "Reduce the predictive uncertainty"
BEYOND = "Where it fails: beyond the basis functions"
AS_GIVEN = {"standardize": False, "hyperparameters": "point"}


def answer(question):
    (ask,) = (s["ask"] for s in written_steps("predictive-distribution") if s.get("ask", {}).get("id") == question)
    return float(ask["answer"])


class PredictiveDistribution(unittest.TestCase):
    def test_the_weights_posterior_and_that_points_only_narrow_it(self):
        for seed in SEEDS[:2]:
            rows, variances = step(POSTERIOR, seed=seed, points=200).rows(), []
            for points in 0, 3, 20, 200:
                got = step(POSTERIOR, seed=seed, points=points).eval(0)
                mean, covariance = belief(got, rows[:points])
                assert_allclose(got["weights"], mean, atol=1e-8)
                assert_allclose(got["weight_covariance"], covariance, atol=1e-8)
                variances.append(np.diag(got["weight_covariance"]))
            self.assertTrue(np.all(np.diff(variances, axis=0) <= 1e-12))

    def test_the_variance_is_smaller_among_the_points(self):
        for seed in range(10):
            among, beyond = step(FUNCTION, seed=seed).eval([0.6, 1.4])["epistemic_sd"]
            self.assertGreater(beyond, 4 * among)

    def test_the_bands_are_those_of_drawn_curves_and_noise(self):
        random, at = np.random.default_rng(0), [-0.25, 0.6, 1.4]
        for noise in 0.011, 0.3, 2.75:
            got = step(TARGET, noise_sd=noise).eval(at)
            f = random.multivariate_normal(*belief(got, step(TARGET).rows()), 40000) @ design(got, at).T
            y = f + random.normal(0, noise, f.shape)
            assert_allclose([got["epistemic_sd"], got["total_sd"]], [f.std(axis=0), y.std(axis=0)], rtol=0.02)
            assert_allclose(np.mean((got["low"] < y) & (y < got["high"]), axis=0), 0.95, atol=0.005)
            assert_allclose(step(TARGET, noise_sd=noise, estimator="map").eval(at)["mean"], got["mean"])

    def test_variances_add_and_standard_deviations_do_not(self):
        scene = step(WIDTH, seed=STUDENT_SEED)
        sd = forecast(scene.eval(0), scene.rows(), 1.05)[1][0]
        self.assertTrue(is_right("predictive-distribution", "reach", 1.96 * np.hypot(sd, 0.3)))
        self.assertFalse(is_right("predictive-distribution", "reach", 1.96 * (sd + 0.3)))

    def test_three_points_pinch_the_band(self):
        prior = 1.96 * step(SKETCH, points=0).eval(np.linspace(-0.2, 1.5, 9))["epistemic_sd"]
        assert_allclose(prior, 3, atol=0.3)
        for seed in SEEDS:
            reach = 1.96 * step(SKETCH, seed=seed).eval([*step(SKETCH, seed=seed).rows()[:, 0], 1.4])["epistemic_sd"]
            self.assertTrue(np.all((reach[:3] > 0.3) & (reach[:3] < 0.6)) and reach[3] > 2.4)

    def test_fewer_points_widen_the_band_at_any_setting(self):
        at = [*np.linspace(0, 1, 11), 1.4]
        for noise, prior in [(0.3, 1), *itertools.product((0.011, 2.75), (0.01, 100))]:
            spreads = [
                step(FEWER, points=n, noise_sd=noise, prior_sd=prior).eval(at)["epistemic_sd"] for n in (20, 8, 3)
            ]
            self.assertTrue(np.all(np.diff(spreads, axis=0) > 0))
        for seed, points in itertools.product(SEEDS, (20, 3)):
            self.assertGreater(step(FEWER, seed=seed, points=points).eval(1.4)["epistemic_sd"][0], 1.1)

    def test_the_width_ignores_the_targets(self):
        calm, wild = step(MOVED).eval(), step(MOVED, data_noise_sd=1).eval()
        assert_allclose(wild["epistemic_sd"], calm["epistemic_sd"])
        self.assertGreater(max(abs(wild["mean"] - calm["mean"])), 0.3)

    def test_points_bring_the_spread_down_to_the_noise_and_no_further(self):
        for seed in range(8):
            few, many = (step(TASK, seed=seed, points=n).eval(0.6)["total_sd"][0] for n in (5, 200))
            self.assertTrue(few > 0.31 > many > 0.3)
        self.assertEqual([is_right("predictive-distribution", "floor", {"points": n}) for n in (10, 200)], [0, 1])

    def test_beyond_the_bumps_the_band_narrows_and_misses(self):
        for seed in SEEDS:
            got = step(BEYOND, seed=seed).eval([1.4, 3])
            mean, covariance = belief(got, step(BEYOND, seed=seed).rows())
            assert_allclose([got["mean"][1], got["epistemic_sd"][1]], [mean[0], np.sqrt(covariance[0, 0])])
            self.assertLess(got["epistemic_sd"][1], 0.5 * got["epistemic_sd"][0])
            self.assertGreater(4.2 - got["mean"][1], 5 * got["epistemic_sd"][1])

    def test_the_worked_example_and_the_correlated_weights(self):
        model = dict(basis="typed", basis_functions="x", prior_sd=1, noise_sd=0.5, **AS_GIVEN)
        got = lab("linear", {"x": [1, 2], "y": [1.2, 1.5]}, 3, **model)
        found = [got[name][0] for name in ("mean", "total_sd", "low", "high")]
        assert_allclose(found, [2.4, 0.824, 0.79, 4.01], atol=0.005)
        self.assertAlmostEqual(np.array([1, 2]) @ [[0.04, -0.03], [-0.03, 0.09]] @ [1, 2], 0.28)
        variance = np.array([1, 3]) @ [[0.5, -0.2], [-0.2, 0.1]] @ [1, 3]
        self.assertAlmostEqual(np.sqrt(variance + 0.4**2), answer("correlated"))

    def test_one_penguin_is_less_certain_than_the_mean(self):
        scene = step("Real data: the mass of a penguin")
        with (LESSONS.parent / "data" / "penguins.csv").open(encoding="utf-8") as file:
            gentoos = [row for row in csv.DictReader(file) if row["species"] == "Gentoo" and row["body_mass_g"] != "NA"]
        rows = np.array([[float(row["flipper_length_mm"]), float(row["body_mass_g"]) / 1000] for row in gentoos[::3]])
        assert_allclose(scene.rows(), rows)
        at, centre, scale = np.array([215, 240]), rows.mean(axis=0), rows.std(axis=0)
        got = scene.eval(at)
        mean, sd = forecast(got, (rows - centre) / scale, (at - centre[0]) / scale[0])
        assert_allclose([got["mean"], got["epistemic_sd"]], [centre[1] + scale[1] * mean, scale[1] * sd], rtol=1e-6)
        assert_allclose([got["noise_sd"] * scale[1], got["training_error"]], 0.33, atol=0.01)
        self.assertGreater(got["total_sd"][0], 4 * got["epistemic_sd"][0])

    def test_the_listing_and_its_exercise(self):
        listing = Listing("predictive-distribution")
        ran = listing.run()
        basis = dict(basis="gaussian", size=10, width=0.16, centres_from=-0.15, centres_to=1.45)
        got = lab("linear", {"x": ran["x"], "y": ran["y"]}, 0.6, prior_sd=1, noise_sd=0.3, **basis, **AS_GIVEN)
        assert_allclose([ran["mean"], ran["sd"]], [got["mean"][0], got["total_sd"][0]], rtol=1e-6)
        changed = listing.changed("x_star = 0.6", "x_star = 1.4").run()
        self.assertEqual([listing.accepts(each["sd"]) for each in (ran, changed)], [False, True])
