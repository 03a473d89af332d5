"""The claims of the lesson elbo, against closed forms from the drawn points."""

import unittest

import numpy as np
from scenes import Listing, Step, written_steps
from scipy import stats


def step(title: str, **changes: object) -> Step:
    return Step("elbo", title, **changes)


def divergence(mean: np.ndarray, covariance: np.ndarray, other_mean: np.ndarray, other: np.ndarray) -> float:
    ratio, gap = np.linalg.solve(other, covariance), mean - other_mean
    return (np.trace(ratio) + gap @ np.linalg.solve(other, gap) - 2 - np.log(np.linalg.det(ratio))) / 2


def exact(scene: Step) -> dict:
    found, points = scene.eval(), scene.shapes("lines/data")[0]
    design, y = np.c_[np.ones(len(points["x"])), points["x"]], np.array(points["y"])
    noise, prior = found["noise_sd"] ** 2, found["prior_sd"] ** 2 * np.eye(2)
    covariance = np.linalg.inv(design.T @ design / noise + np.linalg.inv(prior))
    mean = covariance @ design.T @ y / noise
    q = found["q_mean"], found["q_covariance"]
    # These four points have q's mean and covariance, which is all that a quadratic's average needs.
    nodes = q[0] + np.sqrt(2) * np.r_[np.eye(2), -np.eye(2)] @ np.linalg.cholesky(q[1]).T
    fit = stats.norm(nodes @ design.T, found["noise_sd"]).logpdf(y).sum(axis=1).mean()
    to_prior = divergence(*q, np.zeros(2), prior)
    evidence = stats.multivariate_normal(cov=design @ prior @ design.T + noise * np.eye(len(y))).logpdf(y)
    return {
        "log_evidence": evidence,
        "p_mean": mean,
        "p_covariance": covariance,
        "kl_qp": divergence(*q, mean, covariance),
        "expected_fit": fit,
        "kl_prior": to_prior,
        "elbo": fit - to_prior,
    }


def answer(question: str) -> float:
    asked = (step["ask"] for step in written_steps("elbo") if "ask" in step)
    return next(float(ask["answer"]) for ask in asked if ask["id"] == question)


class Elbo(unittest.TestCase):
    def test_every_value_has_its_closed_form(self) -> None:
        scenes = [
            step("A Gaussian approximation"),
            step("The ELBO plus the KL is constant", q_mean_x=-4, q_mean_y=4),
            step("An optimiser raises the ELBO"),
            step("Fit and regulariser", points=40, prior_sd=0.1),
        ]
        for scene in scenes + [step("Use both forms", seed=seed) for seed in (1, 2, 6)]:
            found = scene.eval()
            for name, value in exact(scene).items():
                np.testing.assert_allclose(found[name], value, atol=1e-6, err_msg=name)

    def test_the_bars_of_the_elbo_and_the_kl_add_up_to_the_evidence(self) -> None:
        for across in (-4, 0.2, 4):
            scene = step("The ELBO plus the KL is constant", q_mean_x=across)
            known = exact(scene)
            elbo, gap = scene.shapes("split/elbo")[0], scene.shapes("split/kl")[0]
            ends = elbo["high"] + elbo["low"] + gap["low"] + gap["high"]
            np.testing.assert_allclose(ends, [0, known["elbo"], 0, known["log_evidence"] - known["elbo"]], atol=1e-6)

    def test_the_task_needs_a_move_and_is_met_at_the_posteriors_mean(self) -> None:
        for seed in range(1, 7):
            known = exact(step("Find the posterior without seeing it", seed=seed))
            self.assertGreater(known["kl_qp"], 1.5)
            across, up = known["p_mean"]
            self.assertLess(
                step("Find the posterior without seeing it", seed=seed, q_mean_x=across, q_mean_y=up).eval()["kl_qp"],
                1.2,
            )

    def test_the_trace_can_fall_and_ends_at_the_evidence_from_below(self) -> None:
        for seed, samples in [(6, 8), (1, 1), (2, 40)]:
            scene = step("An optimiser raises the ELBO", seed=seed, samples=samples)
            gaps = exact(scene)["log_evidence"] - np.array(scene.shapes("trace/elbo")[0]["y"])
            self.assertGreater(gaps.min(), -1e-8)
            self.assertLess(gaps[-1], 1e-6)
            self.assertGreater(np.diff(gaps).max(), 0)

    def test_without_points_q_is_the_prior(self) -> None:
        for sd in (0.1, 5):
            found = step("Fit and regulariser", points=0, prior_sd=sd).eval()
            np.testing.assert_allclose(found["q_covariance"] / sd**2, np.eye(2), atol=1e-4)

    def test_halving_a_tiny_q_costs_twice_ln_2(self) -> None:
        cost = step("A very narrow q").eval()["elbo"] - step("A very narrow q", q_sd_x=0.01, q_sd_y=0.01).eval()["elbo"]
        self.assertAlmostEqual(cost, 1.39, delta=0.02)

    def test_no_gaussian_fits_the_bent_posterior(self) -> None:
        for across, up in [(-1, 0.5), (4, 4), (-4, -4)]:
            found = step("Where it fails", q_mean_x=across, q_mean_y=up).eval()
            q = stats.multivariate_normal(found["q_mean"], found["q_covariance"])
            w = q.rvs(50_000, random_state=0)
            log_p = stats.norm.logpdf(w[:, 0]) + stats.norm(0.7 * (w[:, 0] ** 2 - 1), 0.45).logpdf(w[:, 1])
            self.assertAlmostEqual(np.mean(q.logpdf(w) - log_p), found["kl_qp"], delta=0.02)
            self.assertGreater(found["kl_qp"], 0.4)
            self.assertEqual(found["warnings"], [])

    def test_the_weight_with_two_values(self) -> None:
        joint = np.array([0.06, 0.02])

        def elbo(q: list[float]) -> float:
            return q @ np.log(joint / q)

        even, best = [0.5, 0.5], [0.75, 0.25]
        values = [elbo(even), stats.entropy(even, joint), np.log(joint.sum()), elbo(best), stats.entropy(best, even)]
        np.testing.assert_allclose(values, [-2.670, 0.144, -2.526, -2.526, 0.131], atol=5e-4)
        self.assertAlmostEqual(best @ np.log(2 * joint), -2.395, 3)
        self.assertAlmostEqual(elbo([0.9, 0.1]), answer("two-values"), 3)

    def test_the_listing_finds_the_labs_q(self) -> None:
        listing, scene = Listing("elbo"), step("Fit and regulariser")
        points = scene.shapes("lines/data")[0]
        same = listing.changed("[0.2, 0.5, 0.9, 1.3, 1.6, 2.0]", str(points["x"]))
        ours, found = same.changed("[-0.7, 0.1, 0.0, 0.9, 0.8, 1.7]", str(points["y"])).run(), scene.eval()
        for name, result in [("mean", "q_mean"), ("elbo", "elbo"), ("fit", "expected_fit"), ("kl_prior", "kl_prior")]:
            np.testing.assert_allclose(ours[name], found[result], atol=1e-3)

    def test_the_exercise(self) -> None:
        listing = Listing("elbo")
        before, after = listing.run(), listing.changed("0.6, 1.2", "0.6, 0.2").run()
        covariance = 0.2**2 * after["Phi"] @ after["Phi"].T + 0.6**2 * np.eye(6)
        self.assertAlmostEqual(after["elbo"], stats.multivariate_normal(cov=covariance).logpdf(after["y"]), 5)
        self.assertLess(after["fit"], before["fit"] - 1)
        self.assertTrue(listing.accepts(after["elbo"]))
        self.assertFalse(listing.accepts(before["elbo"]))
