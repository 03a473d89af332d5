"""The claims of the lesson mean-field, against closed forms."""

import unittest

import numpy as np
from scenes import Listing, Step, written_steps
from scipy import stats


def step(title: str, **changes: object) -> Step:
    return Step("mean-field", title, **changes)


def answer(question: str) -> float:
    asked = (step["ask"] for step in written_steps("mean-field") if "ask" in step)
    return next(float(ask["answer"]) for ask in asked if ask["id"] == question)


class MeanField(unittest.TestCase):
    def test_an_uncorrelated_target_is_matched(self) -> None:
        np.testing.assert_allclose(step("Independent weights").eval()["q_covariance"], np.eye(2), atol=1e-4)

    def test_each_family_and_direction_on_a_gaussian(self) -> None:
        for rho in (-0.98, 0.2, 0.9, 0.98):
            target = np.array([[1, rho], [rho, 1]])
            for scene, expected in [
                (step("The ellipse is too small", correlation=rho), np.diag(1 / np.diag(np.linalg.inv(target)))),
                (step("The ellipse is too small", correlation=rho, family="full_rank"), target),
                (step("The forward KL", correlation=rho), np.eye(2)),
            ]:
                found = scene.eval()
                np.testing.assert_allclose(found["q_covariance"], expected, atol=1e-4)
                np.testing.assert_allclose(found["q_mean"], 0, atol=1e-3)

    def test_the_drawn_ellipse_is_half_as_wide_at_the_tasks_answer(self) -> None:
        for rho in (-0.87, 0.87):
            self.assertAlmostEqual(
                max(step("Half the standard deviation", correlation=rho).shapes("plane/q")[0]["x"]), 1, delta=0.03
            )

    def test_the_slopes_spread_is_that_with_the_intercept_fixed(self) -> None:
        for seed in (1, 2, 3, 6):
            scene = step("The slope of a line", seed=seed)
            x = np.array(scene.shapes("lines/data")[0]["x"])
            found = scene.eval()
            self.assertAlmostEqual(found["q_covariance"][1, 1], 1 / (x @ x / 0.6**2 + 1 / 1.2**2), 5)
            self.assertLess(found["q_covariance"][1, 1], 0.6 * found["p_covariance"][1, 1])

    def test_the_reverse_divergence_takes_one_mode(self) -> None:
        for seed in (1, 2, 3, 6):
            for title, mode, mass in [("Two modes", [-1.6, -0.8], 0.6), ("Where it fails", [1.7, 1], 0.4)]:
                found = step(title, seed=seed).eval()
                np.testing.assert_allclose(found["q_mean"], mode, atol=0.03)
                self.assertAlmostEqual(found["kl_qp"], -np.log(mass), delta=0.08)

    def test_no_start_or_tilt_gets_below_half_a_nat(self) -> None:
        for across, up in [(-4, -4), (-4, 4), (4, -4), (0, 0)]:
            self.assertGreater(
                step("Where it fails", q_mean_x=across, q_mean_y=up, family="full_rank").eval()["kl_qp"], 0.5
            )

    def test_the_forward_divergence_sits_in_the_valley(self) -> None:
        for family in ("mean_field", "full_rank"):
            forward = step("Covering both modes", family=family).eval()
            reverse = step("Covering both modes", family=family, direction="reverse").eval()
            np.testing.assert_allclose(forward["q_mean"], [0.6, 0.4] @ np.array([[-1.6, -0.8], [1.7, 1]]), atol=1e-3)
            self.assertGreater(forward["kl_qp"], 2 * reverse["kl_qp"])
            self.assertGreater(reverse["kl_pq"], 2 * forward["kl_pq"])

    def test_the_worked_examples_and_the_difference(self) -> None:
        found = step("The ellipse is too small", correlation=0.6).eval()
        self.assertAlmostEqual(2 * np.sqrt(found["q_covariance"][0, 0]), 1.6, 3)
        self.assertAlmostEqual(1 - 2 * stats.norm(0, 2).sf(3.2), 0.89, 2)
        np.testing.assert_allclose([found["p_covariance"].sum(), found["q_covariance"].sum()], [3.2, 1.28], atol=1e-3)
        found, signs = step("The ellipse is too small", correlation=0.8).eval(), np.array([1, -1])
        ratio = (signs @ found["q_covariance"] @ signs) / (signs @ found["p_covariance"] @ signs)
        self.assertAlmostEqual(ratio, answer("difference"), 2)

    def test_the_listing_finds_the_labs_q(self) -> None:
        listing, scene = Listing("mean-field"), step("The slope of a line")
        points = scene.shapes("lines/data")[0]
        same = listing.changed("[0.2, 0.5, 0.9, 1.3, 1.6, 2.0]", str(points["x"]))
        ours, found = same.changed("[-0.7, 0.1, 0.0, 0.9, 0.8, 1.7]", str(points["y"])).run(), scene.eval()
        np.testing.assert_allclose(ours["mean"], found["q_mean"], atol=1e-3)
        np.testing.assert_allclose(ours["sd"] ** 2, np.diag(found["q_covariance"]), atol=1e-4)

    def test_centred_inputs_make_mean_field_exact(self) -> None:
        listing = Listing("mean-field")
        centred = listing.changed("x])", "x - x.mean()])").run()
        np.testing.assert_allclose(centred["sd"], centred["exact_sd"])
        self.assertTrue(listing.accepts(centred["sd"][1]))
        self.assertFalse(listing.accepts(listing.run()["sd"][1]))
