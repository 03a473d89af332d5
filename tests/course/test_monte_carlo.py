"""The claims of the lesson monte-carlo, against closed forms and the targets' known moments."""

import unittest

import numpy as np
from scenes import Listing, Step, written_steps
from scipy import stats

SEEDS = (1, 2, 6)


def step(title: str, **changes: object) -> Step:
    return Step("monte-carlo", title, **changes)


def results(name: str, title: str, **changes: object) -> np.ndarray:
    return np.array([step(title, seed=seed, **changes).eval()[name] for seed in SEEDS])


def answer(question: str) -> float:
    asked = (step["ask"] for step in written_steps("monte-carlo") if "ask" in step)
    return next(float(ask["answer"]) for ask in asked if ask["id"] == question)


class MonteCarlo(unittest.TestCase):
    def test_the_error_falls_with_the_root_of_the_count(self) -> None:
        for samples in (100, 1600):
            runs = [step("More samples, smaller error", seed=seed, samples=samples).eval() for seed in range(20)]
            self.assertEqual({run["acceptance"] for run in runs}, {1})
            error = np.sqrt(np.mean([run["sample_mean"][0] ** 2 for run in runs]))
            self.assertAlmostEqual(error * np.sqrt(samples), 1, delta=0.4)

    def test_rejection_accepts_one_over_the_bound_and_is_exact(self) -> None:
        for width in (1, 1.2, 6):
            found = step("Rejection sampling", proposal_width=width, samples=5000).eval()
            expected = 5000 / found["envelope"]
            self.assertAlmostEqual(5000 * found["acceptance"], expected, delta=4 * np.sqrt(expected))
            self.assertAlmostEqual(found["sample_mean"][0], -0.28, delta=4 * 1.7 / np.sqrt(expected))

    def test_the_bound_grows_exponentially(self) -> None:
        title = "Rejection in 20 dimensions"
        np.testing.assert_allclose(results("acceptance", title, dimensions=2), 0.44, atol=0.04)
        self.assertAlmostEqual(step(title).eval()["envelope"], 3325, delta=10)
        self.assertLess(results("ess", title).max(), 6)

    def test_importance_weights_are_the_ratio_of_the_densities(self) -> None:
        scene = step("Where it fails: a narrow proposal")
        w = np.concatenate([np.c_[dots["x"], dots["y"]] for dots in scene.shapes("path/draws") if dots["x"]])
        ratio = stats.multivariate_normal(cov=[[1, 0.9], [0.9, 1]]).pdf(w) / stats.norm(0, 0.44).pdf(w).prod(axis=1)
        found = scene.eval()
        np.testing.assert_allclose(found["sample_mean"], ratio @ w / ratio.sum(), atol=1e-4)
        self.assertAlmostEqual(found["ess"], ratio.sum() ** 2 / (ratio @ ratio), delta=0.1)

    def test_importance_sampling_finds_the_mean(self) -> None:
        np.testing.assert_allclose(results("sample_mean", "Importance sampling")[:, 0], -0.28, atol=0.35)

    def test_the_task_needs_a_width_near_one(self) -> None:
        title = "Choose a proposal distribution"
        for width in (0.3, 3, 6):
            self.assertLess(results("ess", title, proposal_width=width).max(), 120)
        self.assertGreater(results("ess", title, proposal_width=1.1).min(), 200)

    def test_a_narrow_proposal_underestimates_the_variance(self) -> None:
        def sd(**changes: object) -> np.ndarray:
            return np.sqrt(results("sample_covariance", "Where it fails: a narrow proposal", **changes)[:, 0, 0])

        self.assertLess(sd().max(), 0.8)
        self.assertLess(np.median(sd(samples=5000)), 0.85)
        np.testing.assert_allclose(sd(proposal_width=1.5, samples=5000), 1, atol=0.06)

    def test_each_dimension_costs_the_same_factor(self) -> None:
        title = "Where it fails: many dimensions"
        factor = 1 / stats.norm.expect(lambda w: stats.norm.pdf(w) / stats.norm(0, 1.5).pdf(w), lb=-9, ub=9)
        self.assertAlmostEqual(factor, 0.83, 2)
        self.assertAlmostEqual(100 * np.log10(factor), -8, 1)
        for count in (2, 10):
            np.testing.assert_allclose(results("ess", title, dimensions=count), 1000 * factor**count, rtol=0.25)
        self.assertLess(results("ess", title).max(), 50)

    def test_the_worked_examples_and_the_constant_answers(self) -> None:
        self.assertAlmostEqual(stats.binom(400, 0.2).std() / 400, 0.02)
        self.assertAlmostEqual(3 / np.sqrt(answer("count")), 0.05)
        self.assertAlmostEqual(stats.norm.pdf(1) / (2 * stats.norm(0, 2).pdf(1)), 0.69, 2)
        self.assertAlmostEqual(np.average([2, 4, 6, 8], weights=[1, 1, 2, 4]), 6.25)
        for ratios, size in [([1, 1, 2, 4], 2.9), ([1, 1, 1, 1, 16], answer("effective"))]:
            self.assertAlmostEqual(sum(ratios) ** 2 / np.dot(ratios, ratios), size, delta=0.01)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("monte-carlo")
        before, after = listing.run(), listing.changed("M = 2", "M = 10").run()
        for ours in (before, after):
            found = step("Where it fails: many dimensions", dimensions=ours["M"], samples=20_000).eval()
            self.assertAlmostEqual(ours["fraction"], found["ess"] / 20_000, delta=0.015)
            self.assertAlmostEqual(ours["estimate"], 1, delta=0.04)
        self.assertTrue(listing.accepts(after["fraction"]))
        self.assertFalse(listing.accepts(before["fraction"]))
