"""A file that is made to be shared holds no more of the user's data than it needs."""

import json
import os
import re
import subprocess
import sys
import unittest
from xml.etree import ElementTree

from command_line import CommandLineTest

PATIENTS = ["glm", "--data", "patients.csv", "--set", "inference=laplace"]
DOSE = [*PATIENTS, "--set", "model=y ~ dose"]
PRIVATE = ["Patient", "SECRET", "7777."]


class SharingTest(CommandLineTest):
    def setUp(self) -> None:
        super().setUp()
        rows = [
            f"Patient {i},SECRET{i % 3},{7777 + i * i % 7 / 10},{i % 5},{i % 5 + i * i % 11 / 9}" for i in range(30)
        ]
        self.write("patients.csv", "name,diagnosis,income,dose,y\n" + "\n".join(rows))

    def assert_nothing_private_in(self, name: str) -> None:
        for secret in PRIVATE:
            self.assertFalse(secret in self.read(name), f"{name} holds {secret}")

    def results_of(self, *words: str) -> object:
        return json.loads(self.credence("eval", *words).stdout)["results"]

    def test_a_figure_holds_a_scene_only_on_request_or_of_built_in_data(self) -> None:
        for name in ["a.png", "a.svg"]:
            self.credence("export", *DOSE, "--panel", "coefficients", "-o", name)
            self.assertFalse(b"credence-scene" in (self.folder / name).read_bytes())
            self.credence("export", "gp", "--set", "dataset=nile", "-o", name)
            self.assertEqual(self.results_of(name), self.results_of("gp", "--set", "dataset=nile"))

    def test_an_embedded_scene_has_the_same_fit_and_only_its_columns(self) -> None:
        for model in ["y ~ dose", "y ~ . - name - diagnosis - income", "dose ~ y", "y ~ 1", "y ~ log(dose + 1)"]:
            scene = [*PATIENTS, "--set", "model=" + model]
            said = self.credence("export", *scene, "--with-scene", "-o", "a.png").stderr
            self.assertRegex(said, r"The figure holds 30 rows of 'patients.csv', with the columns? ('dose', )?'y'\.")
            self.assertEqual(self.results_of("a.png"), self.results_of(*scene))
            self.credence("export", "a.png", "-o", "reopened.credence")
            self.assert_nothing_private_in("reopened.credence")

    def test_row_names_stay_behind(self) -> None:
        scene = ["evaluate", "--data", "patients.csv", "--x", "dose", "--set", "method=linear"]
        self.credence("export", *scene, "-o", "whole.credence")
        self.assertIn("Patient 7", self.read("whole.credence"))
        self.credence("export", *scene, "--with-scene", "-o", "a.svg")
        self.credence("export", "a.svg", "-o", "reopened.credence")
        self.assert_nothing_private_in("reopened.credence")

    def test_a_figure_is_not_stripped_of_its_scene_in_place(self) -> None:
        self.credence("export", *DOSE, "--with-scene", "-o", "a.png")
        self.assertIn("would overwrite", self.credence("export", "a.png", "-o", "a.png", status=2).stderr)

    def test_a_sheet_holds_only_the_columns_that_its_steps_use(self) -> None:
        self.credence("export", *DOSE, "-o", "scene.credence")
        scene = self.read("scene.credence").split("\n", 1)[1].replace("\n[parameters]", "\n[step.parameters]")
        scene = scene.replace("\n[data]", "\n[step.data]").replace("\n[view]", "\n[step.view]")
        ask = "ask = { kind = 'number', prompt = 'The slope?', answer = 'coefficient_mean[1]' }"
        top = max("format = 2", self.read("scene.credence").split("\n", 1)[0])
        self.write("lesson.credence", f"{top}\ntitle = 'Doses'\n[[step]]\n{ask}\n{scene}")
        said = self.credence("export", "lesson.credence", "--homework", "-o", "sheet.credence").stderr
        self.assertIn("The sheet holds 30 rows of 'patients.csv', with the columns 'dose', 'y'.", said)
        self.assert_nothing_private_in("sheet.credence")
        self.assertEqual(self.results_of("sheet.credence:1"), self.results_of("lesson.credence:1"))

    def test_a_script_holds_hidden_rows_only_for_its_fit(self) -> None:
        self.write("t.csv", "x,y,y_err\n" + "".join(f"{i},{i % 3},0.5\n" for i in range(9)) + "4242,3131,0.5\n")
        table = ["--data", "t.csv", "--panel", "prediction"]
        plain = [*table, "--errors", ""]
        cropped = ["--xlim=0,9", "--ylim=-1,4"]
        cases = [
            (["gp", *table, *cropped], False),
            (["bnn", *table, "--set", "steps=20", *cropped], False),
            (["gp", *plain, "--set", "seen=9", *cropped], False),
            (["linear", *plain, "--set", "seen=9", "--hide", "unseen", *cropped], False),
            (["gp", *plain, *cropped], True),
        ]
        for words, is_needed in cases:
            said = self.credence("export", *words, "-o", "figure.py").stderr
            self.assertEqual(bool(re.search(r"(?<![\d.])(4242|3131)\b", self.read("figure.py"))), is_needed, words)
            self.assertEqual("all 10 rows of the fit" in said and "all 10 rows" in self.read("figure.py"), is_needed)
            subprocess.run(
                [sys.executable, "figure.py"], cwd=self.folder, env={**os.environ, "MPLBACKEND": "Agg"}, check=True
            )

    def test_a_model_script_names_its_columns_and_spares_other_files(self) -> None:
        self.assertIn("with the columns 'dose', 'y'.", self.credence("export", *DOSE, "-o", "model.py").stderr)
        self.assert_nothing_private_in("model.py")
        self.assertIn("in place of the package", self.credence("export", *DOSE, "-o", "pymc.py", status=2).stderr)
        self.write("model.data.json", "mine")
        self.assertIn("would also replace", self.credence("export", *DOSE, "-o", "model.stan", status=2).stderr)
        self.assertEqual(self.read("model.data.json"), "mine")
        for _ in range(2):
            self.credence("export", *DOSE, "-o", "other.stan")

    def test_control_characters_leave_an_svg_valid(self) -> None:
        self.credence("export", "gp", "--title", "a\x01b\x1b\uffffc", "--x-label", "\x0b", "-o", "a.svg")
        self.assertIn("Synthetic data", "".join(ElementTree.fromstring(self.read("a.svg")).itertext()))


if __name__ == "__main__":
    unittest.main()
