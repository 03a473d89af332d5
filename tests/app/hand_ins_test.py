"""`credence mark` on a folder as a class leaves it."""

import csv
import io
import json
import os
import unittest

from command_line import CommandLineTest

LESSON = """format = 2
title = "Quiz"
personal = true

[[step]]
lab = "coin"
ask = { id = "pick", kind = "choice", prompt = "Which?", choices = ["left", "right"], answer = 2 }

[[step]]
lab = "mean"
controls = ["noise_sd"]
ask = { id = "task", kind = "task", prompt = "Make it so.", answer = "data_y[0] > 2 || noise_sd > 9" }
"""
MARCH = 1_803_859_200  # 2027-03-01 00:00:00 UTC


def hand_in(student: str, tick: int, **more: object) -> str:
    return json.dumps({"format": 2, "lesson": "Quiz", "student": student, "answers": {"pick": tick}, **more})


class HandInsTest(CommandLineTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("quiz.credence", LESSON)

    def marks(self) -> list[dict[str, str]]:
        self.said = self.credence("mark", "quiz.credence", "in", "-o", "marks.csv").stderr
        return list(csv.DictReader(io.StringIO(self.read("marks.csv"))))

    def filled(self, roster: str) -> list[list[str]]:
        self.write("quiz.credence", LESSON.replace("data_y[0] > 2 || ", ""))
        self.write("roster.csv", roster)
        self.said = self.credence("mark", "quiz.credence", "in", "--roster", "roster.csv", "-o", "out.csv").stderr
        text = self.read("out.csv")
        return list(csv.reader(io.StringIO(text), delimiter=";" if ";" in text else ","))

    def test_a_moodle_gradebook_is_filled_in_by_id_address_and_name(self) -> None:
        self.write("in/a.json", hand_in("Nickname", 2, student_id="007"))
        self.write("in/b.json", hand_in("WEI@example.org", 1))
        self.write("in/c.json", hand_in("emile zola", 2))
        self.write("in/d.json", hand_in("Stranger", 2))
        self.write("in/e.json", hand_in("Sam Roe", 2))
        lines = [
            "First name,Last name,ID number,Email address,Assignment: Quiz (Real)",
            "Ada,King,7,ada@example.org,-",
            "Wei,Li,8,wei@example.org,-",
            "Émile,Zola,9,ez@example.org,-",
            "Sam,Roe,10,s1@example.org,-",
            "Sam,Roe,11,s2@example.org,-",
            "=1+1,Absent,12,no@example.org,0.5",
        ]
        for roster in ["\n".join(lines), "\ufeff" + "\r\n".join(lines).replace(",", ";") + "\r\n"]:
            rows = self.filled(roster)
            self.assertEqual([row[4] for row in rows[1:]], ["1", "0", "1", "-", "-", "0.5"])
            self.assertEqual(rows[6][0], "'=1+1")
            for words in ["'Stranger' matches no row", "'Sam Roe' matches 2 rows", "Absent"]:
                self.assertIn(words, self.said)

    def test_a_canvas_gradebook_gets_a_column_with_its_points(self) -> None:
        self.write("in/a.json", hand_in("Ada King", 2))
        rows = self.filled('Student,ID,SIS User ID,Section\n    Points Possible,,,\n"King, Ada",41,s7,A\n')
        self.assertEqual([row[-1] for row in rows], ["Quiz", "2", "1"])

    def test_an_id_that_contradicts_the_name_is_never_entered_in_silence(self) -> None:
        self.write("in/a.json", hand_in("Ada King", 2, student_id="8"))
        rows = self.filled("Full name,ID number,Quiz\nAda King,7,-\nWei Li,8,-\n")
        self.assertEqual([row[2] for row in rows[1:]], ["-", "-"])
        self.assertIn("has the ID of 'Wei Li'", self.said)
        self.filled("Full name,ID number,Quiz\nAl Other,8,-\n")
        self.assertIn("the names differ", self.said)
        self.assertEqual(self.filled("Full name,ID number,Quiz\nAugusta King,8,-\n")[1][2], "1")
        self.assertEqual(self.said, "")

    def test_a_table_that_names_no_students_is_refused(self) -> None:
        self.write("in/a.json", hand_in("Ada", 2))
        self.write("roster.csv", "x,y\n1,2\n")
        reply = self.credence("mark", "quiz.credence", "in", "--roster", "roster.csv", "-o", "out.csv", status=2)
        self.assertIn("'roster.csv': no column identifies the students", reply.stderr)
        self.assertFalse((self.folder / "out.csv").exists())

    def test_the_latest_recorded_time_counts(self) -> None:
        self.write("in/a.json", hand_in("Ada", 1, time="2027-03-01T10:00:00.000Z"))
        self.write("in/b.json", hand_in("ada", 2, time="2027-03-02T09:00:00.000Z"))
        self.write("in/c.json", hand_in("Ada", 1, time="2027-03-01T23:00:00.000Z"))
        (row,) = self.marks()
        self.assertEqual((row["pick"], row["handed_in_at"]), ("1", "2027-03-02 09:00:00"))
        self.assertIn("latest of 3", row["marking_notes"])

    def test_names_that_differ_in_an_accented_capital_are_flagged(self) -> None:
        self.write("in/a.json", hand_in("Émile", 1))
        self.write("in/b.json", hand_in("émile", 2))
        self.assertEqual(["other capitals" in row["marking_notes"] for row in self.marks()], [True, True])

    def test_without_a_recorded_time_the_latest_file_counts(self) -> None:
        for name, tick, time in [("in/x.json", 1, MARCH), ("in/x.json (1)", 2, MARCH + 60)]:
            os.utime(self.write(name, hand_in("Ada", tick)), (time, time))
        (row,) = self.marks()
        self.assertEqual((row["pick"], row["handed_in_at"]), ("1", "2027-03-01 00:01:00"))
        self.assertIn("the file's own time", row["marking_notes"])

    def test_a_file_is_found_by_its_content_and_none_is_skipped_in_silence(self) -> None:
        for name in ["a.json.txt", "b.JSON", "c", "d.txt"]:
            self.write("in/" + name, hand_in(name, 2))
        self.write("in/essay.docx", "\0")
        self.write("in/torn.json.txt", "{")
        self.assertEqual([row["pick"] for row in self.marks()], ["1"] * 4)
        self.assertIn("1 other file: 'in/essay.docx'", self.said)
        self.assertIn("'in/torn.json.txt' is not marked", self.said)

    def test_two_students_of_one_name_get_two_rows(self) -> None:
        self.write("in/a.json", hand_in("Wei Li", 1, student_id="001"))
        self.write("in/b.json", hand_in("Wei Li", 2, student_id="002"))
        rows = self.marks()
        self.assertEqual([(row["student_id"], row["pick"]) for row in rows], [("001", "0"), ("002", "1")])
        self.assertTrue(all("Another row has this name" in row["marking_notes"] for row in rows))

    def test_a_tick_follows_its_choice_when_the_lesson_reorders_them(self) -> None:
        self.write("in/a.json", hand_in("Ada", 1, choices={"pick": ["right", "left"]}))
        self.assertEqual(self.marks()[0]["pick"], "1")

    def test_a_task_that_is_met_from_the_start_gets_its_points(self) -> None:
        names = [f"s{i}" for i in range(10)]
        for name in names:
            self.write(f"in/{name}.json", hand_in(name, 2))
        met = []
        for name in names:
            seed = 2166136261
            for byte in name.encode():
                seed = (seed ^ byte) * 16777619 % 2**32
            self.credence("export", "quiz.credence:2", "--seed", str(seed), "-o", "own.credence")
            first = self.read("own.credence").split("rows = [")[1].split("]")[0].split("[")[1]
            met.append("1" if float(first) > 2 else "0")
        self.assertEqual(set(met), {"0", "1"})
        self.assertEqual([row["task"] for row in self.marks()], met)


if __name__ == "__main__":
    unittest.main()
