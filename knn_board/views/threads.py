"""The neighbours on the plot: a thread to each, and the reach through the last."""

from typing import Any

from knn_board.model.answer import MOST_LISTED, Answer
from knn_board.views import paths
from knn_board.views.slots import Slots
from knn_core.distances import distance_function

CLEAR_THREADS = 25
"""More threads than this are faded, so that they do not bury the rows."""


def threads(answer: Answer, mid_drag: bool = False) -> Slots:
    scene = answer.scene
    state, rows = scene.state, scene.rows
    _, indices = answer.listed
    x, y = scene.view.project(scene.place).tolist()
    ends = scene.view.project(rows.places[indices]).tolist()
    kept = not state.lists_all

    start = f"M{x:.1f} {y:.1f}"
    drawn: list[dict[str, Any]] = []
    for rank, (code, (end_x, end_y)) in enumerate(zip(rows.codes[indices].tolist(), ends, strict=True), 1):
        if scene.has_one_predictor:  # only the gap across counts
            start = f"M{x:.1f} {end_y:.1f}"
        line = f"{start}L{end_x:.1f} {end_y:.1f}"
        style = None
        if state.step == "sort":
            style = f"opacity:{max(1 - rank / min(len(ends), 60), 0.1):.2f}"
        elif kept and state.weights == "distance":
            style = f"--weight:{answer.weights[rank - 1] / answer.weights[0]:.2f}"
        hue = "" if rows.target else paths.hue(code)
        drawn.append(
            {
                "d": line + paths.shape(code) if kept else line,
                "class": f"{hue} picked" if kept and rank == state.pick else hue,
                "style": style,
                "data-rank": str(rank),
            }
        )
    left_out = scene.view.project(rows.places[answer.left_out[:MOST_LISTED]])
    opacity = min(max(CLEAR_THREADS / len(drawn), 0.25), 1)
    return {
        "threads": {"rows": paths.joined(drawn) if mid_drag else drawn, "opacity": f"{opacity:.2f}"},
        "reach": {"d": _reach(answer) if kept else ""},
        "left-out": {"d": paths.marks(left_out, paths.RING) if kept else ""},
    }


def _reach(answer: Answer) -> str:
    scene = answer.scene
    if scene.custom or not scene.rows.fit_the_plot:
        return ""
    step = (scene.rows.X[answer.indices[-1]] - scene.query) / scene.scale
    distance = distance_function(scene.state.metric, scene.state.p)
    to_pixels = scene.scale * scene.view.pixels_per_unit
    return paths.reach(scene.view.project(scene.place), step, to_pixels, distance, scene.state.metric)
