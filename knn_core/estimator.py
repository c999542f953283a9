"""What every model has in common: the features that it was fitted on, and a score."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from knn_core.arguments import lists_its_arguments
from knn_core.arrays import Array, ArrayLike, Floats
from knn_core.checks import as_table
from knn_core.frames import check_columns, column_names
from knn_core.numerics import softmax
from knn_core.settings import Adjustable


class NotFittedError(ValueError, AttributeError):
    """A model was asked for an answer before `fit`."""


def read_from(inner: Callable[[Any], Any], name: str) -> Any:
    """A property whose value is that of the same name on a model inside this one."""
    return property(lambda outer: getattr(inner(outer), name))


class Estimator(Adjustable):
    """Something that is fitted to a table."""

    _estimator_type: Any = None  # or "classifier", or "regressor"

    def _remember_features(self, X: ArrayLike, n_features: int) -> None:
        """The last thing that `fit` does: note what a later table must look like."""
        self._columns = column_names(X)
        self.n_features_in_ = n_features

    @property
    def feature_names_in_(self) -> Array:
        """The features' names, if the model was fitted on a DataFrame whose columns are named by text."""
        self.check_fitted()
        if self._columns is None or not all(isinstance(name, str) for name in self._columns):
            raise AttributeError(f"this {type(self).__name__} was fitted on a table with no feature names")
        return np.array(self._columns, dtype=object)

    @feature_names_in_.setter
    def feature_names_in_(self, names: ArrayLike) -> None:
        self._columns = list(names)

    def check_fitted(self) -> None:
        """Refuse to go on before `fit`."""
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet: call fit first")

    def _as_queries(self, X: ArrayLike, *, may_be_renamed: bool = False) -> Floats:
        """`X` as a table of numbers, once it is known to have the features that the model was fitted on."""
        self.check_fitted()
        check_columns(self._columns, column_names(X), may_be_renamed)
        table = as_table(X)
        if table.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {table.shape[1]} features, but this {type(self).__name__} was fitted on {self.n_features_in_}"
            )
        return table

    def __sklearn_is_fitted__(self) -> bool:
        return "n_features_in_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        """Describe this model to scikit-learn's tools. Nothing else calls this, so nothing else needs them."""
        from sklearn.utils import ClassifierTags, RegressorTags, Tags, TargetTags, TransformerTags

        kind = self._estimator_type
        predicts = kind in ("classifier", "regressor")
        return Tags(
            estimator_type=kind if predicts else None,
            target_tags=TargetTags(required=predicts),
            classifier_tags=ClassifierTags() if kind == "classifier" else None,
            regressor_tags=RegressorTags() if kind == "regressor" else None,
            transformer_tags=TransformerTags() if hasattr(self, "transform") else None,
        )

    if not TYPE_CHECKING:  # a type checker would take this to mean that every name exists

        def __getattr__(self, name):
            """Python calls this for a name that it did not find. Say what there is."""
            if name.startswith("_") or hasattr(type(self), name):
                return object.__getattribute__(self, name)  # fails again, with its own message
            if name.endswith("_"):
                self.check_fitted()
            known = [other for other in dir(self) if not other.startswith("_")]
            raise AttributeError(f"{type(self).__name__} has no {name!r} in knn_core; it has {', '.join(known)}")


class Classifier(Estimator):
    """A model that predicts a class."""

    _estimator_type = "classifier"
    classes_: Array
    predict: Callable[..., Array]

    @lists_its_arguments
    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Accuracy: the share of rows predicted correctly."""
        from knn_core.metrics import accuracy_score

        return accuracy_score(y, self.predict(X))


class Regressor(Estimator):
    """A model that predicts a number."""

    _estimator_type = "regressor"
    predict: Callable[..., Floats]

    @lists_its_arguments
    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R²: 1 for perfect predictions, 0 for doing no better than the mean of `y`."""
        from knn_core.metrics import r2_score

        return r2_score(y, self.predict(X))


class ProbabilityClassifier(Classifier, ABC):
    """A classifier that gives each class a log-probability, up to a constant."""

    @abstractmethod
    def _evidence(self, queries: Floats) -> Floats:
        """One row for each class and one column for each query."""

    def predict(self, X: ArrayLike) -> Array:
        """The most probable class of each row."""
        best = self._evidence(self._as_queries(X)).argmax(axis=0)
        return np.asarray(self.classes_[best])

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The probability of each class, in the order of `classes_`."""
        return softmax(self._evidence(self._as_queries(X)))[0].T
