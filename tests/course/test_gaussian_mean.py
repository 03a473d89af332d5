"""The claims of the lesson on a Gaussian mean, against a posterior on a grid."""

import csv
import functools
import itertools
import unittest

import numpy as np
from linear_models import SEEDS, STUDENT_SEED, is_right
from numpy.testing import assert_allclose
from scenes import LESSONS, Listing, Step, lab
from scipy import integrate, stats

step = functools.partial(Step, "gaussian-mean")


def on_a_grid(scene, y):
    mu = np.linspace(-60, 60, 24001)
    log = -((mu - scene["prior_mean"]) ** 2) / (2 * scene["prior_sd"] ** 2)
    log -= np.sum((mu[:, None] - np.ravel(y)) ** 2, axis=1) / (2 * scene["noise_sd"] ** 2)
    mass = np.exp(log - log.max())
    mean = np.average(mu, weights=mass)
    return mean, np.sqrt(np.average((mu - mean) ** 2, weights=mass))


class GaussianMean(unittest.TestCase):
    def test_the_prior_has_seen_nothing(self):
        got = step("A Gaussian prior").eval()
        assert_allclose([got["posterior_mean"], got["posterior_sd"]], [-2.5, 1.3])

    def test_the_posterior_is_nearer_the_narrower_curve(self):
        for seed in SEEDS:
            scene = step("Predict the posterior", seed=seed)
            got, average = scene.eval(), scene.rows().mean()
            self.assertTrue(0.5 < (got["posterior_mean"] + 2.5) / (average + 2.5) < 1)
        peaks = [
            max(step("Predict the posterior").shapes(f"belief/{layer}")[0]["y"]) for layer in ("prior", "likelihood")
        ]
        self.assertLess(*peaks)

    def test_the_mean_is_weighted_by_precision(self):
        for seed in SEEDS[:2]:
            y = step("A weighted average", seed=seed).rows()
            for noise, prior in itertools.product((0.05, 1.5, 10), (0.05, 1.3, 10)):
                got = step("A weighted average", seed=seed, noise_sd=noise, prior_sd=prior).eval()
                mean, sd = on_a_grid(got, y)
                assert_allclose([got["posterior_mean"], got["posterior_sd"]], [mean, sd], atol=1e-5)
                self.assertAlmostEqual(3 * got["posterior_sd"] ** 2 / noise**2, (mean + 2.5) / (y.mean() + 2.5), 4)

    def test_a_wider_prior_pulls_less(self):
        for seed in SEEDS:
            average = step("The MAP and the MLE", seed=seed).rows().mean()
            gaps = [
                abs(step("The MAP and the MLE", seed=seed, prior_sd=sd).eval()["posterior_mean"] - average)
                for sd in (0.05, 0.6, 10)
            ]
            self.assertTrue(gaps[0] > gaps[1] > 0.5 > 10 * gaps[2])

    def test_the_questions(self):
        first, later = (
            step("Compute a posterior mean", seed=STUDENT_SEED),
            step("One more measurement", seed=STUDENT_SEED),
        )
        self.assertTrue(is_right("gaussian-mean", "mean", on_a_grid(first.eval(), first.rows())[0]))
        self.assertTrue(is_right("gaussian-mean", "update", on_a_grid(later.eval(), np.append(later.rows(), 4))[0]))
        self.assertFalse(is_right("gaussian-mean", "update", later.eval()["posterior_mean"]))
        self.assertEqual([is_right("gaussian-mean", "enough", {"points": n}) for n in (11, 12, 13)], [0, 1, 0])
        self.assertFalse(is_right("gaussian-mean", "enough", {"prior_sd": 0.44}))

    def test_the_predictive_is_the_average_forecast_and_never_below_the_noise(self):
        got, curve = (
            step("Predicting the next measurement").eval(),
            step("Predicting the next measurement").shapes("predictive/predictive")[0],
        )
        mu = np.linspace(-15, 20, 701)
        density = stats.norm.pdf(np.array(curve["x"])[:, None], mu, 1.5)
        density *= stats.norm.pdf(mu, *on_a_grid(got, step("Predicting the next measurement").rows()))
        assert_allclose(curve["y"], integrate.trapezoid(density, mu), atol=1e-5)
        for noise in 0.05, 1.5, 10:
            spreads = [
                step("Predicting the next measurement", points=n, noise_sd=noise).eval()["predictive_sd"]
                for n in (0, 1, 50)
            ]
            self.assertTrue(spreads[0] > spreads[1] > spreads[2] > noise)

    def test_too_little_assumed_noise_misses_seven_times_in_ten(self):
        got = step("Where it fails").eval()
        self.assertGreater(abs(got["posterior_mean"] - 2), 1.96 * got["posterior_sd"])
        self.assertEqual(step("Where it fails", seed=1).eval()["posterior_sd"], got["posterior_sd"])
        averages = np.random.default_rng(0).normal(got["true_mean"], got["data_noise_sd"], (20000, 3)).mean(axis=1)
        means = -1 + (averages + 1) * (got["posterior_mean"] + 1) / (step("Where it fails").rows().mean() + 1)
        self.assertAlmostEqual(np.mean(abs(means - 2) > 1.96 * got["posterior_sd"]), 0.7, delta=0.02)

    def test_the_worked_examples_and_the_predictive_question(self):
        scene = {"prior_mean": 0, "prior_sd": 2, "noise_sd": 1}
        mean, sd = on_a_grid(scene, [1, 2, 2, 3])
        assert_allclose([mean, sd, np.hypot(sd, 1)], [1.88, 0.485, 1.11], atol=0.005)
        assert_allclose(on_a_grid(scene, [1, 2, 2, 3, 5])[0], 2.48, atol=0.005)
        _, sd = on_a_grid({"prior_mean": 0, "prior_sd": 0.6, "noise_sd": 0.8}, [1])
        self.assertTrue(is_right("gaussian-mean", "predictive", round(np.hypot(sd, 0.8), 2)))
        self.assertFalse(is_right("gaussian-mean", "predictive", 1))

    def test_more_penguins_narrow_the_mean_but_not_the_next_bird(self):
        birds = csv.DictReader((LESSONS.parent / "data" / "penguins.csv").read_text(encoding="utf-8").splitlines())
        grams = [float(bird["body_mass_g"]) for bird in birds if (bird["species"], bird["sex"]) == ("Gentoo", "female")]
        masses = step("The mass of a penguin").rows().ravel()
        assert_allclose(1000 * masses, grams)
        assert_allclose([len(masses), masses.std()], [58, 0.28], atol=0.005)
        for seen in 0, 3, 58:
            got = step("The mass of a penguin", seen=seen).eval()
            assert_allclose([got["posterior_mean"], got["posterior_sd"]], on_a_grid(got, masses[:seen]), atol=1e-5)
            self.assertGreater(got["predictive_sd"], 0.28)
        self.assertGreater(np.mean(abs(masses - got["posterior_mean"]) > 1.96 * got["posterior_sd"]), 0.5)

    def test_the_listing_and_its_exercise(self):
        listing = Listing("gaussian-mean")
        got = listing.run()
        expected = lab("mean", {"y": got["y"]}, prior_mean=0, prior_sd=2, noise_sd=1)
        assert_allclose(got["mean"], expected["posterior_mean"])
        assert_allclose(got["predictive_sd"], expected["predictive_sd"])
        self.assertTrue(listing.accepts(listing.changed("noise_sd = 1.0", "noise_sd = 3.0").run()["mean"]))
        self.assertFalse(listing.accepts(got["mean"]))
