"""What "Uncertain hyperparameters" claims."""

import unittest
from functools import partial

import numpy as np
from gp_reference import SEEDS, fit, rbf, sine
from numpy.testing import assert_allclose
from scenes import Listing, Step
from scipy.stats import norm

step = partial(Step, "uncertain-hyperparameters")
BEST = "The best length-scale can mislead"
PEAKS = "When is one value enough?"
POSTERIOR = "The posterior of the length-scale"
AVERAGE = "Averaging over length-scales"
MIXTURE = "Combine two predictions"
OFTEN = "How often is the band right?"
WIDTH = "The width of the hyperprior"
THREE = "Three unknown hyperparameters"
FAILS = "Where it fails"
INSIDE = np.linspace(0, 1, 21)
LENGTHS = np.geomspace(0.003, 30, 41)


def along_lengths(rows: np.ndarray, at: np.ndarray, lengths: np.ndarray = LENGTHS) -> list[np.ndarray]:
    """The means, the standard deviations and the log evidences, with a row for each length-scale."""
    return [np.array(part) for part in zip(*(fit(rbf(length), 0.3, rows, at) for length in lengths), strict=True)]


def posterior(evidences: np.ndarray, lengths: np.ndarray = LENGTHS, spread: float = 1) -> np.ndarray:
    weights = np.exp(evidences - evidences.max()) * norm.pdf(np.log(lengths / 0.3), scale=spread)
    return weights / weights.sum()


def coverages(points: int, worlds: int) -> np.ndarray:
    """How often the sine is in the best length-scale's band, and in the averaged one."""
    rng, held = np.random.default_rng(0), []
    for _ in range(worlds):
        x = rng.random(points)
        means, sds, evidences = along_lengths(np.c_[x, sine(x) + 0.3 * rng.normal(size=points)], INSIDE[::2])
        ranks = norm.cdf(sine(INSIDE[::2]), means, sds)
        held.append(np.abs(np.array([ranks[evidences.argmax()], posterior(evidences) @ ranks]) - 0.5) < 0.475)
    return np.mean(held, axis=(0, 2))


class UncertainHyperparameters(unittest.TestCase):
    def test_the_best_length_is_sure_wrong_and_barely_best(self) -> None:
        found = step(BEST).eval(INSIDE)
        evidences = along_lengths(step(BEST).rows(), INSIDE)[2]
        self.assertAlmostEqual(found["log_evidence"], evidences.max(), delta=0.01)
        self.assertLess(found["log_evidence"] - evidences[LENGTHS < 0.3].min(), 0.7)
        self.assertGreater(np.mean(np.abs(found["mean"] - sine(INSIDE)) > 2 * found["epistemic_sd"]), 0.5)

    def test_the_evidence_narrows_with_points(self) -> None:
        for seed in (1, 2, 5):
            few, _, many = (
                np.sum(curve["y"]) for curve in step(PEAKS, seed=seed).shapes("length/evidence") if curve["y"]
            )
            self.assertGreater(few, 2 * many)

    def test_the_curves_and_the_draws_are_the_posterior(self) -> None:
        for points, spread in ((4, 1), (4, 0.1), (20, 3)):
            scene = step(POSTERIOR, points=points, hyperprior_sd=spread)
            (curve,), (draws,) = scene.shapes("length/posterior"), scene.shapes("length/draws")
            lengths = np.array(curve["x"])
            weights = posterior(along_lengths(scene.rows(), INSIDE[:1], lengths)[2], lengths, spread)
            assert_allclose(curve["y"], weights / weights.max(), atol=1e-4)
            assert_allclose(
                np.interp(np.quantile(draws["x"], [0.2, 0.8]), lengths, weights.cumsum()), [0.2, 0.8], 0, 0.15
            )

    def test_the_average_is_the_integral_and_need_not_be_wider(self) -> None:
        ratios = {}
        for seed in (2, 5, 6):
            found = step(AVERAGE, seed=seed).eval(0.3 if seed == 5 else 0.45)
            means, sds, evidences = along_lengths(step(BEST, seed=seed).rows(), found["at"])
            weights = posterior(evidences)
            spread = np.sqrt(weights @ (sds**2 + means**2) - (weights @ means) ** 2)
            assert_allclose([found["mean"], found["epistemic_sd"]], [weights @ means, spread], atol=0.06)
            assert_allclose(found["sd_as_set"], step(BEST, seed=seed).eval(found["at"])["epistemic_sd"])
            ratios[seed] = found["epistemic_sd"][0] / found["sd_as_set"][0]
        self.assertGreater(ratios[5], 2)
        self.assertLess(ratios[6], 1)

    def test_two_draws_mix_by_the_formula(self) -> None:
        noise = np.random.default_rng(0).normal(size=200_000)
        for seed in SEEDS:
            found = step(MIXTURE, seed=seed).eval(1.3)
            mean, sd = found["mean"][0], found["epistemic_sd"][0]
            mixed = np.r_[mean + sd * noise, 1.5 + 0.9 * noise]
            self.assertAlmostEqual(np.sqrt((sd**2 + 0.81) / 2 + (mean - 1.5) ** 2 / 4), mixed.std(), delta=0.005)

    def test_coverage_over_many_data_sets(self) -> None:
        assert_allclose(coverages(4, 300), [0.85, 0.96], atol=0.025)
        assert_allclose(coverages(20, 100), 0.95, atol=0.025)
        for seed in (1, 2, 5):
            found = step(OFTEN, seed=seed).eval(INSIDE[4:-4])
            self.assertAlmostEqual(np.median(found["epistemic_sd"] / found["sd_as_set"]), 1, delta=0.2)

    def test_a_narrow_hyperprior_is_the_plug_in(self) -> None:
        narrow = step(WIDTH).eval(0.3)
        assert_allclose(narrow["epistemic_sd"], narrow["sd_as_set"], rtol=0.02)
        self.assertGreater(step(WIDTH, hyperprior_sd=2.5).eval(0.3)["epistemic_sd"][0], 0.4)

    def test_points_draw_the_cloud_together(self) -> None:
        few, many = (step(THREE, points=points, samples=200).shapes("evidence/draws")[0] for points in (6, 40))
        for axis in "xy":
            self.assertGreater(np.log(few[axis]).std(), 2 * np.log(many[axis]).std())

    def test_a_wrong_hyperprior_misses(self) -> None:
        for changes, least, most in (
            ({}, 0, 0.6),
            ({"hyperprior_sd": 3}, 0.9, 1),
            ({"hyperprior_median": 0.2}, 0.9, 1),
        ):
            found = step(FAILS, **changes).eval(INSIDE)
            held = np.mean(np.abs(found["mean"] - sine(INSIDE)) < 2 * found["epistemic_sd"])
            self.assertTrue(least <= held <= most, (changes, held))

    def test_the_worked_examples_and_the_constant_answer(self) -> None:
        answer = float(step("Compute a posterior probability").written["ask"]["answer"])
        for prior, evidences, quoted in (([0.5, 0.5], [-5, -4], 0.73), ([0.8, 0.2], [-6, -4], answer)):
            weights = prior * np.exp(evidences)
            self.assertAlmostEqual(weights[1] / weights.sum(), quoted, delta=0.002)
        noise = np.random.default_rng(0).normal(size=200_000)
        self.assertAlmostEqual(np.r_[0.2 * noise, 1 + 0.6 * noise].std(), 0.67, delta=0.005)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("uncertain-hyperparameters")
        ours, changed = listing.run(), listing.changed("0.3, 0.3, 1.0", "0.3, 2.0, 0.2").run()
        for result in (ours, changed):
            found = step(WIDTH, hyperprior_median=result["median"], hyperprior_sd=result["width"]).eval(0.3)
            assert_allclose([result["mean"], result["sd"]], [found["mean"][0], found["epistemic_sd"][0]], atol=0.06)
        self.assertAlmostEqual(ours["sd"], 0.63, delta=0.005)
        self.assertFalse(listing.accepts(ours["sd"]))
        self.assertTrue(listing.accepts(changed["sd"]))
