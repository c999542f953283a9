"""Training and cross-validated scores over k, for the board's current settings."""

import math
import warnings
from dataclasses import dataclass

import numpy as np

from knn_board.model.rows import Rows
from knn_board.model.scene import Scene
from knn_core.arrays import Floats, Ints
from knn_core.model_selection import KFold, StratifiedKFold, score_steps
from knn_core.steps import Steps, portion

FOLDS = 5
USUAL_LAST_K = 101
LAST_K = 400


@dataclass(frozen=True)
class Curve:
    """Scores for k = 1, 2, 3 ...: accuracy, or root mean squared error in regression."""

    folds: Floats
    training: Floats
    without_noise: Floats | None
    stride: int


def splitter(rows: Rows) -> type[StratifiedKFold | KFold]:
    return KFold if rows.target or np.bincount(rows.codes).max() < FOLDS else StratifiedKFold


def splits(rows: Rows, seed: int) -> list[tuple[Ints, Ints]]:
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # the note names small classes
        folds = splitter(rows)(min(FOLDS, len(rows.X)), shuffle=True, random_state=seed)
        return list(folds.split(rows.X, rows.y))


def largest_k(rows: Rows) -> int:
    """The size of the smallest training fold."""
    return len(rows.X) - math.ceil(len(rows.X) / min(FOLDS, len(rows.X)))


def last_k(scene: Scene) -> int:
    return min(USUAL_LAST_K if scene.state.k <= USUAL_LAST_K else LAST_K, largest_k(scene.rows))


def fold_scores(scene: Scene, ks: list[int], parts: list[tuple[Ints, Ints]] | None = None) -> Steps[Floats]:
    """One row for each k and one column for each fold."""
    rows = scene.rows
    parts = parts or splits(rows, scene.state.seed)
    task = "regress" if rows.target else "classify"
    return score_steps(rows.X, rows.y, ks, splits=parts, standardise=scene.standardised, task=task, **scene.settings)


def accuracies(scene: Scene, ks: list[int]) -> Steps[list[float]]:
    """The cross-validated accuracy for each k, to the three decimals that the board prints."""
    scores = yield from fold_scores(scene.as_scored, [min(k, largest_k(scene.rows)) for k in ks])
    return [round(float(row.mean()), 3) for row in scores]


def curve(scene: Scene, stride: int = 1) -> Steps[Curve]:
    """With a `stride`, a first estimate: the models are the same, but only every so many rows are predicted."""
    ks = list(range(1, last_k(scene) + 1))
    everyone = np.arange(len(scene.rows.X))
    parts = [(train, test[::stride]) for train, test in splits(scene.rows, scene.state.seed)]
    folds = yield from portion(fold_scores(scene, ks, parts), 0, 0.45)
    training = yield from portion(fold_scores(scene, ks, [(everyone, everyone[::stride])]), 0.45, 0.9)
    plain = None
    if scene.state.noise:
        plain = (yield from portion(fold_scores(scene.but(noise=0), ks, parts), 0.9, 1)).mean(axis=1)
    return Curve(folds, training[:, 0], plain, stride)
