"""The claims of "Drug discovery", worked from each test row's exported prediction."""

import csv
import functools
import math
import unittest

import numpy as np
from scenes import Listing, Step

LESSON = "drug-discovery"
RETENTION = "Does the uncertainty predict the error?"
CONFORMAL = "Conformal prediction"
WORSE = "Predict the intervals of a worse model"
SHIFTED = "Where conformal prediction fails"
TASK = "How much shift doubles the misses?"
ACTIVE = "Active learning"
GAIN = "Predict the gain over random choice"
NOISE = "Where active learning fails"

SEEDS = (6, 4, 9)


def answer(title):
    return float(Step(LESSON, title).written["ask"]["answer"])


def step(title, **changes):
    return Step(LESSON, title, **changes)


def rms(errors):
    return np.sqrt(np.mean(errors**2))


class Cases:
    def __init__(self, title, **changes):
        rows = list(csv.DictReader(step(title, **changes).exported(".csv", "--panel", "rows").splitlines()))
        names = ("target", "prediction", "total_sd", "conformal_low", "conformal_high")
        target, mean, self.sd, low, high = np.array([[float(row[name]) for row in rows] for name in names])
        self.error = np.abs(target - mean)
        self.coverage = np.mean((low <= target) & (target <= high))
        self.width = np.mean(high - low)
        self.limit = np.median((high - mean) / self.sd)


cases = functools.cache(Cases)


class DrugDiscovery(unittest.TestCase):
    def test_the_figures_are_the_rows(self):
        tested, result = cases(RETENTION, seed=6), step(RETENTION).eval()
        surer = tested.error[np.argsort(tested.sd)[: len(tested.sd) // 2]]
        np.testing.assert_allclose(
            [result[name] for name in ("rmse", "rmse_at_half", "conformal_coverage", "conformal_width", "coverage")],
            [rms(tested.error), rms(surer), tested.coverage, tested.width, np.mean(tested.error < 1.96 * tested.sd)],
            atol=0.005,
        )
        self.assertAlmostEqual(result["conformal_limit"], tested.limit, places=4)
        self.assertEqual(result["calibration_rows"], 134)

    def test_the_spread_is_only_a_rough_guide(self):
        for seed in SEEDS:
            tested = cases(RETENTION, seed=seed)
            half = len(tested.sd) // 2
            self.assertGreater(rms(tested.error[np.argsort(tested.sd)[:half]]), 1.7 * rms(np.sort(tested.error)[:half]))

    def test_the_limit_is_the_score_of_the_derived_rank(self):
        for seed in SEEDS:
            scores = step(CONFORMAL, seed=seed).shapes("limit/calibration")[0]["x"][::2]
            rank = math.ceil(0.95 * (len(scores) + 1))
            self.assertEqual(rank, 129)
            self.assertAlmostEqual(sorted(scores)[rank - 1], cases(RETENTION, seed=seed).limit, places=4)
        tested, drawn = cases(RETENTION, seed=6), step(CONFORMAL).shapes("limit/test")[0]
        np.testing.assert_allclose(drawn["x"][::2], np.sort(tested.error / tested.sd), atol=1e-4)
        np.testing.assert_allclose(drawn["y"][1::2], np.arange(1, len(tested.sd) + 1) / len(tested.sd))

    def test_a_worse_model_keeps_the_coverage_and_pays_in_width(self):
        for seed in SEEDS:
            network, line = cases(RETENTION, seed=seed), cases(WORSE, seed=seed)
            np.testing.assert_allclose([network.coverage, line.coverage], 0.95, atol=0.04)
            self.assertGreater(rms(line.error), 1.2 * rms(network.error))
            self.assertGreater(line.width, 1.1 * network.width)

    def test_a_shift_breaks_the_promise_and_leaves_the_limit(self):
        for seed in SEEDS:
            self.assertLess(cases(SHIFTED, seed=seed).coverage, 0.85)
            self.assertAlmostEqual(cases(SHIFTED, seed=seed).limit, cases(RETENTION, seed=seed).limit, places=4)
        self.assertLess(cases(SHIFTED, shift=2).coverage, 0.5)

    def test_a_small_shift_meets_the_task(self):
        for seed in SEEDS:
            self.assertTrue(any(0.87 < cases(TASK, seed=seed, shift=s).coverage < 0.91 for s in (0.2, 0.35, 0.3, 0.25)))

    def test_the_ring_is_the_most_uncertain_candidate(self):
        for measured in (0, 20):
            shown = step(ACTIVE, measured=measured, repeats=1)
            ring, others = shown.shapes("acquisition/next")[0], shown.shapes("acquisition/candidates")[0]
            self.assertEqual(ring["y"][0], max(others["y"]))

    def test_active_learning_ends_close_to_random_choice(self):
        for seed in SEEDS:
            result = step(GAIN, seed=seed).eval()
            self.assertTrue(0.8 < result["rmse_epistemic"][40] / result["rmse_random"][40] < 1.1)

    def test_total_uncertainty_chases_the_noise(self):
        def share_on_the_right(**changes):
            return np.mean(np.array(step(NOISE, repeats=1, **changes).shapes("fit/data")[0]["x"])[12:] > 2 / 3)

        total = [share_on_the_right(seed=seed) for seed in (3, 4, 5)]
        epistemic = [share_on_the_right(seed=seed, strategy="epistemic") for seed in (3, 4, 5)]
        self.assertGreater(min(total), 0.7)
        self.assertLess(np.mean(epistemic), np.mean(total) - 0.2)
        x, y = step(NOISE).rows().T
        noise = y - 0.5 - np.sin(2 * np.pi * x)
        self.assertGreater(rms(noise[x > 2 / 3]), 2 * rms(noise[x < 1 / 3]))

    def test_the_listing_has_the_labs_limit_and_covers_at_each_level(self):
        listing = Listing(LESSON)
        values, lower = listing.run(), listing.changed("level = 0.95", "level = 0.80").run()
        scores = step(CONFORMAL).shapes("limit/calibration")[0]["x"][::2]
        self.assertAlmostEqual(values["conformal_limit"](scores), cases(RETENTION, seed=6).limit, places=4)
        np.testing.assert_allclose([values["coverage"], lower["coverage"]], [0.95, 0.8], atol=0.02)
        self.assertFalse(listing.accepts(values["limit"]))
        self.assertTrue(listing.accepts(lower["limit"]))

    def test_the_worked_example(self):
        scores = [0.1, 0.3, 0.4, 0.6, 0.7, 0.9, 1.2, 1.5, 2.6]
        limit = scores[math.ceil(0.8 * 10) - 1]
        np.testing.assert_allclose([-3 - limit * 0.6, -3 + limit * 0.6], [-3.9, -2.1])
        self.assertEqual(Listing(LESSON).run()["conformal_limit"](scores), np.inf)
        self.assertEqual(answer("Choose the rank"), math.ceil(0.95 * 51))
