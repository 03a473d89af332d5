"""What "The kernel's parameters" claims."""

import unittest
from functools import partial

import numpy as np
from gp_reference import SEEDS, fit, rbf, sine
from numpy.testing import assert_allclose
from scenes import Listing, Step
from scipy.stats import multivariate_normal, norm

step = partial(Step, "kernel-parameters")
LENGTH = "The length-scale"
SIGNAL = "The signal standard deviation"
SKETCH = "Predict the effect of large noise"
NOISE = "The noise standard deviation"
WIDTH = "What sets the width of the band?"
TERMS = "The log evidence"
ONE_POINT = "Compute a log evidence"
CLIMB = "Maximise the evidence"
FAILS = "Where it fails"
INSIDE = np.linspace(0, 1, 41)


class KernelParameters(unittest.TestCase):
    def test_a_short_length_is_unsure_and_a_long_one_sure_and_wrong(self) -> None:
        for seed in SEEDS:
            short, right, long = (step(LENGTH, seed=seed, length_scale=each).eval(INSIDE) for each in (0.02, 0.2, 1.5))
            self.assertGreater(short["epistemic_sd"].mean(), 3 * right["epistemic_sd"].mean())
            self.assertLess(long["epistemic_sd"].mean(), right["epistemic_sd"].mean())
            self.assertGreater(np.mean(np.abs(long["mean"] - sine(INSIDE)) > 2 * long["epistemic_sd"]), 0.5)
            self.assertLess(np.std(right["mean"] - sine(INSIDE)), 0.25)

    def test_the_signal_sets_the_far_band_and_the_mean_follows_a_ratio(self) -> None:
        for signal in (0.1, 3):
            self.assertAlmostEqual(step(SIGNAL, signal_sd=signal).eval(3)["epistemic_sd"][0], signal)
        small = step(SIGNAL, signal_sd=0.1).eval(INSIDE)["mean"]
        assert_allclose(small, step(SIGNAL, signal_sd=1, noise_sd=3).eval(INSIDE)["mean"], atol=1e-9)
        self.assertLess(np.abs(small).max(), 0.5 * np.abs(step(SIGNAL).eval(INSIDE)["mean"]).max())

    def test_a_huge_noise_leaves_the_prior(self) -> None:
        for seed in SEEDS:
            found = step(SKETCH, seed=seed).eval(INSIDE)
            self.assertLess(np.abs(found["mean"]).max(), 0.25)
            self.assertGreater(found["epistemic_sd"].min(), 0.88)

    def test_too_little_noise_is_too_sure_unless_the_length_is_short(self) -> None:
        for seed in SEEDS:
            x, y = step(NOISE, seed=seed).rows().T
            tight, loose = (step(NOISE, seed=seed, noise_sd=noise).eval(x) for noise in (0.02, 1.5))
            self.assertLess(np.mean((tight["low"] < y) & (y < tight["high"])), 0.6)
            self.assertLess(np.max(np.abs(y - loose["mean"]) / loose["total_sd"]), 1)
            wiggly = step(NOISE, seed=seed, noise_sd=0.02, length_scale=0.01).eval(x)
            self.assertLess(np.median(np.abs(y - wiggly["mean"])), 0.01)

    def test_points_rescue_the_short_length_and_not_the_long_one(self) -> None:
        short, long = (step(LENGTH, points=200, length_scale=each).eval(INSIDE) for each in (0.02, 1.5))
        self.assertLess(np.std(short["mean"] - sine(INSIDE)), 0.25)
        self.assertGreater(np.std(long["mean"] - sine(INSIDE)), 0.3)

    def test_too_little_noise_swings_the_mean_beyond_these_points(self) -> None:
        self.assertGreater(step(NOISE, noise_sd=0.02).eval(1.2)["mean"][0] - sine(1.2), 2)

    def test_the_width_ignores_the_targets(self) -> None:
        widths = [step(WIDTH, points=points).eval(INSIDE)["epistemic_sd"] for points in (3, 8, 20)]
        self.assertTrue(np.all(np.diff(widths, axis=0) < 0))
        dragged = step(WIDTH).rows()
        dragged[0, 1] += 50
        assert_allclose(widths[-1], fit(rbf(0.2), 0.3, dragged, INSIDE).sd, atol=1e-9)

    def test_three_terms_make_the_density_of_the_targets(self) -> None:
        x, y = step(TERMS).rows().T
        for noise in (0.02, 0.3, 2):
            complexities = []
            for length in (0.01, 0.05, 0.3, 3):
                found = step(TERMS, length_scale=length, noise_sd=noise).eval(0)
                density = multivariate_normal(cov=rbf(length)(x, x) + noise**2 * np.eye(20)).logpdf(y)
                total = found["data_fit"] + found["complexity"] - 10 * np.log(2 * np.pi)
                assert_allclose([found["log_evidence"], total], density, rtol=1e-6)
                complexities.append(found["complexity"])
            self.assertEqual(complexities, sorted(complexities))

    def test_the_evidence_of_one_point(self) -> None:
        for seed in SEEDS:
            by_hand = norm.logpdf(step(ONE_POINT, seed=seed).rows()[0, 1].round(3), scale=np.sqrt(0.45))
            self.assertAlmostEqual(step(ONE_POINT, seed=seed).eval(0)["log_evidence"], by_hand, delta=0.005)

    def test_the_summit_is_where_the_answer_says(self) -> None:
        rows = step(CLIMB).rows()
        settings = [(length, noise) for length in np.geomspace(0.01, 3, 50) for noise in np.geomspace(0.01, 2, 40)]
        scores = np.array([fit(rbf(length), noise, rows, 0).log_evidence for length, noise in settings])
        assert_allclose(settings[scores.argmax()], (0.25, 0.35), rtol=0.12)
        self.assertGreater(np.array(settings)[scores > -13.5, 1].min(), 0.2)
        self.assertGreater(step(CLIMB, length_scale=0.25, noise_sd=0.35).eval(0)["log_evidence"], -13.5)
        (peaks,) = step(CLIMB).shapes("evidence/peaks")
        self.assertTrue(any(x < 0.1 and y < 0.1 for x, y in zip(peaks["x"], peaks["y"], strict=True)))

    def test_one_noise_suits_neither_end(self) -> None:
        for seed in SEEDS:
            x, y = step(FAILS, seed=seed).rows().T
            found = step(FAILS, seed=seed).eval(x)
            misses = (y - found["mean"]) / found["total_sd"]
            self.assertLess(misses[x < 0.25].std(), 0.5)
            self.assertGreater(misses[x > 0.75].std(), 1.2)

    def test_noise_raises_the_fit_term_and_lowers_the_complexity_term(self) -> None:
        for seed, length in zip(SEEDS, (0.01, 0.2, 3), strict=True):
            found = [step(TERMS, seed=seed, length_scale=length, noise_sd=sd).eval(0) for sd in (0.011, 0.3, 1, 5)]
            self.assertTrue(np.all(np.diff([*(each["data_fit"] for each in found), 0]) > 0))
            self.assertTrue(np.all(np.diff([each["complexity"] for each in found]) < 0))

    def test_the_worked_example(self) -> None:
        assert_allclose(norm.logpdf(2, scale=np.sqrt([2, 26])), [-2.27, -2.62], atol=0.006)
        assert_allclose(-0.5 * np.log([2, 26, 2 * np.pi]), [-0.35, -1.63, -0.92], atol=0.005)

    def test_the_nile_has_two_explanations(self) -> None:
        title = "Two explanations of the Nile"
        rows = step(title).rows()
        (peaks,) = step(title).shapes("evidence/peaks")
        assert_allclose(sorted(peaks["x"]), [2.6, 24], rtol=0.25)
        for length, noise, quoted in ((2.6, 116, -638.3), (24, 137, -639.8)):
            found = step(title, length_scale=length, noise_sd=noise).eval(1900)["log_evidence"]
            expected = fit(rbf(length, 119), noise, rows, 1900, rows[:, 1].mean()).log_evidence
            assert_allclose([found, expected], quoted, atol=0.05)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("kernel-parameters")
        ours = listing.run()
        assert_allclose(np.c_[ours["x"], ours["y"]], step(CLIMB).rows())
        found = step(CLIMB, length_scale=ours["ell"], noise_sd=ours["sigma_y"]).eval(0)
        self.assertAlmostEqual(ours["best"], found["log_evidence"], places=5)
        self.assertFalse(listing.accepts(ours["ell"]))
        self.assertTrue(listing.accepts(listing.changed("np.arange(1, 21) / 20", "[0.05]").run()["ell"]))
