import unittest

import numpy as np
from scenes import LESSONS, Listing, Step
from scipy.ndimage import maximum_filter, minimum_filter

LESSON = "medical-images"
LESION = "A borderline lesion"
CLEAN = "Segmentation and the Dice score"
NOISY = "Predict the effect of noise"
MAPS = "Maps of the two uncertainties"
TASK = "When does the network beat the baseline?"
SCANNER = "Where it fails: a different scanner"

with np.load(LESSONS.parent / "data" / "brain.npz") as slices:
    TRUTH = slices["test_labels"][1]


def answer(title):
    return float(Step(LESSON, title).written["ask"]["answer"])


def dice(guess):
    truth = np.broadcast_to(TRUTH, guess.shape)
    return np.mean(
        [2 * ((guess == k) & (truth == k)).sum() / ((guess == k).sum() + (truth == k).sum()) for k in (1, 2)]
    )


class MedicalImages(unittest.TestCase):
    def test_a_borderline_lesion_is_aleatoric_and_referral_beats_chance(self):
        for seed in (1, 6):
            middling = Step(LESSON, LESION, seed=seed).eval()
            self.assertGreater(middling["aleatoric"], 3 * middling["epistemic"])
            self.assertGreater(middling["accuracy_retained"], middling["accuracy"] + 0.03)
        for end in (0, 1):
            plain = Step(LESSON, LESION, asymmetry=end, border=end, colour=end).eval()
            self.assertLess(plain["aleatoric"], 0.05)
            self.assertAlmostEqual(plain["probabilities"][1], end, delta=0.01)

    def test_intensity_wins_on_clean_scans_and_context_on_noisy_ones(self):
        clean, noisy = Step(LESSON, CLEAN).eval(), Step(LESSON, NOISY, seed=1).eval()
        self.assertGreater(clean["baseline_dice"][0], clean["dice"][0])
        self.assertGreater(noisy["dice"][0], noisy["baseline_dice"][0] + 0.08)
        by_hand = dice(clean["mask"] - 1)
        scores = Listing(LESSON).run()["scores"]
        listed = np.mean([scores(clean["mask"] - 1 == tissue, TRUTH == tissue)[2] for tissue in (1, 2)])
        self.assertAlmostEqual(listed, clean["shown_dice"][0])
        self.assertAlmostEqual(Step(LESSON, NOISY, scan_noise=0).shapes("dice/ensemble")[0]["y"][0], by_hand)

    def test_the_task_is_judged_on_the_curves_that_it_draws(self):
        for noise, met in ((0, False), (0.08, True), (0.1, True)):
            scene = Step(LESSON, TASK, scan_noise=noise)
            results = scene.eval()
            np.testing.assert_allclose(results["shown_dice"], scene.shapes("dice/ensemble")[0]["y"])
            self.assertEqual(results["shown_dice"][0] > results["shown_baseline_dice"][30], met)
        np.testing.assert_allclose(results["shown_baseline_dice"], scene.shapes("dice/baseline")[0]["y"])
        self.assertEqual(scene.written["ask"]["answer"], "shown_dice[0] > shown_baseline_dice[30]")

    def test_entropy_picks_pixels_better_than_chance(self):
        scene = Step(LESSON, NOISY)
        guess, curve = scene.eval()["mask"] - 1, scene.shapes("dice/ensemble")[0]["y"]
        mended = np.where(np.random.default_rng(0).random((50, *TRUTH.shape)) < 0.15, TRUTH, guess)
        self.assertAlmostEqual(dice(mended), curve[0] + 0.15 * (1 - curve[0]), delta=0.005)
        self.assertGreater(curve[-1], dice(mended) + 0.02)

    def test_borders_are_aleatoric_and_the_artefact_epistemic(self):
        plain, flawed = Step(LESSON, MAPS).eval(), Step(LESSON, MAPS, artefact=1).eval()
        border = maximum_filter(TRUTH, 3) != minimum_filter(TRUTH, 3)
        self.assertGreater(plain["aleatoric"][border].mean(), 2 * plain["aleatoric"][~border & (TRUTH > 0)].mean())
        self.assertGreater(plain["aleatoric"].mean(), 5 * plain["epistemic"].mean())
        near = np.s_[48:68, 16:36]
        self.assertGreater(flawed["epistemic"][near].mean(), 1.3 * plain["epistemic"][near].mean())
        wrong = [(results["mask"] - 1 != TRUTH)[near].sum() for results in (plain, flawed)]
        self.assertGreater(wrong[1], 2 * wrong[0])

    def test_training_on_the_noise_does_more_than_confidence_promises(self):
        shifted, matched = Step(LESSON, SCANNER).eval(), Step(LESSON, SCANNER, training_noise=0.3).eval()
        for score in ("dice", "shown_dice"):
            self.assertLess(shifted[score][30], 0.85)
            self.assertGreater(matched[score][0], shifted[score][0] + 0.05)
            self.assertGreater(matched[score][30], max(matched[score][0], shifted[score][30]) + 0.03)
        start, corrected = shifted["shown_dice"][[0, 30]]
        self.assertGreater(corrected - start, 1.3 * 0.15 * (1 - start))
        self.assertLess(matched["epistemic"].mean(), shifted["epistemic"].mean() / 2)
        self.assertLess(dice(matched["mask"] - 1), 0.9)
        self.assertGreater(shifted["epistemic"].mean(), 2 * Step(LESSON, MAPS).eval()["epistemic"].mean())

    def test_a_lower_threshold_in_the_listing_trades_precision_for_recall(self):
        listing = Listing(LESSON)
        values, lower = listing.run(), listing.changed("p > 0.5", "p > 0.1").run()["before"]
        self.assertTrue((values["after"] > values["before"]).all())
        self.assertEqual(list(lower > values["before"]), [False, True, False])
        self.assertFalse(listing.accepts(values["before"][1]))
        self.assertTrue(listing.accepts(lower[1]))

    def test_the_worked_examples(self):
        scores = Listing(LESSON).run()["scores"]

        def from_counts(found, missed, false_alarms):
            counts = [found, missed, false_alarms]
            return scores(np.repeat([True, False, True], counts), np.repeat([True, True, False], counts))

        np.testing.assert_allclose(from_counts(15, 5, 10)[:2], [0.6, 0.75])
        np.testing.assert_allclose(from_counts(72, 28, 8), [0.9, 0.72, 0.8])
        self.assertAlmostEqual(answer("How many cancers are found?"), from_counts(32, 8, 28)[1])
        self.assertAlmostEqual(answer("Worked example: the Dice score"), from_counts(100, 0, 300)[2])
