"""The claims of the lesson neural-networks."""

import unittest

import numpy as np
from scenes import Listing, Step, lab, written_steps
from scipy import optimize, stats

SEEDS = (6, 1, 2, 3)
UNITS = "A network is a sum of hidden units"
LOSS = "Training minimises a loss"


def step(title: str, **changes: object) -> Step:
    return Step("neural-networks", title, **changes)


def network(weights: list[float], x: float) -> float:
    """Each unit's input weight, bias and output weight, and then the output's bias."""
    w_in, b_in, w_out = np.reshape(weights[:-1], (-1, 3)).T
    return float(np.maximum(w_in * x + b_in, 0) @ w_out + weights[-1])


def answer(title: str) -> float:
    (written,) = (each for each in written_steps("neural-networks") if each["title"] == title)
    return float(written["ask"]["answer"])


def same_problem(listing: dict, at: list[float], **changes: object) -> dict:
    """The lab's fit of a listing's data, with its network and its prior."""
    model = {"hidden": listing["H"], "activation": "tanh", "prior_sd": 2.5, "noise": "fixed", "standardize": False}
    return lab("bnn", {"x": listing["x"], "y": listing["y"]}, at, noise_sd=listing["noise_sd"], **model | changes)


class NeuralNetworks(unittest.TestCase):
    def test_the_network_is_a_constant_plus_its_units(self) -> None:
        for changes in ({}, {"seed": 1, "activation": "tanh"}, {"seed": 2, "activation": "erf"}):
            scene = step(UNITS, **changes)
            units = scene.shapes("units/units")
            self.assertEqual(len(units), 4)
            rest = scene.eval(units[0]["x"])["mean"] - np.sum([unit["y"] for unit in units], axis=0)
            self.assertLess(np.ptp(rest), 1e-4)

    def test_each_relu_unit_has_one_hinge(self) -> None:
        for unit in step(UNITS).shapes("units/units"):
            bends = np.flatnonzero(np.abs(np.diff(unit["y"], 2)) > 1e-4)
            self.assertLessEqual(np.ptp(bends) if len(bends) else 0, 1)

    def test_the_forward_passes(self) -> None:
        weights = [2, -1, 3, -1, 0.5, 4, 0.5]
        self.assertEqual([network(weights, 1), network(weights, -1)], [3.5, answer("Compute a forward pass")])

    def test_the_steps_of_gradient_descent(self) -> None:
        def updated(x: float, y: float) -> np.ndarray:
            start = np.array([2.0, -1, 3, 0])
            return start - 0.01 * optimize.approx_fprime(start, lambda w: (network(w, x) - y) ** 2 / 2, 1e-7)

        np.testing.assert_allclose(updated(1, 2)[[0, 2]], [1.97, 2.99], atol=1e-5)
        self.assertAlmostEqual(updated(2, 5)[0], answer("Compute a step of gradient descent"), places=5)

    def test_the_loss_on_the_nile_is_squared_error_and_weight_decay(self) -> None:
        x, y = step(LOSS).rows().T
        fits = [step(LOSS, prior_sd=sd).eval(x) for sd in (0.1, 2.5, 20)]
        for fit in fits:
            residuals = (y - fit["mean"]) / y.std()
            self.assertAlmostEqual(fit["misfit"], -stats.norm.logpdf(residuals, 0, 0.8).sum(), delta=0.05)
            self.assertAlmostEqual(fit["penalty"], fit["weight_distance"] ** 2 / 2, delta=0.01)
        self.assertLess(np.ptp(fits[0]["mean"]), 5)
        self.assertTrue(fits[0]["misfit"] > fits[1]["misfit"] > fits[2]["misfit"])
        self.assertGreater(-np.diff(np.interp([1885, 1910], x, fits[1]["mean"]))[0], 150)

    def test_a_small_learning_rate_does_not_finish(self) -> None:
        for seed in range(8):
            slow, fast = (step("The learning rate", seed=seed, learning_rate=r).eval([1900]) for r in (1e-4, 0.1))
            self.assertTrue(fast["misfit"] < 122 < slow["misfit"], seed)

    def test_mini_batches_give_a_noisy_loss_and_a_similar_fit(self) -> None:
        at, roughness = np.linspace(0.05, 0.95, 19), []
        whole = step("Mini-batches", batch_size=0).eval(at)["mean"]
        for size in (1, 10, 0, 128):
            scene = step("Mini-batches", batch_size=size)
            self.assertLess(np.abs(scene.eval(at)["mean"] - whole).mean(), 0.08)
            loss = np.array(scene.shapes("loss/total")[0]["y"])
            roughness.append(np.abs(np.diff(loss[len(loss) // 2 :])).mean())
        self.assertTrue(roughness[0] > roughness[1] > 10 * max(roughness[2:]), roughness)

    def test_two_units_can_end_in_a_local_minimum(self) -> None:
        title = "Training can end in a local minimum"
        losses = [[step(title, seed=s, hidden=h).eval([0.5])["misfit"] for h in (1, 2, 16)] for s in (6, 1)]
        self.assertGreater(losses[0][1], losses[0][2] + 10)
        self.assertLess(losses[1][1], losses[1][2] + 5)
        self.assertTrue(all(one > wide + 10 for one, _, wide in losses))

    def test_the_band_does_not_widen_where_the_prediction_is_impossible(self) -> None:
        self.assertLess(step("Where it fails").eval([2000])["mean"][0], 0)
        self.assertGreater(step("Where it fails", prior_sd=1).eval([2000])["mean"][0], 700)
        for seed in SEEDS:
            self.assertAlmostEqual(np.ptp(step("Where it fails", seed=seed).eval([1900, 2000])["total_sd"]), 0)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("neural-networks")
        for code, right in ((listing, False), (listing.changed("0.3, 2.5,", "0.3, 0.7,"), True)):
            found = code.run()
            fit = same_problem(found, [0.8], method="map", prior_sd=found["prior_sd"])
            self.assertAlmostEqual(found["prediction"], fit["mean"][0], delta=0.04)
            self.assertEqual(listing.accepts(found["prediction"]), right)
