"""Times every lab, every export, predict and the large jobs through the command line, and prints the slowest first.

Usage: command_line.py CREDENCE [WORD ...], where each WORD picks the jobs whose names contain it. The large tables are
synthetic. Each job is one run of a whole process, and is ended after TIME_LIMIT seconds. A job's peak memory is
never shown as less than this script's own.
"""

import csv
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

CREDENCE = str(Path(sys.argv[1]).resolve())
TIME_LIMIT = float(os.environ.get("TIME_LIMIT", 90))
Row = dict[str, object]


@dataclass
class Job:
    name: str
    words: list[str]
    target: float | None = None


@dataclass
class Timing:
    job: Job
    seconds: float
    processor_seconds: float
    megabytes: float
    failure: str


def table(name: str, rows: int, row_at: Callable[[random.Random], Row]) -> list[str]:
    """Writes the table, and gives the words that name it."""
    generator = random.Random(name)
    cells = [row_at(generator) for _ in range(rows)]
    with open(f"{name}.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, cells[0])
        writer.writeheader()
        writer.writerows(cells)
    return ["--data", f"{name}.csv"]


def curve_row(generator: random.Random) -> Row:
    x = generator.uniform(0, 10)
    return {"x": x, "y": math.sin(x) + 0.2 * x + generator.gauss(0, 0.3)}


def plane_row(generator: random.Random) -> Row:
    a, b = generator.gauss(), generator.gauss()
    return {"a": a, "b": b, "class": "inner" if math.hypot(a, b) + generator.gauss(0, 0.25) < 1.1 else "outer"}


def poisson(generator: random.Random, rate: float) -> int:
    count, waited = 0, generator.expovariate(1)
    while waited < rate:
        count, waited = count + 1, waited + generator.expovariate(1)
    return count


def grouped_rows(*levels: int, counts: bool = False) -> Callable[[random.Random], Row]:
    """Two inputs, and a column of groups for each number of levels. Some levels have many more rows than others."""
    effects = [[random.Random(count * 10**6 + level).gauss(0, 0.5) for level in range(count)] for count in levels]

    def row_at(generator: random.Random) -> Row:
        a, b = generator.gauss(), generator.gauss()
        chosen = [int(count * generator.random() ** 1.5) for count in levels]
        mean = 1 + 0.5 * a - 0.3 * b + sum(each[level] for each, level in zip(effects, chosen, strict=True))
        groups = {name: f"level {level}" for name, level in zip("gh", chosen, strict=False)}
        y = poisson(generator, math.exp(mean)) if counts else mean + generator.gauss()
        return {"a": a, "b": b, **groups, "y": y}

    return row_at


def settings(**values: object) -> list[str]:
    return [word for name, value in values.items() for word in ("--set", f"{name}={value}")]


def described(*words: str) -> dict:
    return json.loads(subprocess.run([CREDENCE, *words, "--json"], check=True, capture_output=True).stdout)


def jobs_of_every_lab() -> Iterator[Job]:
    curve = table("curve", 10_000, curve_row)
    groups = table("groups", 10_000, grouped_rows(100))
    large = dict.fromkeys(("linear", "gp", "occam", "bnn", "wide"), curve) | {
        "mean": [*curve, "--y", "y"],
        "classify": table("plane", 3000, plane_row),
        "evaluate": groups,
        "glm": [*groups, *settings(model="y ~ a + b + (1 | g)")],
        "model": [*curve, *settings(model="a ~ normal(0, 5); b ~ normal(0, 5); y ~ normal(a + b * x, 1)")],
    }
    for lab in (entry["name"] for entry in described("list")["labs"]):
        yield Job(f"`eval {lab}`", ["eval", lab])
        yield Job(f"`export {lab}` as a page", ["export", lab, "-o", "out.html"], 0.5)
        if lab in large:
            yield Job(f"`export {lab}` as PNG, large table", ["export", lab, *large[lab], "-o", "out.png"])
            yield Job(f"`export {lab}` as a page, large table", ["export", lab, *large[lab], "-o", "out.html"])
    for lab in ("linear", "gp", "bnn"):
        words = ["predict", lab, *table("few", 200, curve_row), "--new", "curve.csv", "-o", "out.csv"]
        yield Job(f"`predict {lab}`, 10,000 new rows", words)


def jobs_of_every_export() -> Iterator[Job]:
    for extension in ("png", "svg", "pdf", "csv", "json", "py", "credence"):
        yield Job(f"`export gp` as `.{extension}`", ["export", "gp", "-o", f"out.{extension}"])
    for extension in ("gif", "mp4"):
        words = ["export", "gp", "--animate", "length_scale=0.03:1:40", "-o", f"out.{extension}"]
        yield Job(f"`export gp` as `.{extension}`, 40 frames", words)
    for lab in ("glm", "model"):
        yield Job(f"`export {lab}` as `.stan`", ["export", lab, "-o", "out.stan"])
        yield Job(f"`export {lab}` as samples", ["export", lab, "--content", "draws", "-o", "out.csv"])
    for extension in ("html", "pdf", "zip", "ipynb"):
        yield Job(f"`export bayes-rule` as `.{extension}`", ["export", "bayes-rule", "-o", f"out.{extension}"])
    for name in ("course", "studio"):
        yield Job(f"`export {name}` as a page", ["export", name, "-o", "out.html"])


def large_jobs() -> Iterator[Job]:
    for rows, target in ((1000, 3), (10_000, 30)):
        words = ["eval", "compare", *table(f"compare{rows}", rows, curve_row)]
        yield Job(f"Large: `eval compare`, {rows:,} rows", words, target)
    one_group = settings(model="y ~ a + b + (1 | g)")
    counts = [*one_group, *settings(likelihood="poisson")]
    table("new", 10_000, grouped_rows(20, counts=True))
    words = ["predict", "glm", *table("counts", 300, grouped_rows(20, counts=True)), *counts]
    yield Job("Large: `predict glm` under Poisson, 10,000 new rows", [*words, "--new", "new.csv", "-o", "out.csv"], 0.2)
    words = ["eval", "glm", *table("levels", 100_000, grouped_rows(5000)), *one_group]
    yield Job("Large: `glm`, 100,000 rows with 5,000 levels", words, 15)
    words = ["eval", "glm", *table("many_counts", 100_000, grouped_rows(50, counts=True)), *counts]
    yield Job("Large: `glm`, 100,000 counts with 50 levels", words, 15)
    words = ["eval", "glm", *table("crossed", 73_000, grouped_rows(3000, 1100))]
    crossed = settings(model="y ~ a + b + (1 | g) + (1 | h)")
    yield Job("Large: `glm`, 73,000 rows with crossed groups of 3,000 and 1,100 levels", [*words, *crossed], 60)
    words = ["eval", "evaluate", *table("categories", 25_000, grouped_rows(3900)), *settings(method="linear")]
    yield Job("Large: `evaluate` with `linear`, 25,000 rows and 3,900 categories", words, 10)
    words = ["export", "classify", *table("points", 1200, plane_row), *settings(method="gp"), "-o", "out.png"]
    yield Job("Large: `classify` with `gp`, 1,200 points, as PNG", words, 0.5)


def timed(job: Job) -> Timing:
    began = time.perf_counter()
    with open("errors.txt", "w", encoding="utf-8") as errors:
        process = subprocess.Popen([CREDENCE, *job.words], stdout=subprocess.DEVNULL, stderr=errors)
    limit = threading.Timer(TIME_LIMIT, process.kill)
    limit.start()
    _, status, usage = os.wait4(process.pid, 0)
    limit.cancel()
    failure = Path("errors.txt").read_text(encoding="utf-8").strip() or "unfinished" if status != 0 else ""
    return Timing(job, time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, failure)


def row_of(timing: Timing) -> str:
    target = timing.job.target
    verdict = "" if target is None else f"{target} s" + (", **missed**" if timing.seconds > target else "")
    cells = [f"{timing.seconds:.2f} s", f"{timing.processor_seconds:.2f} s", f"{timing.megabytes:.0f} MB"]
    return "| " + " | ".join([timing.job.name, *cells, timing.failure or verdict]) + " |"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        jobs = [*jobs_of_every_lab(), *jobs_of_every_export(), *large_jobs()]
        timings = [timed(job) for job in jobs if any(word in job.name for word in sys.argv[2:] or [""])]
    print("| Work | Time | Processor time | Peak memory | Target |\n|---|---|---|---|---|")
    for timing in sorted(timings, key=lambda timing: -timing.seconds):
        print(row_of(timing))


if __name__ == "__main__":
    main()
