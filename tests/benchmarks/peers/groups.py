"""Times the glm lab's Laplace approximation beside lme4, on synthetic tables with groups.

Usage: groups.py CREDENCE. Our time is that of a whole process. lme4's is that of the fit alone, in an R that has
already loaded it and read the table, and without the derivatives that it takes to check its convergence.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

CREDENCE = str(Path(sys.argv[1]).resolve())
RUNS = 3
R_PROGRAM = """
suppressMessages(library(lme4))
words <- commandArgs(TRUE)
table <- read.csv(words[1], stringsAsFactors = TRUE)
formula <- as.formula(words[2])
fit <- function() {
  if (words[3] == "gaussian") lmer(formula, table, control = lmerControl(calc.derivs = FALSE))
  else glmer(formula, table, family = words[3], control = glmerControl(optimizer = "nloptwrap", calc.derivs = FALSE))
}
seconds <- replicate(as.integer(words[4]), system.time(model <<- fit())[["elapsed"]])
cat(median(seconds), fixef(model))
"""


def race(folder: str, likelihood: str, formula: str, rows: int, levels: int) -> None:
    random = np.random.default_rng(rows)
    a, b = random.normal(size=(2, rows))
    g, h = random.integers(levels, size=rows), random.integers(levels // 3, size=rows)
    intercepts, slopes, others = random.normal(0, 0.5, size=(3, levels))
    mean = 0.5 + 0.5 * a - 0.3 * b + intercepts[g] + ("a | g" in formula) * slopes[g] * a + ("h" in formula) * others[h]
    targets = {
        "gaussian": mean + random.normal(size=rows),
        "poisson": random.poisson(np.exp(mean)),
        "bernoulli": random.binomial(1, 1 / (1 + np.exp(-mean))),
    }
    path = f"{folder}/table.csv"
    groups = {"g": [f"level {level}" for level in g], "h": [f"level {level}" for level in h]}
    pd.DataFrame({"a": a, "b": b, **groups, "y": targets[likelihood]}).to_csv(path, index=False)

    settings = [f"--set={pair}" for pair in (f"model={formula}", f"likelihood={likelihood}", "inference=laplace")]
    times = []
    for _ in range(RUNS):
        began = time.perf_counter()
        output = subprocess.run([CREDENCE, "eval", "glm", "--data", path, *settings], check=True, capture_output=True)
        times.append(time.perf_counter() - began)
    ours, results = np.median(times), json.loads(output.stdout)["results"]

    words = [path, formula, likelihood.replace("bernoulli", "binomial"), str(RUNS)]
    printed = subprocess.run(["Rscript", "-e", R_PROGRAM, *words], check=True, capture_output=True).stdout
    theirs, *coefficients = map(float, printed.split())
    gaps = np.abs(np.subtract(coefficients, results["coefficient_mean"])) / results["coefficient_sd"]
    assert gaps.max() < 0.5, f"the coefficients differ by {gaps} standard deviations"
    name = f"`{likelihood}`, `{formula}`, {rows:,} rows, {levels:,} levels".replace("|", "\\|")
    verdict = "3×" if theirs >= 3 * ours else "3×, **missed**"
    print(f"| {name} | {theirs / ours:.1f}×: {ours:.2f} s | {theirs:.2f} s | {verdict} |", flush=True)


if __name__ == "__main__":
    print("| Groups by Laplace's approximation | Measured | lme4 | Target |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        race(scratch, "gaussian", "y ~ a + b + (1 + a | g)", 20_000, 500)
        race(scratch, "gaussian", "y ~ a + b + (1 | g) + (1 | h)", 20_000, 900)
        race(scratch, "bernoulli", "y ~ a + b + (1 | g)", 2000, 60)
        race(scratch, "poisson", "y ~ a + b + (1 | g)", 20_000, 500)
