"""The claims of the lesson on writing a model, against SciPy's Gamma distribution and a grid in NumPy."""

import csv
import functools
import itertools
import unittest

import numpy as np
from linear_models import SEEDS, is_right
from numpy.testing import assert_allclose
from scenes import LESSONS, Listing, Step, lab
from scipy import stats

step = functools.partial(Step, "your-own-model")
CALLS = [3, 3, 1, 3, 3, 2, 5, 5, 9, 2, 3, 6]


def moments(got):
    return [got["posterior_mean"][0], got["posterior_sd"][0]]


def gamma_moments(alpha, beta):
    distribution = stats.gamma(alpha, scale=1 / beta)
    return [distribution.mean(), distribution.std()]


class YourOwnModel(unittest.TestCase):
    def test_the_prior_is_a_gamma_distribution(self):
        for alpha, beta in (2, 0.5), (20, 5), *itertools.product((0.1, 40), (0.025, 10)):
            got = step("Choosing the prior", number_r_shape=alpha, number_r_rate=beta).eval()
            assert_allclose(moments(got), gamma_moments(alpha, beta), rtol=0.01)
        got = step("Choosing the prior").eval()
        assert_allclose([got["posterior_low"][0], got["posterior_high"][0]], [0.5, 11.1], atol=0.05)

    def test_each_hour_adds_its_count_to_alpha_and_one_to_beta(self):
        assert_allclose(step("The posterior of the rate").rows().ravel(), CALLS)
        for seen in 0, 1, 9, 12:
            got = step("The posterior of the rate", seen=seen).eval()
            assert_allclose(moments(got), gamma_moments(2 + sum(CALLS[:seen]), 0.5 + seen), rtol=1e-3)

    def test_the_worked_examples_and_the_questions(self):
        self.assertAlmostEqual(stats.poisson.pmf(2, 3), 0.224, 3)
        faults = lab("model", {"y": [1, 0, 3, 2]}, model="y ~ poisson(r); r ~ gamma(3, 1)")
        assert_allclose(moments(faults), [1.8, 0.6], rtol=1e-3)
        accidents = lab("model", {"y": [2, 0, 3]}, model="y ~ poisson(r); r ~ gamma(6, 2)")
        self.assertTrue(is_right("your-own-model", "accidents", moments(accidents)[0]))
        verdicts = [is_right("your-own-model", "strength", {"number_r_rate": beta}) for beta in (2, 7, 8, 9)]
        self.assertEqual(verdicts, [False, False, True, False])

    def test_a_conflicting_prior_gives_a_narrow_posterior_between_the_desks(self):
        got = step("An informative prior").eval()
        self.assertTrue(3.75 < got["posterior_low"][0] < got["posterior_high"][0] < 8)
        self.assertLess(got["posterior_sd"][0], np.sqrt(45) / 12)
        for alpha, beta in (80, 10), (8, 1), *itertools.product((4, 1600), (0.5, 200)):
            got = step("An informative prior", number_r_shape=alpha, number_r_rate=beta).eval()
            assert_allclose(moments(got), gamma_moments(alpha + 45, beta + 12), rtol=1e-3)

    def test_a_uniform_prior_matters_only_if_it_excludes_what_the_data_favour(self):
        wide, narrow = (
            step("Write your own line", model=f"calls ~ poisson(r); r ~ uniform(0, {top})") for top in (10, 3)
        )
        assert_allclose(moments(wide.eval()), gamma_moments(47, 12.5), rtol=0.04)
        expected = stats.gamma(46, scale=1 / 12).expect(ub=3, conditional=True)
        assert_allclose(moments(narrow.eval())[0], expected, rtol=1e-3)

    def test_old_animals_determine_the_full_length(self):
        rows = step("A growth curve").rows()
        full, speed = np.meshgrid(np.linspace(-2, 8, 501), np.linspace(0.002, 2, 500))
        widths = []
        for seen in 0, 5, 24:
            log = stats.norm.logpdf(full, 3, 1) + stats.gamma.logpdf(speed, 2, scale=1 / 8)
            for age, length in rows[:seen]:
                log -= (length - full * (1 - np.exp(-speed * age))) ** 2 / (2 * 0.12**2)
            mass = np.exp(log - log.max())
            mean = np.average(full, weights=mass)
            widths.append(np.sqrt(np.average((full - mean) ** 2, weights=mass)))
            assert_allclose(moments(step("A growth curve", seen=seen).eval()), [mean, widths[-1]], rtol=0.02)
            self.assertLess(abs(mean - 2.6), 2 * widths[-1])
        self.assertGreater(widths[1], 10 * widths[2])

    def test_one_gaussian_cannot_produce_the_two_peaks_of_the_penguins(self):
        birds = csv.DictReader((LESSONS.parent / "data" / "penguins.csv").read_text(encoding="utf-8").splitlines())
        cells = [bird["flipper_length_mm"] for bird in birds if bird["year"] == "2009"]
        lengths = step("Where it fails").rows().ravel()
        assert_allclose(lengths, [float(cell) for cell in cells if cell.isdigit()])
        self.assertEqual(len(lengths), 119)
        below, between, above = np.histogram(lengths, [189.5, 199.5, 209.5, 219.5])[0]
        self.assertLess(between, min(below, above))
        for seed in SEEDS[:2]:
            got = step("Where it fails", seed=seed).eval()
            assert_allclose(moments(got), [lengths.mean(), stats.sem(lengths)], rtol=0.02)
            self.assertTrue(199.5 < got["posterior_mean"][0] < 209.5)

    def test_the_listing_and_its_exercise(self):
        listing = Listing("your-own-model")
        got = listing.run()
        assert_allclose([got["mean"], got["sd"]], moments(step("The posterior of the rate").eval()), rtol=1e-3)
        changed = listing.changed("(alpha - 1) * np.log(r) - beta * r", "-0.5 * (r - 6) ** 2").run()
        expected = lab("model", {"y": CALLS}, model="y ~ poisson(r); r ~ normal(6, 1)")
        assert_allclose(changed["mean"], moments(expected)[0], rtol=1e-3)
        self.assertTrue(listing.accepts(changed["mean"]))
        self.assertFalse(listing.accepts(got["mean"]))
