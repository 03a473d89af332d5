"""The claims of "Far from the data"."""

import unittest

import numpy as np
from scenes import Listing, Step, lab
from scipy.special import entr, softmax

LESSON = "out-of-distribution"
ONE_NETWORK = "Predict one network's answer"
DISTANCE = "Certainty grows with distance"
WEDGES = "Predict where an ensemble disagrees"
ENSEMBLE = "Where an ensemble fails"
LAPLACE = "Laplace's approximation far from the data"
GP = "A Gaussian process returns to its prior"
SPLIT = "Compute the mutual information"
OVERCONFIDENT = "Make the Gaussian process overconfident"
PRIOR_NETWORK = "A prior network"

SEEDS = (6, 1, 4)
PROBE = np.array([[-4.2, -2.4]])
ANGLES = np.linspace(0, 2 * np.pi, 90, endpoint=False)
CIRCLE = np.c_[np.cos(ANGLES), np.sin(ANGLES)]
RIM = 4.8 * CIRCLE


def answer(title):
    return float(Step(LESSON, title).written["ask"]["answer"])


def step(title, **changes):
    return Step(LESSON, title, **changes)


def top(result):
    return result["probabilities"].max(1)


class OutOfDistribution(unittest.TestCase):
    def test_each_step_has_the_method_that_it_names(self):
        titles = (ONE_NETWORK, DISTANCE, WEDGES, ENSEMBLE, LAPLACE, GP, SPLIT, OVERCONFIDENT, PRIOR_NETWORK)
        methods = [step(title).written["parameters"]["method"] for title in titles]
        self.assertEqual(methods, ["map"] * 2 + ["ensemble"] * 2 + ["laplace"] + ["gp"] * 3 + ["prior_network"])

    def test_one_network_is_sure_of_b_far_from_every_point(self):
        for seed in range(8):
            self.assertGreater(
                np.linalg.norm(step(ONE_NETWORK, seed=seed).rows()[:, :2].astype(float) - PROBE, axis=1).min(), 1.5
            )
            self.assertGreater(step(ONE_NETWORK, seed=seed).eval(PROBE)["probabilities"][0, 1], 0.99)

    def test_certainty_grows_with_distance(self):
        for seed in SEEDS:
            result = step(DISTANCE, seed=seed).eval(np.vstack([1.2 * CIRCLE, RIM, 100 * CIRCLE]))
            near, rim, far = (top(result).reshape(3, -1) > 0.99).mean(1)
            self.assertTrue(near < rim < far and rim > 0.6 and far > 0.95, (near, rim, far))
            self.assertLess(result["epistemic"].max(), 1e-5)

    def test_the_ensemble_disagrees_only_in_wedges(self):
        for seed in SEEDS:
            for members in (1, 5, 15):
                result = step(ENSEMBLE, seed=seed, members=members).eval(RIM)
                white = result["epistemic"] < 0.001
                self.assertGreater(white.mean(), 0.2)
                self.assertGreater(np.median(top(result)[white]), 0.999)
                self.assertEqual(result["epistemic"].max() > 0.4, members > 1)

    def test_laplace_tempers_the_certainty_and_levels_off(self):
        for seed in SEEDS:
            scene = step(LAPLACE, seed=seed)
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
            result = step(GP, seed=seed).eval([[0, 0], [5, 5], [-5, -5]])
            self.assertGreater(result["aleatoric"][0], 3 * result["epistemic"][0])
            np.testing.assert_allclose(result["probabilities"][1:], 1 / 3, atol=0.01)
            np.testing.assert_allclose(result["aleatoric"][1:], entr(prior).sum(1).mean(), atol=0.015)
            self.assertGreater(result["epistemic"][1:].min(), np.log(3) / 2)
            np.testing.assert_allclose(result["epistemic"][1:], 0.76, atol=0.02)
        result = step(GP).eval()
        self.assertLess(np.linalg.norm(result["at"][result["aleatoric"].argmax()]), 1)
        self.assertGreater(np.linalg.norm(result["at"][result["epistemic"].argmax()]), 3)

    def test_the_question_can_be_worked_from_its_figures(self):
        for seed in SEEDS:
            result = step(SPLIT, seed=seed).eval([[-3, -1.7], [0, 0]])
            worked = entr(result["probabilities"][0].round(3)).sum() - result["aleatoric"][0].round(3)
            self.assertAlmostEqual(worked, result["epistemic"][0], delta=0.003)
            self.assertGreater(worked, 2 * result["epistemic"][1])

    def test_a_long_length_scale_removes_the_uncertainty(self):
        for seed in SEEDS:
            self.assertGreater(step(OVERCONFIDENT, seed=seed).eval(PROBE)["epistemic"][0], 0.5)
            result = step(OVERCONFIDENT, seed=seed, length_scale=8).eval(PROBE)
            self.assertGreater(result["probabilities"][0, 1], 0.95)
            self.assertLess(result["epistemic"][0], 0.05)

    def test_the_prior_network_shows_the_three_cases(self):
        flat = np.log(3) - (1 / 2 + 1 / 3)
        for seed in SEEDS:
            result = step(PRIOR_NETWORK, seed=seed).eval(np.vstack([[0, 1.3], [0, 0], RIM]))
            self.assertGreater(top(result)[0], 0.85)
            self.assertGreater(result["total"][1], 0.8)
            self.assertLess(result["epistemic"][:2].max(), 0.1)
            np.testing.assert_allclose(result["epistemic"][2:], flat, atol=0.03)

    def test_the_ensemble_misses_an_unfamiliar_penguin(self):
        for seed in SEEDS:
            scene = step("Real data: an unfamiliar penguin", seed=seed)
            result = scene.eval([[62, 22.5]])
            self.assertEqual(result["classes"][1], "Chinstrap")
            self.assertGreater(result["probabilities"][0, 1], 0.97)
            self.assertLess(result["epistemic"][0], 0.05)
        self.assertTrue((scene.rows()[:, :2].astype(float).max(0) < [62, 22.5]).all())

    def test_the_listing_is_as_certain_as_the_lab(self):
        listing = Listing(LESSON)
        values = listing.run()
        table = {"a": values["X"][:, 0], "b": values["X"][:, 1], "class": np.array(list("ABC"))[values["y"]]}
        result = lab("classify", table, values["probes"][:, :2], method="ensemble", hidden=16, standardize=False)
        self.assertAlmostEqual(values["highest"], top(result).mean(), delta=0.06)
        self.assertLess(max(values["information"], np.median(result["epistemic"])), 0.01)
        self.assertFalse(listing.accepts(values["highest"]))
        self.assertTrue(listing.accepts(listing.changed("6.0 * circle(90)", "0.5 * circle(90)").run()["highest"]))

    def test_the_worked_example(self):
        members = softmax([[2, 0, 0], [0, 2, 0]], axis=1)
        total, aleatoric = entr(members.mean(0)).sum(), entr(members[0]).sum()
        np.testing.assert_allclose([total, aleatoric, total - aleatoric], [0.96, 0.67, 0.29], atol=0.005)
        self.assertAlmostEqual(answer("Larger scores"), softmax([4, 0, 0])[0], 3)
