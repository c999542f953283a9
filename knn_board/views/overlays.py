"""Slow layers of the picture, worked out in short steps: regions, disagreement and misses."""

import numpy as np

from knn_board.model.made_up import MIXTURES
from knn_board.model.maps import bands, cell_size, missed, outcomes
from knn_board.model.scene import Scene
from knn_board.model.window import HEIGHT
from knn_board.views import paths
from knn_board.views.slots import Slot, Slots
from knn_core.arrays import Ints
from knn_core.model_selection import leave_one_out_steps
from knn_core.steps import Steps, portion

BAND = 120
"""Rows of cells turned into paths in one step."""
CROSS = "m-7-7l14 14m0-14l-14 14"

NO_REGIONS: Slots = {"regions": {"rows": []}, "borders": {"d": ""}, "regions-note": ""}
NO_BEST: Slots = {"best": {"d": ""}}
NO_DISAGREEMENT: Slots = {"disagreement": {"d": "", "transform": None}, "disagreement-note": ""}
NO_MISSES: Slots = {"misses": {"d": ""}, "misses-note": "", "next-miss": {"hidden": ""}}


def regions(scene: Scene, cell: int) -> Steps[Slots]:
    grid = yield from outcomes(scene, cell)
    slots = yield from shaded(grid, bands(scene.rows) if scene.rows.target else [])
    note = "Drawn in large cells, since your distance runs one pair at a time."
    return slots | {"regions-note": note if scene.custom else ""}


def shaded(grid: Ints, levels: list[float]) -> Steps[Slots]:
    """A grid of classes, or of bands between `levels`, as paths that fill the picture."""
    grid = grid.astype(np.int8)  # a quarter of the bytes to compare
    strokes: dict[int, list[str]] = {}
    edges = []
    for top in range(0, len(grid), BAND):
        for code, path in paths.shading(grid[top : top + BAND], top).items():
            strokes.setdefault(code, []).append(path)
        edges.append(paths.borders(grid[top : top + BAND + 1], top))
        yield 1.0
    rows: list[Slot] = [
        paths.region_colour(code, levels).slot() | {"d": "".join(parts)} for code, parts in sorted(strokes.items())
    ]
    cell = HEIGHT // len(grid)
    transform = f"scale({cell})"
    return {
        "regions": {"rows": rows, "transform": transform, "data-cell-size": str(cell)},
        "borders": {"d": "".join(edges), "transform": transform},
    }


def best_boundary(scene: Scene) -> Steps[Slots]:
    if scene.rows.axes != scene.dataset.columns:
        raise ValueError("Put the axes back to see the best boundary.")
    grid = MIXTURES[scene.state.data].best_map(scene.view, 1).astype(np.int8)
    yield 0.5
    return {"best": {"d": paths.borders(grid, 0)}}


def disagreement(scene: Scene) -> Steps[Slots]:
    if scene.rows.target:
        raise ValueError("The units can disagree only about a class.")
    cell = cell_size(scene)
    here = yield from portion(outcomes(scene, cell), 0, 0.5)
    there = yield from portion(outcomes(scene.other_units, cell, scene.view), 0.5, 1)
    differs = here != there
    strokes = []
    for top in range(0, len(differs), BAND):
        strokes.append(paths.shading(differs[top : top + BAND], top).get(True, ""))
        yield 1.0
    return {
        "disagreement": {"d": "".join(strokes), "transform": f"scale({cell})"},
        "disagreement-note": f"The two units disagree on {differs.mean():.0%} of the board.",
    }


def misses(scene: Scene) -> Steps[Slots]:
    rows = scene.rows
    if scene.state.k >= len(rows.X):
        raise ValueError(f"With one held out, k can be at most {len(rows.X) - 1:,}.")
    if rows.target:
        errors = np.abs((yield from leave_one_out_steps(scene.model)) - rows.values)
        worst = np.argsort(-errors, kind="stable")[: max(len(errors) // 20, 1)]
        wrong = np.sort(worst)
        least = rows.target.with_unit(rows.target.estimate(errors[worst[-1]]))
        note = f"Crosses mark the {len(wrong):,} worst predictions, each off by {least} or more."
    else:
        wrong = np.flatnonzero((yield from missed(scene)))
        note = f"{len(wrong):,} of {rows.dataset.count(len(rows.X))} are misclassified when held out."
    return {
        "misses": {"d": paths.marks(scene.view.project(rows.places[wrong]), CROSS)},
        "misses-note": note,
        "next-miss": {
            "hidden": None if len(wrong) else "",
            "data-rows": " ".join(map(str, sorted(rows.numbers[wrong].tolist()))),
        },
    }
