"""The claims of the lesson loss-landscapes."""

import unittest

import numpy as np
from scenes import Listing, Step, lab, written_steps

SEEDS = (6, 1, 2, 3)
SGLD = "SGLD adds noise to gradient descent"
SWAG = "SWAG fits a Gaussian to the visited weights"


def step(title: str, **changes: object) -> Step:
    return Step("loss-landscapes", title, **changes)


def sd_in_gap(title: str, **changes: object) -> float:
    return float(step(title, **changes).eval([0.5])["epistemic_sd"][0])


def answer(title: str) -> float:
    (written,) = (each for each in written_steps("loss-landscapes") if each["title"] == title)
    return float(written["ask"]["answer"])


def same_problem(listing: dict, at: list[float], **changes: object) -> dict:
    """The lab's fit of a listing's data, with its network and its prior."""
    model = {"hidden": listing["H"], "activation": "tanh", "prior_sd": 2.5, "noise": "fixed", "standardize": False}
    return lab("bnn", {"x": listing["x"], "y": listing["y"]}, at, noise_sd=listing["noise_sd"], **model | changes)


class LossLandscapes(unittest.TestCase):
    def test_a_barrier_separates_equally_good_solutions(self) -> None:
        for seed in SEEDS:
            fit = step("The loss has many minima", seed=seed).eval([0.5])
            self.assertGreater(fit["barrier"], 10 + np.ptp(fit["solution_losses"]))
            self.assertGreater(fit["solution_distance"], 1)

    def test_only_the_narrow_networks_modes_give_different_functions(self) -> None:
        at, title = np.linspace(0.1, 0.9, 9), "An ensemble visits several modes"
        for seed in SEEDS:
            narrow, wide = (step(title, seed=seed, hidden=h).eval(at)["epistemic_sd"].mean() for h in (2, 16))
            self.assertGreater(narrow, 2 * wide)

    def test_sgld_widens_in_the_gap_unless_the_run_is_short(self) -> None:
        ratios = []
        for seed in SEEDS:
            left, middle, right = step(SGLD, seed=seed).eval([0.2, 0.5, 0.8])["epistemic_sd"]
            self.assertGreater(middle, 1.5 * max(left, right))
            ratios.append(sd_in_gap(SGLD, seed=seed, steps=100) / middle)
        self.assertLess(np.median(ratios), 0.75)

    def test_swag_stays_in_one_small_group(self) -> None:
        for seed in SEEDS:
            fit = step(SWAG, seed=seed).eval([0.5])
            self.assertLess(fit["plane_sd"], fit["solution_distance"] / 10)

    def test_swag_is_much_too_narrow_and_sgld_is_not(self) -> None:
        for seed in SEEDS[:3]:
            swag, sgld, hmc = (
                step("Where it fails", seed=seed, method=method).eval([0.5, 1.4])["epistemic_sd"]
                for method in ("swag", "sgld", "hmc")
            )
            np.testing.assert_array_less(3 * swag, hmc)
            np.testing.assert_allclose(sgld, hmc, rtol=0.5)

    def test_the_samples_lie_mostly_outside_the_plane(self) -> None:
        for seed in SEEDS:
            scene = step("The samples lie outside the plane", seed=seed)
            fit, (dots,) = scene.eval([0.5]), scene.shapes("landscape/draws")
            self.assertAlmostEqual(fit["plane_sd"], np.hypot(np.std(dots["x"]), np.std(dots["y"])), delta=0.01)
            self.assertGreater(fit["plane_distance"], 3 * fit["plane_sd"])

    def test_a_colder_posterior_is_narrower(self) -> None:
        for seed in SEEDS:
            warm, cool, cold = (sd_in_gap("Cold posteriors", seed=seed, temperature=t) for t in (1, 0.1, 0.01))
            self.assertTrue(warm > cool > cold)
            title = "Lower the temperature"
            self.assertTrue(sd_in_gap(title, seed=seed, temperature=0.01) < 0.1 < sd_in_gap(title, seed=seed))

    def test_a_gaussian_posterior_narrows_as_the_root_of_the_temperature(self) -> None:
        scene = step("Cold posteriors")
        x, y = scene.rows().T
        design = np.c_[np.ones(len(x) + 1), (np.r_[x, 0.5] - x.mean()) / x.std()]
        precision = design[:-1].T @ design[:-1] / 0.35**2 + np.eye(2) / 2.5**2
        exact = y.std() * np.sqrt(design[-1] @ np.linalg.solve(precision, design[-1]))
        for temperature in (1, 0.01):
            found = sd_in_gap("Cold posteriors", hidden="none", temperature=temperature)
            self.assertAlmostEqual(found / exact / temperature**0.5, 1, delta=0.2)

    def test_the_worked_example_and_the_constant_answers(self) -> None:
        def updated(w: float, gradient: float, rate: float, eps: float) -> float:
            return w - rate * gradient + np.sqrt(2 * rate) * eps

        np.testing.assert_allclose([updated(1, 4, 0.02, 0.5), np.var([1, 2, 2, 3])], [1.02, 0.5])
        self.assertAlmostEqual(updated(2, 100 / 10 * 1 + 2, 0.005, 1), answer("Compute a step of SGLD"))
        self.assertAlmostEqual(np.std([0.2, 0.4, 0.6, 0.8]), answer("Compute the moments of SWAG"), places=4)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("loss-landscapes")
        for code, right in ((listing, False), (listing.changed("6, 1.0", "6, 0.25"), True)):
            found = code.run()
            fit = same_problem(found, [0.8], method="hmc", chains=2, samples=300, temperature=found["T"])
            self.assertAlmostEqual(found["mean"], fit["mean"][0], delta=0.1)
            self.assertAlmostEqual(found["sd"] / fit["epistemic_sd"][0], 1, delta=0.25)
            self.assertEqual(listing.accepts(found["sd"]), right)
