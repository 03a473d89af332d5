"""The claims of the lesson checking-a-model, against NumPy's simulations and exact leave-one-out."""

import unittest

import numpy as np
from scenes import Listing, Step, lab
from scipy import optimize, stats


def step(title: str, **changes: object) -> Step:
    return Step("checking-a-model", title, **changes)


def table(scene: Step) -> np.ndarray:
    """The rows, with each category as its place in sorted order."""
    columns = scene.rows().T
    coded = [np.unique(each, return_inverse=True)[1] if each[0].isalpha() else each.astype(float) for each in columns]
    return np.column_stack(coded)


def left_out(design: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Each row's log density under a flat-prior regression on the others."""
    leverage = np.diag(design @ np.linalg.pinv(design))
    residual = y - design @ np.linalg.lstsq(design, y, rcond=None)[0]
    freedom = len(y) - design.shape[1] - 1
    variance = (residual @ residual - residual**2 / (1 - leverage)) / freedom
    return stats.t(freedom, scale=np.sqrt(variance / (1 - leverage))).logpdf(residual / (1 - leverage))


def possible_share(scene: Step) -> float:
    lines = scene.shapes("prior_check/simulated")
    x = np.array(lines[0]["x"])
    return np.mean([line["y"] for line in lines], axis=0)[(x > 0) & (x < 100)].sum() * (x[1] - x[0])


class CheckingAModel(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.rows = table(step("The posterior predictive check"))
        cls.hours, cls.absences, cls.scores = cls.rows[:, 1], cls.rows[:, 2], cls.rows[:, -1]
        cls.design = np.c_[np.ones_like(cls.hours), cls.hours]

    def test_vague_priors_make_impossible_scores(self) -> None:
        self.assertAlmostEqual(self.scores.std(), 11, delta=0.05)
        for seed in (1, 2, 6):
            self.assertLess(possible_share(step("Simulating from a wide prior", seed=seed)), 0.45)
            self.assertGreater(
                possible_share(step("Choosing a plausible prior", seed=seed, prior_sd=1, intercept_sd=1)), 0.9
            )

    def test_the_scores_pass_for_a_replicate_unless_the_priors_forbid_it(self) -> None:
        for changes, passes in [({}, True), ({"prior_sd": 0.01, "noise_prior_sd": 0.01}, False)]:
            scene = step("The posterior predictive check", **changes)
            lines = np.array([line["y"] for line in scene.shapes("posterior_check/simulated")])
            data = scene.shapes("posterior_check/data")[0]["high"]
            distances = abs(np.vstack([data, lines]) - lines.mean(axis=0)).sum(axis=1)
            self.assertEqual(distances[0] < distances[1:].max(), passes)

    def test_a_poisson_matches_the_mean_and_not_the_spread(self) -> None:
        fit = optimize.minimize(lambda w: -stats.poisson(np.exp(self.design @ w)).logpmf(self.absences).sum(), [2, 0])
        spreads = np.random.default_rng(0).poisson(np.exp(self.design @ fit.x), (1000, len(self.hours))).std(axis=1)
        for seed in (1, 2, 6):
            found = step("Choosing a test statistic", seed=seed).eval()
            self.assertAlmostEqual(found["statistic_observed"], self.absences.std(), delta=0.02)
            self.assertAlmostEqual(found["statistic_simulated"], spreads.mean(), delta=0.08)
            self.assertLess(found["statistic_share"], 0.01)
            self.assertAlmostEqual(
                step("Choosing a test statistic", seed=seed, statistic="mean").eval()["statistic_share"], 0.5, delta=0.1
            )

    def test_the_negative_binomial_reaches_the_datas_spread(self) -> None:
        for seed in (1, 2, 6):
            found = step("Choosing a test statistic", seed=seed, likelihood="negative_binomial").eval()
            self.assertTrue(0.1 < found["statistic_share"] < 0.9, found["statistic_share"])

    def test_each_statistic_is_that_of_the_data(self) -> None:
        y = self.absences
        for name, value in {"mean": y.mean(), "min": y.min(), "max": y.max(), "zeros": (y == 0).sum()}.items():
            self.assertAlmostEqual(
                step("Choosing a test statistic", statistic=name).shapes("statistic/data")[0]["x"], value
            )

    def test_leave_one_out_prefers_schools_by_about_two_errors(self) -> None:
        line = left_out(self.design, self.scores)
        self.assertAlmostEqual(line.sum(), -419.7, delta=0.3)
        found = step("Leave-one-out cross-validation").eval()
        school = self.rows[:, 0]
        covariance = found["group_sd_mean"][0] ** 2 * (school[:, None] == school) + 1e4 * self.design @ self.design.T
        precision = np.linalg.inv(covariance + found["noise_sd_mean"] ** 2 * np.eye(len(school)))
        grouped = stats.norm(0, np.diag(precision) ** -0.5).logpdf(precision @ self.scores / np.diag(precision))
        self.assertAlmostEqual(found["elpd_loo"], grouped.sum(), delta=1.5)
        self.assertAlmostEqual((grouped - line).std() * np.sqrt(len(school)), 5, delta=0.7)
        self.assertAlmostEqual(
            step("Leave-one-out cross-validation", group_prior_sd=0.01).eval()["elpd_loo"], line.sum(), delta=0.5
        )
        self.assertAlmostEqual(
            step("Leave-one-out cross-validation", group_prior_sd=100).eval()["elpd_loo"], found["elpd_loo"], delta=0.6
        )

    def test_merged_schools_score_each_row_as_a_single_line_does(self) -> None:
        merged, apart = (
            step("Leave-one-out cross-validation", group_prior_sd=sd).shapes("left_out/rows")[0] for sd in (0.01, 1)
        )
        np.testing.assert_array_almost_equal(merged["x"], self.scores)
        np.testing.assert_allclose(merged["y"], left_out(self.design, self.scores), atol=0.2)
        self.assertGreater(np.subtract(apart["y"], merged["y"])[self.scores > 75].mean(), 0.5)

    def test_leaving_out_can_be_spared(self) -> None:
        spared = step("Leave-one-out cross-validation", leave_one_out=False).eval()
        self.assertNotIn("elpd_loo", spared)
        np.testing.assert_array_equal(
            spared["coefficient_mean"], step("Leave-one-out cross-validation").eval()["coefficient_mean"]
        )

    def test_the_penguins_slope_passes_a_check_and_has_the_wrong_sign(self) -> None:
        rows = table(step("Where it fails"))
        rows = rows[rows[:, 1] > 0]
        length, depth, species = rows[:, 1], rows[:, 2], rows[:, 6]
        designs = np.c_[np.ones_like(length), length], np.c_[np.ones_like(length), length, species == 1, species == 2]
        titles = "Where it fails", "A missing input reverses the slope"
        for title, design, sign in zip(titles, designs, (-1, 1), strict=True):
            found = step(title).eval()
            slope = np.linalg.lstsq(design, depth, rcond=None)[0][1]
            self.assertAlmostEqual(found["coefficient_mean"][1], slope, delta=0.005)
            self.assertGreater(sign * slope, 3 * found["coefficient_sd"][1])
            self.assertAlmostEqual(found["elpd_loo"], left_out(design, depth).sum(), delta=1)
            self.assertAlmostEqual(found["statistic_share"], 0.5, delta=0.15)

    def test_the_listing_gives_the_labs_p_values(self) -> None:
        listing = Listing("checking-a-model")
        found, changed = listing.run(), listing.changed("statistic = np.std", "statistic = np.max").run()
        for name, result in {"sd": found, "max": changed}.items():
            expected = lab(
                "glm", {"row": range(20), "y": result["y"]}, model="y ~ 1", likelihood="poisson", statistic=name
            )
            self.assertAlmostEqual(result["p_value"], expected["statistic_share"], delta=0.035)
        self.assertTrue(listing.accepts(changed["p_value"]))
        self.assertFalse(listing.accepts(found["p_value"]))
        exact = 1 - stats.gamma(61, scale=1 / 20.1).expect(lambda rate: stats.poisson.cdf(8, rate) ** 20, lb=1, ub=7)
        self.assertTrue(listing.accepts(exact))

    def test_the_worked_examples(self) -> None:
        self.assertEqual(np.mean(np.array([5, 7, 6, 9, 6, 8, 5, 11, 7, 6]) >= 9), 0.2)
        first, second = np.array([0.2, 0.1, 0.4]), np.full(3, 0.1)
        np.testing.assert_allclose(np.log([first, second]).sum(axis=1), [-4.83, -6.91], atol=0.005)
        self.assertAlmostEqual(stats.gmean(first / second), 2)
