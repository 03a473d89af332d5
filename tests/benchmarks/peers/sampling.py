"""Contests with NumPyro: four chains of NUTS, with the same warm-up, acceptance and depth, compiled beforehand."""

import itertools
import time
from collections.abc import Callable

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
from contest import CORES, NOISE_SD, Contest, Worker, layers_of, noisy_sine, weight_count
from numpyro.diagnostics import effective_sample_size
from numpyro.infer.hmc import hmc

CHAINS, WARM_UP, SAMPLES = 4, 350, 700
PLACES = np.linspace(-2, 2, 12)
numpyro.set_host_device_count(CHAINS)


def network(weights: jax.Array, hidden: list[int], x: np.ndarray) -> jax.Array:
    values = jnp.asarray(x[:, None])
    for i, layer in enumerate(layers_of(weights, hidden)):
        values = (jnp.tanh(values) if i else values) @ layer[:, :-1].T + layer[:, -1]
    return values[:, 0]


def per_effective_draw(seconds: float, predictions: np.ndarray) -> float:
    return seconds / float(np.mean(effective_sample_size(predictions)))


def assert_same_posterior(a: np.ndarray, b: np.ndarray) -> None:
    assert (abs(a.mean((0, 1)) - b.mean((0, 1))) < 0.2 * b.std((0, 1))).all(), "the posterior means differ"
    np.testing.assert_allclose(a.std((0, 1)), b.std((0, 1)), rtol=0.15)


def nuts(worker: Worker, hidden: list[int]) -> Contest:
    x, y = noisy_sine(20)
    x = (x - x.mean()) / x.std()
    seeds = itertools.count()
    start, advance = hmc(lambda w: (jnp.sum(((network(w, hidden, x) - y) / NOISE_SD) ** 2) + w @ w) / 2, algo="NUTS")

    @jax.pmap
    def chain(key: jax.Array) -> jax.Array:
        weights = 0.3 * jax.random.normal(key, (weight_count(hidden),))
        state = start(weights, WARM_UP, target_accept_prob=0.85, max_tree_depth=9, rng_key=key)
        _, draws = jax.lax.scan(lambda old, _: ((new := advance(old)), new.z), state, length=WARM_UP + SAMPLES)
        return jax.vmap(lambda w: network(w, hidden, PLACES))(draws[WARM_UP:])

    def theirs() -> tuple[float, np.ndarray]:
        keys = jax.random.split(jax.random.PRNGKey(next(seeds)), CHAINS)
        began = time.perf_counter()
        predictions = np.asarray(chain(keys))
        return time.perf_counter() - began, predictions

    def ours() -> tuple[float, np.ndarray]:
        reply = worker.ask("sample", CORES, x=x, y=y, at=PLACES, hidden=hidden, samples=SAMPLES, seed=next(seeds))
        return reply["seconds"], np.reshape(reply["answer"], (CHAINS, SAMPLES, -1))

    assert_same_posterior(ours()[1], theirs()[1])
    work = f"NUTS, an effective draw: {'-'.join(map(str, [1, *hidden, 1]))}"
    return Contest(work, "NumPyro", 2, lambda: per_effective_draw(*ours()), lambda: per_effective_draw(*theirs()), 3)


def counts(worker: Worker) -> Contest:
    """The peer gets the whitened form, with the factor worked out beforehand and its needless columns left out."""
    warm_up, samples, length_scale = 500, 1000, 0.2
    x = np.linspace(0, 1, 50)
    y = np.random.default_rng(0).poisson(np.exp(1 + np.sin(2 * np.pi * x))).astype(float)
    variances, directions = np.linalg.eigh(np.exp(-0.5 * ((x[:, None] - x) / length_scale) ** 2))
    root = jnp.asarray(directions[:, variances > 1e-6] * np.sqrt(variances[variances > 1e-6]))
    seeds = itertools.count()
    start, advance = hmc(lambda w: jnp.sum(jnp.exp(root @ w) - y * (root @ w)) + w @ w / 2, algo="NUTS")

    def sampler(dense_mass: bool) -> Callable[[], tuple[float, np.ndarray]]:
        @jax.pmap
        def chain(key: jax.Array) -> jax.Array:
            state = start(0.1 * jax.random.normal(key, root.shape[1:]), warm_up, dense_mass=dense_mass, rng_key=key)
            _, draws = jax.lax.scan(lambda old, _: ((new := advance(old)), new.z), state, length=warm_up + samples)
            return draws[warm_up:] @ root.T

        def run() -> tuple[float, np.ndarray]:
            keys = jax.random.split(jax.random.PRNGKey(next(seeds)), CHAINS)
            began = time.perf_counter()
            values = np.asarray(chain(keys))
            return time.perf_counter() - began, values

        run()
        return run

    def ours() -> tuple[float, np.ndarray]:
        reply = worker.ask("counts", CORES, x=x, y=y, length_scale=length_scale, samples=samples, seed=next(seeds))
        return reply["seconds"], np.reshape(reply["answer"], (CHAINS, samples, -1))

    peers = [sampler(False), sampler(True)]
    assert_same_posterior(ours()[1], peers[1]()[1])
    return Contest(
        "NUTS, an effective draw: GP, 50 counts",
        "NumPyro",
        3,
        lambda: per_effective_draw(*ours()),
        lambda: min(per_effective_draw(*theirs()) for theirs in peers),
    )
