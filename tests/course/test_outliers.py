"""What "Outliers" claims."""

import csv
import unittest
from functools import partial

import numpy as np
from gp_reference import SEEDS
from numpy.testing import assert_allclose
from scenes import LESSONS, Listing, Step
from scipy import stats

step = partial(Step, "outliers")
ROWS = np.array(step("An outlier moves a Gaussian fit").written["data"]["rows"])
LOW = 10


def gaussian_line(rows: np.ndarray, sds: np.ndarray | float) -> np.ndarray:
    """The posterior mean of the intercept and the slope."""
    design = np.c_[np.ones(len(rows)), rows[:, 0]] / np.reshape(sds, (-1, 1))
    return np.linalg.solve(design.T @ design + np.eye(2) / 4, design.T @ (rows[:, 1] / sds))


def student_line(rows: np.ndarray, nu: float) -> np.ndarray:
    """The same under Student's t, by quadrature."""
    lines = np.mgrid[-1.2:1.2:161j, -2.5:3:221j].reshape(2, -1).T
    residuals = rows[:, 1] - lines @ [np.ones(len(rows)), rows[:, 0]]
    logs = stats.t.logpdf(residuals / 0.15, nu).sum(axis=1) - (lines**2).sum(axis=1) / 8
    return np.average(lines, axis=0, weights=np.exp(logs - logs.max()))


def with_low_point_at(y: float) -> np.ndarray:
    rows = ROWS.copy()
    rows[LOW, 1] = y
    return rows


GOOD = gaussian_line(np.delete(ROWS, LOW, axis=0), 0.15)


class Outliers(unittest.TestCase):
    def test_one_point_drags_a_gaussian_line_without_warning(self) -> None:
        found = step("An outlier moves a Gaussian fit").eval(1)
        assert_allclose(found["weights"], gaussian_line(ROWS, 0.15))
        self.assertGreater(GOOD.sum() - found["mean"][0], 5 * found["epistemic_sd"][0])
        self.assertAlmostEqual((GOOD @ [1, 0.9] + 1.5) / 0.15, 17, delta=0.5)

    def test_a_mistyped_target_moves_the_mean_by_its_share(self) -> None:
        for seed in SEEDS:
            y = step("The effect of a typing error", seed=seed).rows()[:, 1]
            moved = step("The effect of a typing error", seed=seed).eval(0.5)["mean"][0] + (20 - y[0]) * 4 / 33
            self.assertAlmostEqual(
                moved, np.linalg.lstsq(np.r_[[[2.0]] * 8, [[1]]], np.r_[40, 2 * y[1:], 0], None)[0][0]
            )

    def test_the_tails(self) -> None:
        for scale in (0.2, 0.5):
            curves = [
                curve
                for curve in step("A distribution with heavy tails", noise_sd=scale).shapes("slice/y")
                if curve["x"]
            ]
            for nu, curve in zip((1, 4, 100), curves, strict=True):
                assert_allclose(curve["y"], stats.t.pdf(curve["x"], nu, scale=scale), atol=1e-3)
        assert_allclose(2 * np.r_[stats.t.sf(4, [1, 4]), stats.norm.sf(4)], [0.16, 0.016, 0.00006], rtol=0.06)

    def test_students_line_stays_with_the_rest(self) -> None:
        found = step("Two likelihoods for the same points").eval(1)
        assert_allclose(found["weights"], student_line(ROWS, 4), atol=0.02)
        self.assertAlmostEqual(found["mean"][0], GOOD.sum(), delta=0.05)
        self.assertEqual(found["warnings"], [])

    def test_a_further_point_pulls_less(self) -> None:
        without = student_line(np.delete(ROWS, LOW, axis=0), 4).sum()
        near, now, far = (without - student_line(with_low_point_at(y), 4).sum() for y in (0.6, -1.5, -25))
        self.assertTrue(near > now > 5 * far > 0)

    def test_heavy_tails_forgive(self) -> None:
        self.assertAlmostEqual(GOOD.sum(), 1.2, delta=0.02)
        heights = [step("Choosing the degrees of freedom", nu=nu).eval(1)["mean"][0] for nu in (1, 4, 10, 100)]
        assert_allclose(heights[:3], 1.2, atol=0.05)
        self.assertLess(heights[3], 1)

    def test_error_bars_weight_by_precision(self) -> None:
        bars = np.array(step("Known error bars").written["data"]["errors"])
        heights = []
        for noise in (0.02, 0.5, 2):
            found = step("Known error bars", noise_sd=noise).eval(1)
            assert_allclose(found["weights"], gaussian_line(ROWS, np.hypot(noise, bars)), atol=1e-6)
            heights.append(found["mean"][0])
        self.assertAlmostEqual(heights[0], 1.2, delta=0.05)
        self.assertEqual(heights, sorted(heights, reverse=True))

    def test_no_tail_rescues_a_far_group(self) -> None:
        rows = np.array(step("Where it fails").written["data"]["rows"])
        assert_allclose(np.polyfit(*rows[:8].T, 1)[::-1], GOOD, atol=0.1)
        for nu in (1, 4, 100):
            self.assertAlmostEqual(student_line(rows, nu) @ [1, 1.35], -1.17, delta=0.1)
        assert_allclose(step("Where it fails").eval(1)["weights"], student_line(rows, 4), atol=0.03)

    def test_a_long_bar_counts_for_little(self) -> None:
        bars = np.array(step("Comparing two influences").written["data"]["errors"])
        variances = 0.3**2 + bars**2
        assert_allclose(
            step("Comparing two influences").eval(1)["weights"], gaussian_line(ROWS, np.sqrt(variances)), atol=1e-6
        )
        assert_allclose(variances[[0, LOW]], [0.1, 4.09])

    def test_one_real_penguin_flattens_only_the_gaussian_line(self) -> None:
        title = "An outlier among real penguins"
        with (LESSONS.parent / "data" / "penguins.csv").open(encoding="utf-8") as file:
            birds = [row for row in csv.DictReader(file) if (row["species"], row["sex"]) == ("Chinstrap", "female")]
        rows = np.array([[row["flipper_length_mm"], row["bill_length_mm"]] for row in birds], dtype=float)
        assert_allclose(step(title).rows(), rows)
        self.assertEqual((len(rows), rows[:, 1].max()), (34, 58))
        assert_allclose([np.polyfit(*part.T, 1)[0] for part in (rows, rows[rows[:, 1] < 58])], [0.06, 0.2], atol=0.006)
        for seed in SEEDS:
            changes = [{"likelihood": "gaussian"}, {}, {"nu": 100}, {"nu": 1}]
            fits = [step(title, seed=seed, **each).eval(190) for each in changes]
            gaussian, student, light, heavy = (fit["weights"][1] for fit in fits)
            self.assertAlmostEqual(student / gaussian, 3, delta=0.6)
            self.assertLess(abs(light - gaussian), 0.4 * (student - gaussian))
            self.assertGreater(heavy, 2 * gaussian)
        self.assertAlmostEqual(fits[0]["noise_sd"] * rows[:, 1].std(), 2, delta=0.05)

    def test_the_listing_finds_the_labs_map_line(self) -> None:
        listing = Listing("outliers")
        found, changed = listing.run(), listing.changed("nu = 4", "nu = 1000").run()
        for result in (found, changed):
            expected = step("Choosing the degrees of freedom", nu=result["nu"]).eval(1)
            assert_allclose(result["w"], expected["weights"], atol=1e-3)
        self.assertTrue(listing.accepts(changed["w"].sum()))
        self.assertFalse(listing.accepts(found["w"].sum()))

    def test_the_worked_examples(self) -> None:
        for last, mean in ((3, 1.5), (31, 8.5)):
            self.assertAlmostEqual(np.linalg.lstsq(np.ones((4, 1)), [0, 1, 2, last], None)[0][0], mean)

        def influence(residual: float, nu: float, scale: float) -> float:
            return np.diff(stats.t.logpdf(residual, nu, loc=[-1e-5, 1e-5], scale=scale))[0] / 2e-5

        assert_allclose([influence(2, 4, 1), influence(20, 4, 1)], [1.25, 0.25], atol=0.005)
        answer = step("Worked example: the influence of a point").written["ask"]["answer"]
        self.assertAlmostEqual(influence(3, 3, 0.5), float(answer), delta=0.005)
        assert_allclose((np.hypot([1, 0], 3) / np.hypot([1, 0], 1)) ** 2, [5, 9])
