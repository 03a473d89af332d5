"""Runs figure.py, and checks what it drew against figure.json, the program's own report."""

import json
import runpy

import matplotlib
import numpy as np

matplotlib.use("Agg")
script = runpy.run_path("figure.py")
script["fig"].savefig("python.png")


def numbers(values: list) -> np.ndarray:
    return np.array([np.nan if value is None else float(value) for value in values])


def follows(drawn: np.ndarray, x: np.ndarray, y: np.ndarray, height: float) -> bool:
    """Whether a line has the same points, or is the same function on another grid."""
    if len(drawn) == len(x) and np.allclose(drawn, np.c_[x, y], rtol=1e-5, atol=1e-5 * height, equal_nan=True):
        return True
    return len(drawn) > 99 and np.allclose(np.interp(x, *drawn.T), y, rtol=0.01, atol=2e-3 * height)


def has_edge(outline: np.ndarray, x: np.ndarray, y: np.ndarray, height: float) -> bool:
    half = len(outline) // 2
    return follows(outline[1:half], x, y, height) or follows(outline[half + 1 : -1][::-1], x, y, height)


compared = 0
with open("figure.json", encoding="utf-8") as file:
    panels = json.load(file)["panels"]
for panel, ax in zip(panels, script["axes"], strict=True):
    low, high = ax.get_ylim()
    assert np.allclose([low, high], list(panel["y"]["range"].values()))
    for mark in panel["marks"]:
        ((kind, shape),) = mark["shape"].items()
        # A script that fits the model has NumPy's random draws, and no probe.
        if "predict" in script and ax is script["axes"][0] and mark["part"] in ("draws", "other", "truth"):
            continue
        if kind in ("curve", "points") and shape["x"]:
            x, y = numbers(shape["x"]), numbers(shape["y"])
            found = any(follows(line.get_xydata(), x, y, high - low) for line in ax.lines)
        elif kind == "band" and len(shape["x"]) > 1:
            outlines = [area.get_paths()[0].vertices for area in ax.collections if area.get_array() is None]
            x, y = numbers(shape["x"]), numbers(shape["high"])
            found = any(has_edge(outline, x, y, high - low) for outline in outlines)
        elif kind == "bars":
            tops = [bar.get_y() + bar.get_height() for bar in ax.patches if hasattr(bar, "get_height")]
            found = all(np.isclose(tops, top, atol=1e-5 * (high - low)).any() for top in numbers(shape["high"]))
        elif kind == "field":
            maps = [area.get_array() for area in ax.collections if area.get_array() is not None]
            values = numbers(shape["values"])
            found = any(np.allclose(one.filled(np.nan).ravel(), values, atol=1e-5, equal_nan=True) for one in maps)
        else:
            continue
        assert found, f"{panel['name']}/{mark['layer']} ({kind}) differs"
        compared += 1
print("compared", compared)
