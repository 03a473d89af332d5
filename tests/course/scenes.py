"""Runs the course's steps through the command line, for the tests of what they claim."""

import contextlib
import copy
import functools
import io
import json
import os
import subprocess
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

LESSONS = Path(__file__).resolve().parents[2] / "resources" / "lessons"


@functools.cache
def written_steps(lesson: str) -> list[dict[str, Any]]:
    return tomllib.loads((LESSONS / f"{lesson}.credence").read_text(encoding="utf-8"))["step"]


@functools.cache
def run(*words: str) -> str:
    done = subprocess.run([os.environ["CREDENCE"], *words], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@functools.cache
def exported_text(extension: str, *words: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"step{extension}"
        run("export", *words, "-o", str(path))
        return path.read_text(encoding="utf-8")


def settings(changes: dict[str, object]) -> list[str]:
    texts = {name: str(value).lower() if isinstance(value, bool) else value for name, value in changes.items()}
    return [word for name, text in texts.items() for word in ("--set", f"{name}={text}")]


def evaluated(words: list[str], at: ArrayLike | None) -> dict[str, Any]:
    """The parameters and the results together; lists become arrays."""
    where = [] if at is None else ["--at=" + ",".join(map(str, np.ravel(at)))]
    answer = json.loads(run("eval", *words, *where))
    values = answer["parameters"] | answer["results"]
    arrays = {name: np.array(value) for name, value in values.items() if isinstance(value, list)}
    return values | arrays | {"warnings": answer["warnings"]}


def lab(
    name: str, table: dict[str, ArrayLike] | None = None, at: ArrayLike | None = None, **changes: object
) -> dict[str, Any]:
    """What a lab answers, on a table of named columns with the target last, or on its built-in data."""
    words = [name, "--threads", "1", *settings(changes)]
    if table is None:
        return evaluated(words, at)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        rows = [list(table), *zip(*map(np.ravel, table.values()), strict=True)]
        path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
        return evaluated([*words, "--data", str(path)], at)


class Listing:
    """A lesson's code. Its step also asks the exercise."""

    def __init__(self, lesson: str) -> None:
        (step,) = (step for step in written_steps(lesson) if "code" in step)
        self.code: str = step["code"]
        self.exercise: dict[str, Any] = step["ask"]

    def changed(self, old: str, new: str) -> "Listing":
        assert self.code.count(old) == 1, f"{old!r} must occur once in the listing"
        listing = copy.copy(self)
        listing.code = self.code.replace(old, new)
        return listing

    def run(self) -> dict[str, Any]:
        """Its variables at the end, and under "printed" its output."""
        variables: dict[str, Any] = {}
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(self.code, variables)
        return variables | {"printed": output.getvalue()}

    def accepts(self, value: float) -> bool:
        """Whether that is a right answer to the exercise, which asks for a number."""
        answer = float(self.exercise["answer"])
        return bool(abs(value - answer) <= self.exercise.get("within", 0.01 * abs(answer)))


class Step:
    """A lesson's step, by its title or counted from 1, with some of its parameters changed."""

    def __init__(self, lesson: str, which: int | str, **changes: object) -> None:
        steps = written_steps(lesson)
        number = which if isinstance(which, int) else [step.get("title") for step in steps].index(which) + 1
        self.written = steps[number - 1]
        self.words = [f"{LESSONS / lesson}.credence:{number}", "--threads", "1", *settings(changes)]

    def eval(self, at: ArrayLike | None = None) -> dict[str, Any]:
        return evaluated(self.words, at)

    def rows(self) -> np.ndarray:
        """The data, with the target last."""
        return np.array(tomllib.loads(self.exported(".credence"))["data"]["rows"])

    def shapes(self, mark: str) -> list[dict[str, Any]]:
        """What is drawn for "panel/layer"."""
        name, layer = mark.split("/")
        panels = json.loads(self.exported(".json", "--panel", name))["panels"]
        marks = [mark for panel in panels for mark in panel["marks"] if mark["layer"] == layer]
        return [shape for mark in marks for shape in mark["shape"].values()]

    def exported(self, extension: str, *options: str) -> str:
        return exported_text(extension, *self.words, *options)
