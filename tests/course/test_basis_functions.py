"""The claims of the lesson on basis functions, against NumPy's least squares."""

import functools
import unittest

import numpy as np
from linear_models import SEEDS, STUDENT_SEED, design, is_right, least_squares, rms, wave
from numpy.testing import assert_allclose
from scenes import Listing, Step, lab

step = functools.partial(Step, "basis-functions")


class BasisFunctions(unittest.TestCase):
    def test_it_takes_four_powers_to_follow_the_wave(self):
        for seed in SEEDS:
            rows = step("Polynomials", seed=seed).rows()
            for size in 1, 2, 3, 4, 8:
                got = step("Polynomials", seed=seed, size=size).eval(0)
                error = rms(np.polyval(np.polyfit(*rows.T, size - 1), rows[:, 0]) - rows[:, 1])
                self.assertAlmostEqual(got["training_error"], error)
                self.assertTrue(error > 0.3 if size < 4 else error < 0.22)

    def test_the_weighted_bumps_add_up_to_the_curve(self):
        curves = step("Gaussian basis functions").shapes("basis/basis")
        got = step("Gaussian basis functions").eval(curves[0]["x"])
        self.assertEqual(len(curves), 6)
        assert_allclose(np.sum([curve["y"] for curve in curves], axis=0), got["mean"], atol=1e-6)
        assert_allclose(got["weights"], least_squares(got, step("Gaussian basis functions").rows()))

    def test_a_narrow_sigmoid_fits_the_jump_for_any_seed(self):
        for seed in range(12):
            errors = [step("Sigmoids", seed=seed, width=width).eval(0)["training_error"] for width in (0.3, 0.0175)]
            self.assertTrue(errors[0] > 0.3 > errors[1])
        self.assertTrue(is_right("basis-functions", "jump", {"width": 0.0175}))
        self.assertFalse(is_right("basis-functions", "jump", {"width": 1}))

    def test_the_design_matrix_gives_the_heights(self):
        x = step("The design matrix").rows()[:, 0]
        got = step("The design matrix").eval(x)
        self.assertEqual(design(got, x).shape, (12, 4))
        assert_allclose(design(got, x) @ got["weights"], got["mean"])

    def test_the_numbers_asked_for(self):
        cubic = np.polyfit(*step("Evaluate a cubic", seed=STUDENT_SEED).rows().T, 3)
        self.assertTrue(is_right("basis-functions", "sum", np.polyval(cubic.round(2), 0.3)))
        scene = step("One entry of the matrix", seed=STUDENT_SEED)
        entry = design(scene.eval(0), scene.rows()[:, 0])[0, 2]
        self.assertTrue(is_right("basis-functions", "entry", entry))
        self.assertFalse(is_right("basis-functions", "entry", entry + 0.03))

    def test_bases_agree_among_the_points_and_not_beyond(self):
        inside = np.linspace(0.1, 0.9, 9)
        for seed in SEEDS:
            fits = {
                basis: step("Beyond the data", seed=seed, basis=basis).eval([*inside, 2, 2.25])
                for basis in ("polynomial", "gaussian", "sigmoid")
            }
            for got in fits.values():
                self.assertLess(rms(got["mean"][:9] - wave(inside)), 0.15)
            assert_allclose(fits["gaussian"]["mean"][9:], fits["gaussian"]["weights"][0])
            self.assertAlmostEqual(*fits["sigmoid"]["mean"][9:], delta=0.01)
            self.assertGreater(abs(fits["polynomial"]["mean"][9]), 20)

    def test_no_weights_rescue_bumps_that_are_too_narrow(self):
        x = np.linspace(0, 1, 400)
        scene = step("Where it fails").eval(0)
        self.assertGreater(rms(design(scene, x) @ least_squares(scene, np.column_stack([x, wave(x)])) - wave(x)), 0.5)
        for seed in SEEDS:
            self.assertGreater(step("Where it fails", seed=seed).eval(0)["training_error"], 0.45)
            self.assertLess(step("Where it fails", seed=seed, width=0.2).eval(0)["training_error"], 0.18)
            self.assertLess(step("Where it fails", seed=seed, size=22).eval(0)["training_error"], 0.2)

    def test_the_worked_examples(self):
        values = np.polyval([3, -2, 1], [0, 0.5, 1])
        assert_allclose([*values, rms([1.1, 0.55, 2.2] - values)], [1, 0.75, 2, 0.173], atol=5e-4)
        phi = design({"basis": "gaussian", "size": 3, "centres_from": 0, "centres_to": 1, "width": 0.5}, [0, 0.5, 1])
        assert_allclose(phi, [[1, 1, 0.14], [1, 0.61, 0.61], [1, 0.14, 1]], atol=0.005)
        assert_allclose(phi @ [1, 2, -1], [2.9, 1.6, 0.3], atol=0.05)

    def test_a_yearly_wave_follows_the_seasons_of_carbon_dioxide(self):
        scene = step("A basis for carbon dioxide")
        x, y = scene.rows().T
        phi = np.column_stack([np.vander(x - 1980, 3), np.sin(2 * np.pi * x), np.cos(2 * np.pi * x)])
        trend, seasonal = (rms(y - part @ np.linalg.lstsq(part, y, rcond=None)[0]) for part in (phi[:, :3], phi))
        assert_allclose([trend, scene.eval(1980)["training_error"]], 2.16, atol=0.005)
        typed = scene.written["parameters"]["basis_functions"] + ", sin(2*pi*x), cos(2*pi*x)"
        got = step("A basis for carbon dioxide", basis_functions=typed).eval(1980)
        assert_allclose(got["training_error"], seasonal, rtol=1e-5)
        self.assertLess(seasonal, 1)

    def test_the_listing_and_its_exercise(self):
        listing = Listing("basis-functions")
        got = listing.run()
        basis = {"basis": "gaussian", "size": 6, "width": 0.12, "centres_from": 0.1, "centres_to": 0.9}
        expected = lab("linear", {"x": got["x"], "y": got["y"]}, 0, estimator="mle", standardize=False, **basis)
        assert_allclose(got["w"], expected["weights"], atol=1e-6)
        assert_allclose([got["rmse"], expected["training_error"]], 0.087, atol=5e-4)
        self.assertTrue(listing.accepts(listing.changed("0.12", "0.04").run()["rmse"]))
        self.assertFalse(listing.accepts(got["rmse"]))
