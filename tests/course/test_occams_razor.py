"""The claims of the lesson on Occam's razor, against Gaussian densities in SciPy."""

import functools
import unittest

import numpy as np
from linear_models import SEEDS, STUDENT_SEED, is_right, rms
from numpy.testing import assert_allclose
from scenes import LESSONS, Listing, Step, lab, written_steps
from scipy import special, stats

step = functools.partial(Step, "occams-razor")
DEGREES = "The evidence for each degree"
MEAN = "The Occam factor"
FACTORS = "Fit and Occam factor for polynomials"
ODDS = "From evidence to probability"
SUPPORT = "Support and inductive bias"
SPACES = "Three hypothesis spaces"
TASK = "The assumed noise affects the choice"
AVERAGE = "Real data: averaging over models of the Nile"
WIDE = "Where it fails: a very wide prior"
TWO_WRONG = "The better of two wrong models"


def polynomials(scene, rows, at=0.5):
    """For each degree: ln Z, the log likelihood at the MAP, the log Occam factor, and the mean at a place."""
    (x, y), prior, noise = stats.zscore(rows).T, scene["prior_sd"], scene["noise_sd"]
    jacobian, found = -len(y) * np.log(rows[:, 1].std()), []
    for size in range(1, 11):
        phi = np.vander(x, size)
        marginal = prior**2 * phi @ phi.T + noise**2 * np.eye(len(y))
        evidence = -(y @ np.linalg.solve(marginal, y) + np.linalg.slogdet(2 * np.pi * marginal)[1]) / 2
        precision = np.eye(size) / prior**2 + phi.T @ phi / noise**2
        w = np.linalg.solve(precision, phi.T @ y / noise**2)
        fit = stats.norm.logpdf(y, phi @ w, noise).sum()
        factor = stats.norm.logpdf(w, 0, prior).sum() - np.linalg.slogdet(precision / (2 * np.pi))[1] / 2
        mean = rows[:, 1].mean() + rows[:, 1].std() * np.polyval(w, (at - rows[:, 0].mean()) / rows[:, 0].std())
        found.append((evidence + jacobian, fit + jacobian, factor, mean))
    return np.transpose(found)


def answer(question):
    (ask,) = (s["ask"] for s in written_steps("occams-razor") if s.get("ask", {}).get("id") == question)
    return float(ask["answer"])


class OccamsRazor(unittest.TestCase):
    def test_the_evidence_rises_steeply_and_then_falls(self):
        for seed in SEEDS:
            got = step(DEGREES, seed=seed).eval(0)
            evidences = polynomials(got, step(DEGREES, seed=seed).rows())[0]
            assert_allclose(got["log_evidences"], evidences, rtol=1e-6)
            self.assertIn(got["best_degree"], (3, 4))
            self.assertTrue(evidences.max() > max(evidences[0] + 40, evidences[9] + 5))

    def test_leaving_out_the_gaussian_processes_changes_nothing_else(self):
        alone, together = step(DEGREES).eval(0), step(DEGREES, with_gps=True).eval(0)
        assert_allclose(alone["log_evidences"], together["log_evidences"])
        self.assertEqual([len(alone["probabilities"]), len(together["probabilities"])], [10, 13])

    def test_the_occam_factor_of_a_mean(self):
        y, evidences = step(MEAN).rows().ravel(), []
        for prior in 0.05, 3, 5, 10:
            got = step(MEAN, prior_sd=prior).eval()
            mean, sd = got["posterior_mean"], got["posterior_sd"]
            factor = np.log(sd / prior) - mean**2 / (2 * prior**2)
            self.assertAlmostEqual(got["log_evidence"], stats.norm.logpdf(y, mean, 1.5).sum() + factor)
            evidences.append(got["log_evidence"])
        self.assertAlmostEqual(np.exp(evidences[3] - evidences[2]), 0.5, delta=0.02)

    def test_the_fit_levels_off_while_the_factor_shrinks(self):
        for seed in SEEDS:
            rows = step(FACTORS, seed=seed).rows()
            for prior in 0.028, 83, 1:
                got = step(FACTORS, seed=seed, prior_sd=prior).eval(0)
                _, fits, factors, _ = polynomials(got, rows)
                assert_allclose([got["log_fits"], got["log_occam_factors"]], [fits, factors], atol=1e-4)
            self.assertTrue(np.all(np.diff(factors[3:]) < 0))
            self.assertLess(fits[9] - fits[3], (fits[3] - fits[2]) / 2)
        drawn = [step(FACTORS).shapes(f"razor/{layer}")[0]["y"] for layer in ("evidence", "fit", "factor")]
        assert_allclose(drawn, polynomials(got, step(FACTORS).rows())[:3], atol=1e-4)

    def test_the_odds_and_the_noise(self):
        scene = step(ODDS, seed=STUDENT_SEED)
        chance = special.softmax(polynomials(scene.eval(0), scene.rows())[0][3:5])[0]
        self.assertEqual([is_right("occams-razor", "odds", p) for p in (chance, 1 - chance)], [True, False])
        for seed in range(8):
            low, high = (step(TASK, seed=seed, noise_sd=noise).eval(0)["best_degree"] for noise in (0.35, 2.5))
            self.assertTrue(low >= 2 > high)
        self.assertEqual([is_right("occams-razor", "noise", {"noise_sd": sd}) for sd in (0.1, 2.5)], [0, 1])

    def test_each_model_wins_on_its_own_kind_of_data(self):
        for seed in SEEDS[:2]:
            curves = [
                step(SUPPORT, seed=seed).shapes(f"support/{name}")[0]["y"] for name in ("lowest", "cubic", "highest")
            ]
            winners = np.argmax(curves, axis=0)
            self.assertTrue(set(winners) == {0, 1, 2} and np.all(np.diff(winners) >= 0))

    def test_three_hypothesis_spaces_contract(self):
        at = np.linspace(0, 1, 51)
        truth = 0.5 + 12 * (at - 0.5) ** 3
        for seed in SEEDS:
            widths, misses = {}, {}
            for size in 2, 4, 10:
                early, late = (step(SPACES, seed=seed, size=size, seen=seen).eval(at) for seen in (4, 20))
                widths[size] = rms(late["epistemic_sd"])
                misses[size] = rms((late["mean"] - truth) / late["epistemic_sd"])
                self.assertLess(widths[size], rms(early["epistemic_sd"]))
            self.assertTrue(misses[2] > 3 and max(misses[4], misses[10]) < 2.5, misses)
            self.assertGreater(widths[10], 1.5 * widths[4])

    def test_the_average_mixes_the_models_of_the_nile_by_their_posterior(self):
        rows = np.loadtxt(LESSONS.parent / "data" / "nile.csv", delimiter=",", skiprows=1)
        for prior in 0.028, 83, 1:
            got = step(AVERAGE, prior_sd=prior).eval(1900)
            evidences, _, _, means = polynomials(got, rows, 1900)
            assert_allclose(got["probabilities"], special.softmax(evidences), atol=1e-4)
            assert_allclose(got["mean"], special.softmax(evidences) @ means, rtol=1e-5)
        self.assertEqual(list(np.argsort(got["probabilities"])[-2:]), [4, 2])
        self.assertLess(max(got["probabilities"]), 0.9)

    def test_a_vague_prior_loses_the_cubic_until_more_data_come(self):
        for seed in SEEDS:
            self.assertEqual(step(WIDE, seed=seed).eval(0)["best_degree"], 1)
            self.assertEqual(step(WIDE, seed=seed, prior_sd=1).eval(0)["best_degree"], 3)
            self.assertEqual(step(WIDE, seed=seed, points=200).eval(0)["best_degree"], 3)

    def test_the_better_of_two_wrong_models_takes_all_the_probability(self):
        for seed in SEEDS:
            x, y = step(TWO_WRONG, seed=seed).rows().T
            got = step(TWO_WRONG, seed=seed).eval(x)
            self.assertGreater(got["probabilities"][1], 0.9995)
            self.assertGreater(np.mean((y < got["low"]) | (y > got["high"])), 0.2)

    def test_the_worked_example(self):
        fair, uniform = stats.binom.pmf(range(5), 4, 0.5), stats.betabinom.pmf(range(5), 4, 1, 1)
        assert_allclose([16 * fair, 5 * uniform], [[1, 4, 6, 4, 1], np.ones(5)])
        assert_allclose(np.log([fair[2], uniform[2]]), [-0.98, -1.61], atol=0.005)
        assert_allclose((fair / (fair + uniform))[[2, 4]], [0.65, 0.24], atol=0.005)

    def test_a_prior_ten_times_as_wide_costs_ln_10_for_each_weight(self):
        wide, wider = (step(WIDE, prior_sd=sd).eval(0)["log_evidences"] for sd in (8, 80))
        assert_allclose((wide - wider)[[1, 3]], [4.6, 9.2], atol=0.05)
        self.assertAlmostEqual(4 + (wider - wide)[4] - (wider - wide)[1], answer("vague"), delta=0.05)

    def test_the_rare_curves_that_fit_dominate_the_evidence(self):
        x, y = stats.zscore(step(DEGREES).rows()).T
        curves = np.random.default_rng(0).normal(size=(100_000, 4)) @ np.vander(x, 4).T
        likelihoods = np.sort(special.softmax(-np.sum((y - curves) ** 2, axis=1) / (2 * 0.35**2)))
        self.assertGreater(likelihoods[-1000:].sum(), 0.99)

    def test_the_listing_and_its_exercise(self):
        listing = Listing("occams-razor")
        ran = listing.run()
        model = dict(with_gps=False, prior_sd=1, noise_sd=0.35, hyperparameters="point", standardize=True)
        got = lab("occam", {"x": ran["x"], "y": ran["y"]}, 0, **model)
        assert_allclose(ran["log_z"], got["log_evidences"], rtol=1e-6)
        assert_allclose(ran["probabilities"], got["probabilities"], atol=1e-6)
        changed = listing.changed("prior_sd = 1.0", "prior_sd = 0.5").run()
        self.assertEqual([listing.accepts(each["probabilities"][3]) for each in (ran, changed)], [False, True])
