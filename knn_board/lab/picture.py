"""What the student's own functions do on the board: their threads, their map, and where that map is wrong."""

from typing import Any

import numpy as np

from knn_board.lab.judge import Report, are_nearest, row_numbers, same, written
from knn_board.lab.runner import Case
from knn_board.model import maps
from knn_board.model.answer import Answer
from knn_board.model.scene import Scene
from knn_board.model.window import HEIGHT, WIDTH
from knn_board.views import paths, verdict
from knn_board.views.slots import Slot, Slots
from knn_core.arrays import Floats
from knn_core.neighbors import KNeighborsRegressor
from knn_core.votes import leaders

CELL = 20
"""Large, since each cell is a call of the student's Python."""
LINES = HEIGHT // CELL


def _data(scene: Scene) -> Case:
    rows = scene.rows
    return {"X": scene.measured(rows.X).tolist(), "y": rows.labels.tolist()}


def _centres(scene: Scene, line: int) -> Floats:
    xs, ys = scene.view.cells(CELL)
    return scene.measured(np.column_stack([xs, np.full(len(xs), ys[line])])[:, : len(scene.rows.features)])


def query_cases(scene: Scene, task: str) -> list[Case]:
    data = _data(scene)
    search = {"query": scene.measured(scene.query[None])[0].tolist(), "k": scene.state.k}
    return [({"X": data["X"]} if task == "nearest" else data) | search]


def map_cases(scene: Scene, line: int) -> list[Case]:
    data = _data(scene)
    return [data | {"query": query, "k": scene.state.k} for query in _centres(scene, line).tolist()]


def _trouble(task: str, report: Report) -> str:
    return f"Your {task} stopped: {report.failure.strip().splitlines()[-1]}" if report.failure.strip() else ""


def threads(scene: Scene, report: Report) -> Slots:
    """A thread to each row that the student's `nearest` names, and a ring round any that it should have named."""
    (case,), value = query_cases(scene, "nearest"), (report.values or [None])[0]
    chosen = value[:400] if row_numbers(value, len(case["X"])) else []
    answer, pixels = Answer(scene), scene.view.project(scene.rows.places)
    x, y = scene.view.project(scene.place).tolist()
    near = {*answer.indices.tolist(), *answer.tied.tolist()}
    lines: list[Slot] = []
    for row in chosen:
        start = f"M{x:.1f} {pixels[row, 1] if scene.has_one_predictor else y:.1f}"
        end = f"L{pixels[row, 0]:.1f} {pixels[row, 1]:.1f}{paths.shape(int(scene.rows.codes[row]))}"
        lines.append(
            {"d": start + end, "class": paths.hue(int(scene.rows.codes[row])) + ("" if row in near else " stray")}
        )

    is_right = are_nearest(value, case)
    missed = [] if is_right else [row for row in answer.indices.tolist() if row not in chosen]
    if is_right:
        note = f"Your nearest draws the threads, and they are the right {len(chosen)}."
    elif not chosen:
        note = (
            _trouble("nearest", report)
            or f"Your nearest gives {written(value)[:60]}, which is not a list of row numbers."
        )
    elif missed:
        note = f"Your nearest draws the threads. It misses the {len(missed)} that are ringed."
    else:
        fault = "in the wrong order" if len(chosen) == case["k"] else "too many"
        note = f"Your nearest finds the right rows, but {fault}."
    rings = paths.marks(pixels[missed], paths.RING)
    return {"their-threads": {"rows": lines}, "their-misses": {"d": rings}, "their-nearest": note}


def _is_right(scene: Scene, queries: Floats, values: list[Any]) -> list[bool]:
    """Any leader of a tied vote is right, and so is any answer where rows tie for the last place."""
    model, k = scene.model, scene.state.k
    distances = model.kneighbors(queries, min(k + 1, len(scene.rows.X)))[0]
    contested = (distances[:, k - 1] == distances[:, -1]) & (k < len(scene.rows.X))
    if isinstance(model, KNeighborsRegressor):
        plausible = [isinstance(value, int | float) for value in values]
        exact = list(map(same, values, model.predict(queries).tolist()))
    else:
        names = [scene.dataset.classes[code] for code in model.classes_]
        leading = leaders(model.predict_proba(queries))
        plausible = [value in names for value in values]
        exact = [value in names and bool(row[names.index(value)]) for value, row in zip(values, leading, strict=True)]
    return [bool(is_right) for is_right in np.array(exact) | (np.array(plausible) & contested)]


def prediction(scene: Scene, report: Report) -> Slots:
    if not report.values:
        return {"their-prediction": _trouble("predict", report)}
    value, expected = report.values[0], verdict.prediction(Answer(scene))
    (is_right,) = _is_right(scene, scene.measured(scene.query[None]), [value])
    said = value if isinstance(value, str) else written(value)
    return {
        "their-prediction": f"Your predict says {said[:60]}"
        + (", which is right." if is_right else f", but it should be {expected}.")
    }


class Map:
    """The student's map, which grows a line of cells at a time."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._cells = np.full((LINES, WIDTH // CELL), -1)
        self._wrong = np.zeros(self._cells.shape, bool)

    def add(self, line: int, report: Report) -> tuple[Slots, int]:
        """Returns the picture so far, and the next line to ask for, or 0 if there is none."""
        scene, queries = self.scene, _centres(self.scene, line)
        if len(report.values) != len(queries):
            return self._slots(_trouble("predict", report)), 0
        lines = slice(None) if scene.has_one_predictor else slice(line, line + 1)  # then every line is the same
        self._cells[lines] = [self._code(value) for value in report.values]
        self._wrong[lines] = np.logical_not(_is_right(scene, queries, report.values))
        if line + 1 < LINES and not scene.has_one_predictor:
            return self._slots("Your predict is shading the map…"), line + 1
        if self._wrong.any():
            return self._slots(f"Your map is wrong in the {int(self._wrong.sum())} crossed cells."), 0
        return self._slots("Your predict shades the map, and every cell is right."), 0

    def _code(self, value: Any) -> int:
        rows = self.scene.rows
        if not rows.target:
            return rows.dataset.classes.index(value) if value in rows.dataset.classes else -1
        is_number = isinstance(value, int | float) and abs(value) < 1e300
        return int(maps.band_of(np.array([value], float), maps.bands(rows))[0]) if is_number else -1

    def _slots(self, note: str) -> Slots:
        rows = self.scene.rows
        shades: list[Slot] = [
            paths.region_colour(code, maps.bands(rows) if rows.target else []).slot() | {"d": path}
            for code, path in sorted(paths.shading(self._cells, 0).items())
            if code >= 0
        ]
        crosses = (np.argwhere(self._wrong)[:, ::-1] + 0.5) * CELL
        return {
            "their-regions": {"rows": shades, "transform": f"scale({CELL})"},
            "their-errors": {"d": paths.marks(crosses, "m-5-5l10 10m0-10l-10 10")},
            "their-map": note,
        }
