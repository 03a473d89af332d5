"""The claims of the lesson infinite-width."""

import unittest

import numpy as np
from scenes import Listing, Step
from scipy import special, stats

SEEDS = (6, 1, 2)
ACTIVATIONS = {"relu": lambda a: np.maximum(a, 0), "tanh": np.tanh, "erf": special.erf}

PRIOR = "Functions from the prior"
UNSCALED = "Predict the size of a sum"
LIMIT = "The limit is a Gaussian process"
KURTOSIS = "How wide is wide enough?"
KERNEL = "The kernel of a network"
VARIANCE = "Compute a prior variance"
POSTERIOR = "Sketch the posterior of an infinite network"
FEATURES = "Fixed hidden units approach the same limit"
FAILURE = "Where it fails"


def step(title: str, **changes: object) -> Step:
    return Step("infinite-width", title, **changes)


def kernel(x: np.ndarray, activation: str, weight_sd: float, bias_sd: float) -> np.ndarray:
    """By quadrature over one unit's weight and bias."""
    grid = np.linspace(-6, 6, 161)
    weights, biases = (values.ravel() for values in np.meshgrid(grid, grid))
    mass = np.exp(-(weights**2 + biases**2) / 2)
    units = ACTIVATIONS[activation](weight_sd * np.outer(x, weights) + bias_sd * biases)
    return bias_sd**2 + weight_sd**2 * (units * mass / mass.sum()) @ units.T


def cloud(scene: Step) -> np.ndarray:
    (dots,) = scene.shapes("joint/networks")
    return np.array([dots["x"], dots["y"]])


def share_inside(dots: np.ndarray, covariance: np.ndarray) -> float:
    return float(np.mean((dots * np.linalg.solve(covariance, dots)).sum(axis=0) < stats.chi2.ppf(0.95, 2)))


PROBES = np.array([1.5, -1.5])


class InfiniteWidth(unittest.TestCase):
    def test_one_unit_makes_a_cross(self) -> None:
        for seed in SEEDS:
            near = [np.mean(np.abs(cloud(step(PRIOR, seed=seed, width=width))).min(axis=0) < 1) for width in (1, 200)]
            self.assertTrue(near[0] > 0.85 and near[1] < 0.45, near)

    def test_unscaled_weights_grow_as_the_root_of_the_width(self) -> None:
        sizes = [
            step(UNSCALED, width=width, samples=4000).eval([1.5])["sample_kernel"][0, 0] ** 0.5 for width in (1, 100)
        ]
        self.assertAlmostEqual(sizes[1] / sizes[0], 10, delta=1)

    def test_the_covariance_is_the_same_at_every_width(self) -> None:
        for activation in ACTIVATIONS:
            limit = kernel(PROBES, activation, 2, 0.5)
            clouds = [shape for shape in step(LIMIT, activation=activation).shapes("joint/networks") if shape["x"]]
            self.assertEqual(len(clouds), 3)
            for shape in clouds:
                dots = np.array([shape["x"], shape["y"]])
                np.testing.assert_allclose(np.cov(dots), limit, atol=0.25 * limit[0, 0])
            self.assertAlmostEqual(share_inside(dots, limit), 0.95, delta=0.025)

    def test_the_excess_kurtosis_falls_with_the_width(self) -> None:
        for seed in SEEDS:
            for width, tolerance in ((1, 2), (24, 0.25)):
                scene = step(KURTOSIS, seed=seed, width=width)
                measured = stats.kurtosis(np.subtract(*cloud(scene)), fisher=False)
                self.assertAlmostEqual(measured, 3 + 6 / width, delta=tolerance)
                self.assertAlmostEqual(scene.eval([0])["kurtosis"], measured, delta=0.1)

    def test_sampled_covariances_follow_the_kernel(self) -> None:
        x = np.array([1.5, -2, 0, 2])
        for activation in ACTIVATIONS:
            exact = step(KERNEL, activation=activation).eval(x)["kernel"]
            np.testing.assert_allclose(exact, kernel(x, activation, 2, 0.5), atol=0.02)
            self.assertGreater(exact[0, 3], exact[0, 0])
            deep = step(KERNEL, activation=activation, depth=6).eval(x)
            np.testing.assert_allclose(deep["sample_kernel"][0], deep["kernel"][0], atol=0.2 * deep["kernel"][0, 0])

    def test_the_variance_at_the_probe(self) -> None:
        self.assertAlmostEqual(
            step(VARIANCE).eval([1.5])["kernel"][0, 0], kernel(PROBES, "relu", 2, 1)[0, 0], delta=0.02
        )

    def test_the_posterior_is_gp_regression(self) -> None:
        scene = step(POSTERIOR)
        x, y = scene.rows().T
        (band,) = scene.shapes("prediction/epistemic")
        k = kernel((np.concatenate([x, band["x"]]) - x.mean()) / x.std(), "tanh", 2, 1.5)
        n = len(x)
        gain = np.linalg.solve(k[:n, :n] + scene.eval([0])["noise_sd"] ** 2 * np.eye(n), k[:n, n:]).T
        sd = y.std() * np.sqrt(np.diag(k[n:, n:] - gain @ k[:n, n:]))
        np.testing.assert_allclose(band["high"], y.mean() + gain @ (y - y.mean()) + 1.96 * sd, atol=0.02)
        at = np.interp([0.2, 0.5, 0.8, 1.4], band["x"], sd)
        self.assertGreater(at[[1, 3]].min(), 1.5 * at[[0, 2]].max())

    def test_random_features_approach_the_gp(self) -> None:
        for seed in SEEDS:
            (band,) = step(FEATURES, seed=seed).shapes("prediction/epistemic")
            misses = []
            for width in (3, 200):
                curves = np.array(
                    [curve["y"] for curve in step(FEATURES, seed=seed, width=width).shapes("prediction/features")]
                )
                misses.append(np.abs([curves.min(axis=0) - band["low"], curves.max(axis=0) - band["high"]]).mean())
            self.assertTrue(misses[0] > 0.15 and misses[1] < misses[0] / 2, misses)

    def test_cauchy_weights_never_become_gaussian(self) -> None:
        limit = kernel(PROBES, "tanh", 4, 2)
        for seed in SEEDS:
            for width in (1, 200):
                dots = cloud(step(FAILURE, seed=seed, width=width))
                self.assertGreater(stats.kurtosis(np.subtract(*dots)), 20)
            self.assertLess(share_inside(dots, limit), 0.8)
        self.assertAlmostEqual(share_inside(cloud(step(FAILURE, output_prior="scaled")), limit), 0.95, delta=0.025)

    def test_a_sum_of_cauchy_weights_keeps_its_scale(self) -> None:
        # Steep units without biases give ±1, so f is a Cauchy variable whose median size is weight_sd.
        for width in (1, 200):
            values = cloud(step(FAILURE, width=width, weight_sd=100, bias_sd=0))[0]
            self.assertAlmostEqual(np.median(np.abs(values)), 100, delta=15)

    def test_the_worked_example(self) -> None:
        self.assertAlmostEqual(kernel(np.array([3]), "relu", 1, 2)[0, 0], 10.5, delta=0.01)

    def test_the_listing_and_its_exercise(self) -> None:
        listing, limit = Listing("infinite-width"), step(LIMIT).eval(PROBES)["kernel"]
        for code, right in ((listing, False), (listing.changed("= 1, 2.0", "= 6, 2.0"), True)):
            found = code.run()
            np.testing.assert_allclose(found["kernel"], limit, atol=0.6)
            self.assertAlmostEqual(found["kurtosis"] / (3 + 6 / found["H"]), 1, delta=0.1)
            self.assertEqual(listing.accepts(found["kurtosis"]), right)
