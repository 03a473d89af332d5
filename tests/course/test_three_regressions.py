"""What "Three regressions" claims."""

import unittest
from functools import partial

import numpy as np
from gp_reference import SEEDS, fit, rbf, sine
from numpy.testing import assert_allclose
from scenes import Listing, Step, lab, written_steps

step = partial(Step, "three-regressions")
THREE = "Three fits to the same data"
WEIGHTS = "A linear model is a Gaussian process"
ENTRY = "One entry of the kernel matrix"
KERNEL = "The same prediction without weights"
TASK = "Match a kernel to a basis"
DENSE = "The RBF kernel has infinitely many basis functions"
FAR = "The band far from the basis functions"
FINITE = "Where it fails: a finite basis"
AS_GIVEN = {"standardize": False, "hyperparameters": "point"}
AT = np.linspace(-0.25, 1.5, 8)


def means(**changes: object) -> tuple[np.ndarray, np.ndarray]:
    """The grid, and a row for each of least squares, Bayesian linear regression and the GP."""
    curves = [curve for curve in step(THREE, **changes).shapes("arena/mean") if curve["x"]]
    return np.array(curves[0]["x"]), np.array([curve["y"] for curve in curves])


def answer(question):
    (ask,) = (s["ask"] for s in written_steps("three-regressions") if s.get("ask", {}).get("id") == question)
    return float(ask["answer"])


class ThreeRegressions(unittest.TestCase):
    def test_they_agree_among_the_points_only(self) -> None:
        for seed in SEEDS:
            x, heights = means(seed=seed)
            among = [np.interp(step(THREE, seed=seed).rows()[:, 0], x, row) for row in heights]
            self.assertLess(np.ptp(among, axis=0).mean(), 0.2)
            self.assertGreater(np.abs(heights[0]).max(), 3 * np.abs(heights[1:]).max())

    def test_the_basis_never_changes_the_gp(self) -> None:
        for size in (2, 30):
            x, heights = means(size=size)
            assert_allclose(heights[2], fit(rbf(0.2), 0.3, step(THREE).rows(), x).mean, atol=1e-4)
        self.assertGreater(np.abs(heights[0]).max(), 10 * np.abs(heights[1]).max())

    def test_a_line_is_a_gp(self) -> None:
        for spread in (0.02, 1, 30):
            found = step(WEIGHTS, prior_sd=spread).eval(AT)
            expected = fit(lambda a, b, sd=spread: sd**2 * (1 + a @ b.T), 0.3, step(WEIGHTS).rows(), AT)
            assert_allclose([found["mean"], found["epistemic_sd"]], [expected.mean, expected.sd], atol=1e-7)
        for seed in SEEDS:
            weights, kernel = (step(title, seed=seed).eval(AT) for title in (WEIGHTS, KERNEL))
            for name in ("mean", "epistemic_sd", "log_evidence"):
                assert_allclose(weights[name], kernel[name], atol=1e-9)

    def test_the_quadratics_covariance(self) -> None:
        for seed in SEEDS:
            expected = fit(lambda a, b: 4 * (1 + a @ b.T + (a @ b.T) ** 2), 0.3, step(ENTRY, seed=seed).rows(), AT)
            self.assertAlmostEqual(step(ENTRY, seed=seed).eval(AT)["log_evidence"], expected.log_evidence)

    def test_the_matching_prior(self) -> None:
        lines = np.random.default_rng(0).normal(0, 0.5, (100_000, 2)) @ [np.ones_like(AT), 3 * AT]
        assert_allclose(step(TASK, signal_sd=0.5, signal_sd_2=1.5).eval(AT)["epistemic_sd"], lines.std(axis=0), 0.01)

    def test_dense_bumps_are_an_rbf_kernel(self) -> None:
        def bulge(**changes: object) -> float:
            return np.ptp(step(DENSE, **changes).eval(np.linspace(0, 1, 101))["epistemic_sd"])

        self.assertGreater(min(bulge(size=6), bulge(size=10), bulge(size=40, width=0.02)), 0.15)
        self.assertLess(bulge(size=40), 1e-3)
        scene = step(DENSE, size=40, points=20)
        smooth = rbf(np.sqrt(2) * 0.07, 0.7 * np.sqrt(np.sqrt(np.pi) * 0.07 * 38 / 2))
        expected = fit(lambda a, b: smooth(a, b) + 0.7**2, 0.3, scene.rows(), AT[1:-1])
        found = scene.eval(AT[1:-1])
        assert_allclose([found["mean"], found["epistemic_sd"]], [expected.mean, expected.sd], atol=1e-4)

    def test_the_band_levels_off_where_the_bumps_end(self) -> None:
        for seed in SEEDS:
            found = step(FINITE, seed=seed).eval([1.25, 1.4, 100])
            assert_allclose(found["epistemic_sd"], np.sqrt(found["weight_covariance"][0, 0]), rtol=0.02)
            self.assertLess(2 * step(FAR, seed=seed).eval(100)["epistemic_sd"][0], 1)
            self.assertGreater(abs(found["mean"][0] - sine(1.25)), 2 * found["epistemic_sd"][0])
            self.assertGreater(step(FINITE, seed=seed, centres_to=1.5, size=16).eval(1.25)["epistemic_sd"][0], 1)

    def test_the_worked_example_and_the_expanded_kernel(self) -> None:
        phi = np.array([[1, 2], [1, 4]])
        assert_allclose(9 * phi @ phi.T, [[45, 81], [81, 153]])
        assert_allclose(step(TASK, signal_sd=3, signal_sd_2=6).eval([1, 2])["epistemic_sd"] ** 2, [45, 153])
        phi = np.column_stack([np.full_like(AT, 3), answer("expand") * AT, AT**2])
        assert_allclose(phi @ phi.T, (3 + np.outer(AT, AT)) ** 2, rtol=1e-3)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("three-regressions")
        ran = listing.run()
        model = dict(basis="polynomial", size=2, prior_sd=1, noise_sd=0.3, **AS_GIVEN)
        got = lab("linear", {"x": ran["x"], "y": ran["y"]}, 1.2, **model)
        assert_allclose([ran["weight_mean"], ran["gp_mean"]], got["mean"][0], rtol=1e-6)
        changed = listing.changed("prior_sd**2 * design(a) @ design(b).T", "np.exp(-(a[:, None] - b)**2 / 0.08)").run()
        self.assertEqual([listing.accepts(each["gp_mean"]) for each in (ran, changed)], [False, True])
        expected = fit(rbf(0.2), 0.3, np.column_stack([ran["x"], ran["y"]]), np.array([1.2]))
        assert_allclose(changed["gp_mean"], expected.mean, atol=1e-7)
