"""The claims of the lesson on online learning, against its recursion run in NumPy."""

import functools
import unittest

import numpy as np
from linear_models import SEEDS, STUDENT_SEED, forecast, is_right
from numpy.testing import assert_allclose
from scenes import LESSONS, Listing, Step, lab, written_steps

step = functools.partial(Step, "online-learning")
PRIOR = "The prior over lines"
SKETCH = "Sketch the band after one point"
STRIP = "The likelihood of one point"
RECURSION = "Each posterior is the next prior"
UPDATE = "Update a prediction"
TWENTY = "From the prior to twenty points"
TASK = "The least informative input"
ORDER = "Does the order matter?"
CHANGE = "Where it fails: the function changes"
AS_GIVEN = {"standardize": False, "hyperparameters": "point"}


def one_at_a_time(rows, noise=0.3):
    mean, covariance = np.zeros(2), np.eye(2)
    for x, y in rows:
        phi = np.array([1, x])
        covariance = np.linalg.inv(np.linalg.inv(covariance) + np.outer(phi, phi) / noise**2)
        mean = mean + covariance @ phi / noise**2 * (y - phi @ mean)
    return mean, covariance


def answer(question):
    (ask,) = (s["ask"] for s in written_steps("online-learning") if s.get("ask", {}).get("id") == question)
    return float(ask["answer"])


class OnlineLearning(unittest.TestCase):
    def test_the_prior_is_round(self):
        for prior in 0.01, 1, 100:
            assert_allclose(step(PRIOR, prior_sd=prior).eval(0)["weight_covariance"], prior**2 * np.eye(2), atol=1e-12)

    def test_one_point_gives_a_bow_tie(self):
        for seed in SEEDS:
            x = step(SKETCH, seed=seed).rows()[0, 0]
            got = step(SKETCH, seed=seed).eval([x - 1, x, x + 1])
            left, waist, right = 1.96 * got["epistemic_sd"]
            self.assertTrue(0.5 < waist < 0.6 and min(left, right) > 2 * waist)
            self.assertGreater(got["weight_covariance"][1, 1], 0.5)

    def test_the_strip_holds_the_lines_near_the_point(self):
        x, y = step(STRIP).rows()[0]
        for noise in 0.011, 0.3, 1:
            strip = step(STRIP, noise_sd=noise).shapes("weights/likelihood")[0]
            assert_allclose(abs(np.array(strip["x"]) + x * np.array(strip["y"]) - y), 1.96 * noise, rtol=1e-3)

    def test_the_recursion_gives_the_posterior(self):
        for seed in SEEDS[:2]:
            rows = step(RECURSION, seed=seed).rows()
            for seen, noise in (0, 0.3), (1, 0.3), (2, 0.3), (2, 0.011), (20, 0.011), (20, 2.75):
                got = step(RECURSION, seed=seed, seen=seen, noise_sd=noise).eval(0)
                mean, covariance = one_at_a_time(rows[:seen], noise)
                assert_allclose(got["weights"], mean, atol=1e-7)
                assert_allclose(got["weight_covariance"], covariance, atol=1e-9)

    def test_the_last_posterior_is_drawn_as_the_prior(self):
        before, now = (
            step(RECURSION, seen=1).shapes("weights/posterior")[-1],
            step(RECURSION).shapes("weights/prior")[-1],
        )
        assert_allclose([now["x"], now["y"]], [before["x"], before["y"]], atol=1e-6)

    def test_one_update_is_a_refit_with_the_new_point(self):
        scene = step(UPDATE, seed=STUDENT_SEED)
        rows = np.vstack([scene.rows()[:2], [1.2, 2]])
        self.assertTrue(is_right("online-learning", "update", forecast(scene.eval(0), rows, 1.2)[0][0]))

    def test_the_belief_closes_in_on_the_truth(self):
        for seed in SEEDS:
            got = step(TWENTY, seed=seed, seen=20).eval(0)
            gap = got["weights"] - [-0.3, 1.5]
            self.assertLess(gap @ np.linalg.solve(got["weight_covariance"], gap), 9.2)
            self.assertLess(np.trace(got["weight_covariance"]), 0.15)

    def test_the_narrowest_place_teaches_least(self):
        rows = step(TASK, seed=STUDENT_SEED).rows()[:5]
        places = np.linspace(-0.25, 1.5, 176)
        after = [one_at_a_time([*rows, (x, 0)])[1] for x in places]
        least = np.argmax(np.linalg.det(after))
        assert_allclose(after[least][1, 1], one_at_a_time(rows)[1][1, 1], rtol=1e-3)
        self.assertAlmostEqual(places[least], rows[:, 0].mean(), delta=0.03)
        verdicts = [is_right("online-learning", "least", {"probe": places[least] + miss}) for miss in (0, 0.15)]
        self.assertEqual(verdicts, [True, False])

    def test_the_order_does_not_matter(self):
        for seed in SEEDS:
            got, rows = step(ORDER, seed=seed).eval(0), step(ORDER, seed=seed).rows()
            for order in rows[::-1], np.random.default_rng(seed).permutation(rows):
                assert_allclose(got["weights"], one_at_a_time(order)[0])
                assert_allclose(got["weight_covariance"], one_at_a_time(order)[1])

    def test_a_changed_world_gives_a_firm_slope_that_was_never_true(self):
        rows = step(CHANGE).rows()
        assert_allclose([np.polyfit(*half.T, 1)[0] for half in (rows[:10], rows[10:])], [1.5, -1.5], atol=0.2)
        fits = [step(CHANGE, seen=seen).eval(0) for seen in (0, 10, 11, 15, 20)]
        spreads = [np.sqrt(got["weight_covariance"][1, 1]) for got in fits]
        self.assertTrue(np.all(np.diff(spreads) < 0))
        self.assertGreater(1.5 - abs(fits[-1]["weights"][1]), 5 * spreads[-1])

    def test_the_worked_example_and_the_update_of_both_weights(self):
        got = lab("mean", {"y": [2]}, prior_mean=1, prior_sd=0.4, noise_sd=0.3)
        assert_allclose([got["posterior_mean"], got["posterior_sd"]], [1.64, 0.24])
        mean, covariance = one_at_a_time([(2, 3)], 1)
        assert_allclose(mean, [0.5, 1])
        assert_allclose(6 * covariance, [[5, -2], [-2, 2]])
        assert_allclose(one_at_a_time([(3, 4.4)], 1)[0], [0.4, answer("both")])

    def test_the_estimate_of_the_nile_describes_neither_period(self):
        title = "Real data: the flow of the Nile"
        years, flow = np.loadtxt(LESSONS.parent / "data" / "nile.csv", delimiter=",", skiprows=1).T
        assert_allclose([flow[years < 1899].mean(), flow[years >= 1899].mean()], [1098, 850], atol=0.5)
        self.assertEqual(years[step(title).written["parameters"]["seen"] - 1], 1898)
        for seen in 0, 28, 100:
            got = step(title, seen=seen).eval(1900)
            precision = 1 / 1000**2 + seen / 130**2
            assert_allclose(got["weights"], flow[:seen].sum() / 130**2 / precision, atol=1e-6)
            assert_allclose(got["epistemic_sd"], precision**-0.5)
        assert_allclose([got["mean"][0], got["epistemic_sd"][0]], [919, 13], atol=0.5)

    def test_the_listing_and_its_exercise(self):
        listing = Listing("online-learning")
        ran = listing.run()
        model = dict(basis="polynomial", size=2, prior_sd=1, noise_sd=0.3, **AS_GIVEN)
        got = lab("linear", {"x": ran["x"], "y": ran["y"]}, 0, **model)
        assert_allclose(ran["m"], got["weights"], atol=1e-7)
        assert_allclose(ran["S"], got["weight_covariance"], atol=1e-9)
        changed = listing.changed("drift = 0.0", "drift = 0.01").run()
        self.assertEqual([listing.accepts(each["m"][1]) for each in (ran, changed)], [False, True])
