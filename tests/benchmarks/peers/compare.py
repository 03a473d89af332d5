"""Runs the same work in Credence and its peers, in turn, and prints the table for docs/performance.md.

Usage: compare.py WORKER [NAME ...], where each NAME picks the contests whose names start with it.
"""

import sys
import time
from collections.abc import Callable
from importlib.metadata import version

import gaussian_processes
import live_plots
import long_series
import numpy as np
import pictures
import sampling
import training
from contest import CORES, Contest, Worker

PEERS = ("scikit-learn", "matplotlib", "pyqtgraph", "torch", "numpyro", "jax", "cmdstanpy", "celerite2")
CONTESTS: dict[str, Callable[[Worker], Contest]] = {
    "slider": live_plots.slider,
    "gp-small": lambda worker: gaussian_processes.prediction(worker, 20, 6, 500),
    "gp-medium": lambda worker: gaussian_processes.prediction(worker, 200, 6, 100),
    "gp-large": lambda worker: gaussian_processes.prediction(worker, 2000, 10, 3),
    "gp-evidence": gaussian_processes.evidence,
    "gp-scales": gaussian_processes.length_scales,
    "series-small": lambda worker: long_series.series(worker, 2000, 0, 2, 500),
    "series-large": lambda worker: long_series.series(worker, 100_000, 0, 2, 20),
    "series-predict": lambda worker: long_series.series(worker, 100_000, 400, 100, 10),
    "train-map": lambda worker: training.step(worker, "map", 3),
    "train-bbb": lambda worker: training.step(worker, "bbb", 6),
    "nuts-small": lambda worker: sampling.nuts(worker, [8]),
    "nuts-large": lambda worker: sampling.nuts(worker, [16, 16]),
    "nuts-counts": sampling.counts,
    "cholesky": gaussian_processes.cholesky,
    "convolution-alone": lambda worker: pictures.training_step(worker, 1),
    "convolution-threads": lambda worker: pictures.training_step(worker, CORES),
}


def rested(side: Callable[[], float]) -> float:
    time.sleep(0.25)  # the other side's threads spin for a while after their work
    return side()


def summary(seconds: np.ndarray) -> str:
    low, middle, high = (f"{float(f'{1000 * value:.3g}'):,g}" for value in np.quantile(seconds, [0, 0.5, 1]))
    return f"{middle} ms ({low}–{high})"


def main() -> None:
    worker = Worker(sys.argv[1])
    peers = ", ".join(f"{name} {version(name)}" for name in PEERS)
    print(f"{CORES} cores; numeric path: {worker.numeric_path}; {peers}\n")
    print("| Work | Measured | Beside | Target |\n|---|---|---|---|")
    for name, make in CONTESTS.items():
        if not name.startswith(tuple(sys.argv[2:]) or ""):
            continue
        contest = make(worker)
        ours, theirs = np.array([(rested(contest.ours), rested(contest.theirs)) for _ in range(contest.rounds)]).T
        ratio = np.median(theirs) / np.median(ours)
        target = f"{contest.target}×" + ("" if ratio >= contest.target else ", **missed**")
        cells = [contest.work, f"{ratio:.3g}×: {summary(ours)}", f"{contest.peer}: {summary(theirs)}", target]
        print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
