"""Contests with scikit-learn, compiled JAX and NumPy's matrix product."""

import warnings
from collections.abc import Callable

import jax
import jax.numpy as jnp
import numpy as np
import sklearn
from contest import CORES, NOISE_SD, Contest, Worker, fastest, noisy_sine, seconds_each
from jax.scipy.linalg import solve_triangular
from sklearn.datasets import make_friedman1
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel
from threadpoolctl import threadpool_limits

LENGTH_SCALE = 0.2
sklearn.set_config(assume_finite=True, skip_parameter_validation=True)


def quickest(repeats: int, work: Callable[[], object]) -> float:
    """With all cores or with one, whichever suits the peer."""
    times = []
    for threads in (1, CORES):
        with threadpool_limits(threads):
            times.append(seconds_each(repeats, work))
    return min(times)


def fitted(x: np.ndarray, y: np.ndarray, length_scale: float) -> GaussianProcessRegressor:
    model = GaussianProcessRegressor(RBF(length_scale), alpha=NOISE_SD**2, optimizer=None, copy_X_train=False)
    return model.fit(x[:, None], y)


@jax.jit
def predicted_by_jax(x: jax.Array, y: jax.Array, at: jax.Array) -> jax.Array:
    """The mean, and then the standard deviation."""

    def kernel(a: jax.Array, b: jax.Array) -> jax.Array:
        return jnp.exp(-0.5 * ((a[:, None] - b) / LENGTH_SCALE) ** 2)

    lower = jnp.linalg.cholesky(kernel(x, x) + NOISE_SD**2 * jnp.eye(len(x)))
    explained = solve_triangular(lower, kernel(x, at), lower=True)
    mean = solve_triangular(lower, y, lower=True) @ explained
    return jnp.concatenate([mean, jnp.sqrt(1 - jnp.sum(explained**2, axis=0))])


def prediction(worker: Worker, points: int, target: float, repeats: int) -> Contest:
    x, y = noisy_sine(points)
    at = np.linspace(-0.25, 1.5, 400)

    def ours() -> dict:
        return worker.ask("predict", CORES, x=x, y=y, at=at, length_scale=LENGTH_SCALE, repeats=repeats)

    def by_scikit_learn() -> tuple[np.ndarray, np.ndarray]:
        return fitted(x, y, LENGTH_SCALE).predict(at[:, None], return_std=True)

    with jax.enable_x64():
        arrays = [jnp.asarray(values) for values in (x, y, at)]

    def time_jax() -> float:
        with jax.enable_x64():
            np.testing.assert_allclose(predicted_by_jax(*arrays), np.concatenate(by_scikit_learn()), atol=1e-8)
            return quickest(repeats, lambda: predicted_by_jax(*arrays).block_until_ready())

    # Above 600 points our solver is not the dense one. Its tolerance is 0.02 standard deviations.
    mean, sd = by_scikit_learn()
    errors = np.abs(np.reshape(ours()["answer"], (2, -1)) - [mean, sd]) / sd
    assert errors.max() < (0.02 if points > 600 else 1e-6)
    peer, theirs = fastest({"scikit-learn": lambda: quickest(repeats, by_scikit_learn), "JAX, compiled": time_jax})
    return Contest(f"GP fit, and predict at 400: {points:,} points", peer, target, lambda: ours()["seconds"], theirs)


def evidence(worker: Worker) -> Contest:
    x, y = noisy_sine(500)
    kernel = ConstantKernel() * RBF(LENGTH_SCALE) + WhiteKernel(NOISE_SD**2)
    model = GaussianProcessRegressor(kernel, alpha=0, optimizer=None).fit(x[:, None], y)

    def ours() -> dict:
        return worker.ask("evidence", CORES, x=x, y=y, length_scale=LENGTH_SCALE, repeats=30)

    def theirs() -> tuple[float, np.ndarray]:
        return model.log_marginal_likelihood(kernel.theta, eval_gradient=True, clone_kernel=False)

    # Theirs is by the logarithms of two variances and a length, and ours by two sds and the length.
    by_logarithms = np.array(ours()["answer"]) * [1, 0.5, LENGTH_SCALE, NOISE_SD / 2]
    np.testing.assert_allclose(by_logarithms, np.hstack(theirs()), rtol=1e-7)
    work = "GP evidence and gradient, 500 points"
    return Contest(work, "scikit-learn", 6, lambda: ours()["seconds"], lambda: quickest(10, theirs))


def cholesky(worker: Worker) -> Contest:
    """A factorisation is n³/3 operations, a sixth of a product's."""
    x, _ = noisy_sine(2000)
    matrix = RBF(LENGTH_SCALE)(x[:, None]) + NOISE_SD**2 * np.eye(2000)
    other, product = matrix.copy(), matrix.copy()

    def ours() -> dict:
        return worker.ask("factorise", CORES, x=x, length_scale=LENGTH_SCALE, repeats=5)

    np.testing.assert_allclose(ours()["answer"], np.linalg.slogdet(matrix)[1], rtol=1e-10)
    return Contest(
        "Cholesky, 2,000 points",
        "As many operations in NumPy's product",
        0.85,
        lambda: ours()["seconds"],
        lambda: quickest(2, lambda: np.matmul(matrix, other, out=product)) / 6,
    )


def length_scales(worker: Worker) -> Contest:
    """Friedman's first function, in which five of ten inputs matter. The peer climbs once, from where we start."""
    x, y = make_friedman1(1000, noise=1, random_state=0)
    x, y = (x - x.mean(0)) / x.std(0), (y - y.mean()) / y.std()
    kernel = ConstantKernel() * RBF(np.ones(10)) + WhiteKernel(NOISE_SD**2)
    warnings.simplefilter("ignore", ConvergenceWarning)  # an idle input's length-scale ends at its bound

    def ours() -> dict:
        return worker.ask("learn", CORES, x=x.ravel(), y=y, length_scale=1, repeats=1)

    def theirs() -> float:
        return GaussianProcessRegressor(kernel, alpha=0).fit(x, y).log_marginal_likelihood_value_

    reached, peer_reached = ours()["answer"][0], theirs()
    assert reached > peer_reached - 0.5, f"our log evidence is {reached}, and theirs {peer_reached}"
    work = "Learning 10 length-scales, 1,000 rows"
    return Contest(work, "scikit-learn", 4, lambda: ours()["seconds"], lambda: quickest(1, theirs), 3)
