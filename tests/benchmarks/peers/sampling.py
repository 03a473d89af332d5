"""Four chains of NUTS beside NumPyro and CmdStan, with the same warm-up, acceptance and depth, compiled beforehand."""

import itertools
import logging
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import numpyro
from cmdstanpy import CmdStanModel
from contest import CORES, NOISE_SD, Contest, Worker, fastest, layers_of, noisy_sine, weight_count
from numpyro.diagnostics import effective_sample_size
from numpyro.infer.hmc import hmc

CHAINS, WARM_UP, SAMPLES = 4, 350, 700
PLACES = np.linspace(-2, 2, 12)
numpyro.set_host_device_count(CHAINS)
logging.disable(logging.WARNING)

Sampler = Callable[[], tuple[float, np.ndarray]]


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


def stan(program: str, data: dict, **settings: object) -> Sampler:
    """Of the generated quantity f."""
    folder = tempfile.TemporaryDirectory()
    (path := Path(folder.name, "model.stan")).write_text(program)
    options = {"STAN_NO_RANGE_CHECKS": "true", "CXXFLAGS_OPTIM": "-march=native"}
    model = CmdStanModel(stan_file=path, stanc_options={"O1": True}, cpp_options=options)
    seeds = itertools.count(1)

    def run() -> tuple[float, np.ndarray]:
        began = time.perf_counter()
        fit = model.sample(
            data, CHAINS, CORES, seed=next(seeds), show_progress=False, output_dir=folder.name, **settings
        )
        return time.perf_counter() - began, fit.stan_variable("f").reshape(CHAINS, fit.num_draws_sampling, -1)

    return run


def network_in_stan(hidden: list[int]) -> str:
    layers = list(enumerate(zip([1, *hidden], [*hidden, 1], strict=True)))

    def output(inputs: str) -> str:
        values = inputs
        for i, _ in layers:
            values = f"{f'tanh({values})' if i else values} * w{i} + rep_matrix(b{i}, rows({inputs}))"
        return f"to_vector({values})"

    weights = " ".join(
        f"matrix[{inputs}, {outputs}] w{i}; row_vector[{outputs}] b{i};" for i, (inputs, outputs) in layers
    )
    priors = " ".join(f"to_vector(w{i}) ~ std_normal(); b{i} ~ std_normal();" for i, _ in layers)
    return f"""data {{ matrix[20, 1] x; vector[20] y; matrix[{len(PLACES)}, 1] at; }}
        parameters {{ {weights} }}
        model {{ {priors} y ~ normal({output("x")}, {NOISE_SD}); }}
        generated quantities {{ vector[{len(PLACES)}] f = {output("at")}; }}"""


def race(work: str, target: float, rounds: int, ours: Sampler, peers: dict[str, Sampler]) -> Contest:
    own = ours()[1]

    def checked(peer: Sampler) -> float:
        seconds, draws = peer()
        assert_same_posterior(own, draws)
        return per_effective_draw(seconds, draws)

    name, _ = fastest({name: partial(checked, peer) for name, peer in peers.items()}, trials=1)

    def theirs() -> float:
        return per_effective_draw(*peers[name]())

    return Contest(
        f"NUTS, an effective draw: {work}", name, target, lambda: per_effective_draw(*ours()), theirs, rounds
    )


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

    theirs()
    data = {"x": x[:, None], "y": y, "at": PLACES[:, None]}
    plan = {"iter_warmup": WARM_UP, "iter_sampling": SAMPLES, "adapt_delta": 0.85, "max_treedepth": 9, "inits": 0.5}
    peers = {"NumPyro": theirs, "CmdStan": stan(network_in_stan(hidden), data, **plan)}
    return race("-".join(map(str, [1, *hidden, 1])), 8, 3, ours, peers)


def counts(worker: Worker) -> Contest:
    """The peer gets the whitened form, with the factor worked out beforehand and its needless columns left out."""
    warm_up, samples, length_scale = 500, 1000, 0.2
    x = np.linspace(0, 1, 50)
    y = np.random.default_rng(0).poisson(np.exp(1 + np.sin(2 * np.pi * x))).astype(float)
    variances, directions = np.linalg.eigh(np.exp(-0.5 * ((x[:, None] - x) / length_scale) ** 2))
    root = jnp.asarray(directions[:, variances > 1e-6] * np.sqrt(variances[variances > 1e-6]))
    seeds = itertools.count()
    start, advance = hmc(lambda w: jnp.sum(jnp.exp(root @ w) - y * (root @ w)) + w @ w / 2, algo="NUTS")

    def sampler(dense_mass: bool) -> Sampler:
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

    program = """data { int k; matrix[50, k] root; array[50] int y; }
        parameters { vector[k] w; }
        model { w ~ std_normal(); y ~ poisson_log_glm(root, 0, w); }
        generated quantities { vector[50] f = root * w; }"""
    data = {"k": root.shape[1], "root": np.asarray(root), "y": y.astype(int)}
    peers = {
        "NumPyro, diagonal": sampler(False),
        "NumPyro, dense": sampler(True),
        "CmdStan, dense": stan(program, data, iter_warmup=warm_up, iter_sampling=samples, metric="dense_e", inits=0.1),
    }
    return race("GP, 50 counts", 3, 7, ours, peers)
