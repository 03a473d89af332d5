"""Contests with NumPyro: four chains of NUTS, with the same warm-up, acceptance and depth, compiled beforehand."""

import itertools
import time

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

    def per_effective_draw(seconds: float, predictions: np.ndarray) -> float:
        return seconds / float(np.mean(effective_sample_size(predictions)))

    a, b = ours()[1], theirs()[1]
    assert (abs(a.mean((0, 1)) - b.mean((0, 1))) < 0.2 * b.std((0, 1))).all(), "the posterior means differ"
    np.testing.assert_allclose(a.std((0, 1)), b.std((0, 1)), rtol=0.15)
    work = f"NUTS, an effective draw: {'-'.join(map(str, [1, *hidden, 1]))}"
    return Contest(work, "NumPyro", 2, lambda: per_effective_draw(*ours()), lambda: per_effective_draw(*theirs()), 3)
