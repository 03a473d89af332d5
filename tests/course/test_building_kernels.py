"""What "Building kernels" claims."""

import unittest
from functools import partial

import numpy as np
from gp_reference import SEEDS, fit, rbf
from numpy.testing import assert_allclose
from scenes import Listing, Step, lab

step = partial(Step, "building-kernels")
PRIORS = "Samples from four priors"
TREND = "A model of the trend"
SHORT = "A short length-scale"
PERIOD = "Find the period"
SUM = "A sum of kernels"
LATER = "Two periods later"
FADING = "Predict the effect of a product"
PRODUCT = "A product of kernels"
THREE = "Trend, season and irregular changes"
FAILS = "Where it fails"


def evidence(title: str, **changes: object) -> float:
    return step(title, **changes).eval(2000)["log_evidence"]


def draws(title: str, **changes: object) -> list[np.ndarray]:
    """One curve from each of the small multiples: its x and its y."""
    curves = step(title, draws=1, **changes).shapes("prediction/draws")
    return [np.array([curve["x"], curve["y"]]) for curve in curves if curve["x"]]


def change_over(period: float, x: np.ndarray, y: np.ndarray) -> float:
    early = x[x + period <= x[-1]]
    return np.abs(np.interp(early + period, x, y) - y[: len(early)]).max()


def learned_kernel(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    gap = np.abs(a - b.T)
    season = 2.95**2 * np.exp(-2 * (np.sin(np.pi * gap / 0.99966) / 1.48) ** 2)
    reach = np.sqrt(3) * gap / 0.337
    return rbf(61.6, 69.8)(a, b) + season + 0.376**2 * (1 + reach) * np.exp(-reach)


class BuildingKernels(unittest.TestCase):
    def test_each_kernel_has_its_character(self) -> None:
        for seed in SEEDS:
            curves = draws(PRIORS, seed=seed)
            smooth, jagged, _, straight = (np.abs(np.diff(y, 2)).mean() for _, y in curves)
            self.assertGreater(jagged, 20 * smooth)
            self.assertLess(straight, 1e-4)
            self.assertLess(change_over(0.4, *curves[2]), 0.1)

    def test_the_trend_alone_calls_the_seasons_noise(self) -> None:
        x, y = step(TREND).rows()[:380].T
        self.assertEqual(int(x[-1]), 1990)
        self.assertAlmostEqual(np.std(y - step(TREND).eval(x)["mean"]), 2.1, delta=0.1)
        self.assertGreater(evidence(TREND), max(evidence(TREND, noise_sd=1.05), evidence(TREND, noise_sd=4.2)) + 50)

    def test_a_short_length_wins_the_evidence_and_forgets(self) -> None:
        found = step(SHORT).eval(1995)
        self.assertGreater(found["log_evidence"], evidence(TREND) + 300)
        assert_allclose([found["mean"][0], found["epistemic_sd"][0]], [step(SHORT).rows()[:380, 1].mean(), 9.15])

    def test_the_period_must_be_very_near_a_year(self) -> None:
        self.assertGreater(min(evidence(PERIOD, period_2=1), evidence(PERIOD, period_2=2)), -400)
        self.assertLess(max(evidence(PERIOD, period_2=period) for period in (0.99, 1.01, 1.1)), evidence(TREND))
        self.assertGreater(np.ptp(step(PERIOD, period_2=1).eval(np.linspace(2000, 2001, 13))["mean"]), 5)

    def test_the_parts_add_up_to_the_mean(self) -> None:
        level = step(SUM).rows()[:380, 1].mean()
        for changes in ({}, {"length_scale_2": 10}, {"signal_sd_2": 0.4}):
            trend, season = step(SUM, **changes).shapes("terms/mean")
            whole = step(SUM, **changes).eval(trend["x"])["mean"]
            assert_allclose(level + np.add(trend["y"], season["y"]), whole, atol=1e-3)

    def test_only_the_periodic_share_comes_round(self) -> None:
        for seed in SEEDS:
            ((x, y),) = step(LATER, seed=seed).rows()
            self.assertAlmostEqual(step(LATER, seed=seed).eval(x + 0.6)["mean"][0], y * 0.64 / 1.04)

    def test_a_product_changes_the_cycle(self) -> None:
        exact, changing, _ = draws(PRODUCT)
        self.assertLess(change_over(0.2, *exact), 0.15)
        self.assertGreater(change_over(1, *changing), 0.5)
        spread = step(PRODUCT, kernel="periodic * linear").eval([0.625, 1, 1.375])["epistemic_sd"]
        assert_allclose(spread, [0, spread[1], 2 * spread[1]], atol=1e-6)
        self.assertGreater(spread[1], 0.1)

    def test_the_three_terms_are_at_the_evidences_peak(self) -> None:
        rows = step(THREE).rows()[:380]
        expected = fit(learned_kernel, 0.199, rows, 2000, rows[:, 1].mean()).log_evidence
        self.assertAlmostEqual(evidence(THREE), expected, places=4)
        self.assertGreater(expected, evidence(SUM) + 100)
        self.assertAlmostEqual(evidence(THREE, noise_sd=1, optimize=True), expected, delta=0.1)

    def test_the_forecast_runs_high(self) -> None:
        seen, later = np.split(step(FAILS).rows(), [380])
        expected = fit(learned_kernel, 0.199, seen, later[:, 0], seen[:, 1].mean())
        excess = expected.mean - later[:, 1]
        held = np.mean(np.abs(excess) < 1.96 * np.hypot(expected.sd, 0.199))
        found = step(FAILS).eval(2000)
        assert_allclose([found["unseen_coverage"], found["unseen_rmse"]], [held, np.sqrt(np.mean(excess**2))], 1e-5)
        self.assertLess(held, 0.3)
        self.assertGreater(np.mean(excess > 0), 0.9)
        self.assertLess(np.abs(step(FAILS, seen=521).eval(later[:, 0])["mean"] - later[:, 1]).mean(), 0.3)

    def test_under_a_product_the_repeats_fade(self) -> None:
        for seed in SEEDS:
            ((x, y),) = step(FADING, seed=seed).rows()
            means = step(FADING, seed=seed).eval(x + 0.15 * np.array([0, 0.5, 1, 2, 8]))["mean"] * 1.01 / y
            assert_allclose(means, [1, 0.016, 0.882, 0.607, 0], atol=0.001)

    def test_the_two_term_model_gains_evidence_but_leaves_correlated_residuals(self) -> None:
        x, y = step(SUM).rows()[:380].T
        residuals = y - step(SUM).eval(x)["mean"]
        self.assertGreater(np.corrcoef(residuals[1:], residuals[:-1])[0, 1], 0.5)
        self.assertGreater(evidence(SUM), evidence(TREND) + 100)

    def test_the_worked_examples_and_the_constant_answer(self) -> None:
        ((x, y),) = step(LATER).rows()
        found = step(LATER, signal_sd=1, signal_sd_2=2, noise_sd=1).eval(x + 5 * 0.3)
        self.assertAlmostEqual(3 * found["mean"][0] / y, 2)
        ((x, y),) = step(FADING).rows()
        correlations = step(FADING, period=1, length_scale_2=10).eval([x + 5, x + 20])["mean"] * 1.01 / y
        assert_allclose(correlations, [0.88, float(step("Twenty years apart").written["ask"]["answer"])], atol=0.003)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("building-kernels")
        ours = listing.run()
        model = {"kernel": "rbf + periodic", "prior_mean": "zero", "hyperparameters": "point", "noise_sd": 0.3}
        scales = {"signal_sd": 5, "length_scale": 10, "signal_sd_2": 2, "length_scale_2": 1, "period_2": 1}
        found = lab("gp", {"x": ours["x"][:96], "y": ours["y"][:96]}, ours["x"][96:], **model, **scales)
        assert_allclose(ours["forecast"], found["mean"], atol=1e-5)
        self.assertAlmostEqual(ours["rmse"], 0.36, delta=0.005)
        self.assertFalse(listing.accepts(ours["rmse"]))
        self.assertTrue(listing.accepts(listing.changed("period=1.0", "period=1.05").run()["rmse"]))
