"""The claims of "Two kinds of uncertainty"."""

import unittest

import numpy as np
from scenes import Listing, Step, lab
from scipy import stats
from scipy.special import digamma, entr


def step(title, **changes):
    return Step("two-uncertainties", title, **changes)


def counts(result):
    return result["strength"] * np.array([result[f"alpha_{c}"] for c in (1, 2, 3)])


def split(draws):
    """The total entropy and the mutual information, from a row of probabilities for each draw."""
    total = entr(draws.mean(0)).sum()
    return total, total - entr(draws).sum(1).mean()


def simulated(alpha):
    return split(np.random.default_rng(0).dirichlet(alpha, 100_000))


def expected_move(alpha):
    """The KL divergence from the belief after one outcome to the belief before, averaged over outcomes."""
    mean = alpha / alpha.sum()
    return mean @ (digamma(alpha + 1) - digamma(alpha.sum() + 1) - np.log(mean))


class TwoUncertainties(unittest.TestCase):
    def assert_beta(self, curve, alpha, beta):
        np.testing.assert_allclose(curve["y"], stats.beta(alpha, beta).pdf(curve["x"]), rtol=1e-6, atol=1e-9)

    def test_the_curves_are_symmetric_betas(self):
        self.assert_beta(step("Two beliefs with the same mean").shapes("two_classes/unfamiliar")[0], 0.3, 0.3)
        self.assert_beta(step("Two beliefs with the same mean").shapes("two_classes/noisy")[0], 30, 30)
        for strength in (0.1, 0.3, 30, 100):
            self.assert_beta(
                step("Two beliefs with the same mean", strength=strength).shapes("two_classes/belief")[0],
                strength,
                strength,
            )

    def test_one_assay_moves_only_the_ignorant_belief(self):
        self.assert_beta(step("Updating the ignorant belief").shapes("two_classes/belief")[0], 1.3, 0.3)
        for count, mean in ((0.3, 0.8125), (30, 0.508)):
            prior = stats.beta(count, count)
            self.assertAlmostEqual(prior.moment(2) / prior.mean(), mean, delta=1e-3)

    def test_the_three_cases(self):
        titles = "Three classes: the simplex", "Splitting the entropy", "What one assay can teach"
        confident, noisy, ignorant = (simulated(counts(step(title).eval())) for title in titles)
        self.assertLess(confident[0], 0.4)
        self.assertLess(max(confident[1], noisy[1]), 0.03)
        self.assertGreater(ignorant[1], 0.5)
        np.testing.assert_allclose([noisy[0], ignorant[0]], np.log(3), atol=1e-3)
        self.assertGreater(step("Three classes: the simplex").eval()["drawn"][:, 0].min(), 0.7)

    def test_the_ratios_place_the_mean(self):
        for changes in ({"alpha_1": 0.1}, {"alpha_2": 100, "alpha_3": 0.1}):
            result = step("Three classes: the simplex", **changes).eval()
            np.testing.assert_allclose(result["probabilities"], stats.dirichlet(counts(result)).mean())

    def test_mutual_information_is_the_expected_move_and_falls_with_strength(self):
        results = [step("Splitting the entropy", strength=strength).eval() for strength in (0.1, 0.3, 3, 30, 100)]
        for result in results:
            np.testing.assert_allclose([result["total"], result["epistemic"]], simulated(counts(result)), atol=0.005)
            self.assertAlmostEqual(result["epistemic"], expected_move(counts(result)))
        self.assertTrue(np.all(np.diff([result["epistemic"] for result in results]) < 0))

    def test_two_members_give_their_answer_and_tend_to_understate(self):
        results = [step("The mutual information of an ensemble", seed=seed).eval() for seed in range(20)]
        for result in results:
            figures = [result["drawn_total"], result["drawn_epistemic"]]
            np.testing.assert_allclose(figures, split(result["drawn"]), atol=1e-8)
            np.testing.assert_allclose(figures, split(result["drawn"].round(3)), atol=0.005)
        self.assertLess(np.mean([result["drawn_epistemic"] for result in results]), 0.8 * results[0]["epistemic"])

    def test_the_task_needs_small_counts(self):
        self.assertLess(simulated(counts(step("A high probability with little support").eval()))[1], 0.2)
        result = step(
            "A high probability with little support", alpha_1=0.8, alpha_2=0.1, alpha_3=0.1, draws=1000
        ).eval()
        self.assertGreater(simulated(counts(result))[1], 0.2)
        self.assertGreater(np.mean(result["drawn"].argmax(1) == 0), 0.7)
        self.assertGreater(np.mean(result["drawn"][:, 1:].max(1) > 0.9), 0.02)

    def test_a_firm_prior_sees_nothing_to_learn(self):
        np.testing.assert_allclose(counts(step("Where it fails").eval()) - 30, [10, 0, 0])
        for alpha in (0.1, 1, 40, 100):
            self.assertLess(simulated(counts(step("Where it fails", alpha_1=alpha).eval()))[1], 0.02)

    def test_the_listing_gives_the_labs_split(self):
        listing = Listing("two-uncertainties")
        found, changed = listing.run(), listing.changed("[0.3, 0.3, 0.3]", "[2.3, 0.3, 0.3]").run()
        for result in (found, changed):
            exact = lab("simplex", **{f"alpha_{c}": count for c, count in enumerate(result["alpha"], 1)})
            for part in ("total", "aleatoric", "epistemic"):
                self.assertAlmostEqual(result[part], exact[part], delta=0.005)
        self.assertTrue(listing.accepts(changed["epistemic"]))
        self.assertFalse(listing.accepts(found["epistemic"]))
        self.assertLess(changed["epistemic"], found["epistemic"] / 2)

    def test_the_worked_examples(self):
        means = [stats.beta(31, 30).mean(), stats.beta(2, 1).mean(), stats.dirichlet([10.3, 0.3, 0.3]).mean()[0]]
        np.testing.assert_allclose(means, [0.51, 0.67, 0.94], atol=0.005)
        members = np.array([[0.8, 0.1, 0.1], [0.2, 0.7, 0.1]])
        np.testing.assert_allclose([*entr(members).sum(1), *split(members)], [0.639, 0.802, 0.943, 0.223], atol=5e-4)
        np.testing.assert_allclose(split(np.array([[0.9, 0.1], [0.1, 0.9]])), [0.693, 0.368], atol=5e-4)
