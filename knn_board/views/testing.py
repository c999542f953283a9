"""A fair test: the rows that are put aside, the folds of the rest, and the score once the set is opened."""

import numpy as np

from knn_board.model import scores
from knn_board.model.scene import Scene
from knn_board.model.scores import Curve
from knn_board.model.testing import TestError, TestResult, test_rows
from knn_board.state.state import K_LADDER
from knn_board.views import paths
from knn_board.views.overlays import CROSS
from knn_board.views.slots import Slot, Slots, shown

RARE_SHARE = 0.15
NO_FOLDS: Slots = {"folds": {"rows": []}, "folds-reading": "", "fold-rings": {"d": ""}}
NO_RESULT: Slots = {
    "test-title": "",
    "test-score": "",
    "test-reading": "",
    "test-rare": "",
    "confusion": {"rows": []},
    "confusion-room": shown(False),
    "test-misses": {"d": ""},
    "test-rings": {"d": ""},
}


def test_set(scene: Scene) -> Slots:
    """What can be said without looking at the test rows' answers."""
    state, dataset, test = scene.state, scene.dataset, scene.rows.test
    if state.looks > 1:
        advice = (
            f"You have now seen {state.looks} test scores. Choose by them, and the one you keep is partly luck: "
            f"only fresh {dataset.nouns} could then give a fair score."
        )
    else:
        advice = {
            "off": f"Lock a quarter of the {dataset.nouns} away before you choose k. They stand in for new ones.",
            "locked": "Choose k by the folds. Then open the test set, once.",
            "open": f"The test {dataset.nouns} are solid{'' if scene.rows.target else ', and the mistakes crossed'}.",
        }[state.test]
        if state.looks and state.test != "open":
            advice = "You have seen the test score. You may tune again, but a second score will be less fair."
    return {
        "test-box": f"{dataset.count(len(test.X))} {'locked away' if state.test == 'locked' else 'tested'}"
        if test
        else "",
        "test-advice": {"text": advice, "data-warning": "" if state.looks > 1 else None},
    }


def folds(scene: Scene, curve: Curve) -> Slots:
    """Each fold's score at this k, on a button that rings its rows."""
    state, rows = scene.state, scene.rows
    if state.k > len(curve.folds):
        return NO_FOLDS | {"folds-reading": f"Cross-validation stops at k = {len(curve.folds)}."}
    write = rows.score_text
    buttons: list[Slot] = []
    for number, score in enumerate(curve.folds[state.k - 1].tolist(), 1):
        chosen = number == state.fold
        cells = {"name": f"fold {number}", "score": write(score)}
        buttons.append(
            {"aria-pressed": str(chosen).lower(), "data-set": f"fold={0 if chosen else number}", "cells": cells}
        )
    ringed = rows.places[:0]
    if 0 < state.fold <= len(buttons):
        ringed = rows.places[scores.splits(rows, state.seed)[state.fold - 1][1]]
    means = {k: float(curve.folds[k - 1].mean()) for k in (*K_LADDER, state.k) if k <= len(curve.folds)}
    best = (min if rows.target else max)(means, key=lambda k: round(means[k], 12))
    reading = f"Their mean is {write(means[state.k])} at k = {state.k}"
    if write(means[best]) == write(means[state.k]):
        reading += ". None of the usual values of k does better."
    else:
        reading += f". Of the usual values, k = {best} does best, with {write(means[best])}."
    if len(ringed):
        reading += f" Fold {state.fold} is ringed."
    return {
        "folds": {"rows": buttons},
        "folds-reading": ("First estimate. " if curve.stride > 1 else "") + reading,
        "fold-rings": {"d": paths.marks(scene.view.project(ringed), paths.RING)},
    }


def classified(scene: Scene, result: TestResult) -> Slots:
    test, phrases = test_rows(scene), scene.dataset.phrases
    pixels = scene.view.project(test.places)
    picked = np.zeros(len(pixels), bool)
    if scene.state.cell:
        actual, predicted = map(int, scene.state.cell.split("_"))
        picked = (test.codes == actual) & (result.predicted == predicted)
    low, high = result.interval
    return {
        "test-title": f"At k = {scene.state.k}, test accuracy",
        "test-score": f"{result.accuracy:.3f}",
        "test-reading": f"({result.right:,} of {result.total:,}); probably {low:.2f} to {high:.2f} in the long run. "
        f"Always saying {phrases[result.commonest]} scores {result.baseline:.3f}.",
        "test-rare": _rare_class(scene, result),
        "confusion": {"rows": _confusion(scene, result)},
        "confusion-room": shown(True),
        "test-misses": {"d": paths.marks(pixels[result.predicted != test.codes], CROSS)},
        "test-rings": {"d": paths.marks(pixels[picked], paths.RING)},
    }


def regressed(scene: Scene, result: TestError) -> Slots:
    target = scene.rows.target
    assert target
    error, low, high, baseline = map(target.estimate, (result.error, *result.interval, result.baseline))
    return {
        "test-title": f"At k = {scene.state.k}, typical test error",
        "test-score": target.with_unit(error),
        "test-reading": f"(probably {low} to {high}). Always saying the mean is off by {target.with_unit(baseline)}.",
    }


def _rare_class(scene: Scene, result: TestResult) -> str:
    rare = result.rarest
    if (scene.rows.codes == rare).mean() >= RARE_SHARE or result.recall is None:
        return ""
    name, counts = scene.dataset.phrases[rare], result.confusion
    found, present, called = counts[rare, rare], counts[rare].sum(), counts[:, rare].sum()
    recall = f"Recall {result.recall:.2f}: it finds {found:,} of the {present:,} {name}."
    if result.precision is None:
        return f"{recall} No precision: it never says {name}."
    return f"{recall} Precision {result.precision:.2f}: right {found:,} of the {called:,} times it says {name}."


def _confusion(scene: Scene, result: TestResult) -> list[Slot]:
    classes = scene.dataset.classes
    table: list[Slot] = [{"rows": [_heading("columnheader", text) for text in ("is really", *classes)]}]
    for actual, counts in enumerate(result.confusion.tolist()):
        cells = [_count(scene, actual, predicted, count) for predicted, count in enumerate(counts)]
        table.append({"rows": [_heading("rowheader", classes[actual]), *cells]})
    return table


def _heading(role: str, text: str) -> Slot:
    blank = dict.fromkeys(["data-true", "data-predicted", "data-count", "class"])
    return blank | {"role": role, "cells": {"name": text, "button": shown(False, text="")}}


def _count(scene: Scene, actual: int, predicted: int, count: int) -> Slot:
    classes, cell = scene.dataset.classes, f"{actual}_{predicted}"
    chosen = cell == scene.state.cell
    button = {
        "text": f"{count:,}",
        "aria-label": f"{count:,} {classes[actual]} called {classes[predicted]}",
        "aria-pressed": str(chosen).lower(),
        "data-set": f"cell={'' if chosen else cell}",
        "disabled": None if count else "",
    }
    return {
        "role": None,
        "class": "right" if actual == predicted else "wrong",
        "data-true": classes[actual],
        "data-predicted": classes[predicted],
        "data-count": str(count),
        "cells": {"name": "", "button": shown(True, **button)},
    }
