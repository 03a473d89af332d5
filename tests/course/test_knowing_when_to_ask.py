"""The claims of "Knowing when to ask", worked from each test row's exported probabilities."""

import csv
import functools
import unittest

import numpy as np
from scenes import Listing, Step
from scipy.special import entr

LESSON = "knowing-when-to-ask"
CLEAN = "Predict which half has the mistakes"
SHIFTED = "Referral after a distribution shift"
NOISY = "Predict the confidence under noise"
MEMBERS = "Where calibration fails"
TASK = "Good ranking with poor calibration"
UNSEEN = "Detecting a class that was never seen"

SEEDS = (6, 3)


def answer(title):
    return float(Step(LESSON, title).written["ask"]["answer"])


def step(title, **changes):
    return Step(LESSON, title, **changes)


def pairs_in_order(positive, negative):
    return np.mean(positive[:, None] > negative) + np.mean(positive[:, None] == negative) / 2


class Cases:
    def __init__(self, title, **changes):
        rows = list(csv.DictReader(step(title, **changes).exported(".csv", "--panel", "rows").splitlines()))
        self.chances = np.array([[float(row[f"p_{c}"]) for c in range(10)] for row in rows])
        self.digit = np.array([int(row["target"]) for row in rows])
        self.epistemic = np.array([float(row["epistemic"]) for row in rows])
        self.right = self.chances.argmax(1) == self.digit
        self.confidence = self.chances.max(1)
        self.surer, self.others = np.array_split(np.argsort(entr(self.chances).sum(1)), 2)
        self.excess = self.confidence.mean() - self.right.mean()

    def auc(self, rows=slice(None)):
        chances, digit = self.chances[rows], self.digit[rows]
        return np.mean([pairs_in_order(chances[digit == c, c], chances[digit != c, c]) for c in set(digit)])

    def ece(self):
        bins = np.minimum(9, (10 * self.confidence).astype(int))
        return np.abs(np.bincount(bins, self.right - self.confidence)).sum() / len(bins)


cases = functools.cache(Cases)


class KnowingWhenToAsk(unittest.TestCase):
    def test_either_uncertainty_finds_the_mistakes(self):
        for seed in SEEDS:
            clean = cases(CLEAN, seed=seed)
            self.assertLess(np.sum(~clean.right[clean.surer]), 0.15 * np.sum(~clean.right))
            self.assertGreater(pairs_in_order(clean.epistemic[~clean.right], clean.epistemic[clean.right]), 0.8)

    def test_the_ranking_survives_a_shift(self):
        for seed in SEEDS:
            noisy, result = cases(SHIFTED, seed=seed), step(SHIFTED, seed=seed).eval()
            referred = noisy.right[noisy.others].mean()
            self.assertAlmostEqual(2 * result["accuracy"] - result["accuracy_at_half"], referred, delta=0.002)
            self.assertLess(noisy.right.mean(), cases(CLEAN, seed=seed).right.mean() - 0.08)
            self.assertGreater(np.sum(~noisy.right[noisy.others]), 0.8 * np.sum(~noisy.right))
            self.assertGreater(noisy.auc(noisy.surer), noisy.auc())
            figures = [result[name] for name in ("auc", "ece", "confidence")]
            np.testing.assert_allclose(figures, [noisy.auc(), noisy.ece(), noisy.confidence.mean()], atol=1e-4)

    def test_confidence_falls_much_less_than_accuracy(self):
        for seed in SEEDS:
            clean, noisy = cases(CLEAN, seed=seed), cases(NOISY, seed=seed)
            self.assertLess(clean.ece(), 0.04)
            fall = clean.confidence.mean() - noisy.confidence.mean()
            self.assertTrue(0 < fall < (clean.right.mean() - noisy.right.mean()) / 2)

    def test_chows_rule_holds_only_before_the_shift(self):
        for seed in SEEDS:
            clean, noisy = cases(CLEAN, seed=seed), cases(NOISY, seed=seed)
            self.assertGreater(clean.right[clean.confidence > 0.95].mean(), 0.95)
            self.assertLess(noisy.right[noisy.confidence > 0.95].mean(), 0.85)

    def test_more_members_do_not_close_the_gap(self):
        for seed in SEEDS:
            one, many = cases(MEMBERS, seed=seed, members=1), cases(MEMBERS, seed=seed, members=15)
            self.assertTrue(0.2 < many.excess < one.excess)

    def test_the_task_has_its_answer(self):
        for seed in SEEDS:
            self.assertLess(cases(CLEAN, seed=seed).excess, 0.08)
            shifted = cases(TASK, seed=seed, shift=1.4)
            self.assertGreater(shifted.excess, 0.08)
            self.assertGreater(shifted.right[shifted.surer].mean(), 0.8)

    def test_mutual_information_flags_a_missing_digit(self):
        for seed, digit in ((6, 9), (6, 0), (6, 1), (3, 9)):
            tested = cases(UNSEEN, seed=seed, held_out=digit + 1)
            strange = tested.digit == digit
            self.assertFalse(tested.right[strange].any())
            self.assertTrue(0.7 < pairs_in_order(tested.epistemic[strange], tested.epistemic[~strange]) < 1)
        tested = cases(UNSEEN, seed=6, held_out=10)
        area = pairs_in_order(tested.epistemic[tested.digit == 9], tested.epistemic[tested.digit != 9])
        self.assertAlmostEqual(step(UNSEEN).eval()["shift_auc"], area, places=3)

    def test_temperature_scaling_calibrates_only_the_clean_digits(self):
        clean, noisy = (cases("Temperature scaling", shift=shift) for shift in (0, 2))
        self.assertLess(clean.ece(), 0.04)
        self.assertGreater(noisy.excess, 0.2)

    def test_the_listing_finds_the_temperature_and_has_the_labs_ece(self):
        listing, noisy = Listing(LESSON), cases(SHIFTED, seed=6)
        values = listing.run()
        self.assertAlmostEqual(values["ece"](noisy.chances, noisy.digit), step(SHIFTED).eval()["ece"], delta=1e-3)
        self.assertAlmostEqual(values["T"], 2.5, delta=0.15)
        self.assertLess(values["after"], values["before"] / 5)
        self.assertFalse(listing.accepts(values["after"]))
        self.assertTrue(listing.accepts(listing.changed("20000, noise=0", "20000, noise=2").run()["after"]))

    def test_the_worked_examples(self):
        self.assertAlmostEqual((0.9 * 200 - 0.98 * 100) / 100, 0.82)
        self.assertAlmostEqual((1 - 0.95) * 20, 1)
        self.assertAlmostEqual((1 - answer("Apply Chow's rule")) * 50, 4)
        self.assertAlmostEqual(np.average(np.abs([0.95 - 0.9, 0.65 - 0.75]), weights=[80, 20]), 0.06)
        error = np.average(np.abs([0.96 - 0.84, 0.62 - 0.7]), weights=[150, 50])
        self.assertAlmostEqual(answer("Worked example: the calibration error"), error)
