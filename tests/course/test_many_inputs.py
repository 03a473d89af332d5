"""What "Many inputs" claims."""

import csv
import unittest
from functools import partial

import numpy as np
from gp_reference import SEEDS, fit, rbf
from numpy.testing import assert_allclose
from numpy.typing import ArrayLike
from scenes import LESSONS, Listing, Step
from scipy.spatial.distance import pdist

step = partial(Step, "many-inputs")
ONE_LENGTH = "One length-scale for two inputs"
TWO_LENGTHS = "A length-scale for each input"
CORRELATION = "Compute a correlation"
CURSE = "The curse of dimensionality"
DISTANCE = "The distance with 150 inputs"
SHARED = "Does a longer length-scale help?"
ARD = "Automatic relevance determination"
FAILS = "Where it fails"


def error(rows: np.ndarray, seen: int, length: ArrayLike) -> float:
    mean = fit(rbf(length), 0.1, rows[:seen], rows[seen:, :-1]).mean
    return np.sqrt(np.mean((mean - rows[seen:, -1]) ** 2))


class ManyInputs(unittest.TestCase):
    def test_two_lengths_beat_any_shared_one(self) -> None:
        for seed in SEEDS:
            rows, found = step(ONE_LENGTH, seed=seed).rows(), step(TWO_LENGTHS, seed=seed).eval()
            self.assertAlmostEqual(step(ONE_LENGTH, seed=seed).eval()["unseen_rmse"], error(rows, 15, 0.2))
            self.assertAlmostEqual(found["unseen_rmse"], error(rows, 15, found["length_scales"]))
            self.assertGreater(found["length_scales"][1], 3 * found["length_scales"][0])
            self.assertLess(found["unseen_rmse"], min(error(rows, 15, each) for each in np.geomspace(0.06, 18, 30)))

    def test_the_correlation_is_a_product(self) -> None:
        for seed in SEEDS:
            ((first, second, y),) = step(CORRELATION, seed=seed).rows()
            correlation = step(CORRELATION, seed=seed).eval([0.5, second + 0.8])["mean"][0] * 1.01 / y
            self.assertAlmostEqual(correlation, 0.923 * np.exp(-((first - 0.5) ** 2) / 0.18), places=3)

    def test_only_two_inputs_make_the_targets(self) -> None:
        rows = step(CURSE).rows()
        self.assertAlmostEqual(np.std(rows[:, -1] - np.sin(2 * np.pi * rows[:, 0]) - rows[:, 1]), 0.1, delta=0.02)
        for title in (SHARED, ARD, FAILS):
            assert_allclose(step(title).written["data"]["rows"], rows)

    def test_idle_inputs_push_the_rows_apart(self) -> None:
        rows, errors, spreads = step(CURSE).rows(), [], []
        for used in (1, 2, 4, 10):
            scene = step(CURSE, used_inputs=used)
            errors.append(scene.eval()["unseen_rmse"])
            self.assertAlmostEqual(errors[-1], error(rows[:, [*range(used), -1]], 40, 0.25))
            distances = pdist(rows[:40, :used])
            self.assertAlmostEqual(np.mean(distances**2), used / 6, delta=0.2 * used / 6)
            spreads.append(distances.std() / distances.mean())
            (bars,) = scene.shapes("distances/pairs")
            self.assertAlmostEqual(np.average(bars["x"], weights=bars["high"]), distances.mean(), delta=0.01)
        self.assertEqual(spreads, sorted(spreads, reverse=True))
        self.assertTrue(errors[1] < 0.15 < errors[2] < errors[3])
        self.assertAlmostEqual(errors[3], np.sqrt(np.mean(rows[40:, -1] ** 2)), delta=0.05)
        (kernel,) = step(CURSE).shapes("distances/kernel")
        assert_allclose(kernel["y"], np.exp(-0.5 * (np.array(kernel["x"]) / 0.25) ** 2), atol=1e-6)

    def test_a_longer_shared_length_helps_only_a_little(self) -> None:
        rows = step(SHARED).rows()
        errors = np.array([error(rows, 40, length) for length in np.geomspace(0.14, 40, 40)])
        self.assertGreater(np.mean(errors < 0.6), 0.1)
        self.assertLess(error(rows, 40, 1), 0.6)
        self.assertGreater(errors.min(), 3 * step(CURSE).eval()["unseen_rmse"])

    def test_the_evidence_finds_the_two_inputs(self) -> None:
        for used in (2, 10):
            found = step(ARD, used_inputs=used).eval()
            self.assertGreater(found["relevance"][:2].min(), 10 * found["relevance"][2:].max())
            self.assertGreater(found["length_scales"][2:].min(), 20)
            self.assertLess(found["unseen_rmse"], 0.13)

    def test_ten_rows_overfit_and_thirty_do_not(self) -> None:
        few, more = step(FAILS).eval(), step(FAILS, seen=30).eval()
        self.assertGreater(few["relevance"][2:].max(), few["relevance"][1])
        self.assertLess(few["noise_sd"], 0.02)
        self.assertLess(few["unseen_coverage"], 0.6)
        self.assertLess(more["unseen_rmse"], 0.5 * few["unseen_rmse"])
        (dots,) = step(FAILS).shapes("unseen/mean")
        assert_allclose(sorted(dots["x"]), sorted(step(CURSE).rows()[10:, -1]))
        self.assertAlmostEqual(np.sqrt(np.mean(np.subtract(dots["x"], dots["y"]) ** 2)), few["unseen_rmse"], places=4)

    def test_the_typical_distance(self) -> None:
        (bars,) = step(DISTANCE).shapes("distances/pairs")
        self.assertAlmostEqual(np.sqrt(np.average(np.square(bars["x"]), weights=bars["high"])), 0.58, delta=0.03)
        distances = pdist(np.random.default_rng(0).random((300, 150)))
        self.assertAlmostEqual(
            np.sqrt(np.mean(distances**2)), float(step(DISTANCE).written["ask"]["answer"]), delta=0.02
        )

    def test_the_worked_example(self) -> None:
        self.assertAlmostEqual(rbf([0.5, 4])(np.zeros((1, 2)), np.array([[0.5, 0.8]]))[0, 0], 0.59, delta=0.005)
        self.assertAlmostEqual(np.mean(pdist(np.random.default_rng(0).random((500, 24))) ** 2), 4, delta=0.1)

    def test_logp_predicts_solubility_and_the_smaller_bars_depend_on_the_rows(self) -> None:
        title = "Which properties predict solubility?"
        rows = step(title).rows()
        with (LESSONS.parent / "data" / "solubility.csv").open(encoding="utf-8") as file:
            bundled = {tuple(map(float, row[1:])) for row in list(csv.reader(file))[1:]}
        self.assertEqual(len(rows), 140)
        self.assertLessEqual(set(map(tuple, rows)), bundled)
        level = rows[:80, -1].mean()
        self.assertAlmostEqual(np.sqrt(np.mean((rows[80:, -1] - level) ** 2)), 1.9, delta=0.05)
        for seed in SEEDS:
            found = step(title, seed=seed).eval()
            self.assertEqual(found["relevance"].argmax(), 0)
            kernel = rbf(found["length_scales"], found["signal_sd"])
            errors = fit(kernel, found["noise_sd"], rows[:80], rows[80:, :-1], level).mean - rows[80:, -1]
            self.assertAlmostEqual(found["unseen_rmse"], np.sqrt(np.mean(errors**2)), places=4)
            self.assertLess(found["unseen_rmse"], 0.9)
        self.assertGreater(np.abs(step(title, seen=40).eval()["relevance"] - found["relevance"]).max(), 0.2)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("many-inputs")
        ours = listing.run()
        self.assertTrue(ours["lengths"][:2].max() <= 2 and ours["lengths"][2:].min() >= 16)
        self.assertFalse(listing.accepts(ours["lengths"][2]))
        changed = listing.changed("X[:, 1]", "np.sin(3 * X[:, 2])").run()["lengths"]
        self.assertTrue(listing.accepts(changed[2]))
        assert_allclose([ours["lengths"][2], changed[1]], 64)
        rows = step(CURSE).rows()[:40]
        ours["log_evidence"].__globals__.update(X=rows[:, :4], y=rows[:, -1])
        scales = ",".join(map(str, [*ours["lengths"], *[1] * 6]))
        found = step(CURSE, used_inputs=4, length_scale=1, input_scales=scales).eval()
        self.assertAlmostEqual(ours["log_evidence"](ours["lengths"]), found["log_evidence"], places=4)
