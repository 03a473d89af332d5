"""The claims of the lesson on a wrong model, against NumPy's closed forms and the known truth."""

import functools
import unittest

import numpy as np
from linear_models import SEEDS, STUDENT_SEED, forecast, is_right, rms, wave
from numpy.testing import assert_allclose
from scenes import LESSONS, Listing, Step, lab, written_steps
from scipy import stats

step = functools.partial(Step, "wrong-model")
LINES = "A straight line for a sine curve"
SKETCH = "Sketch the band for 200 points"
CONFIDENT = "More data give more confidence"
FOUR_TIMES = "Four times as many points"
DETECT = "How can we detect a wrong model?"
TASK = "Improve the model"
DETAIL = "A model that gains detail with more data"
JUMP = "Where it fails: a function with a jump"
AS_GIVEN = {"standardize": False, "hyperparameters": "point"}
INSIDE = np.linspace(0.005, 0.995, 100)


def answer(question):
    (ask,) = (s["ask"] for s in written_steps("wrong-model") if s.get("ask", {}).get("id") == question)
    return float(ask["answer"])


class WrongModel(unittest.TestCase):
    def test_every_draw_is_a_line(self):
        draws = step(LINES).shapes("prediction/draws")
        self.assertEqual(len(draws), 8)
        for draw in draws:
            assert_allclose(np.polyval(np.polyfit(draw["x"], draw["y"], 1), draw["x"]), draw["y"], atol=1e-6)

    def test_the_wave_lies_outside_a_thin_band(self):
        for seed in SEEDS:
            got = step(SKETCH, seed=seed).eval(INSIDE)
            assert_allclose([got["mean"], got["epistemic_sd"]], forecast(got, step(SKETCH, seed=seed).rows(), INSIDE))
            self.assertLess(max(got["epistemic_sd"]), 0.05)
            self.assertGreater(np.mean(abs(got["mean"] - wave(INSIDE)) > 1.96 * got["epistemic_sd"]), 0.9)

    def test_the_posterior_closes_in_on_the_best_line_as_if_it_were_right(self):
        best = 0.5 + 3 / np.pi * (1 - 2 * INSIDE)
        assert_allclose(np.polyval(np.polyfit(INSIDE, wave(INSIDE), 1), INSIDE), best, atol=1e-3)
        some, many = (step(CONFIDENT, points=points).eval(INSIDE) for points in (200, 20000))
        assert_allclose(many["mean"], best, atol=0.03)
        assert_allclose(some["epistemic_sd"] / many["epistemic_sd"], 10, rtol=0.1)
        assert_allclose(step(CONFIDENT, dataset="line").eval(INSIDE)["epistemic_sd"], some["epistemic_sd"])

    def test_four_times_the_points_double_the_miss_in_standard_deviations(self):
        scene = step(FOUR_TIMES, seed=STUDENT_SEED)
        mean, sd = forecast(scene.eval(0), np.tile(scene.rows(), (4, 1)), 0.75)
        miss = abs(mean[0] - wave(0.75)) / sd[0]
        self.assertEqual([is_right("wrong-model", "worse", miss * times) for times in (1, 2)], [True, False])

    def test_the_points_refute_the_band_and_runs_remain_under_any_noise(self):
        for seed in SEEDS:
            x, y = np.array(sorted(step(DETECT, seed=seed).rows().tolist())).T
            for noise, outside in (0.3, 1 / 3), (2.75, 0):
                got = step(DETECT, seed=seed, noise_sd=noise).eval(x)
                self.assertAlmostEqual(np.mean((y < got["low"]) | (y > got["high"])), outside, delta=0.1)
                self.assertLess(np.count_nonzero(np.diff(y > got["mean"])), 65)  # by chance, 100 ± 7
        right = step(DETECT, seed=seed, size=6).eval(x)
        self.assertGreater(np.mean(abs(y - right["mean"]) > 1.96 * right["epistemic_sd"]), 0.5)

    def test_four_weights_are_the_fewest_that_do(self):
        for seed in range(8):
            three, four = (step(TASK, seed=seed, size=size).eval(0)["training_error"] for size in (3, 4))
            self.assertTrue(three > 0.38 > four)
        self.assertLess(rms(step(TASK, size=4).eval(INSIDE)["mean"] - wave(INSIDE)), 0.15)
        self.assertEqual([is_right("wrong-model", "mend", {"size": size}) for size in (3, 4, 5)], [0, 1, 0])

    def test_a_gaussian_process_finds_the_wave_and_then_the_ripples(self):
        truth = wave(INSIDE) + 0.3 * np.sin(30 * INSIDE)
        cubic = rms(np.polyval(np.polyfit(INSIDE, truth, 3), INSIDE) - truth)
        for seed in SEEDS:
            misses = [rms(step(DETAIL, seed=seed, points=n).eval(INSIDE)["mean"] - truth) for n in (5, 20, 200)]
            self.assertTrue(misses[0] > misses[1] > 2 * misses[2] and misses[2] < cubic / 3)

    def test_a_smooth_prior_is_sure_and_wrong_beside_a_jump(self):
        for seed in SEEDS:
            got = step(JUMP, seed=seed).eval(0.52)
            self.assertGreater(1.5 - got["mean"][0], 15 * got["epistemic_sd"][0])

    def test_the_worked_example_and_the_count(self):
        assert_allclose([0.4 / 0.05, 0.4 / (0.05 * np.sqrt(100 / 900))], [8, 24])
        self.assertAlmostEqual((60 - stats.binom.mean(200, 0.05)) / stats.binom.std(200, 0.05), 16, 0)
        excess = (46 - stats.binom.mean(400, 0.05)) / stats.binom.std(400, 0.05)
        self.assertAlmostEqual(excess, answer("count"), delta=0.01)

    def test_only_the_order_of_the_residuals_refutes_a_line_for_carbon_dioxide(self):
        title = "Real data: carbon dioxide at Mauna Loa"
        x, y = np.loadtxt(LESSONS.parent / "data" / "mauna_loa.csv", delimiter=",", skiprows=1).T
        got = step(title).eval(x)
        residuals = y - got["mean"]
        self.assertEqual(len(x), 521)
        assert_allclose(got["mean"], np.polyval(np.polyfit(x, y, 1), x), atol=0.01)
        assert_allclose([got["noise_sd"] * y.std(), rms(residuals)], 2.7, atol=0.05)
        self.assertAlmostEqual(np.mean((y < got["low"]) | (y > got["high"])), 0.03, delta=0.005)
        self.assertAlmostEqual(residuals[x < x[0] + 2].mean(), 4, 0)
        self.assertGreater(
            min(np.mean(part > 0) for part in (residuals[:48], -residuals[160:360], residuals[-48:])), 0.6
        )
        self.assertGreater(np.corrcoef(residuals[1:], residuals[:-1])[0, 1], 0.8)
        for size in 3, 10:
            residuals = y - step(title, size=size).eval(x)["mean"]
            self.assertTrue(2 < rms(residuals) < 2.2)
            self.assertGreater(np.corrcoef(residuals[12:], residuals[:-12])[0, 1], 0.8)

    def test_the_listing_and_its_exercise(self):
        listing = Listing("wrong-model")
        ran = listing.run()
        model = dict(basis="polynomial", size=2, prior_sd=10, noise_sd=0.3, **AS_GIVEN)
        got = lab("linear", {"x": ran["x"], "y": ran["y"]}, ran["x"][:20], **model)
        assert_allclose(ran["m"], got["weights"], rtol=1e-6)
        assert_allclose(ran["sd_y"][:20], got["total_sd"], rtol=1e-6)
        changed = listing.changed("size = 2", "size = 4").run()
        self.assertEqual([listing.accepts(each["outside"]) for each in (ran, changed)], [False, True])
