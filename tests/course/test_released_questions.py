"""Work that was handed in for a released sheet must still get the same marks, so what decides them cannot change."""

import hashlib
import json
import tomllib
import unittest
from pathlib import Path

from scenes import LESSONS

RELEASED = Path(__file__).resolve().parents[1] / "fixtures" / "released-questions.json"


def fingerprints(lesson):
    """For each question, a hash of its scene and its rule for marking."""
    found = {}
    for step in (step for step in lesson["step"] if "ask" in step):
        ask = step["ask"]
        rule = [ask.get(key) for key in ("kind", "answer", "within", "points", "keeps_data")]
        reach = sorted(step.get("controls", [])) if ask["kind"] == "task" else []
        scene = [step.get(key) for key in ("lab", "parameters", "data")]
        text = json.dumps([rule, len(ask.get("choices", [])), reach, scene], sort_keys=True)
        found[ask["id"]] = hashlib.sha256(text.encode()).hexdigest()[:12]
    return found


class ReleasedQuestions(unittest.TestCase):
    def test_each_keeps_its_lesson_its_scene_and_its_answer(self):
        for name, released in json.loads(RELEASED.read_text(encoding="utf-8")).items():
            lesson = tomllib.loads((LESSONS / f"{name}.credence").read_text(encoding="utf-8"))
            with self.subTest(name):
                self.assertEqual(lesson["title"], released["title"])
                present = fingerprints(lesson)
                self.assertEqual({key: present.get(key) for key in released["questions"]}, released["questions"])
