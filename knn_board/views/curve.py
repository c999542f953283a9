"""The chart of scores over k."""

import math
from itertools import pairwise

import numpy as np

from knn_board.model.made_up import MIXTURES
from knn_board.model.rows import Rows
from knn_board.model.scene import Scene
from knn_board.model.scores import FOLDS, Curve, largest_k
from knn_board.model.window import Span
from knn_board.views.chart import Axis, Chart
from knn_board.views.slots import Slot, Slots
from knn_board.wording import listing
from knn_core.model_selection import small_classes

NO_CURVE: Slots = {
    "curve-paths": {"rows": []},
    "curve-hits": {"rows": []},
    "curve-x": {"rows": []},
    "curve-y": {"rows": []},
    "curve-title": "",
    "curve-limit": "",
    "curve-reading": "",
    "curve-note": "",
}


def score_chart(result: Curve, is_error: bool = False, limit: float | None = None) -> Chart:
    """The lesson prints this too. `limit` is the best possible accuracy, where that is known."""
    last = len(result.folds)
    worst, best = result.folds.min(axis=1), result.folds.max(axis=1)
    lines = {"training": result.training, "validated": result.folds.mean(axis=1)}
    if result.without_noise is not None:
        lines["without-noise"] = result.without_noise
    if limit is not None:
        lines["limit"] = np.full(last, limit)
    everything = np.concatenate([worst, best, *lines.values()])
    if is_error:
        span = Span(0, float(everything.max()) * 1.05 or 1, 0)
    else:
        span = Span(min(math.floor(everything.min() * 20) / 20, 0.85), 1, 0)
    across = Axis(1, max(last, 2), [k for k in (1, 2, 5, 10, 25, 50, 100, 250) if k <= last], log=True)
    return Chart(across, Axis(span.low, span.high, span.marks(5)), range(1, last + 1), lines, (worst, best))


def chart(scene: Scene, result: Curve) -> Slots:
    rows, k = scene.rows, scene.state.k
    mixture = None if rows.target else MIXTURES.get(scene.state.data)
    drawing = score_chart(result, bool(rows.target), mixture.best_accuracy if mixture else None)
    xs = drawing.across.fractions(drawing.xs) * Chart.width
    drawn: list[Slot] = [{"class": "spread", "d": drawing.band_path()}]
    drawn += [{"class": name, "d": drawing.line_path(name)} for name in drawing.lines]
    if k <= len(xs):
        drawn.append({"class": "chosen", "d": f"M{xs[k - 1]:.1f} 0V{Chart.height}"})
    cuts = [-8, *((xs[1:] + xs[:-1]) / 2).tolist(), Chart.width + 8]
    hits = [
        {"d": f"M{left:.1f} 0H{right:.1f}V{Chart.height}H{left:.1f}z", "data-set": f"k={number}"}
        for number, (left, right) in enumerate(pairwise(cuts), 1)
    ]
    estimate = f"First estimate, from one row in {result.stride}. " if result.stride > 1 else ""
    return {
        "curve-paths": {"rows": drawn},
        "curve-hits": {"rows": hits},
        "curve-x": drawing.across.labels(),
        "curve-y": drawing.up.labels(),
        "curve-title": f"Typical error in {rows.target.heading}" if rows.target else "Accuracy",
        "curve-limit": f"best possible, {mixture.best_accuracy:.3f}" if mixture else "",
        "curve-reading": estimate + _reading(scene, result),
        "curve-note": small_classes_note(rows),
    }


def _reading(scene: Scene, result: Curve) -> str:
    k, last = scene.state.k, len(result.folds)
    if k > last:
        why = f": a training fold has only {scene.dataset.count(last)}" if last == largest_k(scene.rows) else ""
        return f"The curve stops at k = {last}{why}."
    write = scene.rows.score_text
    folds, mean = result.folds[k - 1], result.folds.mean(axis=1)
    best = int(np.argmin(mean) if scene.rows.target else np.argmax(mean.round(12)))
    text = (
        f"At k = {k}: {write(mean[k - 1])} cross-validated (folds {write(folds.min())} to {write(folds.max())}), "
        f"{write(result.training[k - 1])} on the training {scene.dataset.nouns}. "
    )
    if result.without_noise is not None:
        return text + f"Without the useless features (dotted): {write(result.without_noise[k - 1])}."
    text += f"Best on this shuffle: k = {best + 1}, "
    if best + 1 != k and write(mean[best]) == write(mean[k - 1]):
        return text + "with much the same score."
    return text + f"{write(mean[best])}."


def small_classes_note(rows: Rows) -> str:
    small = [] if rows.target else [rows.dataset.classes[code] for code in small_classes(rows.codes, FOLDS)]
    return f"Too few {rows.dataset.nouns} to appear in every fold: {listing(small)}." if small else ""
