"""The claims of the lesson method-arena."""

import unittest

import numpy as np
from scenes import Listing, Step, lab
from scipy import stats

LESSON = "method-arena"
OTHER_SCORES = "Scores on another data set"
RANK = "Predict the band in the gap"
SPREAD = "The standard deviation of f"
COVERAGE = "Compute a coverage"
SCORES = "Scores on one data set"
AGREE = "Agreement is not accuracy"
WORLDS = "Coverage over many data sets"
WRONG_PRIOR = "Where it fails: a wrong prior"
SHELL = "How far is a sample from the mode?"
TYPICAL = "The MAP is not a typical sample"

BBB, DROPOUT, ENSEMBLE, LAPLACE, HMC, SGLD, SWAG = range(7)


def step(title: str, **changes: object) -> Step:
    return Step(LESSON, title, **changes)


def middle_of_gap(scene: Step) -> np.ndarray:
    x = np.sort(scene.rows()[:, 0])
    widest = np.argmax(np.diff(x))
    return np.interp(np.linspace(0.25, 0.75, 120), [0, 1], x[widest : widest + 2])


def alone(method: str, at: np.ndarray, **changes: object) -> dict:
    """The same network by one method, in the lab `bnn`."""
    return step(TYPICAL, method=method, **changes).eval(at)


class MethodArena(unittest.TestCase):
    def test_every_contest_has_one_prior_and_is_scored_in_the_gap(self) -> None:
        for title in (RANK, SPREAD, COVERAGE, SCORES, OTHER_SCORES, AGREE, WORLDS, WRONG_PRIOR):
            parameters = step(title).written["parameters"]
            self.assertEqual(parameters["scored_in"], "gap")
            self.assertTrue(parameters.get("weight_decay") or not parameters.get("with_ensemble", True))

    def test_the_scores_are_taken_in_the_middle_of_the_gap(self) -> None:
        at = middle_of_gap(step(SCORES, seed=4))
        scores = step(SCORES, seed=4, data_noise_sd=0).eval()
        exact = alone("hmc", at, seed=4, data_noise_sd=0)
        for index, method in ((BBB, "bbb"), (ENSEMBLE, "ensemble"), (LAPLACE, "laplace")):
            fit = alone(method, at, seed=4, data_noise_sd=0)
            density = stats.norm.logpdf(0.5 + np.sin(2 * np.pi * at), fit["mean"], fit["total_sd"])
            distance = np.hypot(fit["mean"] - exact["mean"], fit["epistemic_sd"] - exact["epistemic_sd"])
            self.assertAlmostEqual(scores["test_spread"][index], fit["epistemic_sd"].mean(), places=4)
            self.assertAlmostEqual(scores["test_log_likelihood"][index], density.mean(), places=4)
            self.assertAlmostEqual(scores["distance_from_hmc"][index], np.sqrt(np.mean(distance**2)), delta=0.01)

    def test_four_methods_are_too_narrow_and_luck_decides_their_score(self) -> None:
        leads, keeps, ensemble, exact = {}, {}, [], []
        for seed in (6, 1, 2, 3, 4, 5):
            scores = step(SCORES, seed=seed).eval()
            spread = scores["test_spread"]
            self.assertLess(spread[[BBB, DROPOUT, ENSEMBLE, SWAG]].max(), spread[HMC] / 2)
            self.assertGreater(spread[SGLD], spread[HMC] / 2)
            ensemble.append(scores["test_log_likelihood"][ENSEMBLE])
            exact.append(scores["test_log_likelihood"][HMC])
            if seed == 6:
                self.assertEqual(set(np.argsort(scores["distance_from_hmc"])[:3]), {HMC, SGLD, LAPLACE})
            keeps[seed] = spread[LAPLACE] > spread[HMC] / 2
            leads[seed] = scores["test_log_likelihood"][DROPOUT] - scores["test_log_likelihood"][HMC]
        self.assertTrue(keeps[6] and sum(keeps.values()) >= 3, keeps)  # "often", as the summary has it
        self.assertTrue(0 < leads[6] < 0.5 and leads[4] < -1.5, leads)
        self.assertGreater(ensemble[0], exact[0])
        self.assertGreater(np.std(ensemble), 3 * np.std(exact))
        self.assertEqual(step(OTHER_SCORES).written["parameters"], step(SCORES).written["parameters"] | {"seed": 4})

    def test_the_drawn_spread_is_the_scored_one(self) -> None:
        scene = step(SPREAD, with_hmc=False, with_sgld=False, with_swag=False, weight_decay=False)
        (curve,) = scene.shapes("spread/ensemble")
        drawn = np.interp(middle_of_gap(scene), curve["x"], curve["y"]).mean()
        self.assertAlmostEqual(drawn, scene.eval()["test_spread"][ENSEMBLE], delta=0.005)
        self.assertGreater(
            drawn, step(SPREAD, with_hmc=False, with_sgld=False, with_swag=False).eval()["test_spread"][ENSEMBLE] + 0.05
        )

    def test_the_answer_for_coverage_is_the_normal_integral(self) -> None:
        answer = step(COVERAGE).written["ask"]["answer"].replace("^", "**")
        for ratio in (0.1, 0.3, 0.6, 1):
            value = eval(answer, {"exp": np.exp, "test_spread": [ratio, 1]})
            self.assertAlmostEqual(value, 100 * (2 * stats.norm.cdf(1.96 * ratio) - 1), delta=0.1)

    def test_a_narrow_prior_brings_agreement_and_a_poor_fit(self) -> None:
        for seed in (6, 1):
            self.assertLess(step(AGREE, seed=seed, prior_sd=0.15).eval()["distance_from_hmc"][0], 0.05)
            x, y = step(AGREE, seed=seed).rows().T
            self.assertGreater(np.std(y - alone("hmc", x, seed=seed, prior_sd=0.15)["mean"]), 0.45)

    def test_coverage_needs_exact_inference_and_the_right_prior(self) -> None:
        coverage = step(WORLDS).eval()["world_coverage"]
        self.assertAlmostEqual(coverage[HMC], 0.95, delta=0.08)
        self.assertLess(coverage[[BBB, DROPOUT, ENSEMBLE, SWAG]].max(), 0.75)
        self.assertGreater(coverage[SGLD], 0.75)
        others = {f"with_{name}": False for name in ("bbb", "dropout", "ensemble", "laplace")}
        self.assertLess(step(WRONG_PRIOR, **others).eval()["world_coverage"][0], 0.75)

    def test_prior_draws_lie_in_a_shell(self) -> None:
        (bars,) = step(SHELL).shapes("distance/posterior")
        mean = np.average(bars["x"], weights=bars["high"])
        self.assertAlmostEqual(mean, stats.chi.mean(193), delta=0.15)
        self.assertAlmostEqual(np.sqrt(np.cov(bars["x"], aweights=bars["high"], ddof=0)), 0.7, delta=0.12)
        (prior,) = step(SHELL).shapes("distance/prior")
        np.testing.assert_allclose(prior["y"], stats.chi.pdf(prior["x"], 193), atol=1e-6)

    def test_the_map_is_not_typical(self) -> None:
        for seed in (6, 1):
            peak, members, draws = (
                alone(method, np.array([0.5]), seed=seed)["weight_distance"] for method in ("map", "ensemble", "hmc")
            )
            self.assertAlmostEqual(draws, 7, delta=0.5)
            self.assertAlmostEqual(members, peak, delta=0.3)
            self.assertLess(peak, 0.65 * draws)

    def test_the_listing_has_the_labs_posterior_and_needs_the_right_prior(self) -> None:
        listing = Listing(LESSON)
        values = listing.run()
        fit = lab(
            "linear",
            {"x": values["x"], "y": values["y"][0]},
            0,
            basis="polynomial",
            size=6,
            prior_sd=1,
            noise_sd=0.3,
            standardize=False,
        )
        np.testing.assert_allclose(
            [fit["mean"][0], fit["epistemic_sd"][0]], [values["mean"][0], values["exact_sd"]], atol=1e-5
        )
        self.assertAlmostEqual(values["exact"], 0.95, delta=0.01)
        self.assertLess(values["mean_field"], 0.5)
        self.assertFalse(listing.accepts(values["exact"]))
        self.assertTrue(listing.accepts(listing.changed("truth_sd = 1.0", "truth_sd = 3.0").run()["exact"]))

    def test_the_worked_example(self) -> None:
        below = stats.norm.cdf(1.96 * 0.25 / 0.5)
        self.assertAlmostEqual(below, 0.836, delta=0.001)
        self.assertAlmostEqual(2 * below - 1, 0.67, delta=0.005)

    def test_the_scores_are_more_similar_among_the_data(self) -> None:
        gap, usual = (step(OTHER_SCORES, scored_in=where).eval()["test_log_likelihood"] for where in ("gap", "usual"))
        self.assertLess(np.ptp(usual), np.ptp(gap) / 2)
