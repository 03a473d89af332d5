"""The claims of the lesson mc-dropout."""

import itertools
import unittest

import numpy as np
from scenes import Listing, Step, lab, written_steps

SEEDS = (6, 1, 2)
AMONG = np.linspace(0.15, 0.85, 8)

MASKS = "Each mask gives a different curve"
VARIATIONAL = "Dropout as variational inference"
SPIKES = "The standard deviation of one weight"
RATES = "The drop rate sets the width of the band"
CLIENT = "Narrow the band without new data"
MORE_DATA = "Predict the effect of more data"
FAILURE = "Where it fails"
GAP = "DropConnect, and a gap in the data"


def step(title: str, **changes: object) -> Step:
    return Step("mc-dropout", title, **changes)


def width(title: str, **changes: object) -> float:
    return float(step(title, **changes).eval(AMONG)["epistemic_sd"].mean())


def spikes(scene: Step) -> list[tuple[float, float]]:
    return [(shape["x"][0], shape["y"][0]) for shape in scene.shapes("weight/posterior") if len(shape["x"]) == 1]


def answer(title: str) -> float:
    (written,) = (each for each in written_steps("mc-dropout") if each["title"] == title)
    return float(written["ask"]["answer"])


def same_problem(listing: dict, at: list[float], **changes: object) -> dict:
    """The lab's fit of a listing's data, with its network and its prior."""
    model = {"hidden": listing["H"], "activation": "tanh", "prior_sd": 2.5, "noise": "fixed", "standardize": False}
    return lab("bnn", {"x": listing["x"], "y": listing["y"]}, at, noise_sd=listing["noise_sd"], **model | changes)


class McDropout(unittest.TestCase):
    def test_all_the_spread_comes_from_the_masks(self) -> None:
        self.assertEqual(width(MASKS, drop_rate=0), 0)
        self.assertGreater(width(MASKS), 0.1)

    def test_an_output_weight_has_two_spikes_and_the_others_one(self) -> None:
        for rate, weight in ((0.2, 32), (0.6, 47)):
            scene = step(VARIATIONAL, drop_rate=rate, weight=weight)
            (zero, dropped), (kept, rest) = spikes(scene)
            self.assertEqual(zero, 0)
            np.testing.assert_allclose([dropped, rest], [rate, 1 - rate])
            self.assertAlmostEqual(scene.eval([0.5])["weight_mean"] / kept, rest, delta=0.04)
        for changes in ({"weight": 0}, {"weight": 31}, {"weight": 48}, {"drop_rate": 0}):
            self.assertEqual([chance for _, chance in spikes(step(VARIATIONAL, **changes))], [1])

    def test_the_drawn_weights_have_the_spread_of_two_spikes(self) -> None:
        for seed in SEEDS:
            fit = step(SPIKES, seed=seed).eval([0.5])
            self.assertAlmostEqual(fit["weight_sd"], abs(fit["weight_kept"]) * np.sqrt(0.3 * 0.7), delta=0.01)

    def test_the_variance_is_a_sum_over_units(self) -> None:
        scene = step(RATES, drop_rate=0.1)
        kept = np.array([step(RATES, drop_rate=0.1, weight=j).eval([0.5])["weight_kept"] for j in range(48)])
        x, y = scene.rows().T
        units = np.maximum(np.outer((AMONG - x.mean()) / x.std(), kept[0:32:2]) + kept[1:32:2], 0)
        variance = 0.1 / 0.9 * ((0.9 * kept[32:] * units) ** 2).sum(axis=1)
        np.testing.assert_allclose(scene.eval(AMONG)["epistemic_sd"], y.std() * np.sqrt(variance), rtol=0.08)

    def test_the_rate_sets_the_width(self) -> None:
        for seed in SEEDS:
            low, middle, high = (width(RATES, seed=seed, drop_rate=rate) for rate in (0.01, 0.1, 0.5))
            self.assertTrue(low < middle < high and high > 2.5 * low, (low, middle, high))

    def test_the_client_can_be_obliged(self) -> None:
        for seed in SEEDS:
            self.assertGreater(step(CLIENT, seed=seed).eval([1.1])["epistemic_sd"][0], 0.25)
            self.assertLess(step(CLIENT, seed=seed, drop_rate=0.01).eval([1.1])["epistemic_sd"][0], 0.25)

    def test_more_data_narrow_only_the_true_posterior(self) -> None:
        for seed in SEEDS:
            self.assertAlmostEqual(width(MORE_DATA, seed=seed) / width(MORE_DATA, seed=seed, points=20), 1, delta=0.3)
        for seed in SEEDS[:2]:
            self.assertLess(
                width(FAILURE, seed=seed, method="hmc", points=200), 0.5 * width(FAILURE, seed=seed, method="hmc")
            )

    def test_neither_band_swells_in_the_gap(self) -> None:
        for seed in SEEDS:
            for method in ("dropout", "dropconnect"):
                left, middle, right = step(GAP, seed=seed, method=method).eval([0.25, 0.5, 0.75])["epistemic_sd"]
                self.assertLess(middle, max(left, right))
        self.assertEqual(len(spikes(step(VARIATIONAL, method="dropconnect", weight=0))), 2)

    def test_the_worked_example_and_the_sum_over_units(self) -> None:
        def sd(contributions: list[float]) -> float:
            masks = np.array(list(itertools.product((0, 1), repeat=len(contributions))))
            chances = np.where(masks, 0.8, 0.2).prod(axis=1)
            return float(np.cov(masks @ contributions / 0.8, aweights=chances, ddof=0)) ** 0.5

        np.testing.assert_allclose([sd([2]), sd([3, -4]), sd([4])], [1, 2.5, 2])
        self.assertAlmostEqual(sd([0.25] * 16), answer("The standard deviation of a prediction"))

    def test_the_listing_and_its_exercise(self) -> None:
        listing, sizes = Listing("mc-dropout"), []
        for code, right in ((listing, False), (listing.changed("10000, 0.2", "10000, 0.02"), True)):
            found = code.run()
            fit = same_problem(found, [0.8], method="dropout", drop_rate=found["p_drop"])
            self.assertAlmostEqual(found["f"].mean(), fit["mean"][0], delta=0.1)
            self.assertAlmostEqual(found["f"].std(), fit["epistemic_sd"][0], delta=0.04)
            self.assertEqual(listing.accepts(found["f"].std()), right)
            sizes.append(np.linalg.norm(found["mu"]))
        self.assertGreater(sizes[1], sizes[0])
