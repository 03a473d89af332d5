"""Runs the model lab's exported programs in Stan and PyMC, and times it beside CmdStan.

Usage: written.py CREDENCE [EXAMPLE ...]. Without names it takes every example.
"""

import json
import logging
import os
import re
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import arviz as az
import numpy as np
import pandas as pd
import pymc as pm
from cmdstanpy import CmdStanModel

CREDENCE = str(Path(sys.argv[1]).resolve())
CORES = len(os.sched_getaffinity(0))
EXAMPLES = (
    "growth tosses calls weighings eight_schools stray_points ab_test measured_inputs two_kinds level_shift confounded "
    "schools penguins"
)


def export(example: str, words: str) -> float:
    """Gives the time that it took."""
    began = time.perf_counter()
    settings = ["--set", f"dataset={example}", "--set", "inference=hmc"]
    subprocess.run([CREDENCE, "export", "model", *settings, *words.split()], check=True, capture_output=True)
    return time.perf_counter() - began


def compare(example: str) -> None:
    """The gap is the largest of any single quantity's mean or spread, in Monte Carlo standard errors."""
    export(example, "-o m.stan")
    export(example, "-o m.py")
    our_seconds = export(example, "--content draws -o draws.csv")
    table = pd.read_csv("draws.csv", index_col=["chain", "draw"]).drop(columns="diverging")
    names = [name for name in table if re.fullmatch(r"\w+", name)]
    ours = az.summary(az.convert_to_inference_data(table[names].to_xarray()), round_to="none")

    program = CmdStanModel(stan_file="m.stan", force_compile=True)
    began = time.perf_counter()
    data = json.loads(Path("m.data.json").read_text())
    fit = program.sample(data, parallel_chains=CORES, iter_warmup=500, seed=1, show_progress=False)
    stan_seconds = time.perf_counter() - began
    with runpy.run_path("m.py")["model"]:
        posterior = pm.sample(chains=4, cores=CORES, target_accept=0.95, random_seed=1, progressbar=False)
    peers = [az.summary(each, var_names=names, round_to="none") for each in (az.from_cmdstanpy(fit), posterior)]
    gaps = [
        np.nanmax([abs(ours[k] - peer[k]) / np.hypot(ours[f"mcse_{k}"], peer[f"mcse_{k}"]) for k in ("mean", "sd")])
        for peer in peers
    ]
    own, theirs = ours["ess_bulk"].min() / our_seconds, peers[0]["ess_bulk"].min() / stan_seconds
    print(f"| {example} | {gaps[0]:.1f} | {gaps[1]:.1f} | {own:,.0f} | {theirs:,.0f} |", flush=True)
    assert max(gaps) < 4, "the posteriors differ"


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    print("| Example | Gap to Stan | Gap to PyMC | Our effective samples a second | CmdStan's |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[2:] or EXAMPLES.split():
            compare(name)
