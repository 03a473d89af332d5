"""Contests with celerite2, on a Matérn 3/2 kernel over one sorted input."""

import celerite2
import numpy as np
from contest import CORES, NOISE_SD, Contest, Worker, noisy_sine, seconds_each

LENGTH_SCALE = 0.02


def series(worker: Worker, rows: int, places: int, target: float, repeats: int) -> Contest:
    """The evidence, and then the mean and the variance at so many places."""
    x, y = noisy_sine(rows)
    order = np.argsort(x)
    x, y = x[order], y[order]
    at = np.linspace(0, 1, places)

    def ours() -> dict:
        return worker.ask("filter", CORES, x=x, y=y, at=at, length_scale=LENGTH_SCALE, repeats=repeats)

    def theirs() -> np.ndarray:
        process = celerite2.GaussianProcess(celerite2.terms.Matern32Term(sigma=1.0, rho=LENGTH_SCALE))
        process.compute(x, diag=NOISE_SD**2, check_sorted=False)
        evidence = np.array([process.log_likelihood(y)])
        if places == 0:
            return evidence
        mean, variance = process.predict(y, t=at, return_var=True)
        return np.concatenate([evidence, mean, np.sqrt(variance)])

    np.testing.assert_allclose(ours()["answer"], theirs(), rtol=1e-5, atol=1e-4)
    work = f"Evidence, mean and variance at {places} places" if places else "Evidence"
    return Contest(
        f"{work}: `matern32`, {rows:,} rows",
        "celerite2",
        target,
        lambda: ours()["seconds"],
        lambda: seconds_each(1 if places else repeats, theirs),
        3 if places else 7,
    )
