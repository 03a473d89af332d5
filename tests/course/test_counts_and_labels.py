"""What "Counts and labels" claims."""

import unittest
from functools import partial

import numpy as np
from gp_reference import SEEDS
from numpy.testing import assert_allclose
from scenes import LESSONS, Listing, Step
from scipy.special import expit, log_expit
from scipy.stats import poisson

step = partial(Step, "counts-and-labels")


def log_likelihood(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return log_expit((2 * rows[:, 1] - 1) * (weights @ [np.ones(len(rows)), rows[:, 0]])).sum(axis=-1)


def posterior(rows: np.ndarray, spread: float) -> tuple[np.ndarray, np.ndarray]:
    """A grid of weights, and the probability of each."""
    grid = spread * np.mgrid[-3:3:121j, -2:4.5:131j].reshape(2, -1).T
    logs = log_likelihood(rows, grid) - (grid**2).sum(axis=1) / (2 * spread**2)
    return grid, np.exp(logs - np.logaddexp.reduce(logs))


def offset(scene: Step) -> float:
    """From Laplace's centre to the true posterior's mean, in Laplace's standard deviations."""
    found = scene.eval(0)
    grid, mass = posterior(scene.rows(), found["prior_sd"])
    gap = mass @ grid - found["weights"]
    return np.sqrt(gap @ np.linalg.solve(found["weight_covariance"], gap))


class CountsAndLabels(unittest.TestCase):
    def test_gaussian_noise_suits_counts_badly(self) -> None:
        for seed in SEEDS:
            x, y = step("Gaussian noise does not suit counts", seed=seed).rows().T
            self.assertLess(step("Gaussian noise does not suit counts", seed=seed).eval(0.75)["low"][0], -2)
            residuals = y - step("Gaussian noise does not suit counts", seed=seed).eval(x)["mean"]
            self.assertGreater(residuals[abs(x - 0.25) < 0.2].std(), 1.5 * residuals[abs(x - 0.75) < 0.2].std())

    def test_poisson_bands_stay_above_zero_and_widen_at_the_peak(self) -> None:
        for points in (2, 40):
            found = step("Poisson regression", points=points, samples=200).eval(np.linspace(0, 1, 9))
            self.assertGreaterEqual(found["low"].min(), 0)
        widths = found["high"] - found["low"]
        self.assertGreater(widths[2], 2 * widths[6])
        assert_allclose(found["total_sd"] ** 2, found["mean"] + found["epistemic_sd"] ** 2, rtol=1e-3)

    def test_the_chance_of_no_events(self) -> None:
        for seed in SEEDS:
            found = step("The probability of no events", seed=seed).eval(0.75)
            rate = np.exp(np.round(found["weights"] @ [1, -1, 0], 3))
            self.assertAlmostEqual(np.exp(-found["mean"][0]), poisson.pmf(0, rate), places=3)
            self.assertTrue(0.2 < poisson.pmf(0, rate) < 0.9)

    def test_hmc_averages_the_logistic_curves(self) -> None:
        at, doubts = np.array([0.2, 0.5, 0.8]), []
        for points in (30, 200):
            found = step("Logistic regression", points=points).eval(at)
            grid, mass = posterior(step("Logistic regression", points=points).rows(), 5)
            assert_allclose(found["mean"], mass @ expit(grid @ [np.ones(3), at]), atol=0.015)
            doubts.append(found["epistemic_sd"][1])
        self.assertLess(doubts[1], 0.6 * doubts[0])

    def test_the_dose_for_odds_of_three(self) -> None:
        for seed in range(1, 8):
            intercept, slope = step("Finding a dose", seed=seed).eval(0)["weights"].round(2)
            dose = (np.log(3) - intercept) / slope
            self.assertTrue(0 < dose < 1.5)
            self.assertAlmostEqual(step("Finding a dose", seed=seed).eval(dose)["mean"][0], 0.75, delta=0.005)

    def test_laplace_has_the_peak_and_the_curvature(self) -> None:
        rows, found = step("The Laplace approximation").rows(), step("The Laplace approximation").eval(0)
        design = np.c_[np.ones(len(rows)), rows[:, 0]]
        chances = expit(design @ found["weights"])
        assert_allclose(design.T @ (rows[:, 1] - chances), found["weights"] / 25, atol=1e-4)
        precision = np.eye(2) / 25 + design.T * chances * (1 - chances) @ design
        assert_allclose(np.linalg.inv(found["weight_covariance"]), precision, rtol=1e-4)

    def test_laplace_is_close_with_many_labels(self) -> None:
        at = np.linspace(0, 1, 11)
        many, few = (
            np.mean([offset(step("The Laplace approximation", seed=seed, points=n)) for seed in SEEDS])
            for n in (200, 10)
        )
        self.assertLess(many, few)
        for seed in SEEDS:
            self.assertLess(offset(step("The Laplace approximation", seed=seed)), 0.3)
            sampled, quick = (
                step("The Laplace approximation", seed=seed, inference=method).eval(at) for method in ("hmc", "laplace")
            )
            assert_allclose([quick["mean"], quick["epistemic_sd"]], [sampled["mean"], sampled["epistemic_sd"]], 0, 0.02)

    def test_separated_labels_have_no_best_slope(self) -> None:
        slopes = np.c_[np.zeros(20), np.linspace(-5, 60, 20)]
        self.assertTrue(np.all(np.diff(log_likelihood(step("Separated labels").rows(), slopes)) > 0))

    def test_laplace_spills_over_the_cliff(self) -> None:
        quick = step("Where it fails", inference="laplace").eval(0.9)
        grid, mass = posterior(step("Where it fails").rows(), 10)
        self.assertLess(mass[grid[:, 1] <= 0].sum(), 0.001)
        direction = np.array([1, 0.9])
        lowest = direction @ quick["weights"] - 1.96 * np.sqrt(direction @ quick["weight_covariance"] @ direction)
        self.assertLess(expit(lowest), 0.2)
        self.assertLess(mass[expit(grid @ direction) < 0.9].sum(), 0.025)
        self.assertGreater(step("Where it fails").eval(0.9)["mean"][0], 0.98)
        offsets = [offset(step("Where it fails", inference="laplace", prior_sd=spread)) for spread in (0.3, 3, 10, 30)]
        self.assertEqual(offsets, sorted(offsets))
        self.assertLess(offsets[0], 0.02)

    def test_the_curvature_of_a_constant(self) -> None:
        for seed in SEEDS:
            found = step("The standard deviation of one weight", seed=seed).eval(0)
            chance = expit(found["weights"][0]).round(3)
            by_hand = (1 + 12 * chance * (1 - chance)) ** -0.5
            self.assertAlmostEqual(np.sqrt(found["weight_covariance"][0, 0]), by_hand, delta=0.001)

    def test_on_real_tumours_laplace_has_a_similar_mean_and_a_wider_band(self) -> None:
        title = "Laplace and HMC on real tumours"
        source = np.loadtxt(LESSONS.parent / "data" / "breast_cancer.csv", str, delimiter=",", skiprows=1)[::10]
        rows = np.c_[source[:, 0].astype(float), source[:, -1] == "malignant"]
        assert_allclose(step(title).rows(), rows)
        self.assertEqual(len(rows), 57)
        at = np.array([8, 12, 14, 16, 18, 28])
        centre, scale = rows[:, 0].mean(), rows[:, 0].std()
        grid, mass = posterior(np.c_[(rows[:, 0] - centre) / scale, rows[:, 1]], 5)
        exact = mass @ expit(grid @ [np.ones(len(at)), (at - centre) / scale])
        quick = step(title, inference="laplace").eval(at)
        assert_allclose(quick["mean"], exact, atol=0.06)
        for seed in SEEDS:
            sampled = step(title, seed=seed).eval(at)
            assert_allclose(sampled["mean"], exact, atol=0.025)
            self.assertTrue((quick["epistemic_sd"] > sampled["epistemic_sd"])[[1, 3, 4]].all())

    def test_the_listing_is_the_labs_laplace_approximation(self) -> None:
        listing = Listing("counts-and-labels")
        found, changed = listing.run(), listing.changed("prior_sd = 10.0", "prior_sd = 100.0").run()
        for result in (found, changed):
            expected = step("Where it fails", inference="laplace", prior_sd=result["prior_sd"]).eval(0)
            assert_allclose(result["w"], expected["weights"], atol=0.02)
            assert_allclose(result["covariance"], expected["weight_covariance"], rtol=0.01, atol=0.01)
        self.assertTrue(listing.accepts(changed["slope_sd"]))
        self.assertFalse(listing.accepts(found["slope_sd"]))
        self.assertGreater(changed["slope_sd"], changed["w"][1])

    def test_the_worked_examples(self) -> None:
        assert_allclose(poisson.pmf([0, 3], np.exp(0.7)), [0.13, 0.18], atol=0.005)
        answer = float(step("Worked example: odds and doses").written["ask"]["answer"])
        assert_allclose(expit(-2 + 4 * np.array([1, 0.85, 0.25])), [0.88, 0.8, answer], atol=0.005)
        w = np.log(0.7 / 0.3) + np.array([-1e-3, 0, 1e-3])
        energy = 20 * np.logaddexp(0, w) + w**2 / 8
        assert_allclose([w[1], (np.diff(energy, 2)[0] / 1e-6) ** -0.5], [0.85, 0.474], atol=0.003)
