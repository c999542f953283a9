"""Made-up cases for each task, smallest first. The last uses rows of the lesson's own data where that makes sense."""

from typing import Any

import numpy as np

from knn_board.lab import reference
from knn_board.lab.runner import Case
from knn_board.model.dataset import Dataset
from knn_core.distances import euclidean


class Cases:
    """The same seed gives the same cases."""

    def __init__(self, dataset: Dataset, seed: int) -> None:
        self._dataset, self._seed = dataset, seed
        self._random = np.random.RandomState(seed)
        self._classes = [*dataset.classes[:3], *"ABC"][: max(min(len(dataset.classes), 3), 2)]

    def of(self, task: str) -> list[Case]:
        self._random = np.random.RandomState(self._seed)
        makers = {
            "distance": self._for_distance,
            "nearest": self._for_nearest,
            "vote": self._for_vote,
            "average": self._for_average,
            "predict": self._for_predict,
            "standardise": self._for_standardise,
            "accuracy": self._for_accuracy,
            "error": self._for_error,
            "best_k": self._for_best_k,
        }
        return makers[task]()

    def _points(self, *shape: int, decimals: int = 0) -> Any:
        values = self._random.uniform(-3, 9, shape).round(decimals) + 0.0
        return values.tolist()

    def _targets(self, count: int, classes: int = 3) -> list[Any]:
        if not self._dataset.classes:
            return (self._random.permutation(3 * count)[:count] ** 2 + 1.0).tolist()  # type: ignore[no-any-return]
        names = self._classes[:classes]
        return [names[code] for code in self._random.randint(len(names), size=count)]

    def _real_rows(self) -> tuple[Any, list[Any]]:
        data = self._dataset
        rows = self._random.permutation(len(data.codes))[:40]
        X = np.column_stack([column.values[rows] for column in data.measurements[:4]]).tolist()
        if data.classes:
            return X, [data.classes[code] for code in data.codes[rows]]
        return X, data.columns[-1].values[rows].tolist()

    def _clear_search(self, rows: int, features: int, k: int) -> Case:
        """No two rows are equally far, and the k nearest are not simply the first k."""
        while True:
            X, query = self._points(rows, features, decimals=rows // 8), self._points(features)
            distances = euclidean(np.array(X), np.array(query))
            if np.diff(np.sort(distances)).min() > 1e-6 and distances.argmin() > 0:
                return {"X": X, "query": query, "k": k}

    def _for_distance(self) -> list[Case]:
        x, y = self._points(2)
        pairs = [([x, y], [x + 3, y - 4]), *(self._points(2, size, decimals=size // 4) for size in (1, 2, 3, 3, 6))]
        X, _ = self._real_rows()
        return [{"a": a, "b": b} for a, b in [*pairs, ([x, y, 1.0], [x, y, 3.0]), (X[0], X[0]), (X[0], X[1])]]

    def _for_nearest(self) -> list[Case]:
        sizes = [(3, 2, 1), (3, 2, 2), (4, 2, 3), (4, 2, 4), (5, 3, 2), (5, 3, 4), (6, 1, 3), (12, 2, 5), (16, 4, 9)]
        x = self._points(1)[0]
        tied = {"X": [[x + 5, 0.0], [x + 1, 0.0], [x - 1, 0.0], [x + 1, 0.0], [x, 0.0]], "query": [x, 0.0], "k": 4}
        X, _ = self._real_rows()
        real = {"X": X[1:], "query": X[0], "k": min(5, len(X) - 1)}
        return [*(self._clear_search(*size) for size in sizes), tied, real]

    def _for_vote(self) -> list[Case]:
        first, second, *others = sorted(self._classes)
        third = others[0] if others else first
        chosen = [[second, first, first], [first, second, second], [first, first, second], [second], [second, first]]
        shuffled = [
            str(label) for label in self._random.permutation([first, first, second, second, second, third, third])
        ]
        lists = [*chosen, [third, second, second, first], shuffled, *(self._targets(size) for size in (5, 9, 15))]
        return [{"labels": labels} for labels in lists]

    def _for_average(self) -> list[Case]:
        return [{"values": self._targets(size)} for size in (2, 3, 1, 4, 9)] + [{"values": [1.0, 2.0]}]

    def _for_predict(self) -> list[Case]:
        cases = []
        sizes = [(3, 2, 1), (4, 2, 3), (5, 2, 3), (6, 3, 3), (7, 2, 5), (9, 3, 5), (12, 4, 7), (16, 2, 1)]
        for rows, features, k in sizes:
            while True:  # until the neighbours matter: neither the nearest alone nor all the rows give the answer
                search, y = self._clear_search(rows, features, k), self._targets(rows, 2)
                by_k, by_one, by_all = (reference.predict(search["X"], y, search["query"], n) for n in (k, 1, rows))
                all_could_differ = k == 1 or rows >= k + 3
                if (k == 1 or by_k != by_one) and (by_k != by_all or not all_could_differ):
                    break
            cases.append({"X": search["X"], "y": y, "query": search["query"], "k": k})
        X, y = self._real_rows()
        distances = np.sort(euclidean(np.array(X[1:]), np.array(X[0])))
        clear = [k for k in (5, 3, 1) if k < len(distances) and distances[k] > distances[k - 1] * (1 + 1e-6)]
        return cases + [{"X": X[1:], "y": y[1:], "query": X[0], "k": k} for k in clear[:1]]

    def _for_standardise(self) -> list[Case]:
        x = self._points(1)[0]
        cases = [{"train": [[x], [x + 4]], "other": [[x + 2], [x + 8]]}]
        for rows, others, features in (3, 2, 2), (4, 1, 2), (3, 3, 3), (12, 5, 4):
            train = np.array(self._points(rows, features, decimals=1))
            train[0] += 15  # so that no column is constant
            cases.append({"train": train.round(1).tolist(), "other": self._points(others, features, decimals=1)})
        return cases

    def _for_accuracy(self) -> list[Case]:
        first, second = self._classes[:2]
        pairs = [([first, first, second], [first, second, second]), ([first], [first]), ([first], [second])]
        pairs += [(self._targets(size), self._targets(size)) for size in (4, 7, 20)]
        return [{"predicted": predicted, "actual": actual} for predicted, actual in pairs]

    def _for_error(self) -> list[Case]:
        pairs = [([2.0, 9.0], [3.0, 2.0]), *((self._targets(size), self._targets(size)) for size in (1, 3, 8))]
        return [{"predicted": predicted, "actual": actual} for predicted, actual in pairs]

    def _for_best_k(self) -> list[Case]:
        """One k is best outright, and it is at another place in each case's list."""
        cases = []
        for rows, ks, best in (5, [1, 3], 3), (5, [1, 3], 1), (8, [5, 3, 1], 3), (10, [3, 7, 1], 3), (10, [1, 3, 5], 5):
            while True:
                X, y = self._points(rows + rows // 2, 2, decimals=2), self._targets(rows + rows // 2, 2)
                case = {"X_train": X[:rows], "y_train": y[:rows], "X_valid": X[rows:], "y_valid": y[rows:], "ks": ks}
                gaps = np.diff(np.sort(euclidean(np.array(X[rows:])[:, None], np.array(X[:rows]))))
                merits = reference.merits(**case)
                if gaps.min() > 1e-6 and (merits < merits[ks.index(best)] - 1e-6).sum() == len(ks) - 1:
                    break
            cases.append(case)
        return cases
