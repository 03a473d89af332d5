"""Checks the glm lab against R, ArviZ, Stan and PyMC, and times it beside CmdStan.

Usage: regression.py CREDENCE. If POSTERIORDB names a folder with kidiq.csv, earnings.csv, nes1992.csv and mesquite.csv,
those four models are timed too.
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
FLAT = {"standardize": "false", "prior_sd": "1e4", "intercept_sd": "1e4", "noise_prior_sd": "1e3"}
POSTERIORDB = {
    "kidiq": "kid_score ~ mom_hs * mom_iq",
    "earnings": "log(earn) ~ height + male + height:male",
    "nes1992": "partyid7 ~ real_ideo + race_adj + factor(age_discrete) + educ1 + gender + income",
    "mesquite": "log(weight) ~ log(diam1) + log(diam2) + log(canopy_height) + log(total_height) + log(density) + group",
}
# As Stan's manual advises for speed: a fused likelihood on centred and scaled columns, here with nearly flat priors.
FUSED_REGRESSION = """
data { int N; int K; matrix[N, K] X; vector[N] y; }
transformed data {
  matrix[N, K] Z;
  for (k in 1:K) Z[, k] = (X[, k] - mean(X[, k])) / sd(X[, k]);
}
parameters { real a; vector[K] beta; real<lower=0> sigma; }
model {
  a ~ normal(0, 1e4);
  beta ~ normal(0, 1e4);
  sigma ~ normal(0, 1e3);
  y ~ normal_id_glm(Z, a, beta, sigma);
}
"""
MODELS = [
    {"model": "score ~ hours + (1 + hours | school)"},
    {"model": "score ~ hours * passed + (1 | school) + (1 | absences)", "likelihood": "student", "prior": "laplace"},
    {"model": "absences ~ hours + offset(log(score / 50)) + (1 | school)", "likelihood": "poisson", "prior": "student"},
    {
        "model": "absences ~ 0 + passed + hours + (1 | school)",
        "likelihood": "negative_binomial",
        "standardize": "false",
    },
    {"model": "score ~ hours + (1 | school)", "likelihood": "gamma"},
    {"model": "passed ~ hours + absences + score", "likelihood": "bernoulli", "prior": "horseshoe", "prior_sd": "0.5"},
    {"model": "absences | trials(absences + 12) ~ hours + (1 | school)"},
    {
        "model": "score ~ hours * passed + (1 + hours | school)",
        "prior": "horseshoe",
        "priors": "hours ~ student_t(4, 2, 0.5); Intercept ~ laplace(40, 5); sigma ~ gamma(8, 1); "
        "sd(school) ~ normal(1, 3)",
    },
    {
        "model": "score | se(1 + absences / 4, sigma = TRUE) ~ ns(hours, df = 3) + (1 | school)",
        "priors": "coefficients ~ normal(5, 10); sigma ~ uniform(0, 50); sd(school) ~ half_cauchy(5)",
        "subset": "hours > 1",
    },
]


def export(settings: dict[str, str], *words: str) -> None:
    pairs = [word for pair in settings.items() for word in ("--set", "=".join(pair))]
    subprocess.run([CREDENCE, "export", "glm", *pairs, *words], check=True, capture_output=True)


def our_draws() -> az.InferenceData:
    """As the manual reads them."""
    table = pd.read_csv("draws.csv", index_col=["chain", "draw"]).drop(columns="diverging")
    return az.convert_to_inference_data(table.to_xarray())


def exported_columns(path: str) -> list[list[float]]:
    """Of a model without groups: the design's columns but the intercept, and then the response."""
    return list(json.loads(Path(path).read_text()).values())


def check_designs() -> None:
    random = np.random.default_rng(0)
    numbers = {name: random.uniform(1, 2, 40) for name in "xzy"}
    pd.DataFrame({"f": random.choice(list("cab"), 40), "g": random.choice(list("vu"), 40)} | numbers).to_csv(
        "t.csv", index=False
    )

    def terms(depth: int) -> str:
        if depth == 0 or random.uniform() < 0.2:
            smooth = ["poly(x, 2)", "bs(z, df = 4)", "ns(x, df = 3)", "relevel(factor(f), 'b')"]
            return str(random.choice(["x", "z", "f", "g", "log(x)", "I(z^2)", "factor(floor(2 * z))", *smooth]))
        return f"({terms(depth - 1)} {random.choice(list('++:*/'))} {terms(depth - 1)})"

    formulas = [f"y ~ {terms(2)}{random.choice(['', ' - 1', ' + 0 + x', ' - x'])}" for _ in range(200)]
    script = "library(splines); d <- read.csv('t.csv'); f <- readLines('formulas'); for (i in seq_along(f))"
    Path("formulas").write_text("\n".join(formulas) + "\n")
    subprocess.run(
        ["Rscript", "-e", script + " write.csv(model.matrix(as.formula(f[i]), d), paste0(i, '.csv'))"], check=True
    )
    refused = 0
    for number, formula in enumerate(formulas, 1):
        try:
            export({"model": formula}, "--data", "t.csv", "--content", "data", "-o", "t.json")
        except subprocess.CalledProcessError as error:
            assert b"crossed with itself" in error.stderr, formula
            refused += 1
            continue
        theirs = pd.read_csv(f"{number}.csv", index_col=0)
        columns = theirs.drop(columns="(Intercept)", errors="ignore").values.T.tolist()
        np.testing.assert_allclose(exported_columns("t.json")[:-1], columns, atol=1e-11, err_msg=formula)
    print(f"{len(formulas) - refused} random formulas have the design matrices of R.")
    print(f"{refused} more cross a term with itself, which is refused with a hint.\n")


def check_programs() -> None:
    """The gap is the largest of any coefficient, noise or spread, in Monte Carlo standard errors."""
    print("| Model | Gap to Stan | Gap to PyMC |\n|---|---|---|")
    for settings in MODELS:
        for words in ("-o m.stan", "-o m.py", "--content draws -o draws.csv", "--content summary -o summary.csv"):
            export(settings, *words.split())
        ours = az.summary(our_draws(), round_to="none")
        summary = pd.read_csv("summary.csv", index_col=0)
        for column in ("mean", "r_hat", "ess_bulk", "ess_tail"):
            np.testing.assert_allclose(summary[column], ours[column], rtol=1e-3, err_msg=column)
        ours = ours[~ours.index.str.contains(r"^cor\(|\]:")]
        fit = CmdStanModel(stan_file="m.stan", force_compile=True).sample(
            "m.data.json", seed=1, adapt_delta=0.95, show_progress=False
        )
        with runpy.run_path("m.py")["model"]:
            posterior = pm.sample(chains=4, cores=CORES, target_accept=0.95, random_seed=1, progressbar=False)
        gaps = []
        for peer in (az.from_cmdstanpy(fit), posterior):
            names = [name for name in peer["posterior"] if re.fullmatch(r"beta|sigma|dispersion|sd_\w+", name)]
            names.sort(key=lambda name: (name != "beta", name.startswith("sd_")))
            theirs = az.summary(peer, var_names=names, round_to="none")
            errors = [
                abs(ours[each].values - theirs[each].values)
                / np.hypot(ours[f"mcse_{each}"].values, theirs[f"mcse_{each}"].values)
                for each in ("mean", "sd")
            ]
            gaps.append(np.max(errors))
        label = ", ".join(settings.values()).replace("|", "\\|")
        print(f"| `{label}` | {gaps[0]:.1f} | {gaps[1]:.1f} |", flush=True)
        assert max(gaps) < 4, "the posteriors differ"


def race(name: str, settings: dict[str, str], *data: str) -> None:
    """Whole processes, of four chains with 500 warm-up steps and 1,000 draws. Stan gets its better metric."""
    export(settings, *data, "-o", "m.stan")
    if "|" not in settings["model"]:
        *inputs, response = exported_columns("m.data.json")
        table = {"N": len(response), "K": len(inputs), "X": np.transpose(inputs).tolist(), "y": response}
        Path("m.data.json").write_text(json.dumps(table))
        Path("m.stan").write_text(FUSED_REGRESSION)
    model = CmdStanModel(stan_file="m.stan", force_compile=True, stanc_options={"O1": True})

    def ours(seed: int) -> float:
        began = time.perf_counter()
        export(settings | {"seed": str(seed)}, *data, "--content", "draws", "-o", "draws.csv")
        seconds = time.perf_counter() - began
        return az.summary(our_draws(), kind="diagnostics")["ess_bulk"].min() / seconds

    def theirs(seed: int, metric: str) -> float:
        began = time.perf_counter()
        fit = model.sample(
            "m.data.json", parallel_chains=CORES, iter_warmup=500, metric=metric, seed=seed, show_progress=False
        )
        seconds = time.perf_counter() - began
        names = ["beta", "sigma", "sd_"]
        return (
            az.summary(az.from_cmdstanpy(fit), names, filter_vars="like", kind="diagnostics")["ess_bulk"].min()
            / seconds
        )

    own = np.median([ours(seed) for seed in range(1, 6)])
    peer = max(np.median([theirs(seed, metric) for seed in range(1, 6)]) for metric in ("diag_e", "dense_e"))
    print(
        f"| {name} | {own:,.0f} | {peer:,.0f} | {own / peer:.1f}× | 4×{'' if own >= 4 * peer else ', **missed**'} |",
        flush=True,
    )


def main() -> None:
    logging.disable(logging.WARNING)
    folder = Path(os.environ["POSTERIORDB"]).resolve() if "POSTERIORDB" in os.environ else None
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        check_designs()
        check_programs()
        print("\n| Effective draws a second | Ours | CmdStan | Ratio | Target |\n|---|---|---|---|---|")
        for name, formula in POSTERIORDB.items() if folder else ():
            race(name, FLAT | {"model": formula}, "--data", f"{folder}/{name}.csv")
        race("schools, with varying slopes", MODELS[0])
        race("schools, binomial", MODELS[6])


if __name__ == "__main__":
    main()
