"""Training steps, beside the faster of compiled JAX and PyTorch. A step this small is quickest on one thread."""

import itertools
import math
from collections.abc import Callable

import jax
import jax.numpy as jnp
import numpy as np
import torch
from contest import NOISE_SD, Contest, Worker, fastest, layers_of, noisy_sine, seconds_each, weight_count

HIDDEN = [50, 50]
DRAWS = 4  # in each step of Bayes by Backprop, as mirrored pairs
torch.set_num_threads(1)
torch.set_flush_denormal(True)


def misfit(layers: list[torch.Tensor], x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
    """−ln p(y | w). `layers` has each one's weights and then its biases, with a leading axis if there are draws."""
    affine = torch.addmm if layers[0].dim() == 2 else torch.baddbmm
    for i in range(0, len(layers), 2):
        x = affine(layers[i + 1], torch.tanh(x) if i else x, layers[i])
    return torch.nn.functional.mse_loss(x, y) * (64 / 2 / NOISE_SD**2) + 32 * math.log(2 * math.pi * NOISE_SD**2)


def split(weights: torch.Tensor) -> list[torch.Tensor]:
    return [part.mT for layer in layers_of(weights, HIDDEN) for part in (layer[..., :-1], layer[..., -1:])]


def jax_loops(method: str, start: np.ndarray, x: np.ndarray, y: np.ndarray, slope: np.ndarray) -> dict:
    """The whole loop as one compiled program, with each of the options that might suit it. `slope` checks its loss."""
    steps, count = 1000, weight_count(HIDDEN)
    inputs, targets = (jnp.asarray(values[:, None], jnp.float32) for values in (x, y))

    def layers(weights: jax.Array) -> list[tuple[jax.Array, jax.Array]]:
        return [(layer[:, :-1].T, layer[:, -1]) for layer in layers_of(weights, HIDDEN)]

    def fit(network: list[tuple[jax.Array, jax.Array]]) -> jax.Array:
        values = inputs
        for i, (weights, biases) in enumerate(network):
            values = (jnp.tanh(values) if i else values) @ weights + biases
        return jnp.sum((values - targets) ** 2) / 2 / NOISE_SD**2

    def map_loss(network: list[tuple[jax.Array, jax.Array]], _key: jax.Array) -> jax.Array:
        return fit(network) + sum(jnp.sum(part**2) for part in jax.tree.leaves(network)) / 2

    def variational_loss(flat: jax.Array, key: jax.Array) -> jax.Array:
        mean, sd = flat[:count], jax.nn.softplus(flat[count:])
        noise = jax.random.normal(key, (DRAWS // 2, count))
        fits = jax.vmap(lambda weights: fit(layers(weights)))(mean + sd * jnp.concatenate([noise, -noise]))
        return fits.mean() + jnp.sum((sd**2 + mean**2 - 1) / 2 - jnp.log(sd))

    shaped: Callable = layers if method == "map" else jnp.asarray
    gradient = jax.grad(map_loss if method == "map" else variational_loss)
    first = shaped(jnp.asarray(start, jnp.float32))
    for got, wanted in zip(*map(jax.tree.leaves, (gradient(first, jax.random.key(0)), shaped(slope))), strict=True):
        np.testing.assert_allclose(got, wanted, rtol=1e-3, atol=1e-2)

    def adam(state: tuple, given: tuple) -> tuple[tuple, None]:
        (point, mean, square), (done, key) = state, given
        slopes = gradient(point, key)
        mean = jax.tree.map(lambda m, g: m + 0.1 * (g - m), mean, slopes)
        square = jax.tree.map(lambda s, g: s + 0.01 * (g * g - s), square, slopes)
        rate = 0.01 * jnp.sqrt(1 - 0.99**done) / (1 - 0.9**done)
        return (
            jax.tree.map(lambda p, m, s: p - rate * m / (jnp.sqrt(s) + 1e-8), point, mean, square),
            mean,
            square,
        ), None

    def train(point: object, key: jax.Array) -> object:
        zeros = jax.tree.map(jnp.zeros_like, point)
        return jax.lax.scan(adam, (point, zeros, zeros), (jnp.arange(1.0, steps + 1), jax.random.split(key, steps)))[0]

    def timed(threads: bool, bits: str) -> Callable[[], float]:
        loop = jax.jit(train, compiler_options={"xla_cpu_multi_thread_eigen": threads})
        return lambda: seconds_each(1, lambda: jax.block_until_ready(loop(first, jax.random.key(0, impl=bits)))) / steps

    options = itertools.product((False, True), ("threefry2x32", "rbg") if method == "bbb" else ("rbg",))
    return {
        f"JAX, {'threaded' if threads else 'one thread'}, {bits}": timed(threads, bits) for threads, bits in options
    }


def step(worker: Worker, method: str, target: float) -> Contest:
    x, y = noisy_sine(64)
    inputs, targets = (torch.tensor(values[:, None], dtype=torch.float32) for values in (x, y))
    count = weight_count(HIDDEN)
    start = 0.2 * np.random.default_rng(0).normal(size=count)
    if method == "bbb":
        start = np.concatenate([start, np.full(count, -14.0)])  # so narrow that the noise cannot matter
    flat = torch.tensor(start, dtype=torch.float32, requires_grad=True)

    def variational_loss() -> torch.Tensor:
        mean, rho = flat.chunk(2)
        sd = torch.nn.functional.softplus(rho)
        noise = torch.randn(DRAWS // 2, count)
        layers = split(torch.addcmul(mean, sd, torch.cat([noise, -noise])))
        divergence = (0.5 * (sd.square() + mean.square() - 1) - sd.log()).sum()
        return misfit(layers, inputs.expand(DRAWS, -1, -1), targets.expand(DRAWS, -1, -1)) + divergence

    def ours() -> dict:
        return worker.ask("train", 1, x=x, y=y, hidden=HIDDEN, method=method, parameters=start, repeats=3000)

    loss = variational_loss() if method == "bbb" else misfit(split(flat), inputs, targets) + flat.square().sum() / 2
    gradient = torch.autograd.grad(loss, flat)[0]
    np.testing.assert_allclose(ours()["answer"], np.append(gradient, loss.item()), rtol=1e-3, atol=1e-2)

    # For the MAP, the usual way is also the quickest: a tensor for each layer, and the prior as Adam's weight decay.
    parts = [flat] if method == "bbb" else [part.detach().contiguous().requires_grad_() for part in split(flat)]
    adam = torch.optim.Adam(parts, lr=0.01, weight_decay=0 if method == "bbb" else 1, fused=True)

    def timed(loss_of: Callable[[], torch.Tensor]) -> Callable[[], float]:
        def advance() -> None:
            adam.zero_grad()
            loss_of().backward()
            adam.step()

        return lambda: seconds_each(300, advance)

    def map_loss() -> torch.Tensor:
        return misfit(parts, inputs, targets)

    eager = variational_loss if method == "bbb" else map_loss
    peer, theirs = fastest(
        {"torch.compile": timed(torch.compile(eager))} | jax_loops(method, start, x, y, gradient.numpy())
    )
    work = f"Training step, 1-50-50-1, 64 points: {'Bayes by Backprop' if method == 'bbb' else 'MAP'}"
    return Contest(work, peer, target, lambda: ours()["seconds"], theirs)
