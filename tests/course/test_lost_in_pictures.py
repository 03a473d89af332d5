import unittest

import numpy as np
from scenes import Listing, Step
from scipy.stats import entropy

LESSON = "lost-in-pictures"
FILTERS = "A convolutional network"
ROTATED = "Predict the confidence after rotation"
ENSEMBLE = "An ensemble on a rotated image"
DETECTION = "Detection is not calibration"
UNSEEN = "Where it fails: an unseen class"


def answer(title):
    return float(Step(LESSON, title).written["ask"]["answer"])


def shades(shape):
    pixels = shape["pixels"]
    return np.array(pixels["rgb"][::3], float).reshape(-1, pixels["width"])


class LostInPictures(unittest.TestCase):
    def test_a_map_is_its_filter_slid_over_the_picture(self):
        step = Step(LESSON, FILTERS)
        picture = shades(step.shapes("picture/picture")[0])
        filters, maps = step.shapes("filters/filters"), step.shapes("filters/maps")
        self.assertEqual(len(filters), 8)
        convolve = Listing(LESSON).run()["convolve"]
        for weights, drawn in zip(filters, maps, strict=True):
            slid, drawn = convolve(picture, shades(weights) - 127.5), shades(drawn)[1:-1, 1:-1]
            if (drawn > 0).sum() > 30:
                self.assertGreater(np.corrcoef(slid[drawn > 0], drawn[drawn > 0])[0, 1], 0.995)

    def test_one_network_is_sure_and_wrong_on_turned_pictures(self):
        for seed in (1, 2, 6):
            step = Step(LESSON, ROTATED, seed=seed)
            results = step.eval()
            self.assertLess(results["accuracy"], 0.1)
            self.assertGreater(results["confidence"], 0.55)

    def test_the_entropies_follow_from_the_dots(self):
        step = Step(LESSON, ENSEMBLE)
        members = np.reshape(step.shapes("picture/draws")[0]["x"], (10, 4))
        self.assertAlmostEqual(step.eval()["epistemic"][0], entropy(members.mean(1)) - entropy(members).mean(), 4)

    def test_turned_pictures_are_flagged_but_not_calibrated(self):
        for seed in (1, 6):
            results = Step(LESSON, DETECTION, seed=seed).eval()
            self.assertGreater(results["shift_auc"], 0.85)
            self.assertGreater(results["confidence"] - results["accuracy"], 0.15)

    def test_trousers_pass_unnoticed_and_bags_less_so(self):
        trousers, bags = Step(LESSON, UNSEEN, seed=1).eval(), Step(LESSON, UNSEEN, seed=1, held_out=9).eval()
        self.assertEqual(trousers["accuracy"], 0)
        self.assertGreater(trousers["confidence"], 0.75)
        self.assertLess(trousers["shift_auc"], min(0.8, bags["shift_auc"] - 0.1))

    def test_the_listing_handles_a_movement_but_not_a_rotation(self):
        listing = Listing(LESSON)
        values = listing.run()
        self.assertEqual((values["original"], values["moved"]), (31, 31))
        self.assertFalse(listing.accepts(values["moved"]))
        self.assertTrue(listing.accepts(listing.changed("np.roll(image, 2, axis=1)", "np.rot90(image)").run()["moved"]))

    def test_the_worked_examples(self):
        weights, patch = np.array([[-1, 0, 1]] * 3), np.array([[0, 1, 1]] * 3)
        self.assertEqual([np.sum(weights * patch), np.sum(weights * np.rot90(patch))], [3, 0])
        asked = np.sum(weights * [[0, 0.5, 1], [0.2, 0.5, 0.9], [0.6, 0.5, 0.4]])
        self.assertAlmostEqual(answer("Apply a filter"), asked)
        members = np.eye(10)[[0, 0, 1, 1]]
        self.assertAlmostEqual(entropy(members.mean(0)) - entropy(members, axis=1).mean(), 0.69, delta=0.005)
