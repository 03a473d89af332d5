"""The claims of "Bayesian optimisation", against a GP and a quadrature written here."""

import unittest

import numpy as np
from scenes import Listing, Step
from scipy import stats

LESSON = "bayesian-optimisation"
BOUND = "The upper confidence bound"
GREEDY = "Exploitation alone"
IMPROVEMENT = "Expected improvement"
QUESTION = "Compute an expected improvement"
BAND = "Predict the band after the search"
REPEATS = "Comparison with random search"
BRANIN = "A problem with two inputs"
OVERCONFIDENT = "Where it fails: an overconfident model"
REPAIR = "Repair the search"

SEEDS = (2, 1, 6, 8)
GRID = np.linspace(0, 1, 501)


def answer(title):
    return float(Step(LESSON, title).written["ask"]["answer"])


def step(title, **changes):
    return Step(LESSON, title, **changes)


def truth(x):
    return 2 * x * np.sin(12 * x)


def measurements(shown):
    points = shown.shapes("prediction/data")[0]
    return np.array(points["x"]), np.array(points["y"])


def posterior(x, y, at, length=0.12):
    def kernel(a, b):
        return np.exp(-0.5 * (np.subtract.outer(a, b) / length) ** 2)

    weights = np.linalg.solve(kernel(x, x) + 0.05**2 * np.eye(len(x)), kernel(x, at))
    return y @ weights, np.sqrt(1 - np.sum(weights * kernel(x, at), 0))


def improvement(mean, sd, best):
    draws = stats.norm.ppf((np.arange(4000) + 0.5) / 4000)
    return np.maximum(mean[:, None] + sd[:, None] * draws - best, 0).mean(1)


def regret(x):
    return truth(np.linspace(0, 1, 20001)).max() - truth(x).max()


def drawn_regrets(shown, layer):
    """The upper quartile and the median."""
    band, median = shown.shapes(f"regret/{layer}")
    return np.array(band["high"]), np.array(median["y"])


class BayesianOptimisation(unittest.TestCase):
    def test_the_next_place_is_the_peak_of_the_bound(self):
        for seed in SEEDS:
            x, y = measurements(step(BOUND, seed=seed))
            for kappa in (0, 2, 5):
                result = step(BOUND, seed=seed, exploration=kappa).eval(GRID)
                mean, sd = posterior(x, y, np.append(GRID, result["next"]))
                bound = mean + kappa * sd
                np.testing.assert_allclose(result["worth"], bound[:-1], atol=1e-6)
                self.assertGreater(bound[-1], bound.max() - 1e-3)

    def test_pure_exploitation_stays_put_and_often_sticks(self):
        regrets = []
        for seed in range(12):
            x, _ = measurements(step(GREEDY, seed=seed))
            self.assertLess(np.ptp(x[-4:]), 0.05)
            regrets.append(regret(x))
        self.assertTrue(0.2 < np.mean(np.array(regrets) > 0.5) < 0.8)
        self.assertAlmostEqual(step(GREEDY).eval()["regret"][10], regrets[2], places=4)
        self.assertGreater(regrets[2], 0.9)
        self.assertLess(regret(measurements(step(GREEDY, exploration=2))[0]), 0.02)

    def test_expected_improvement_is_the_average_gain_and_shrinks(self):
        for seed in SEEDS:
            peaks = []
            for measured in (0, 10):
                shown = step(IMPROVEMENT, seed=seed, measured=measured)
                (x, y), result = measurements(shown), shown.eval(GRID)
                best = posterior(x, y, x)[0].max()
                gain = improvement(*posterior(x, y, GRID), best)
                self.assertAlmostEqual(result["best"], best, places=6)
                np.testing.assert_allclose(result["worth"], gain, atol=2e-4)
                peaks.append(gain.max())
            self.assertLess(peaks[1], peaks[0] / 3)

    def test_the_question_can_be_worked_from_its_figures(self):
        for seed in SEEDS:
            result = step(QUESTION, seed=seed).eval(0.6)
            worked = improvement(result["mean"].round(3), result["epistemic_sd"].round(3), round(result["best"], 3))
            self.assertAlmostEqual(worked[0], result["worth"][0], delta=0.002)

    def test_the_band_stays_wide_where_it_cannot_win(self):
        for seed in SEEDS:
            x, y = measurements(step(BAND, seed=seed))
            mean, sd = posterior(x, y, GRID)
            self.assertGreater(sd.max(), 4 * sd[mean.argmax()])
            self.assertLess((mean + 2 * sd)[sd.argmax()], mean.max())

    def test_expected_improvement_beats_random_search_and_sticks_less_than_probability(self):
        for seed in SEEDS[:3]:
            upper, median = drawn_regrets(step(REPEATS, seed=seed), "guided")
            self.assertLess(10 * median[10], drawn_regrets(step(REPEATS, seed=seed), "random")[1][10])
            self.assertLess(10 * upper[10], drawn_regrets(step(REPEATS, seed=seed, acquisition="pi"), "guided")[0][10])

    def test_on_branins_function_the_gain_comes_late(self):
        for seed in SEEDS[:2]:
            guided, random = (drawn_regrets(step(BRANIN, seed=seed), layer)[1] for layer in ("guided", "random"))
            self.assertGreater(guided[5], random[5] / 4)
            self.assertLess(guided[30], random[30] / 10)
            places = step(BRANIN, seed=seed, repeats=1).shapes("prediction/data")[0]
            a, b = np.array(places["x"]), np.array(places["y"])
            branin = (
                (b - 5.1 * a**2 / (4 * np.pi**2) + 5 * a / np.pi - 6) ** 2 + (10 - 10 / (8 * np.pi)) * np.cos(a) + 10
            )
            self.assertLess(np.median(branin[-10:]), np.median(branin[3:13]) / 3)
            self.assertGreater(np.sum((np.isin(a, (-5, 10)) | np.isin(b, (0, 15)))[3:13]), 2)

    def test_a_long_length_scale_stops_the_search_and_a_sound_one_mends_it(self):
        regrets = []
        for seed in SEEDS:
            x, y = measurements(step(OVERCONFIDENT, seed=seed))
            mean, sd = posterior(x, y, GRID, length=1)
            self.assertGreater(np.mean(np.abs(truth(GRID) - mean) > 2 * sd), 0.6)
            regrets.append(regret(x))
            self.assertLess(regret(measurements(step(REPAIR, seed=seed, length_scale=0.1))[0]), 0.01)
        self.assertGreater(np.median(regrets), 0.5)
        short = [step(REPAIR, seed=seed, length_scale=0.01).eval()["regret"][10] for seed in range(12)]
        self.assertGreater(np.mean(np.array(short) > 0.01), 0.25)

    def test_the_listing_has_the_labs_acquisition_and_fails_with_a_long_length_scale(self):
        listing, shown = Listing(LESSON), step(IMPROVEMENT, measured=3)
        values, stuck = listing.run(), listing.changed("= 0.12, 0.05", "= 1.0, 0.05").run()
        gain = values["expected_improvement"](*measurements(shown))
        np.testing.assert_allclose(gain, shown.eval(GRID)["worth"], atol=1e-5)
        self.assertLess(values["regret"], 0.02)
        self.assertFalse(listing.accepts(values["regret"]))
        self.assertTrue(listing.accepts(stuck["regret"]))
        self.assertGreater(np.abs(stuck["x"] - GRID[truth(GRID).argmax()]).min(), 0.05)

    def test_the_worked_example(self):
        mean, sd = np.array([0.8, 1]), np.array([0.4, 0.1])
        np.testing.assert_allclose(improvement(mean, sd, 1), [0.079, 0.04], atol=5e-4)
        np.testing.assert_allclose(mean + 2 * sd, [1.6, 1.2])
        self.assertLess(np.ptp(mean + answer("When does the choice change?") * sd), 1e-3)
