"""A slider's frame, beside blitted Matplotlib and pyqtgraph. Both peers fit the GP in plain NumPy."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pyqtgraph as pg
from contest import CORES, NOISE_SD, Contest, Worker, fastest, noisy_sine
from gaussian_processes import quickest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

X, Y = noisy_sine(20)
X_RANGE, Y_RANGE = (-0.25, 1.5), (-2.5, 3)
GRID = np.linspace(*X_RANGE, 321)
NORMALS = np.random.default_rng(0).normal(size=(161, 10))
Redraw = Callable[[float], None]


def curves(length_scale: float) -> tuple[np.ndarray, list[np.ndarray], np.ndarray]:
    """The mean, the half-widths of the bands for y and for f, and ten samples on every other place."""

    def kernel(a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return np.exp(-0.5 * ((a[:, None] - b) / length_scale) ** 2)

    whitening = np.linalg.inv(np.linalg.cholesky(kernel(X, X) + NOISE_SD**2 * np.eye(len(X))))
    explained = whitening @ kernel(X, GRID)
    mean = whitening @ Y @ explained
    variance = 1 - np.sum(explained**2, axis=0)
    covariance = kernel(GRID[::2], GRID[::2]) - explained[:, ::2].T @ explained[:, ::2]
    root = np.linalg.cholesky(covariance + 1e-10 * np.eye(len(covariance)))
    return mean, [1.96 * np.sqrt(variance + noise) for noise in (NOISE_SD**2, 0)], mean[::2] + (root @ NORMALS).T


def with_matplotlib() -> Redraw:
    canvas = FigureCanvasAgg(Figure(figsize=(16, 9), dpi=100))
    axes = canvas.figure.add_axes((0.06, 0.08, 0.93, 0.84), xlim=X_RANGE, ylim=Y_RANGE, xlabel="x", ylabel="y")
    axes.grid()
    bands = [axes.fill_between(GRID, 0, 0, alpha=0.3, lw=0) for _ in range(2)]
    draws = axes.plot(GRID[::2], NORMALS, lw=1)
    line = axes.plot(GRID, GRID, lw=2.6)[0]
    moving = [*bands, *draws, line, *axes.plot(X, Y, "ko")]
    for artist in moving:
        artist.set_animated(True)
    canvas.draw()
    backdrop = canvas.copy_from_bbox(axes.bbox)

    def redraw(length_scale: float) -> None:
        mean, reaches, samples = curves(length_scale)
        for band, reach in zip(bands, reaches, strict=True):
            band.set_data(GRID, mean - reach, mean + reach)
        for draw, values in zip(draws, samples, strict=True):
            draw.set_ydata(values)
        line.set_ydata(mean)
        canvas.restore_region(backdrop)
        for artist in moving:
            axes.draw_artist(artist)

    return redraw


def with_pyqtgraph() -> Redraw:
    """With antialiasing, as the other two have."""
    application = pg.mkQApp()
    pg.setConfigOptions(antialias=True, background="w", foreground="k")
    plot = pg.PlotWidget()
    plot.setRange(xRange=X_RANGE, yRange=Y_RANGE)
    plot.showGrid(x=True, y=True)
    edges = [(pg.PlotCurveItem(), pg.PlotCurveItem()) for _ in range(2)]
    bands = [pg.FillBetweenItem(low, high, brush=(30, 100, 200, 75)) for low, high in edges]
    draws = [pg.PlotCurveItem(pen="b", skipFiniteCheck=True) for _ in range(10)]
    line = pg.PlotCurveItem(pen=pg.mkPen("b", width=2.6), skipFiniteCheck=True)
    for item in (*bands, *draws, line, pg.ScatterPlotItem(X, Y, brush="k")):
        plot.addItem(item)
    plot.resize(1600, 900)
    plot.show()

    def redraw(length_scale: float) -> None:
        mean, reaches, samples = curves(length_scale)
        for (low, high), reach in zip(edges, reaches, strict=True):
            low.blockSignals(True)  # so that the band is made once, when its other edge moves
            low.setData(GRID, mean - reach)
            high.setData(GRID, mean + reach)
        for draw, values in zip(draws, samples, strict=True):
            draw.setData(GRID[::2], values)
        line.setData(GRID, mean)
        application.processEvents()
        application.processEvents()
        plot.cursor().pos()  # a round trip to the display server

    return redraw


def slider(worker: Worker) -> Contest:
    reply = worker.ask("slide", CORES, x=X, y=Y, repeats=3)
    length_scale = reply["length_scale"]
    np.testing.assert_allclose(reply["answer"], curves(length_scale)[0], atol=1e-9)
    redraws = {"Matplotlib, blitted": with_matplotlib(), "pyqtgraph": with_pyqtgraph()}
    peer, theirs = fastest({name: partial(quickest, 20, partial(each, length_scale)) for name, each in redraws.items()})

    def ours() -> float:
        return worker.ask("slide", CORES, x=X, y=Y, repeats=100)["seconds"]

    return Contest("Slider to pixels: GP, 20 points", peer, 5, ours, theirs)
