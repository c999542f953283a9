"""The measurements that the prose quotes. Accuracies use scikit-learn's tie rule unless they say otherwise."""

import warnings
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from knn_board import Scene
from knn_board.model import maps, scores
from knn_board.model.scores import Curve
from knn_board.state.state import K_LADDER
from knn_board.views.chart import Chart
from knn_board.views.curve import score_chart, small_classes_note
from knn_board.views.options import distance_shares
from knn_build.lesson.tied_scores import ks_hanging_on_ties
from knn_core import GaussianNB, LogisticRegression, StandardScaler, cross_val_score, make_pipeline
from knn_core.arrays import Floats, Ints
from knn_core.model_selection import leave_one_out_steps
from knn_core.pipeline import Pipeline
from knn_core.steps import finish

SHUFFLES = 200
MOST_SHUFFLED_ROWS = 70_000
"""Rows times shuffles: larger data gets fewer shuffles."""
MOST_SAMPLED_ROWS = 2_000
NOISE_COUNTS = (0, 2, 5, 10, 20, 30, 50)
RESAMPLES = (1, 2, 3, 4)
MAP_CELL = 2


class Evidence:
    halves = 20

    def __init__(self, scene: Scene) -> None:
        self.scene = scene.but(ties="first") if scene.dataset.classes else scene
        self.rows = scene.rows
        self.k = scene.state.k
        self.ks = [k for k in K_LADDER if k <= scores.largest_k(self.rows)]
        self.large_k = max(k for k in self.ks if k <= max(len(self.rows.X) / 2.9, 3))
        self.middle_k = min(self.ks, key=lambda k: abs(k - 1.5 * self.large_k**0.5))
        self.folds = scores.splits(self.rows, scene.state.seed)
        self.splitter = scores.splitter(self.rows).__name__
        self.small_classes = small_classes_note(self.rows)
        self._scores: dict[tuple[Scene, tuple[int, ...]], Floats] = {}
        self._maps: dict[Scene, Ints] = {}

    def _fold_scores(self, scene: Scene, ks: list[int]) -> Floats:
        """Kept, since several sections quote the same score."""
        key = scene, tuple(ks)
        if key not in self._scores:
            self._scores[key] = finish(scores.fold_scores(scene, ks))
        return self._scores[key]

    def score(self, **dials: Any) -> float:
        """Cross-validated accuracy, or error in regression, with these dials turned."""
        scene = self.scene.but(**dials)
        return float(self._fold_scores(scene, [scene.state.k]).mean())

    def scores(self, **dials: Any) -> list[float]:
        """The same, for each k in the table."""
        means: list[float] = self._fold_scores(self.scene.but(**dials), self.ks).mean(axis=1).tolist()
        return means

    def correct(self, **dials: Any) -> int:
        """How many rows cross-validation gets right."""
        by_fold = self._fold_scores(self.scene.but(**dials), [self.k])[0]
        return round(float(by_fold @ [len(test) for _, test in self.folds]))

    @cached_property
    def commonest(self) -> tuple[int, float]:
        """The largest class, and the accuracy of always naming it."""
        counts = np.bincount(self.rows.codes)
        return int(counts.argmax()), float(counts.max() / counts.sum())

    @cached_property
    def has_signal(self) -> bool:
        """Whether some k clearly beats a guess that ignores the features: by two standard errors, or a twentieth."""
        if self.rows.target:
            return bool(min(self.scores()) < 0.95 * self.rows.values.std())
        guess = self.commonest[1]
        return bool(max(self.scores()) > guess + 2 * np.sqrt(guess * (1 - guess) / len(self.rows.X)))

    @cached_property
    def ks_hanging_on_ties(self) -> list[int]:
        return ks_hanging_on_ties(self.rows.X, self.rows.codes, self.folds, self.ks)

    @cached_property
    def units_changes(self) -> int:
        """How many rows, each held out in turn, get a different prediction in the two units."""
        here, there = (finish(leave_one_out_steps(scene.model)) for scene in (self.scene, self.scene.other_units))
        return int((here != there).sum())

    def shares(self, **dials: Any) -> list[float]:
        scene = self.scene.but(**dials)
        shares: list[float] = distance_shares(scene.rows, scene.standardised).tolist()
        return shares

    @property
    def drawable_units(self) -> str:
        """Raw units are simpler to follow, unless at true scale they would flatten the picture into a line."""
        return "raw" if min(self.shares(units="raw")) > 0.05 else "standardised"

    @cached_property
    def curve(self) -> Curve:
        return finish(scores.curve(self.scene))

    @property
    def chart(self) -> Chart:
        return score_chart(self.curve)

    @cached_property
    def near_the_best(self) -> tuple[list[int], float]:
        """The ks in the table that score within a margin of the best, and that margin: the sd of the best's folds."""
        folds = self.curve.folds[np.array(self.ks) - 1]
        means = folds.mean(axis=1)
        margin = float(folds[means.argmax()].std())
        return [k for k, mean in zip(self.ks, means, strict=True) if mean >= means.max() - margin - 1e-12], margin

    @cached_property
    def shuffles(self) -> dict[str, Floats]:
        """For seeds 0, 1, 2 ...: accuracy in each of the units, and with the next smaller odd k."""
        seeds = range(min(max(MOST_SHUFFLED_ROWS // len(self.rows.X), 4), SHUFFLES))
        raw, ks = self.scene.but(units="raw"), [self.k, self.smaller_k]
        table = []
        for seed in seeds:
            folds = scores.splits(self.rows, seed)
            means = [finish(scores.fold_scores(scene, ks, folds)).mean(axis=1) for scene in (self.scene, raw)]
            table.append([*means[0], means[1][0]])
        return dict(zip(("standardised", "smaller", "raw"), np.round(table, 12).T, strict=True))

    @property
    def smaller_k(self) -> int:
        return max(self.k - 2, 1)

    def seeds_where(self, winner: str, loser: str) -> list[int]:
        seeds: list[int] = np.flatnonzero(self.shuffles[winner] > self.shuffles[loser]).tolist()
        return seeds

    def first_seed_where(self, winner: str, loser: str) -> int | None:
        """A shuffle on which the lead shows in the three decimals that the board prints."""
        seeds = np.flatnonzero(self.shuffles[winner].round(3) > self.shuffles[loser].round(3))
        return int(seeds[0]) if len(seeds) else None

    @cached_property
    def noise(self) -> dict[str, Any]:
        """The score as useless features are added. Large data is thinned, since this search has no short cut."""
        dataset = self.scene.dataset
        kept = np.sort(np.random.RandomState(0).permutation(len(dataset.codes))[:MOST_SAMPLED_ROWS])
        thinned = Evidence(replace(self.scene, dataset=dataset.only(kept)))
        return {"rows": len(kept), "scores": {count: thinned.score(noise=count) for count in NOISE_COUNTS}}

    def map(self, **dials: Any) -> Ints:
        """Each cell's outcome under the board's own tie rule."""
        scene = self.scene.but(ties="nearest", **dials)
        if scene not in self._maps:
            self._maps[scene] = finish(maps.outcomes(scene, MAP_CELL))
        return self._maps[scene]

    def border_length(self, k: int) -> int:
        cells = self.map(k=k)
        return int((cells[1:] != cells[:-1]).sum() + (cells[:, 1:] != cells[:, :-1]).sum())

    @cached_property
    def resampled_ks(self) -> list[int]:
        """A random half has half the rows to vote with."""
        largest = max(k for k in self.ks if k <= max(self.large_k // 2 + 1, 3))
        return sorted({1, min(self.middle_k, largest), largest})

    @cached_property
    def trade_off(self) -> dict[int, tuple[float, float]]:
        return {k: self._variance_and_bias(k) for k in self.resampled_ks}

    def _variance_and_bias(self, k: int) -> tuple[float, float]:
        """The share of rows on which two random halves differ, and that most halves lacking them get wrong."""
        judged = np.arange(0, len(self.rows.X), len(self.rows.X) // MOST_SAMPLED_ROWS + 1)
        halves = [self.scene.but(k=k, sample=sample + 1) for sample in range(self.halves)]
        predicted = np.array([half.pipeline.predict(self.rows.X[judged]) for half in halves])
        unseen = np.array([~np.isin(judged + 1, half.rows.numbers) for half in halves])
        wrong = (unseen & (predicted != self.rows.codes[judged])).sum(axis=0)
        return float((predicted[1:] != predicted[:-1]).mean()), float((2 * wrong > unseen.sum(axis=0)).mean())

    def misses(self, k: int) -> Ints:
        """The rows that leave-one-out gets wrong, under the board's tie rule."""
        return np.flatnonzero(finish(maps.missed(self.scene.but(k=k, ties="nearest"))))

    @cached_property
    def rivals(self) -> dict[str, tuple[Pipeline, float]]:
        """The other classifiers, fitted to all rows, with their cross-validated accuracy."""
        X, y = self.rows.X, self.rows.codes
        if any(np.ptp(y[train]) == 0 for train, _ in self.folds):  # they cannot learn from a single class
            return {}
        models = {"Logistic regression": LogisticRegression(), "Gaussian naive Bayes": GaussianNB()}
        results = {}
        for name, model in models.items():
            pipeline = make_pipeline(StandardScaler(), model)
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                accuracy = float(cross_val_score(pipeline, X, y, cv=self.folds).mean())
            results[name] = pipeline.fit(X, y), accuracy
        return results
