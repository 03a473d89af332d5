"""The claims of the lesson hamiltonian-monte-carlo, against closed forms and quadrature."""

import unittest

import numpy as np
from scenes import Listing, Step, written_steps
from scipy import stats

SEEDS = (1, 2, 6)


def step(title: str, **changes: object) -> Step:
    return Step("hamiltonian-monte-carlo", title, **changes)


def results(name: str, title: str, **changes: object) -> np.ndarray:
    return np.array([step(title, seed=seed, **changes).eval()[name] for seed in SEEDS])


def answer(question: str) -> float:
    asked = (step["ask"] for step in written_steps("hamiltonian-monte-carlo") if "ask" in step)
    return next(float(ask["answer"]) for ask in asked if ask["id"] == question)


def leapfrog(w: float, v: float, size: float) -> tuple[float, float]:
    """One step on the energy w²/2."""
    v -= size / 2 * w
    w += size * v
    return w, v - size / 2 * w


class HamiltonianMonteCarlo(unittest.TestCase):
    def test_the_drawn_trajectory_accelerates_against_the_gradient(self) -> None:
        for count in (3, 25, 50):
            path = step("One trajectory", leapfrog_steps=count).shapes("path/trajectory")[0]
            w = np.c_[path["x"], path["y"]]
            self.assertEqual(len(w), count + 1)
            force, change = -w[1:-1] @ np.linalg.inv([[1, 0.9], [0.9, 1]]), np.diff(w, 2, axis=0)
            size = np.sqrt((force * change).sum() / (force**2).sum())
            self.assertAlmostEqual(size, 0.1, delta=0.0201)
            np.testing.assert_allclose(change, size**2 * force, atol=1e-4)

    def test_the_worked_example_and_the_constant_answer(self) -> None:
        w, v = leapfrog(1, 0.5, 0.5)
        np.testing.assert_allclose([w, v, (w**2 + v**2) / 2], [1.125, -0.031, 0.633], atol=5e-4)
        self.assertAlmostEqual(leapfrog(2, 1, 0.4)[1], answer("leap"))

    def test_hmc_beats_the_walk_until_its_step_is_unstable(self) -> None:
        title, walk = "The total energy decides", {"sampler": "metropolis", "step_size": 1.2}
        self.assertGreater(results("acceptance", title).min(), 0.95)
        self.assertGreater(results("ess", title).min(), 3000)
        np.testing.assert_allclose(results("acceptance", title, **walk), 0.25, atol=0.02)
        self.assertAlmostEqual(results("ess", title, **walk).mean(), 300, delta=90)
        self.assertLess(results("acceptance", title, step_size=0.7).max(), 0.2)

    def test_langevin_is_accepted_more_than_a_walk_but_is_slow(self) -> None:
        title = "Langevin dynamics"
        self.assertGreater(results("acceptance", title).min(), results("acceptance", title, sampler="metropolis").max())
        self.assertLess(results("ess", title).max(), 400)
        for size in (0.1, 1.5):
            self.assertLess(results("ess", title, step_size=size).mean(), results("ess", title).mean())

    def test_the_task_needs_about_twenty_steps(self) -> None:
        title = "Choose the length of a trajectory"
        self.assertLess(results("ess", title).max(), 100)
        self.assertLess(results("ess", title, leapfrog_steps=12).max(), 900)
        self.assertGreater(results("ess", title, leapfrog_steps=22).min(), 900)
        self.assertGreater(results("ess", title, leapfrog_steps=30).min(), 1800)

    def test_nuts_is_as_efficient_with_a_smaller_step(self) -> None:
        for size in (0.05, 0.2):
            self.assertGreater(results("ess", "The No-U-Turn sampler", step_size=size).min(), 500)
        self.assertGreater(results("divergences", "The No-U-Turn sampler", step_size=1).min(), 100)

    def test_the_ring_has_the_distances_of_a_gaussian_in_many_dimensions(self) -> None:
        self.assertGreater(stats.chi(100).cdf(11) - stats.chi(100).cdf(9), 0.8)
        written = step("The typical set").written["parameters"]["log_density"]
        for count in (10, 30, 100):
            scene = step("The typical set", log_density=written.replace("14", str(count // 2 - 1)))
            chain = scene.shapes("path/draws")[0]
            distance = np.hypot(chain["x"], chain["y"])[50:]
            np.testing.assert_allclose([distance.mean(), distance.std()], [stats.chi(count).mean(), 0.7], atol=0.2)

    def test_divergences_lie_in_the_narrow_part_and_end_with_smaller_steps(self) -> None:
        title = "Divergent transitions"
        self.assertGreater(results("divergences", title).min(), 40)
        self.assertLess(results("divergences", title, step_size=0.1).max(), 5)
        for seed in SEEDS:
            self.assertLess(np.mean(step(title, seed=seed).shapes("path/divergences")[0]["y"]), -0.5)

    def test_the_schools_are_sampled_well_only_after_the_change_of_variables(self) -> None:
        rows = np.array([row[1:] for row in step("Change the variables").written["data"]["rows"]])
        mean, sd = np.meshgrid(np.linspace(-20, 30, 201), np.arange(0.025, 60, 0.05))
        likelihood = stats.norm.pdf(rows[:, 1], mean[..., None], np.hypot(sd[..., None], rows[:, 0])).prod(axis=2)
        posterior = likelihood * stats.norm(0, 5).pdf(mean) * stats.halfcauchy(0, 5).pdf(sd)
        for seed in SEEDS:
            before, after = (step(title, seed=seed) for title in ("A funnel in real data", "Change the variables"))
            bad, good = before.eval(), after.eval()
            self.assertAlmostEqual(good["coefficient_mean"][0], np.average(mean, weights=posterior), delta=0.3)
            self.assertAlmostEqual(good["group_sd_mean"][0], np.average(sd, weights=posterior), delta=0.3)
            self.assertGreater(good["ess"], 3 * bad["ess"])
            self.assertTrue(bad["warnings"])
        lowest = [min(scene.shapes("pairs/draws")[0]["y"]) for scene in (before, after)]
        self.assertGreater(lowest[0], 3 * lowest[1])

    def test_r_hat_and_no_divergence_warns_of_two_modes(self) -> None:
        self.assertGreater(results("r_hat", "Where it fails").min(), 1.1)
        self.assertEqual(results("divergences", "Where it fails").max(), 0)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("hamiltonian-monte-carlo")
        before, after = listing.run(), listing.changed("0.2, 10", "0.6, 10").run()
        for ours in (before, after):
            found = step("The total energy decides", step_size=ours["step_size"]).eval()
            self.assertAlmostEqual(ours["rate"], found["acceptance"], delta=0.03)
            np.testing.assert_allclose(ours["sd"], 1, atol=0.1)
        self.assertTrue(listing.accepts(after["rate"]))
        self.assertFalse(listing.accepts(before["rate"]))
