"""The claims of the lesson sparse-priors, against grids, least squares and the true weights."""

import csv
import unittest

import numpy as np
from scenes import LESSONS, Listing, Step, lab
from scipy.stats import zscore


def step(title: str, **changes: object) -> Step:
    return Step("sparse-priors", title, **changes)


def energy_grid(rows: np.ndarray, prior_sd: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    intercept, slope = np.meshgrid(np.arange(-300, 301) / 100, np.arange(-300, 301) / 100)
    energy = np.sqrt(2) * (abs(intercept) + abs(slope)) / prior_sd
    return intercept, slope, energy + sum((y - intercept - slope * x) ** 2 / 2 for x, y in rows)


class SparsePriors(unittest.TestCase):
    def test_one_weights_map_is_the_lowest_point_of_the_energy(self) -> None:
        w = np.arange(-4000, 4001) / 1000
        for seed, sd, points in [(6, 0.8, 4), (1, 0.5, 4), (2, 0.05, 4), (3, 10, 1), (4, 0.5, 40)]:
            scene = step("One weight under a Laplace prior", seed=seed, prior_sd=sd, points=points)
            energy = ((scene.rows()[:, 1:] - w) ** 2).sum(axis=0) / 2 + np.sqrt(2) * abs(w) / sd
            self.assertAlmostEqual(scene.eval()["weights"][0], w[energy.argmin()], delta=1e-3)

    def test_the_map_reaches_zero_at_the_stated_width(self) -> None:
        for seed in (1, 2, 3, 6):
            limit = np.sqrt(2) / step("Making the MAP exactly 0", seed=seed).rows()[:, 1].sum()
            self.assertEqual(step("Making the MAP exactly 0", seed=seed, prior_sd=0.98 * limit).eval()["weights"][0], 0)
            self.assertGreater(
                step("Making the MAP exactly 0", seed=seed, prior_sd=1.02 * limit).eval()["weights"][0], 0
            )

    def test_the_lasso_often_has_no_slope_and_ridge_always_has_one(self) -> None:
        slopes = []
        for seed in range(1, 7):
            scene = step("The lasso", seed=seed)
            intercept, slope, energy = energy_grid(scene.rows(), 0.5)
            weights = scene.eval()["weights"]
            np.testing.assert_allclose(
                weights, [intercept.flat[energy.argmin()], slope.flat[energy.argmin()]], 0, 0.011
            )
            slopes.append(weights[1])
            self.assertNotEqual(step("The lasso", seed=seed, prior="gaussian").eval()["weights"][1], 0)
        self.assertEqual(slopes[-1], 0)
        self.assertGreaterEqual(slopes.count(0), 3)

    def test_no_draw_is_sparse(self) -> None:
        scene = step("Samples from the posterior")
        self.assertNotIn(0, scene.shapes("weights/hmc")[0]["y"])
        _, slope, energy = energy_grid(scene.rows(), 0.5)
        mean = np.average(slope, weights=np.exp(-energy))
        found = scene.eval()
        self.assertAlmostEqual(found["weights"][1], mean, delta=0.05)
        variance = np.average((slope - mean) ** 2, weights=np.exp(-energy))
        self.assertAlmostEqual(found["weight_covariance"][1, 1] / variance, 1, delta=0.2)

    def test_the_horseshoes_contours_reach_furthest_along_the_axes(self) -> None:
        reach = {}
        for prior in ("gaussian", "laplace", "student", "horseshoe"):
            contour = step("The horseshoe prior", prior=prior).shapes("weights/prior")[-2]
            radii = np.hypot(contour["x"], contour["y"])
            reach[prior] = radii.max() / radii.min()
        self.assertAlmostEqual(reach["gaussian"], 1, delta=0.02)
        self.assertEqual(max(reach, key=reach.get), "horseshoe")

    def test_the_tables_have_the_stated_weights_and_noise(self) -> None:
        sparse = [3, -2] + [0] * 10
        for title, truth in [
            ("Twelve inputs with a Gaussian prior", sparse),
            ("Twelve inputs with the horseshoe", sparse),
            ("Where it fails", [0.5, -0.5] * 6),
        ]:
            rows = step(title).rows()
            self.assertAlmostEqual(np.std(rows[:, -1] - rows[:, :-1] @ truth), 1, delta=0.2)

    def test_only_long_tails_quieten_the_idle_weights_and_keep_the_large(self) -> None:
        wide, horseshoe = (
            step("Twelve inputs with a Gaussian prior").eval(),
            step("Twelve inputs with the horseshoe").eval(),
        )
        self.assertLess(abs(horseshoe["coefficient_mean"][3:]).sum(), 0.5 * abs(wide["coefficient_mean"][3:]).sum())
        self.assertTrue((horseshoe["coefficient_sd"][3:] < wide["coefficient_sd"][3:]).all())
        np.testing.assert_allclose(horseshoe["coefficient_mean"][1:3], [3, -2], atol=0.4)
        self.assertGreater(step("Twelve inputs with the horseshoe", prior="student").eval()["coefficient_mean"][1], 2.5)
        for prior in ("gaussian", "laplace"):
            self.assertLess(step("Twelve inputs with the horseshoe", prior=prior).eval()["coefficient_mean"][1], 1)

    def test_many_small_effects_suit_a_gaussian_better(self) -> None:
        sparse, dense = step("Where it fails").eval(), step("Where it fails", prior="gaussian", prior_sd=0.5).eval()
        errors = [np.linalg.norm(each["coefficient_mean"][1:] - [0.5, -0.5] * 6) for each in (sparse, dense)]
        self.assertGreater(errors[0], 1.4 * errors[1])
        self.assertGreater((abs(sparse["coefficient_mean"][1:]) < 0.3).sum(), 6)
        self.assertGreater(sparse["noise_sd_mean"], dense["noise_sd_mean"] + 0.2)

    def test_the_horseshoe_picks_logp_among_real_molecules(self) -> None:
        title = "Which properties predict solubility?"
        with (LESSONS.parent / "data" / "solubility.csv").open(encoding="utf-8") as file:
            source = np.array([row[1:] for row in list(csv.reader(file))[1:]], dtype=float)
        np.testing.assert_allclose(step(title).rows(), zscore(source[::32]), atol=0.0051)
        whole = np.linalg.lstsq(zscore(source)[:, :-1], zscore(source)[:, -1], rcond=None)[0]
        self.assertAlmostEqual(whole[0], -0.75, delta=0.01)
        self.assertLess(abs(whole[1:]).max(), 0.3)
        for seed in (1, 2, 6):
            sparse = step(title, seed=seed).eval()["coefficient_mean"]
            self.assertLess(sparse[1], -2.5 * abs(sparse[2:]).max())
            wide = step(title, seed=seed, prior="gaussian", prior_sd=1).eval()
            self.assertLess(abs(wide["coefficient_mean"][1]), 2 * wide["coefficient_sd"][1])
            self.assertLess(abs(wide["coefficient_mean"][1]), 2 * abs(wide["coefficient_mean"][2:]).max())

    def test_the_listing_is_the_labs_lasso(self) -> None:
        listing = Listing("sparse-priors")
        found, changed = listing.run(), listing.changed("prior_sd = 0.5", "prior_sd = 0.02").run()
        model = {"basis": "polynomial", "size": 6, "prior": "laplace", "estimator": "map", "standardize": False}
        for result in (found, changed):
            scales = {"prior_sd": result["prior_sd"], "noise_sd": 0.3, "hyperparameters": "point"}
            expected = lab("linear", {"x": result["x"], "y": result["y"]}, at=0, **model, **scales)
            np.testing.assert_allclose(result["w"], expected["weights"], atol=1e-3)
        self.assertTrue(listing.accepts(changed["w"][1]))
        self.assertFalse(listing.accepts(found["w"][1]))
        self.assertFalse(changed["w"][2:].any())

    def test_the_worked_example(self) -> None:
        w = np.arange(-4000, 4001) / 1000
        for mean, sd, best in [(3, 2, 2.65), (0.2, 2, 0), (-1, 2, -0.65), (3, 0.235, 0)]:
            self.assertAlmostEqual(w[((w - mean) ** 2 + np.sqrt(2) * abs(w) / sd).argmin()], best, delta=0.005)
