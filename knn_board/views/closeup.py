"""The close-up: the query's surroundings, magnified until the reach fills the picture.

It is drawn in the distance's own units, with the query at (0, 0). Every mark short of the edge is at its true distance.
"""

import math
from collections import Counter
from functools import lru_cache
from typing import Any

import numpy as np

from knn_board.model.answer import COUNTABLE, MOST_LISTED, MOST_NUMBERED, RUNNERS_UP, Answer
from knn_board.model.scene import Scene
from knn_board.views import paths
from knn_board.views.crowding import spread_out, spread_up_and_down
from knn_board.views.slots import Slot, Slots
from knn_board.wording import amount
from knn_core.arrays import Floats, Ints
from knn_core.distances import distance_function

EDGE, REACH = 94, 78
"""The picture runs from -100 to 100 each way."""
MOST_AT_THE_EDGE = 3
MOST_PILES = 8
MOST_THREADS = 60
BAND = f"M{-REACH} -101V101H{REACH}V-101z"


def close_up(answer: Answer, mid_drag: bool = False) -> Slots:
    scene = answer.scene
    state, k = scene.state, scene.state.k
    every = math.ceil(k / MOST_LISTED)
    ranks = np.concatenate([np.arange((k - 1) % every, k, every), np.arange(k, len(answer.around))])
    distances, indices = answer.around_distances[ranks], answer.around[ranks]
    # If every neighbour is exactly at the query there is no reach, and the next row sets the scale.
    radius = float(answer.distances[-1] or 0.9 * distances.max() or 1)
    places = _directions(scene, indices) * (distances / radius * REACH)[:, None]
    inside = int((ranks < k).sum())

    if scene.has_one_predictor:
        places = _in_the_band(answer, indices, distances / radius * REACH)
    elif k <= COUNTABLE:
        crowd = inside + min(len(answer.left_out), len(ranks) - inside)
        gap = 6.1 * _size(k) if k <= MOST_NUMBERED else 11
        places[:crowd] = spread_out(places[:crowd], gap, distance_function(*_shape(scene)))
    # The next few rows may lie beyond the frame. They then stand at its edge, in their own direction.
    overshoot = np.abs(places).max(axis=1) / EDGE
    places /= np.maximum(overshoot, 1)[:, None]
    shown = (overshoot <= 1) | (ranks < k + MOST_AT_THE_EDGE)
    ranks, places, distances = ranks[shown], places[shown], distances[shown]

    marks, lines = _marks_and_threads(answer, ranks, places)
    labels = []
    if k > COUNTABLE:
        labels = _piles(places[:inside])
    elif state.step == "measure":
        labels = _measurements(places, distances)
    has_reach = answer.distances[-1] > 0 and not state.lists_all
    return {
        "close-up-marks": {"rows": marks[::-1]},  # the nearest are drawn last, on top
        "close-up-threads": {
            "rows": paths.joined(lines) if mid_drag else lines,
            "opacity": "1" if k <= COUNTABLE else "0.3",
        },
        "close-up-labels": {"rows": labels},
        "close-up-reach": {"d": (BAND if scene.has_one_predictor else _reach(*_shape(scene))) if has_reach else ""},
        "close-up-caption": _caption(answer, every),
    }


def _shape(scene: Scene) -> tuple[str, float]:
    """The metric that gives the reach its shape. That of a student's own distance is unknown, so it is drawn round."""
    return ("euclidean", 2) if scene.custom else (scene.state.metric, scene.state.p)


def _in_the_band(answer: Answer, indices: Ints, across: Floats) -> Floats:
    """With one predictor: across is the distance, and up is the value, with the neighbours' mean in the middle."""
    rows = answer.scene.rows
    sides = np.where(rows.X[indices, 0] < answer.scene.query[0], -1, 1)
    furthest = np.abs(rows.values[answer.indices] - answer.value).max() or rows.values.std() or 1
    heights = (answer.value - rows.values[indices]) / furthest * REACH
    places = np.column_stack([sides * across, heights.clip(-EDGE, EDGE)])
    return spread_up_and_down(places, 5.5 * _size(answer.scene.state.k)) if len(places) <= 16 else places


def _directions(scene: Scene, indices: Ints) -> Floats:
    """From the query towards each row, a step of length 1."""
    steps = (scene.rows.places[indices] - scene.place) / scene.axes_scale * (1, -1)
    steps[~steps.any(axis=1)] = (1, 0)
    steps /= np.abs(steps).max(axis=1)[:, None]
    directions: Floats = steps / distance_function(*_shape(scene))(steps, np.zeros(2))[:, None]
    return directions


@lru_cache(maxsize=1)
def _reach(metric: str, p: float) -> str:
    return paths.reach(np.zeros(2), np.array([REACH, 0.0]), np.ones(2), distance_function(metric, p), metric)


def _marks_and_threads(answer: Answer, ranks: Ints, places: Floats) -> tuple[list[Slot], list[dict[str, Any]]]:
    state, rows = answer.scene.state, answer.scene.rows
    indices = answer.around[ranks]
    colours = paths.colours(rows, indices)
    codes, numbers = rows.codes[indices].tolist(), rows.numbers[indices].tolist()
    weights = (answer.weights / answer.weights[0]).round(2).tolist()

    marks: list[Slot] = []
    lines = []
    for at, (rank, (x, y)) in enumerate(zip(ranks.tolist(), places.tolist(), strict=True)):
        role = _role(answer, rank)
        weight = weights[rank] if role == "neighbour" and state.weights == "distance" else None
        mark, line = _mark(role, rank, state.k, rank + 1 == state.pick, weight, codes[at], colours[at])
        place = f"{x:.1f} {y:.1f}"
        marks.append(mark | {"data-row": str(numbers[at]), "transform": f"translate({place})"})
        if role not in ("tied", "outside") and state.k <= MOST_THREADS:
            lines.append(line | {"d": f"M0 {y if answer.scene.has_one_predictor else 0:.1f}L{place}"})
    return marks, lines


def _role(answer: Answer, rank: int) -> str:
    state = answer.scene.state
    if state.lists_all:
        return state.step
    if rank < state.k:
        return "neighbour"
    return "tied" if answer.around_distances[rank] == answer.distances[-1] else "outside"


def _size(k: int) -> float:
    """How many times larger than on the plot a mark is."""
    return 2.4 if k <= 5 else 2.1 if k <= COUNTABLE else 1.1 if k <= 150 else 0.75


@lru_cache(maxsize=4 * MOST_LISTED)
def _mark(
    role: str, rank: int, k: int, picked: bool, weight: float | None, code: int, colour: paths.Colour
) -> tuple[dict[str, Any], dict[str, Any]]:
    """A mark and its thread, apart from their place. `rank` counts from 0."""
    classes, styles = [colour.name], [colour.style]
    label, size = str(rank + 1), _size(k)
    if role != "tied" and (k > COUNTABLE or rank >= MOST_NUMBERED):  # its number shows only when it is pointed at
        classes.append("unnumbered")
        size = min(size, 1.55)
    match role:
        case "measure":
            label, size = "", min(size, 1.6)
        case "sort":  # the numbers are given out in turn
            styles.append(f"--turn:{rank / (k + RUNNERS_UP):.2f}")
            size = min(size, 2.1)
        case "tied":
            classes.append("tied")
            label = "=" if k <= COUNTABLE else ""
        case "outside":
            classes.append("outside")
            label, size = "", min(size, 1.5)
        case "neighbour":
            classes.append("picked" if picked else "")
            if weight is not None:  # a mark's area and its thread's width follow its weight
                size *= max(1.15 * math.sqrt(weight), 0.78)
    look = {
        "class": " ".join(filter(None, classes)),
        "style": ";".join(filter(None, styles)) or None,
        "data-rank": str(rank + 1),
    }
    cells = {"mark": paths.class_mark(code) | {"transform": f"scale({size:.2f})"}, "rank": label}
    mark = look | {"data-testid": "close-up-neighbour" if role == "neighbour" else None, "cells": cells}
    return mark, look if weight is None else look | {"style": f"--weight:{weight:.2f}"}


def _measurements(places: Floats, distances: Floats) -> list[Slot]:
    """Each distance, written beside its mark wherever there is room."""
    labels = []
    taken = [(0.0, 0.0), *places.tolist()]
    for (x, y), distance in zip(places.tolist(), distances.tolist(), strict=True):
        for spot_x, spot_y in (x, y + 15), (x, y - 15), (x + 23, y), (x - 23, y):
            clear = all(abs(spot_x - other_x) > 22 or abs(spot_y - other_y) > 12 for other_x, other_y in taken)
            if clear and abs(spot_x) < EDGE - 8 and abs(spot_y) < EDGE:
                labels.append(_label(spot_x, spot_y + 4, amount(distance)))
                taken.append((spot_x, spot_y))
                break
    return labels


def _piles(places: Floats) -> list[Slot]:
    """Where marks are too many to spread out, say how many lie on the same spot."""
    piles = Counter(map(tuple, places.round(6).tolist())).most_common(MOST_PILES)
    return [_label(x, y - 10, f"×{count}") for (x, y), count in piles if count > 1]


def _label(x: float, y: float, text: str) -> Slot:
    return {"x": f"{min(max(x, 8 - EDGE), EDGE - 8):.1f}", "y": f"{y:.1f}", "text": text}


def _caption(answer: Answer, every: int) -> str:
    scene = answer.scene
    if scene.state.lists_all:
        return "Close-up of the query"
    reach = f"{amount(answer.distances[-1])} {scene.distance_unit}".strip()
    if every > 1:
        return f"Reach {reach}; 1 in {every} shown"
    if scene.has_one_predictor:
        return f"The band: {reach} each way"
    return f"Close-up: reach {reach}" if scene.rows.fit_the_plot else f"True distances; reach {reach}"
