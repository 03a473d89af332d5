"""The claims of the lesson sampling, against the targets' known moments and the drawn chains."""

import unittest

import numpy as np
from scenes import Listing, Step, written_steps
from scipy import signal, stats

SEEDS = range(1, 7)


def step(title: str, **changes: object) -> Step:
    return Step("sampling", title, **changes)


def median(name: str, title: str, **changes: object) -> float:
    return np.median([step(title, seed=seed, **changes).eval()[name] for seed in SEEDS[:3]])


def answer(question: str) -> float:
    asked = (step["ask"] for step in written_steps("sampling") if "ask" in step)
    return next(float(ask["answer"]) for ask in asked if ask["id"] == question)


class Sampling(unittest.TestCase):
    def test_rejections_repeat_a_point_as_often_as_the_rule_says(self) -> None:
        rng = np.random.default_rng(0)
        covariance = np.array([[1, 0.9], [0.9, 1]])
        w = rng.multivariate_normal([0, 0], covariance, 50_000)
        for size in (0.3, 1.2, 3):
            pair = np.stack([w, w + size * rng.normal(size=w.shape)])
            energy = (pair @ np.linalg.inv(covariance) * pair).sum(axis=2) / 2
            expected = np.exp(np.minimum(0, energy[0] - energy[1])).mean()
            moved = np.diff(step("The Metropolis algorithm", step_size=size).shapes("path/draws")[0]["x"]) != 0
            self.assertAlmostEqual(moved.mean(), expected, delta=0.04)

    def test_tiny_steps_are_accepted_and_worth_little(self) -> None:
        for seed in SEEDS:
            found = step("Very small steps", seed=seed).eval()
            self.assertAlmostEqual(found["acceptance"], 0.9, delta=0.06)
            self.assertLess(found["ess"], 36)

    def test_the_task_has_an_answer_at_which_most_steps_are_rejected(self) -> None:
        for seed in SEEDS:
            self.assertLess(step("Tune the step size", seed=seed).eval()["ess"], 200)
            best = max(
                (step("Tune the step size", seed=seed, step_size=size).eval() for size in (1, 1.5, 2)),
                key=lambda f: f["ess"],
            )
            self.assertTrue(200 < best["ess"] < 500, best["ess"])
            self.assertLess(best["acceptance"], 0.5)

    def test_the_effective_size_predicts_the_error_of_the_mean(self) -> None:
        runs = [step("The standard error of the mean", seed=seed).eval() for seed in range(20)]
        error = np.sqrt(np.mean([run["sample_mean"][0] ** 2 for run in runs]))
        self.assertAlmostEqual(error * np.sqrt(np.mean([run["ess"] for run in runs])), 1, delta=0.4)

    def test_draws_find_the_spread_that_mean_field_misses(self) -> None:
        for rho, samples in [(0.9, 2000), (-0.98, 5000), (0.98, 5000)]:
            scene = step("Sampling and variational inference", correlation=rho, samples=samples)
            self.assertAlmostEqual(scene.eval()["sample_covariance"][0, 0], 1, delta=0.2)
            self.assertAlmostEqual(np.ptp(scene.shapes("path/q")[0]["x"]) / 4, np.sqrt(1 - rho**2), 2)

    def test_longer_runs_stray_less(self) -> None:
        def error(samples: int) -> float:
            runs = [
                step("Sampling and variational inference", samples=samples - less).eval()
                for less in (0, 10, 20, 30, 40)
            ]
            return np.mean([abs(np.sqrt(run["sample_covariance"][0, 0]) - 1) for run in runs])

        self.assertLess(error(5000), error(120) / 2)

    def test_stuck_chains_disagree_until_they_can_jump(self) -> None:
        for seed in SEEDS:
            self.assertGreater(step("Where it fails", seed=seed).eval()["r_hat"], 1.3)
        self.assertLess(np.quantile(step("Where it fails").shapes("path/draws")[0]["x"], 0.99), 0)
        self.assertLess(median("r_hat", "Where it fails", step_size=3, samples=5000), 1.03)

    def test_the_first_samples_remember_the_start(self) -> None:
        def arrival(seed: int, **changes: object) -> int:
            chain = step("Warm-up", seed=seed, samples=1000, **changes).shapes("path/draws")[0]
            return int(np.argmax(np.subtract(chain["y"], chain["x"]) < 1))

        for seed in SEEDS[:3]:
            self.assertTrue(10 < arrival(seed) < 100)
            self.assertGreater(arrival(seed, step_size=0.05), 100)

    def test_small_and_large_steps_both_cause_autocorrelation(self) -> None:
        for size in (0.05, 0.4, 3):
            scene = step("Autocorrelation", step_size=size)
            chain = np.array(scene.shapes("path/draws")[0]["x"])
            self.assertGreater(np.corrcoef(chain[1:], chain[:-1])[0, 1], 0.8)
            self.assertLess(scene.eval()["ess"], 1800)

    def test_gibbs_has_the_autocorrelation_of_the_squared_correlation(self) -> None:
        for rho in (-0.98, 0, 0.9):
            scene = step("Gibbs sampling", correlation=rho, samples=3000)
            chain = scene.shapes("path/draws")[0]
            x, y = np.array(chain["x"]), np.array(chain["y"])
            self.assertAlmostEqual(np.corrcoef(x[1:], x[:-1])[0, 1], rho**2, delta=0.06)
            self.assertAlmostEqual(np.var(x[1:] - rho * y[:-1]) / (1 - rho**2), 1, delta=0.1)
        self.assertAlmostEqual(median("ess", "Gibbs sampling", correlation=0.99, samples=2800), 100, delta=60)

    def test_the_worked_examples_and_the_constant_answer(self) -> None:
        self.assertAlmostEqual(stats.norm.pdf(2) / stats.norm.pdf(1), 0.22, 2)
        self.assertAlmostEqual(stats.norm.pdf(-1.5) / stats.norm.pdf(0.5), answer("accept"), 3)
        noise = 2 * np.sqrt(1 - 0.8**2) * np.random.default_rng(0).normal(size=(400, 4, 1000))
        chains = signal.lfilter([1], [1, -0.8], noise)[..., 100:]
        self.assertAlmostEqual(chains.mean(axis=(1, 2)).std(), 0.1, delta=0.012)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("sampling")
        before, after = listing.run(), listing.changed("step_size = 1.2", "step_size = 3.0").run()
        for ours in (before, after):
            found = step("The Metropolis algorithm", step_size=ours["step_size"], samples=5000).eval()
            self.assertAlmostEqual(ours["rate"], found["acceptance"], delta=0.015)
            self.assertAlmostEqual(ours["kept"].std(), 1, delta=0.1)
        self.assertTrue(listing.accepts(after["rate"]))
        self.assertFalse(listing.accepts(before["rate"]))
