"""The claims of the lesson laplace, against closed forms, quadrature and the drawn shapes."""

import unittest

import numpy as np
from scenes import Listing, Step, lab, written_steps
from scipy import integrate, special, stats

PARABOLA = "A parabola at the MAP"
COIN = "Compute the approximation for a coin"
HESSIAN = "Two weights and the Hessian"
CURVED = "A curved posterior"
LINEARISED = "The linearised prediction"
SAMPLED = "Predict the result without linearisation"


def step(title: str, **changes: object) -> Step:
    return Step("laplace", title, **changes)


def curve(scene: Step, mark: str) -> tuple[np.ndarray, np.ndarray]:
    shape = scene.shapes(mark)[0]
    return np.array(shape["x"]), np.array(shape["y"])


def answer(title: str) -> float:
    (written,) = (each for each in written_steps("laplace") if each["title"] == title)
    return float(written["ask"]["answer"])


def same_problem(listing: dict, at: list[float], **changes: object) -> dict:
    """The lab's fit of a listing's data, with its network and its prior."""
    model = {"hidden": listing["H"], "activation": "tanh", "prior_sd": 2.5, "noise": "fixed", "standardize": False}
    return lab("bnn", {"x": listing["x"], "y": listing["y"]}, at, noise_sd=listing["noise_sd"], **model | changes)


class Laplace(unittest.TestCase):
    def test_the_coins_parabola_and_evidence(self) -> None:
        for heads, tails in [(3, 0), (0, 0), (40, 0), (0, 40), (11, 3)]:
            scene, a, b = step(PARABOLA, heads=heads, tails=tails), heads + 1, tails + 1
            mode, curvature = np.log(a / b), a * b / (a + b)
            w, energy = curve(scene, "parabola/target")
            log_peak = a * special.log_expit(mode) + b * special.log_expit(-mode)
            np.testing.assert_allclose(energy, log_peak - a * special.log_expit(w) - b * special.log_expit(-w), 0, 1e-5)
            w, parabola = curve(scene, "parabola/q")
            np.testing.assert_allclose(parabola, curvature * (w - mode) ** 2 / 2, 1e-4, 1e-4)
            np.testing.assert_allclose(curve(scene, "bell/q")[1], np.exp(-parabola), atol=1e-9)
            found = scene.eval()
            self.assertAlmostEqual(found["log_evidence"], special.betaln(a, b))
            self.assertAlmostEqual(found["laplace_log_evidence"], log_peak + np.log(2 * np.pi / curvature) / 2, 5)

    def test_the_coins_true_moments_and_divergences(self) -> None:
        found = step(COIN).eval()
        w = np.linspace(-10, 14, 4001)
        p = stats.beta(12, 4).pdf(special.expit(w)) * special.expit(w) * special.expit(-w)
        q = stats.norm(np.log(3), 3**-0.5).pdf(w)
        mean, square, reverse, forward = integrate.trapezoid([p * w, p * w**2, q * np.log(q / p), p * np.log(p / q)], w)
        np.testing.assert_allclose(
            [found["p_mean"][0], found["p_covariance"][0, 0], found["kl_qp"], found["kl_pq"], found["hessian"][0, 0]],
            [mean, square - mean**2, reverse, forward, 3],
            atol=1e-5,
        )

    def test_a_lines_hessian_is_its_posterior_precision(self) -> None:
        for seed, points, angle in [(6, 4, -40), (1, 4, 90), (2, 40, 30), (3, 0, -90)]:
            scene = step(HESSIAN, seed=seed, points=points, cut_angle=angle)
            design = np.c_[np.ones(points), scene.shapes("lines/data")[0]["x"]]
            hessian = design.T @ design / 0.6**2 + np.eye(2) / 1.2**2
            found, along = scene.eval(), np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
            np.testing.assert_allclose(found["hessian"], hessian, atol=1e-5)
            np.testing.assert_allclose(found["q_covariance"], np.linalg.inv(hessian), atol=1e-5)
            self.assertAlmostEqual(found["cut_curvature"], along @ hessian @ along, 4)
            np.testing.assert_allclose(curve(scene, "parabola/q"), curve(scene, "parabola/target"), atol=1e-4)

    def test_draws_leave_a_bent_valley(self) -> None:
        across = step(CURVED, cut_angle=90)
        np.testing.assert_allclose(curve(across, "parabola/q"), curve(across, "parabola/target"), atol=1e-4)
        w, energy = curve(step(CURVED), "parabola/target")
        self.assertGreater(np.interp(2, w, energy), 5 * np.interp(2, *curve(step(CURVED), "parabola/q")))
        for seed in (1, 2, 3, 6):
            x, y = curve(step(CURVED, seed=seed), "plane/draws")
            self.assertGreater(np.abs(y - 0.7 * (x**2 - 1)).max(), 3 * 0.45)

    def test_the_band_keeps_the_maps_mean_and_swells_away_from_the_points(self) -> None:
        at = [0.2, 0.8, 0.5, 1.4]
        for seed in (1, 2, 3, 6):
            found = step(LINEARISED, seed=seed).eval(at)
            np.testing.assert_allclose(
                found["mean"], step(LINEARISED, seed=seed, method="map").eval(at)["mean"], atol=0.02
            )
            self.assertGreater(found["epistemic_sd"][2:].min(), 2 * found["epistemic_sd"][:2].max())

    def test_without_a_hidden_layer_the_variance_is_that_of_linear_regression(self) -> None:
        scene = step(LINEARISED, hidden="none", standardize=False, prior_sd=2, noise_sd=0.3)
        x = scene.rows()[:, 0]
        design, g = np.c_[np.ones_like(x), x], np.array([1, 1.4])
        variance = g @ np.linalg.solve(design.T @ design / 0.09 + np.eye(2) / 4, g)
        self.assertAlmostEqual(scene.eval(1.4)["total_sd"][0] ** 2, variance + 0.09, 4)

    def test_sampled_networks_miss_the_points_unless_the_prior_is_narrow(self) -> None:
        for seed in (1, 2, 3, 6):
            self.assertGreater(step(SAMPLED, seed=seed).eval(0.2)["epistemic_sd"][0], 3 * 0.3)
        self.assertLess(len(step(SAMPLED).rows()), 3 * 16 + 1)
        wide, narrow = (
            [step(SAMPLED, prior_sd=sd, linearised=flag).eval(0.2) for flag in (True, False)] for sd in (10, 0.1)
        )
        self.assertGreater(wide[1]["epistemic_sd"][0], 10 * wide[0]["epistemic_sd"][0])
        self.assertAlmostEqual(narrow[1]["epistemic_sd"][0] / narrow[0]["epistemic_sd"][0], 1, delta=0.3)
        self.assertLess(narrow[0]["mean"][0], wide[0]["mean"][0] - 0.4)

    def test_the_worked_examples_and_the_predictive_variance(self) -> None:
        found = step(PARABOLA).eval()
        values = [found["q_mean"][0], found["q_covariance"][0, 0] ** 0.5, found["p_mean"][0]]
        np.testing.assert_allclose([*values, found["p_covariance"][0, 0] ** 0.5], [1.39, 1.12, 1.83, 1.39], atol=0.006)
        covariance = np.linalg.inv([[5, 2], [2, 2]])
        np.testing.assert_allclose([covariance[1, 1] ** 0.5, covariance @ [1, 2] @ [1, 2]], [0.91, 2.33], atol=0.005)
        variance = np.linalg.solve(np.diag([4, 0.5]), [2, 1]) @ [2, 1] + 0.5**2
        self.assertAlmostEqual(variance, answer("Compute a predictive variance"))

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("laplace")
        for code, right in ((listing, False), (listing.changed("0.3, 0.8", "0.3, 3.0"), True)):
            found = code.run()
            fit = same_problem(found, [found["x_new"]], method="laplace")
            self.assertAlmostEqual(found["mean"], fit["mean"][0], delta=0.06)
            self.assertAlmostEqual(found["sd"] / fit["epistemic_sd"][0], 1, delta=0.1)
            self.assertEqual(listing.accepts(found["sd"]), right)
