"""What "Functions as Gaussians" claims."""

import unittest
from functools import partial

import numpy as np
from gp_reference import SEEDS, fit, rbf
from numpy.testing import assert_allclose
from scenes import Listing, Step, lab

step = partial(Step, "functions-as-gaussians")
PAIR = "Two values of a function"
FAR = "Two distant inputs"
KERNEL = "The kernel"
MATRIX = "From two values to a function"
SLICE = "Conditioning on one value"
ONE_POINT = "The mean after one measurement"
SKETCH = "Sketch the posterior"
NOISY = "Conditioning on noisy data"
FAILS = "Where it fails"


def ellipse_correlation(scene: Step) -> float:
    """From the lengths of the drawn ellipse's two axes."""
    outline = scene.shapes("joint/prior")[0]
    x, y = np.array(outline["x"]), np.array(outline["y"])
    along, across = np.ptp(x + y) ** 2, np.ptp(x - y) ** 2
    return (along - across) / (along + across)


class FunctionsAsGaussians(unittest.TestCase):
    def test_the_ellipse_has_the_kernels_correlation(self) -> None:
        for second, length in ((0.68, 0.2), (0.8, 0.2), (0.8, 3), (1.5, 0.2), (0.8, 0.01)):
            drawn = ellipse_correlation(step(KERNEL, probe_2=second, length_scale=length))
            self.assertAlmostEqual(drawn, np.exp(-0.5 * ((second - 0.6) / length) ** 2), delta=0.01)
        self.assertGreater(ellipse_correlation(step(PAIR)), 0.9)
        self.assertAlmostEqual(ellipse_correlation(step(FAR)), 0, delta=0.01)

    def test_each_dot_is_a_curve_at_the_probes(self) -> None:
        (dots,) = step(PAIR).shapes("joint/draws")
        curves = step(PAIR).shapes("prediction/draws")
        for probe, heights in ((0.6, dots["x"]), (0.68, dots["y"])):
            assert_allclose([np.interp(probe, curve["x"], curve["y"]) for curve in curves], heights, atol=0.01)

    def test_the_curves_have_the_covariance_that_is_drawn(self) -> None:
        (field,) = step(MATRIX).shapes("covariance/covariance")
        x = np.linspace(-0.25, 1.5, field["columns"])
        assert_allclose(np.reshape(field["values"], (len(x), -1)), rbf(0.2)(x, x), atol=1e-6)
        curves = [curve for seed in SEEDS for curve in step(MATRIX, seed=seed, draws=100).shapes("prediction/draws")]
        heights = np.array([np.interp(x, curve["x"], curve["y"]) for curve in curves])
        assert_allclose(heights.T @ heights / len(curves), rbf(0.2)(x, x), atol=0.3)

    def test_conditioning_keeps_a_slice_of_the_prior(self) -> None:
        rng = np.random.default_rng(0)
        for probe in (-0.1, 0.6, 0.72):
            x = np.array([probe, 0.75])
            pairs = rng.multivariate_normal([0, 0], rbf(0.2)(x, x), 400_000)
            kept = pairs[np.abs(pairs[:, 1] - 1.5) < 0.05, 0]
            found = step(SLICE).eval(probe)
            assert_allclose([found["mean"][0], found["epistemic_sd"][0]], [kept.mean(), kept.std()], atol=0.04)

    def test_one_value_carries_over_by_its_correlation(self) -> None:
        for seed in SEEDS:
            ((x, y),) = step(ONE_POINT, seed=seed).rows().round(3)
            by_hand = y * np.exp(-((x - 0.5) ** 2) / (2 * 0.4**2))
            self.assertAlmostEqual(step(ONE_POINT, seed=seed).eval(0.5)["mean"][0], by_hand, delta=0.005)

    def test_the_band_pinches_and_returns_to_the_prior(self) -> None:
        for seed in SEEDS:
            found = step(SKETCH, seed=seed).eval([*step(SKETCH, seed=seed).rows()[:, 0], 1.5])
            self.assertLess(found["epistemic_sd"][:-1].max(), 0.051)
            assert_allclose([found["mean"][-1], found["epistemic_sd"][-1]], [0, 1], atol=0.05)

    def test_the_formula_holds_and_points_never_add_uncertainty(self) -> None:
        at = np.linspace(-0.25, 1.5, 15)
        for seed in SEEDS:
            before = np.ones(len(at))
            for points in (1, 8, 200):
                scene = step(NOISY, seed=seed, points=points)
                found, expected = scene.eval(at), fit(rbf(0.2), 0.3, scene.rows(), at)
                assert_allclose([found["mean"], found["epistemic_sd"]], [expected.mean, expected.sd], atol=1e-8)
                self.assertTrue(np.all(found["epistemic_sd"] <= before))
                before = found["epistemic_sd"]

    def test_no_length_suits_a_jump(self) -> None:
        flats = np.r_[0.05:0.3:20j, 0.7:0.95:20j]
        for seed in SEEDS:
            near = step(FAILS, seed=seed).eval([0.49, 0.51])
            self.assertGreater(np.max(np.abs(near["mean"] - [-0.5, 1.5]) / near["epistemic_sd"]), 5)
            smooth, short = (step(FAILS, seed=seed, length_scale=length).eval(flats) for length in (0.15, 0.01))
            self.assertGreater(short["epistemic_sd"].mean(), 5 * smooth["epistemic_sd"].mean())
            self.assertGreater(np.ptp(smooth["mean"][:20]), 0.05)

    def test_the_calculations_with_one_measurement(self) -> None:
        found = step(SLICE, noise_sd=1e-4).eval(0.6)
        assert_allclose([found["mean"][0], found["epistemic_sd"][0]], [1.13, 0.66], atol=0.005)
        assert_allclose(rbf(0.2)(np.zeros(1), np.array([0.15, 0.2, 0.4]))[0], [0.755, 0.61, 0.14], atol=0.005)
        sd = step(SLICE, noise_sd=1e-4).eval(0.75 + 0.2 * np.sqrt(-2 * np.log(0.8)))["epistemic_sd"][0]
        answer = step("The uncertainty after one measurement").written["ask"]["answer"]
        self.assertAlmostEqual(sd, float(answer), places=4)

    def test_the_calculations_with_two_points(self) -> None:
        inverse = np.linalg.inv([[1.5, 0.5], [0.5, 1.5]])
        worked, asked = np.array([0.8, 0.4]), np.array([0.6, 0.6])
        assert_allclose(inverse, [[0.75, -0.25], [-0.25, 0.75]])
        assert_allclose([worked @ inverse @ [2, 1], 1 - worked @ inverse @ worked], [1.1, 0.56])
        answer = step("The variance between two points").written["ask"]["answer"]
        self.assertAlmostEqual(1 - asked @ inverse @ asked, float(answer))

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("functions-as-gaussians")
        ours = listing.run()
        scales = {"signal_sd": 1, "length_scale": 0.2, "noise_sd": 0.3}
        found = lab("gp", {"x": ours["x"], "y": ours["y"]}, 0.7, prior_mean="zero", hyperparameters="point", **scales)
        assert_allclose([ours["mean"], ours["sd"]], [found["mean"][0], found["epistemic_sd"][0]], atol=1e-6)
        self.assertFalse(listing.accepts(ours["sd"]))
        self.assertTrue(listing.accepts(listing.changed("1.0, 0.2, 0.3", "1.0, 0.1, 0.3").run()["sd"]))
