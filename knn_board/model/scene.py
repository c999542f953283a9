"""A state applied to a data set: the rows, the view and the fitted model."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from knn_board.model.dataset import Dataset
from knn_board.model.made_up import MIXTURES
from knn_board.model.rows import Rows, rows_for
from knn_board.model.window import Window
from knn_board.state.state import State
from knn_core.arrays import Array, Floats
from knn_core.neighbors import KNeighborsClassifier, KNeighborsRegressor
from knn_core.pipeline import Pipeline, make_pipeline
from knn_core.preprocessing import StandardScaler

Distance = Callable[[Floats, Floats], float]
Model = KNeighborsClassifier | KNeighborsRegressor


@dataclass(frozen=True)
class Scene:
    dataset: Dataset
    state: State
    custom: Distance | None = None
    """A student's own distance. It is never part of the state, so no link can run code."""

    def but(self, **changes: Any) -> "Scene":
        return replace(self, state=self.state.but(**changes))

    @property
    def other_units(self) -> "Scene":
        return self.but(units="raw" if self.standardised else "standardised")

    @property
    def as_scored(self) -> "Scene":
        """Scores use scikit-learn's rule for a tied vote, as the lesson's text does, so that they can be reproduced."""
        return self.but(ties="first")

    @property
    def standardised(self) -> bool:
        return self.state.units == "standardised"

    @property
    def shows_best(self) -> bool:
        return self.state.best and self.state.data in MIXTURES and self.state.task == "classify"

    @property
    def has_one_predictor(self) -> bool:
        return self.state.task == "regress-one"

    @cached_property
    def rows(self) -> Rows:
        return rows_for(self.dataset, self.state)

    @cached_property
    def scale(self) -> Floats:
        """What each feature is divided by before distances are measured."""
        return self.rows.scaler.scale_ if self.standardised else np.ones(self.rows.X.shape[1])

    @cached_property
    def axes_scale(self) -> Floats:
        """The same, for the two axes."""
        return self.rows.axes_scaler.scale_ if self.standardised else np.ones(2)

    @cached_property
    def limits(self) -> Window:
        """Where the query may be. At true scale that is wherever either choice of units shows."""
        window = self.rows.window
        if self.state.view == "fit":
            return window
        raw, scaled = window.true_scale(np.ones(2)), window.true_scale(self.rows.axes_scaler.scale_)
        return raw.grown_to(scaled.x.size, scaled.y.size)

    @cached_property
    def whole_view(self) -> Window:
        """What the plot shows before it is magnified."""
        if self.state.view == "fit":
            return self.rows.window
        view = self.rows.window.true_scale(self.axes_scale)
        x, y = self.limits.x.clamp(self.state.x), self.limits.y.clamp(self.state.y)
        while not view.holds(x, y):  # it was put there in the other units
            view = view.grown_to(view.x.size * 1.25, view.y.size * 1.25)
        return view

    @cached_property
    def view(self) -> Window:
        """What the plot shows."""
        state, whole = self.state, self.whole_view
        if state.zoom == 1:
            return whole
        return Window(whole.x.magnified(state.zoom, state.cx), whole.y.magnified(state.zoom, state.cy))

    @cached_property
    def held(self) -> int | None:
        return self.rows.index_of(self.state.hold)

    @property
    def available(self) -> int:
        """How many rows can be neighbours."""
        return len(self.rows.X) - (self.held is not None)

    @cached_property
    def place(self) -> Floats:
        """Where the query is on the plot."""
        if self.has_one_predictor:  # it has no height, and stands on the axis
            return np.array([self.query[0], self.view.y.low])
        return np.array([self.state.x, self.state.y] if self.held is None else self.rows.places[self.held])

    @cached_property
    def query(self) -> Floats:
        """The query as the model sees it: a value for each feature."""
        if self.held is not None:
            return np.array(self.rows.X[self.held])
        values = self.state.known
        return np.concatenate([[values[column.name] for column in self.rows.features], self.rows.query_noise])

    @property
    def distance_unit(self) -> str:
        units = {"sd" if self.standardised else column.unit for column in self.rows.features}
        return units.pop() if len(units) == 1 and not self.custom else ""

    @property
    def settings(self) -> dict[str, Any]:
        """The model's parameters other than k."""
        state = self.state
        settings: dict[str, Any] = {"metric": self.custom or state.metric, "weights": state.weights}
        settings |= {"p": state.p} if settings["metric"] == "minkowski" else {}
        return settings | ({} if self.rows.target else {"ties": state.ties})

    @property
    def model_key(self) -> tuple[Any, ...]:
        """Equal for scenes whose models give the same answers."""
        return self.rows.key, self.standardised, self.state.k, tuple(self.settings.items())

    @property
    def pipeline(self) -> Pipeline:
        fitted = _latest_models(self.rows.key)
        key = self.model_key
        if key not in fitted:
            if len(fitted) == 2:
                del fitted[next(iter(fitted))]
            kind = KNeighborsRegressor if self.rows.target else KNeighborsClassifier
            scalers = [StandardScaler()] if self.standardised else []
            pipeline = make_pipeline(*scalers, kind(self.state.k, **self.settings))
            fitted[key] = pipeline.fit(self.rows.X, self.rows.y)
        return fitted[key]

    @property
    def model(self) -> Model:
        model: Model = self.pipeline[-1]
        return model

    @property
    def model_without_held(self) -> Model:
        """The model, in the same units, for whatever cannot be asked to pass over the held-out row."""
        if self.held is None:
            return self.model
        return self.fit_without_held(type(self.model)(self.state.k, **self.settings), self.rows.y)

    def fit_without_held(self, model: Model, y: Array) -> Model:
        """Fit a model to the other rows, in this scene's units. `y` has a label for every row."""
        others = np.arange(len(self.rows.X)) != self.held
        offsets = self.rows.scaler.offsets() if self.standardised else 0.0
        return model.fit(self.measured(self.rows.X[others]), y[others], offsets=offsets)

    def measured(self, points: Floats) -> Floats:
        """Points in the units that distances are measured in."""
        return self.rows.scaler.transform(points) if self.standardised else points


@lru_cache(maxsize=1)
def _latest_models(rows_key: Hashable) -> dict[Hashable, Pipeline]:
    """A place for two models of these rows. Each holds a copy of them, so those of other rows go first."""
    return {}
