"""The claims of the lesson weight-uncertainty."""

import unittest

import numpy as np
from scenes import Listing, Step, lab, written_steps
from scipy import integrate, optimize, stats

SEEDS = (6, 1, 2, 3)

MAP = "Ordinary training finds a MAP estimate"
LOSS = "The loss of Bayes by Backprop"
COST = "The KL term of one weight"
TRICK = "The reparameterisation trick"
EXACT = "Sketch the true posterior"
FAILURE = "Where it fails"
AVERAGE = "Averaging the weights"


def step(title: str, **changes: object) -> Step:
    return Step("weight-uncertainty", title, **changes)


def answer(title: str) -> float:
    (written,) = (each for each in written_steps("weight-uncertainty") if each["title"] == title)
    return float(written["ask"]["answer"])


def same_problem(listing: dict, at: list[float], **changes: object) -> dict:
    """The lab's fit of a listing's data, with its network and its prior."""
    model = {"hidden": listing["H"], "activation": "tanh", "prior_sd": 2.5, "noise": "fixed", "standardize": False}
    return lab("bnn", {"x": listing["x"], "y": listing["y"]}, at, noise_sd=listing["noise_sd"], **model | changes)


class WeightUncertainty(unittest.TestCase):
    def test_the_map_loss_is_squared_error_and_weight_decay(self) -> None:
        x, y = step(MAP).rows().T
        errors = []
        for prior_sd in (0.1, 2.5, 20):
            fit = step(MAP, prior_sd=prior_sd).eval([*x, 0.5])
            misses = (y - fit["mean"][:-1]) / y.std()
            self.assertAlmostEqual(fit["misfit"], -stats.norm.logpdf(misses, 0, fit["noise_sd"]).sum(), delta=0.02)
            self.assertAlmostEqual(fit["penalty"], fit["weight_distance"] ** 2 / 2, delta=0.01)
            self.assertEqual(fit["epistemic_sd"].max(), 0)
            errors.append(misses.std())
        self.assertGreater(errors[0], 0.8)
        self.assertEqual(errors, sorted(errors, reverse=True))

    def test_the_kl_term_is_the_sum_over_weights(self) -> None:
        total = 0.0
        for weight in range(49):
            fit = step(LOSS, weight=weight).eval([0.5])
            mean, sd = fit["weight_mean"], fit["weight_sd"]
            self.assertAlmostEqual(fit["weight_prior_sd"], 2.5 / (4 if 32 <= weight < 48 else 1))
            q, prior = stats.norm(mean, sd), stats.norm(0, fit["weight_prior_sd"])
            grid = np.linspace(mean - 8 * sd, mean + 8 * sd, 401)
            total += integrate.trapezoid(q.pdf(grid) * (q.logpdf(grid) - prior.logpdf(grid)), grid)
        self.assertAlmostEqual(total, fit["penalty"], delta=1)

    def test_more_assumed_noise_keeps_q_nearer_the_prior(self) -> None:
        for seed in SEEDS:
            costs = [step(LOSS, seed=seed, noise_sd=sd).eval([0.5])["penalty"] for sd in (0.025, 0.35, 2.5)]
            self.assertEqual(costs, sorted(costs, reverse=True))

    def test_the_last_bias_pays_mostly_for_being_sure(self) -> None:
        for seed in SEEDS:
            fit = step(COST, seed=seed).eval([0.5])
            moving = fit["weight_mean"] ** 2 / (2 * fit["weight_prior_sd"] ** 2)
            self.assertGreater(np.log(fit["weight_prior_sd"] / fit["weight_sd"]) - 0.5, 5 * moving)

    def test_the_last_bias_settles_at_the_precision_of_a_gaussian_mean(self) -> None:
        for seed, points in ((6, 0), (6, 20), (1, 5), (2, 80), (3, 200)):
            fit = step(TRICK, seed=seed, points=points).eval([0.5])
            exact = (points / fit["noise_sd"] ** 2 + 1 / fit["prior_sd"] ** 2) ** -0.5
            self.assertAlmostEqual(fit["weight_sd"] / exact, 1, delta=0.15)

    def test_only_the_true_posterior_swells_in_the_gap(self) -> None:
        for seed in SEEDS:
            at = [0.5, 1.4, *step(FAILURE, seed=seed).rows()[:, 0]]
            exact = step(EXACT, seed=seed).eval(at)["epistemic_sd"]
            approximate = step(FAILURE, seed=seed).eval(at)["epistemic_sd"]
            self.assertGreater(exact[:2].min(), 2 * np.median(exact[2:]))
            self.assertLess(approximate[0], approximate[2:].mean())
            self.assertLess(approximate[0], exact[0] / 2)

    def test_the_units_share_one_posterior(self) -> None:
        fits = [step(AVERAGE, weight=weight).eval([0.5]) for weight in (32, 39, 47)]
        self.assertLess(np.ptp([fit["weight_mean"] for fit in fits]), 0.3 * fits[0]["weight_sd"])

    def test_the_gradients_are_those_of_the_loss(self) -> None:
        def loss(mean: float, sd: float, prior_sd: float, eps: float, slope: float) -> float:
            q, prior = stats.norm(mean, sd), stats.norm(0, prior_sd)
            grid = np.linspace(mean - 9 * sd, mean + 9 * sd, 2001)
            return slope * (mean + sd * eps) - q.entropy() - integrate.trapezoid(q.pdf(grid) * prior.logpdf(grid), grid)

        def gradient(mean: float, sd: float, *rest: float) -> np.ndarray:
            return optimize.approx_fprime([mean, sd], lambda point: loss(*point, *rest), 1e-6)

        self.assertAlmostEqual(loss(1, 0.5, 2, 0, 0), 1.04, delta=0.005)
        np.testing.assert_allclose(gradient(1, 0.5, 2, 0.4, 3), [3.25, -0.675], atol=1e-3)
        self.assertAlmostEqual(gradient(0, 0.25, 1, 1.5, 4)[1], answer("Compute the gradient for σ"), delta=1e-3)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("weight-uncertainty")
        for code, right in ((listing, False), (listing.changed("4, 0.3,", "4, 0.6,"), True)):
            found = code.run()
            fit = same_problem(found, [0.8], method="bbb", weight=12)
            self.assertAlmostEqual(found["sd"][-1] / fit["weight_sd"], 1, delta=0.15)
            self.assertAlmostEqual(found["sd"][-1], (12 / found["noise_sd"] ** 2 + 1 / 2.5**2) ** -0.5, delta=0.01)
            self.assertEqual(listing.accepts(found["sd"][-1]), right)
