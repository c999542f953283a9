"""The model's outcome everywhere: at each cell of the plot, and at each row when it is held out."""

from functools import lru_cache

import numpy as np

from knn_board.model.rows import Rows
from knn_board.model.scene import Scene
from knn_board.model.window import Window, drawable_extent
from knn_board.wording import multiples, round_step
from knn_core.arrays import Bools, Floats, Ints
from knn_core.model_selection import leave_one_out_steps
from knn_core.neighbors import KNeighborsRegressor
from knn_core.regions import region_steps
from knn_core.steps import Steps


@lru_cache(maxsize=1)
def bands(rows: Rows) -> list[float]:
    """Round values that cut the target's range into shades."""
    low, high = float(rows.values.min()), float(rows.values.max())
    step = round_step(drawable_extent(low, high) / 9 if high > low else abs(high) or 1)
    return multiples(low - step * 0.999999, max(high + step * 0.999999, low + step), step)


def band_of(values: Floats, edges: list[float]) -> Ints:
    return np.searchsorted(np.array(edges[1:-1]), values, side="right")


def cell_size(scene: Scene) -> int:
    """Larger where each cell must be worked out alone: a weighted mean, a slice, or a distance written in Python."""
    if scene.custom:
        return 16
    if scene.state.use:
        return 2 if len(scene.rows.X) < 1000 else 4
    return 2 if scene.rows.target and scene.state.weights == "distance" else 1


def outcomes(scene: Scene, cell: int, window: Window | None = None) -> Steps[Ints]:
    """Each cell's class, or its band of values, from the top row down."""
    if scene.has_one_predictor:
        raise ValueError("With one predictor, the staircase is the whole map.")
    if scene.state.noise:
        raise ValueError("Take the useless features away to see the map.")
    xs, ys = (window or scene.view).cells(cell)
    model = scene.model_without_held
    grid = yield from region_steps(model, _along(scene, 0, xs), _along(scene, 1, ys), rest=_rest(scene))
    if isinstance(model, KNeighborsRegressor):
        return band_of(grid, bands(scene.rows))
    present = model.classes_  # edits may have emptied a class
    codes: Ints = grid if len(present) == len(scene.dataset.classes) else present[grid]
    return codes


def _along(scene: Scene, feature: int, values: Floats) -> Floats:
    """Values of one feature, in the units that distances are measured in."""
    return scene.measured(_sweep(scene, feature, values))[:, feature]


def _rest(scene: Scene) -> list[float]:
    values: list[float] = scene.measured(scene.query[None])[0, 2:].tolist()
    return values


def _sweep(scene: Scene, feature: int, values: Floats) -> Floats:
    """The query, with each of these values for one feature."""
    points = np.tile(scene.query, (len(values), 1))
    points[:, feature] = values
    return points


def predictions_across(scene: Scene, xs: Floats) -> Floats:
    """In regression, the prediction as the query moves across."""
    predictions: Floats = scene.model_without_held.predict(scene.measured(_sweep(scene, 0, xs)))
    return predictions


def missed(scene: Scene) -> Steps[Bools]:
    """Which rows the others misclassify when each is held out in turn."""
    predicted = yield from leave_one_out_steps(scene.model)
    wrong: Bools = scene.pipeline.classes_[predicted] != scene.rows.codes
    return wrong
