"""The claims of "Far from the data"."""

import unittest

import numpy as np
from scenes import Step
from scipy.special import entr, softmax

SEEDS = (6, 1, 4)
PROBE = np.array([[-4.2, -2.4]])
ANGLES = np.linspace(0, 2 * np.pi, 90, endpoint=False)
CIRCLE = np.c_[np.cos(ANGLES), np.sin(ANGLES)]
RIM = 4.8 * CIRCLE


def step(number, **changes):
    return Step("out-of-distribution", number, **changes)


def top(result):
    return result["probabilities"].max(1)


class OutOfDistribution(unittest.TestCase):
    def test_each_step_has_the_method_that_it_names(self):
        methods = [step(number).written["parameters"]["method"] for number in range(2, 11)]
        self.assertEqual(methods, ["map"] * 2 + ["ensemble"] * 2 + ["laplace"] + ["gp"] * 3 + ["prior_network"])

    def test_one_network_is_sure_of_b_far_from_every_point(self):
        for seed in range(8):
            self.assertGreater(
                np.linalg.norm(step(2, seed=seed).rows()[:, :2].astype(float) - PROBE, axis=1).min(), 1.5
            )
            self.assertGreater(step(2, seed=seed).eval(PROBE)["probabilities"][0, 1], 0.99)

    def test_certainty_grows_with_distance(self):
        for seed in SEEDS:
            result = step(3, seed=seed).eval(np.vstack([1.2 * CIRCLE, RIM, 100 * CIRCLE]))
            near, rim, far = (top(result).reshape(3, -1) > 0.99).mean(1)
            self.assertTrue(near < rim < far and rim > 0.6 and far > 0.95, (near, rim, far))
            self.assertLess(result["epistemic"].max(), 1e-5)

    def test_the_ensemble_doubts_only_in_wedges(self):
        for seed in SEEDS:
            for members in (1, 5, 15):
                result = step(5, seed=seed, members=members).eval(RIM)
                white = result["epistemic"] < 0.001
                self.assertGreater(white.mean(), 0.2)
                self.assertGreater(np.median(top(result)[white]), 0.999)
                self.assertEqual(result["epistemic"].max() > 0.4, members > 1)

    def test_laplace_tempers_the_certainty_and_levels_off(self):
        for seed in SEEDS:
            scene = step(6, seed=seed)
            result = scene.eval(np.r_[PROBE * np.array([[1], [100], [1000]]), scene.rows()[:, :2].astype(float)])
            probe, far, farther = result["epistemic"][:3]
            # The variance jumps at each kink of a ReLU, and rounding moves the kinks. So one place among the data
            # says little, and the comparison is with the mean over all the points.
            self.assertGreater(far, 1.4 * result["epistemic"][3:].mean())
            self.assertGreater(probe, 0.03)
            self.assertTrue(0.7 < result["probabilities"][0, 1] < 0.99)
            self.assertTrue(0.6 < top(result)[2] < 0.99)
            self.assertAlmostEqual(far, farther, delta=0.05)

    def test_the_gp_parts_overlap_from_distance(self):
        prior = softmax(4 * np.random.default_rng(0).normal(size=(200_000, 3)), axis=1)
        for seed in SEEDS:
            result = step(7, seed=seed).eval([[0, 0], [5, 5], [-5, -5]])
            self.assertGreater(result["aleatoric"][0], 3 * result["epistemic"][0])
            np.testing.assert_allclose(result["probabilities"][1:], 1 / 3, atol=0.01)
            np.testing.assert_allclose(result["aleatoric"][1:], entr(prior).sum(1).mean(), atol=0.015)
            self.assertGreater(result["epistemic"][1:].min(), np.log(3) / 2)
        result = step(7).eval()
        self.assertLess(np.linalg.norm(result["at"][result["aleatoric"].argmax()]), 1)
        self.assertGreater(np.linalg.norm(result["at"][result["epistemic"].argmax()]), 3)

    def test_the_question_can_be_worked_from_its_figures(self):
        for seed in SEEDS:
            result = step(8, seed=seed).eval([[-3, -1.7], [0, 0]])
            worked = entr(result["probabilities"][0].round(3)).sum() - result["aleatoric"][0].round(3)
            self.assertAlmostEqual(worked, result["epistemic"][0], delta=0.003)
            self.assertGreater(worked, 2 * result["epistemic"][1])

    def test_a_long_length_scale_removes_the_doubt(self):
        for seed in SEEDS:
            self.assertGreater(step(9, seed=seed).eval(PROBE)["epistemic"][0], 0.5)
            result = step(9, seed=seed, length_scale=8).eval(PROBE)
            self.assertGreater(result["probabilities"][0, 1], 0.95)
            self.assertLess(result["epistemic"][0], 0.05)

    def test_the_prior_network_shows_the_three_cases(self):
        flat = np.log(3) - (1 / 2 + 1 / 3)
        for seed in SEEDS:
            result = step(10, seed=seed).eval(np.vstack([[0, 1.3], [0, 0], RIM]))
            self.assertGreater(top(result)[0], 0.85)
            self.assertGreater(result["total"][1], 0.8)
            self.assertLess(result["epistemic"][:2].max(), 0.1)
            np.testing.assert_allclose(result["epistemic"][2:], flat, atol=0.03)
