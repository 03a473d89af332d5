"""The claims of the lesson deep-ensembles."""

import unittest

import numpy as np
from scenes import Listing, Step, lab
from scipy import special, stats

SEEDS = (6, 1, 2, 3, 4)

WHERE = "Predict where the members disagree"
MOMENTS = "The mean and variance of an ensemble"
MIXTURE = "Compute the standard deviation of an ensemble"
SCORE = "Learning the noise with a proper score"
ADVERSARIAL = "Adversarial steps"
SHARES = "Weighting the members"
FAILURE = "Where it fails"


def step(title: str, **changes: object) -> Step:
    return Step("deep-ensembles", title, **changes)


def noise(scene: Step, at: list[float]) -> np.ndarray:
    fit = scene.eval(at)
    return np.sqrt(fit["total_sd"] ** 2 - fit["epistemic_sd"] ** 2)


def same_problem(listing: dict, at: list[float], **changes: object) -> dict:
    """The lab's fit of a listing's data, with its network and its prior."""
    model = {"hidden": listing["H"], "activation": "tanh", "prior_sd": 2.5, "noise": "fixed", "standardize": False}
    return lab("bnn", {"x": listing["x"], "y": listing["y"]}, at, noise_sd=listing["noise_sd"], **model | changes)


class DeepEnsembles(unittest.TestCase):
    def test_members_part_away_from_the_points(self) -> None:
        for seed in SEEDS:
            scene = step(WHERE, seed=seed)
            spread = scene.eval([0.5, 1.4, *scene.rows()[:, 0]])["epistemic_sd"]
            self.assertGreater(spread[:2].min(), 2 * np.median(spread[2:]))
        self.assertEqual(step(MOMENTS, members=1).eval([1.4])["epistemic_sd"][0], 0)

    def test_the_band_misses_the_truth_beyond_the_points(self) -> None:
        fit = step(MOMENTS).eval([1.4])
        self.assertGreater(abs(fit["mean"][0] - np.sin(2 * np.pi * 1.4) - 0.5), 1.96 * fit["total_sd"][0])

    def test_the_variance_is_that_of_the_drawn_members_and_the_noise(self) -> None:
        for seed in SEEDS[:3]:
            scene = step(MIXTURE, seed=seed)
            fit = scene.eval([1.3])
            drawn = [np.interp(1.3, curve["x"], curve["y"]) for curve in scene.shapes("prediction/draws")]
            np.testing.assert_allclose(fit["member_f"], drawn, atol=0.01)
            noise_sd = fit["noise_sd"] * scene.rows()[:, 1].std()
            self.assertAlmostEqual(fit["total_sd"][0], np.hypot(np.std(drawn), noise_sd), delta=0.01)

    def test_the_log_score_learns_the_noise(self) -> None:
        for seed in SEEDS:
            np.testing.assert_allclose(noise(step(SCORE, seed=seed), [0.1, 0.9]), [0.09, 0.54], rtol=0.4)
        for kind in ("fixed", "learned"):
            low, high = noise(step(SCORE, noise=kind), [0.1, 0.9])
            self.assertAlmostEqual(low, high, places=4)

    def test_adversarial_steps_change_little_among_the_points(self) -> None:
        for seed in SEEDS:
            x = step(ADVERSARIAL, seed=seed).rows()[:, 0]
            plain, nudged = (step(ADVERSARIAL, seed=seed, adversarial=on).eval(x)["mean"] for on in (False, True))
            self.assertTrue(0 < np.abs(plain - nudged).mean() < 0.1)

    def test_shares_weight_the_members_and_can_close_the_band(self) -> None:
        for seed in SEEDS:
            fit = step(SHARES, seed=seed).eval([0.5])
            variance = np.cov(fit["member_f"], aweights=fit["member_shares"], ddof=0)
            self.assertAlmostEqual(fit["epistemic_sd"][0], np.sqrt(variance), places=4)
        fit = step(SHARES).eval([0.5])
        self.assertGreater(fit["member_shares"].max(), 0.95)
        self.assertLess(fit["epistemic_sd"][0], fit["member_f"].std() / 3)
        np.testing.assert_allclose(step(SHARES, weighting="equal").eval([0.5])["member_shares"], 0.2)

    def test_weight_decay_closes_the_band_but_not_the_posterior(self) -> None:
        at = np.linspace(-0.25, 1.5, 15)
        together = step(FAILURE).eval(at)
        self.assertLess(together["epistemic_sd"].max(), 0.02)
        np.testing.assert_allclose(together["mean"], step(FAILURE, method="map").eval(at)["mean"], atol=0.03)
        for seed in SEEDS:
            exact = step(FAILURE, seed=seed, method="hmc", chains=2, samples=200).eval([0.5])["epistemic_sd"][0]
            for members in (2, 15):
                fit = step(FAILURE, seed=seed, members=members).eval([0.5])
                self.assertLess(fit["epistemic_sd"][0], exact / 3)

    def test_the_prediction_of_carbon_dioxide_depends_on_the_seed(self) -> None:
        year, ppm = step("An ensemble on real data").rows().T
        measured = ppm[(year >= 2001) & (year < 2002)].mean()
        self.assertEqual((round(measured), int(year[259])), (371, 1980))
        fits = [step("An ensemble on real data", seed=seed).eval([1970, 2001.5]) for seed in (1, 2, 4)]
        errors = [fit["mean"][1] - measured for fit in fits]
        self.assertTrue(min(errors) < -15 and max(errors) > 15, errors)
        for fit in fits:
            self.assertGreater(fit["epistemic_sd"][1], 5 * fit["epistemic_sd"][0])

    def test_more_members_do_not_narrow_the_band(self) -> None:
        few, many = (step(WHERE, members=members).eval([0.5])["epistemic_sd"][0] for members in (20, 60))
        self.assertAlmostEqual(many / few, 1, delta=0.4)

    def test_the_worked_examples(self) -> None:
        y = np.linspace(-15, 25, 4001)
        density = stats.norm.pdf(y[:, None], [1, 2, 6], 1.5).mean(axis=1)
        self.assertAlmostEqual(np.cov(y, aweights=density, ddof=0) ** 0.5, 2.63, delta=0.005)
        np.testing.assert_allclose(special.softmax([-20, -21, -23]), [0.705, 0.259, 0.035], atol=6e-4)
        self.assertAlmostEqual(special.softmax([-10, -12, -15])[0], 0.876, delta=6e-4)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("deep-ensembles")
        near, far = listing.run(), listing.changed("0.0003, 0.8", "0.0003, 4.0").run()
        fit = same_problem(near, [0.8], method="ensemble", weight_decay=False)
        self.assertAlmostEqual(near["f"].mean(), fit["mean"][0], delta=0.1)
        self.assertAlmostEqual(near["total_sd"], fit["total_sd"][0], delta=0.01)
        self.assertFalse(listing.accepts(near["f"].std()))
        self.assertTrue(listing.accepts(far["f"].std()))
        self.assertAlmostEqual(far["f"].mean(), -0.97, delta=0.02)
