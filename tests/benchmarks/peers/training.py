"""Contests with PyTorch. A step this small is quickest on one thread, for both sides."""

import math

import numpy as np
import torch
from contest import NOISE_SD, Contest, Worker, layers_of, noisy_sine, seconds_each, weight_count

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


def step(worker: Worker, method: str) -> Contest:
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

    def theirs() -> None:
        adam.zero_grad()
        (variational_loss() if method == "bbb" else misfit(parts, inputs, targets)).backward()
        adam.step()

    work = f"Training step, 1-50-50-1, 64 points: {'Bayes by Backprop' if method == 'bbb' else 'MAP'}"
    return Contest(work, "PyTorch", 15, lambda: ours()["seconds"], lambda: seconds_each(500, theirs))
