"""The claims of the lesson elbo, against closed forms from the drawn points."""

import unittest

import numpy as np
from scenes import Step
from scipy import stats


def step(number: int, **changes: object) -> Step:
    return Step("elbo", number, **changes)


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


class Elbo(unittest.TestCase):
    def test_every_figure_has_its_closed_form(self) -> None:
        scenes = [step(2), step(3, q_mean_x=-4, q_mean_y=4), step(6), step(7, points=40, prior_sd=0.1)]
        for scene in scenes + [step(8, seed=seed) for seed in (1, 2, 6)]:
            found = scene.eval()
            for name, value in exact(scene).items():
                np.testing.assert_allclose(found[name], value, atol=1e-6, err_msg=name)

    def test_the_bars_of_the_elbo_and_the_kl_add_up_to_the_evidence(self) -> None:
        for across in (-4, 0.2, 4):
            scene = step(3, q_mean_x=across)
            known = exact(scene)
            elbo, gap = scene.shapes("split/elbo")[0], scene.shapes("split/kl")[0]
            ends = elbo["high"] + elbo["low"] + gap["low"] + gap["high"]
            np.testing.assert_allclose(ends, [0, known["elbo"], 0, known["log_evidence"] - known["elbo"]], atol=1e-6)

    def test_the_task_needs_a_move_and_is_met_at_the_posteriors_mean(self) -> None:
        for seed in range(1, 7):
            known = exact(step(5, seed=seed))
            self.assertGreater(known["kl_qp"], 1.5)
            across, up = known["p_mean"]
            self.assertLess(step(5, seed=seed, q_mean_x=across, q_mean_y=up).eval()["kl_qp"], 1.2)

    def test_the_trace_can_fall_and_ends_at_the_evidence_from_below(self) -> None:
        for seed, samples in [(6, 8), (1, 1), (2, 40)]:
            scene = step(6, seed=seed, samples=samples)
            gaps = exact(scene)["log_evidence"] - np.array(scene.shapes("trace/elbo")[0]["y"])
            self.assertGreater(gaps.min(), -1e-8)
            self.assertLess(gaps[-1], 1e-6)
            self.assertGreater(np.diff(gaps).max(), 0)

    def test_without_points_q_is_the_prior(self) -> None:
        for sd in (0.1, 5):
            found = step(7, points=0, prior_sd=sd).eval()
            np.testing.assert_allclose(found["q_covariance"] / sd**2, np.eye(2), atol=1e-4)

    def test_halving_a_tiny_q_costs_twice_ln_2(self) -> None:
        cost = step(9).eval()["elbo"] - step(9, q_sd_x=0.01, q_sd_y=0.01).eval()["elbo"]
        self.assertAlmostEqual(cost, 1.39, delta=0.02)

    def test_no_gaussian_fits_the_bent_posterior(self) -> None:
        for across, up in [(-1, 0.5), (4, 4), (-4, -4)]:
            found = step(10, q_mean_x=across, q_mean_y=up).eval()
            q = stats.multivariate_normal(found["q_mean"], found["q_covariance"])
            w = q.rvs(50_000, random_state=0)
            log_p = stats.norm.logpdf(w[:, 0]) + stats.norm(0.7 * (w[:, 0] ** 2 - 1), 0.45).logpdf(w[:, 1])
            self.assertAlmostEqual(np.mean(q.logpdf(w) - log_p), found["kl_qp"], delta=0.02)
            self.assertGreater(found["kl_qp"], 0.4)
            self.assertEqual(found["warnings"], [])
