"""The claims of the lesson kl-divergence, against SciPy's sums and quadrature."""

import unittest

import numpy as np
from scenes import Listing, Step
from scipy import integrate, special, stats


def step(title: str, **changes: object) -> Step:
    return Step("kl-divergence", title, **changes)


def integrated(first: tuple[float, float], second: tuple[float, float]) -> float:
    a, b = stats.norm(*first), stats.norm(*second)
    x = first[0] + first[1] * np.linspace(-10, 10, 2001)
    return integrate.trapezoid(a.pdf(x) * (a.logpdf(x) - b.logpdf(x)), x)


def gaussians(found: dict) -> tuple[tuple[float, float], tuple[float, float]]:
    return (found["q_mean"], found["q_sd"]), (found["p_mean"], found["p_sd"])


class KlDivergence(unittest.TestCase):
    def test_the_bars_are_entropy_divergence_and_cross_entropy(self) -> None:
        for q, p in [(0.2, 0.5), (0.2, 0.2), (0.2, 0.99), (0, 0.5), (1, 0.01)]:
            scene = step("Entropy and cross-entropy", q=q, p=p)
            entropy, cross = stats.entropy([q, 1 - q]), -q * np.log(p) - (1 - q) * np.log(1 - p)
            found = scene.eval()
            np.testing.assert_allclose([found["entropy"], found["cross_entropy"]], [entropy, cross], atol=1e-9)
            bar = scene.shapes("surprise/kl")[0]
            np.testing.assert_allclose(bar["low"] + bar["high"], [entropy, cross], atol=1e-9)

    def test_a_gaussians_entropy(self) -> None:
        self.assertAlmostEqual(
            step("The divergence is never negative", q_sd=0.1).eval()["entropy"], stats.norm(0, 0.1).entropy()
        )

    def test_the_coins(self) -> None:
        self.assertAlmostEqual(step("Entropy and cross-entropy").eval()["kl_qp"], 0.193, 3)
        self.assertAlmostEqual(step("A coin that is nearly fair").eval()["kl_qp"], 0.020, 3)
        bars = step("A coin that is nearly fair").shapes("integrand/terms")[0]
        np.testing.assert_allclose(np.add(bars["low"], bars["high"]), [0.109, -0.089], atol=5e-4)

    def test_the_drawn_area_dips_but_its_total_is_positive(self) -> None:
        for mean, sd in [(1, 1), (-4, 0.1), (4, 10), (0, 0.9)]:
            curve = step("The divergence is never negative", q_mean=mean, q_sd=sd).shapes("integrand/integrand")[0]
            area = integrate.trapezoid(curve["y"], curve["x"])
            self.assertLess(min(curve["y"]), 0)
            self.assertGreater(area, 0)
            self.assertAlmostEqual(area / integrated((mean, sd), (0, 1)), 1, delta=0.02)

    def test_the_answers(self) -> None:
        for scene, expected in [
            (step("The divergence is never negative"), 0.5),
            (step("Two wide Gaussians"), 0.005),
            (step("Restore the divergence", q_mean=10), 0.5),
            (step("From a prior to a posterior"), 2.318),
        ]:
            found = scene.eval()
            self.assertAlmostEqual(integrated(*gaussians(found)), expected, 3)
            self.assertAlmostEqual(found["kl_qp"], expected, 3)

    def test_averaging_over_the_wider_curve_gives_more(self) -> None:
        for scene in [
            step("Swap the two distributions"),
            step("The divergence is not symmetric"),
            step("The divergence is not symmetric", q_sd=0.1, p_sd=10),
            step("The divergence is not symmetric", q_sd=10, p_sd=0.1),
            step("The divergence is not symmetric", q_sd=1.1),
        ]:
            found = scene.eval()
            q, p = gaussians(found)
            np.testing.assert_allclose([found["kl_qp"], found["kl_pq"]], [integrated(q, p), integrated(p, q)], 1e-6)
            self.assertEqual(found["kl_qp"] > found["kl_pq"], q[1] > p[1])

    def test_ruling_out_is_infinitely_bad(self) -> None:
        self.assertEqual([step("Where it fails", q=q).eval()["kl_qp"] for q in (0.02, 0.9)], ["inf", "inf"])
        self.assertAlmostEqual(step("Where it fails").eval()["kl_pq"], -np.log(0.98))
        self.assertLess(step("Where it fails", p=0.01).eval()["kl_qp"], 0.01)

    def test_the_worked_examples(self) -> None:
        np.testing.assert_allclose(special.rel_entr([0.2, 0.8], 0.5), [-0.183, 0.376], atol=5e-4)
        self.assertAlmostEqual(integrated((1, 2), (0, 1)), 1.307, 3)
        self.assertAlmostEqual(integrated((0, 2), (0, 1)), 0.807, 3)

    def test_the_listing_and_its_exercise(self) -> None:
        listing = Listing("kl-divergence")
        ours, found = listing.run(), step("The divergence is never negative").eval()
        for name, result in [("kl", "kl_qp"), ("entropy", "entropy"), ("cross_entropy", "cross_entropy")]:
            self.assertAlmostEqual(ours[name], found[result], 6)
        changed = listing.changed("log_gaussian(x, 0.0, 1.0)", "-np.abs(x) - np.log(2)").run()
        self.assertAlmostEqual(changed["cross_entropy"], stats.foldnorm(1).mean() + np.log(2), 4)
        self.assertTrue(listing.accepts(changed["kl"]))
        self.assertFalse(listing.accepts(ours["kl"]))
