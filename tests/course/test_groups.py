"""The claims of the lesson groups, against least squares, the normal model's closed form and the drawn shapes."""

import unittest

import numpy as np
from scenes import Listing, Step, lab


def step(title: str, **changes: object) -> Step:
    return Step("groups", title, **changes)


def table(scene: Step) -> np.ndarray:
    """The rows, with each category as its place in sorted order."""
    columns = scene.rows().T
    coded = [np.unique(each, return_inverse=True)[1] if each[0].isalpha() else each.astype(float) for each in columns]
    return np.column_stack(coded)


class Groups(unittest.TestCase):
    def test_complete_pooling_is_close_to_least_squares(self) -> None:
        rows, found = table(step("Complete pooling")), step("Complete pooling").eval()
        line = np.polyfit(rows[:, 1], rows[:, -1], 1)
        self.assertAlmostEqual(found["coefficient_mean"][1], line[0], delta=0.05)
        self.assertAlmostEqual(found["noise_sd_mean"], np.std(rows[:, -1] - np.polyval(line, rows[:, 1])), delta=0.3)

    def test_rings_are_mean_residuals_and_dots_follow_the_formula(self) -> None:
        rows = table(step("Partial pooling"))
        school = rows[:, 0].astype(int)
        sizes = np.bincount(school)
        self.assertEqual(sizes[[0, 1, 2, 8, 11]].tolist(), [2, 2, 3, 12, 30])
        for seed in (1, 2, 6):
            scene = step("Partial pooling", seed=seed)
            found = scene.eval()
            alone = np.bincount(school, rows[:, -1] - np.polyval(found["coefficient_mean"][::-1], rows[:, 1])) / sizes
            np.testing.assert_array_equal(found["level_rows"], sizes)
            np.testing.assert_allclose(found["level_shift_alone"], alone, atol=1e-6)
            share = sizes / (sizes + (found["noise_sd_mean"] / found["group_sd_mean"][0]) ** 2)
            np.testing.assert_allclose(found["level_shift"], share * alone, atol=0.6)
            kept = found["level_shift"] / alone
            self.assertLess(kept[1], kept[8] - 0.25)
        np.testing.assert_allclose(
            np.sort(scene.shapes("pooling/partial")[1]["y"]), np.sort(found["level_shift"]), 1e-6
        )

    def test_the_hyperprior_can_force_pooling_but_not_undo_it(self) -> None:
        narrow, wide = (
            step("From partial to complete pooling", group_prior_sd=0.01).eval(),
            step("Partial pooling", group_prior_sd=100).eval(),
        )
        self.assertLess(step("From partial to complete pooling", group_prior_sd=0.05).eval()["group_sd_mean"][0], 1)
        self.assertLess(abs(narrow["level_shift"]).max(), 0.1)
        self.assertAlmostEqual(narrow["noise_sd_mean"], step("Complete pooling").eval()["noise_sd_mean"], delta=0.1)
        self.assertGreater(narrow["noise_sd_mean"], wide["noise_sd_mean"] + 0.8)
        self.assertLess(wide["level_shift"][1] / wide["level_shift_alone"][1], 0.65)

    def test_both_forms_show_a_funnel_and_the_non_centred_goes_further_down(self) -> None:
        for seed in (1, 2, 6):
            centred, other = step("The funnel", seed=seed), step("The non-centred parameterisation", seed=seed)
            lowest = []
            for scene in (centred, other):
                draws = scene.shapes("pairs/draws")[0]
                offset, spread = np.array(draws["x"]), np.array(draws["y"])
                self.assertLess(offset[spread < 2].std(), 0.35 * offset[spread > 6].std())
                lowest.append(spread.min())
            self.assertLess(lowest[1], lowest[0] / 3)
            self.assertNotEqual(centred.eval()["warnings"], [])
            self.assertLess(other.eval()["divergences"], 5)

    def test_more_draws_do_not_cure_the_funnel(self) -> None:
        self.assertGreater(step("The funnel", samples=4000).eval()["divergences"], 0)

    def test_a_true_exception_is_shrunk_too_far(self) -> None:
        rows = table(step("Where it fails"))
        self.assertAlmostEqual(rows[:2, 1].mean() - rows[2:, 1].mean(), 15, delta=1.5)
        for changes in [{}, {"seed": 1}, {"group_prior_sd": 100}, {"group_prior_sd": 0.01}]:
            scene = step("Where it fails", **changes)
            self.assertLess(scene.eval()["level_shift"][0], 6)
            self.assertLess(scene.shapes("pooling/partial")[0]["y"][1], 15)

    def test_no_real_school_is_clearly_better(self) -> None:
        title, listed = "Partial pooling of the eight schools", Listing("groups").run()
        for each in (title, "The funnel", "The non-centred parameterisation"):
            np.testing.assert_array_equal(table(step(each))[:, 1:].T, [listed["se"], listed["y"]])
        self.assertAlmostEqual(listed["y"].std(), 10, delta=0.5)
        for changes in [{}, {"seed": 1}, {"seed": 2}, {"group_prior_sd": 0.01}, {"group_prior_sd": 100}]:
            scene = step(title, **changes)
            found = scene.eval()
            self.assertAlmostEqual(found["coefficient_mean"][0], 8, delta=0.6)
            self.assertLess(found["level_shift"][0], 0.25 * found["level_shift_alone"][0])
            ends = np.array(scene.shapes("pooling/partial")[0]["y"], dtype=float)
            ends = ends[np.isfinite(ends)].reshape(8, 2)
            self.assertTrue((ends.prod(axis=1) < 0).all())

    def test_the_listing_agrees_with_the_sampler(self) -> None:
        listing = Listing("groups")
        found, changed = listing.run(), listing.changed("se_factor = 1.0", "se_factor = 0.5").run()
        for result in (found, changed):
            sampled = lab(
                "glm",
                {"school": list("ABCDEFGH"), "se": np.sqrt(result["variance"]), "effect": result["y"]},
                model="effect | se(se) ~ 1 + (1 | school)",
                priors="Intercept ~ normal(0, 20); sd(school) ~ half_normal(10)",
                leave_one_out=False,
                samples=2000,
            )
            self.assertAlmostEqual(
                sampled["coefficient_mean"][0] + sampled["level_shift"][0], result["gain"], delta=0.6
            )
        self.assertTrue(listing.accepts(changed["gain"]))
        self.assertFalse(listing.accepts(found["gain"]))
        self.assertGreater(*((each["posterior"] * each["tau"]).sum() for each in (changed, found)))

    def test_the_worked_examples(self) -> None:
        answer = float(step("Worked example: eight real schools").written["ask"]["answer"])
        cases = [(0, 12, 100 / 2, 4), (0, 12, 100 / 36, 10.8), (8, 28, 15**2, 10), (8, -1, 9**2, answer)]
        for centre, observed, variance, mean in cases:
            self.assertAlmostEqual(np.average([centre, observed], weights=[1 / 25, 1 / variance]), mean, delta=0.05)
