"""The usual mistakes in each task: a name for each, and what a function with that mistake would return."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from knn_board.lab import reference as right
from knn_core.distances import euclidean, manhattan

PRINTED = "Printing in place of returning: print only shows a value, and return hands it back"
NO_RETURN = "Nothing is returned: end the function with a return line"
CARET = "^ in place of **: in Python, x squared is x**2"
SLIPS = {
    "bitwise_xor": CARET,
    "operand type(s) for ^": CARET,
    "name 'sqrt' is not defined": "Python does not know sqrt alone: write np.sqrt",
}
"""Slips that show in an error's text, whatever the task."""


def _from(rows: Callable[..., Any]) -> Callable[..., Any]:
    """The prediction from these rows in place of the k nearest."""

    def predict(X: Any, y: Any, query: Any, k: int) -> Any:
        chosen = y[rows(X, query, k)]
        return right.vote(chosen) if isinstance(y[0], str) else right.average(chosen)

    return predict


SEARCHES: dict[str, Callable[..., Any]] = {
    "Farthest first: sort so that the smallest distance comes first": (
        lambda X, query, k: np.argsort(-euclidean(X, query), kind="stable")[:k]
    ),
    "k + 1 neighbours: one too many are kept": lambda X, query, k: right.nearest(X, query, min(k + 1, len(X))),
    "The nearest is skipped: counting starts at 0": lambda X, query, k: right.nearest(X, query, len(X))[1 : k + 1],
    "Only two features: use them all, however many there are": (
        lambda X, query, k: right.nearest(X[:, :2], query[:2], k)
    ),
    "All the rows: keep only the first k": lambda X, query, k: right.nearest(X, query, len(X)),
}

MISTAKES: dict[str, dict[str, Any]] = {
    "distance": {
        "No square root: take the root of the sum of squares": lambda a, b: ((a - b) ** 2).sum(),
        "Only two features: use them all, however many there are": lambda a, b: euclidean(a[:2], b[:2]),
        "Manhattan distance: square the gaps, add them up, and take the root only then": manhattan,
        "The gaps are added before they are squared: square each one first": lambda a, b: abs((a - b).sum()),
        "Only the first feature: is the return line inside the loop?": lambda a, b: abs(a[0] - b[0]),
    },
    "nearest": SEARCHES
    | {
        "k − 1 neighbours: one too few are kept": lambda X, query, k: right.nearest(X, query, k)[:-1],
        "Distances in place of row numbers: return which rows are nearest, and not how far they are": (
            lambda X, query, k: np.sort(euclidean(X, query))[:k]
        ),
        "The rows in place of their numbers: return each row's place in X": (
            lambda X, query, k: X[right.nearest(X, query, k)]
        ),
        "Counted from 1: in Python the first row is number 0": lambda X, query, k: right.nearest(X, query, k) + 1,
        "The right rows in the wrong order: put the nearest first": (
            lambda X, query, k: right.nearest(X, query, k)[::-1]
        ),
    },
    "vote": {
        "The largest label in place of the commonest: compare the labels' counts, and not their names": max,
        "The smallest label in place of the commonest: compare the labels' counts, and not their names": min,
        "The first label in place of the commonest: count them all": lambda labels: labels[0],
        "The count in place of the label: return the label that has it": lambda labels: max(Counter(labels).values()),
        "The label with its count: return the label alone": lambda labels: Counter(labels).most_common(1)[0],
    },
    "average": {
        "The sum in place of the mean: divide by how many there are": np.sum,
        "The median in place of the mean: add them all up, and divide": np.median,
        "Rounded down: divide with /, and not with //": lambda values: values.sum() // len(values),
    },
    "predict": {name: _from(rows) for name, rows in SEARCHES.items()}
    | {
        "Only the nearest row: all k neighbours have a say": _from(lambda X, query, k: right.nearest(X, query, 1)),
        "Row numbers in place of labels: look each neighbour up in y": (
            lambda X, y, query, k: (right.vote if isinstance(y[0], str) else right.average)(right.nearest(X, query, k))
        ),
        "The largest label in place of the commonest: compare the labels' counts, and not their names": (
            lambda X, y, query, k: max(y[right.nearest(X, query, k)])
        ),
        "The neighbours' labels in place of the answer: turn them into one": (
            lambda X, y, query, k: y[right.nearest(X, query, k)]
        ),
    },
    "standardise": {
        "Scaling by the other set's mean: take both the mean and the sd from train": (
            lambda train, other: (other - other.mean(axis=0)) / other.std(axis=0)
        ),
        "Scaling by the other set's mean: take the mean from train too": (
            lambda train, other: (other - other.mean(axis=0)) / train.std(axis=0)
        ),
        "The training set comes back: it is other that is wanted": lambda train, other: right.standardise(train, train),
        "One mean for the whole table: each column has its own": lambda train, other: (
            (other - train.mean()) / train.std()
        ),
        "The variance in place of the sd: take its square root": lambda train, other: (
            (other - train.mean(0)) / train.var(0)
        ),
        "The sample sd: divide the sum of squares by n, and not by n − 1": (
            lambda train, other: (other - train.mean(axis=0)) / train.std(axis=0, ddof=1)
        ),
    },
    "accuracy": {
        "The count in place of the share: divide by how many there are": (
            lambda predicted, actual: (predicted == actual).sum()
        ),
        "A percentage: give a share, from 0 to 1": lambda predicted, actual: 100 * (predicted == actual).mean(),
        "The share that is wrong: count those that match": lambda predicted, actual: (predicted != actual).mean(),
    },
    "error": {
        "No square root: take the root of the mean square": lambda predicted, actual: (
            right.error(predicted, actual) ** 2
        ),
        "The sum in place of the mean: divide by how many there are before taking the root": euclidean,
        "The gaps are not squared": lambda predicted, actual: np.abs(predicted - actual).mean(),
    },
    "best_k": {
        "The worst k: the comparison is the wrong way round": (
            lambda X, y, X_valid, y_valid, ks: ks[right.merits(X, y, X_valid, y_valid, ks).argmin()]
        ),
        "The score in place of the k: return the k that earns it": lambda *case: abs(right.merits(*case).max()),
        "The position in ks in place of the k: return the k itself": lambda *case: right.merits(*case).argmax(),
        "Scored on the training rows: score on the validation rows": (
            lambda X, y, X_valid, y_valid, ks: right.best_k(X, y, X, y, ks)
        ),
        "Always the last k: keep a k only if it beats the best so far": lambda X, y, X_valid, y_valid, ks: ks[-1],
    },
}
