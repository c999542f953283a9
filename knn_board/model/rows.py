"""The training rows on the board, after edits, putting a test set aside, resampling and useless features."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from knn_board.model.dataset import Column, Dataset
from knn_board.model.window import Span, Window
from knn_board.state.edits import Edit
from knn_board.state.state import State
from knn_board.wording import decimals_of
from knn_core.arrays import Array, Bools, Floats, Ints
from knn_core.preprocessing import StandardScaler

FEWEST_ROWS = 3
TEST_SHARE, TEST_SEED = 0.25, 330


@dataclass(frozen=True, eq=False)
class Rows:
    """With useless features these can take 40 MB, so no cache holds more than two."""

    key: Hashable
    """Equal for equal rows. Whatever outlives the rows holds this in their place."""
    dataset: Dataset
    features: tuple[Column, ...]
    """The measurements that the model uses."""
    X: Floats
    """Their values, and then those of any useless features."""
    axes: tuple[Column, Column]
    """The measurements that the plot shows."""
    places: Floats
    """Their values."""
    target: Column | None
    """The column that regression predicts; None when classifying."""
    values: Floats
    """The target's values, or zeros."""
    codes: Ints
    numbers: Ints
    """Each row's number in the data set, counted from 1."""
    query_noise: Floats
    """The query's own values of the useless features."""
    test: "Rows | None" = None
    """The rows that are put aside. Nothing but their own score may use them."""

    @property
    def y(self) -> Floats | Ints:
        return self.values if self.target else self.codes

    @property
    def labels(self) -> Array:
        """As `y`, but with each class under its name."""
        return self.values if self.target else np.array(self.dataset.classes)[self.codes]

    @property
    def fit_the_plot(self) -> bool:
        """Whether the model uses the two axes and nothing else, so that the plot shows all that it sees."""
        return self.features == self.axes and not len(self.query_noise)

    @cached_property
    def scaler(self) -> StandardScaler:
        return StandardScaler().fit(self.X)

    @cached_property
    def axes_scaler(self) -> StandardScaler:
        return StandardScaler().fit(self.places)

    @cached_property
    def window(self) -> Window:
        """Taken from the unedited data, so that the axes hold still while rows are moved."""
        return Window(Span.around(self.axes[0].values), Span.around(self.axes[1].values))

    def score_text(self, score: float) -> str:
        """An accuracy, or in regression an error."""
        return self.target.estimate(score) if self.target else f"{score:.3f}"

    def index_of(self, number: int) -> int | None:
        if not number:
            return None
        found = np.flatnonzero(self.numbers == number)
        return int(found[0]) if len(found) else None


def rows_for(dataset: Dataset, state: State) -> Rows:
    axes, testing = (state.fx, state.fy), state.test != "off"
    return _rows(dataset, axes, state.features, state.task, state.edits, testing, state.sample, state.noise)


@lru_cache(maxsize=2)
def _rows(
    dataset: Dataset,
    axes: tuple[str, str],
    features: tuple[str, ...],
    task: str,
    edits: tuple[Edit, ...],
    testing: bool,
    sample: int,
    noise: int,
) -> Rows:
    train, test = _split(dataset) if testing else (np.arange(len(dataset.codes)), np.arange(0))
    table, codes, kept = apply_edits(dataset, edits, train)
    train = np.append(train, np.arange(len(dataset.codes), len(table)))  # added rows are always for training
    key = dataset, axes, features, task, edits, testing, sample, noise
    used = [dataset.position(name) for name in features]
    across, up = (dataset.position(name) for name in axes)
    target = dataset.target_for(task, *axes)
    spread = float(table[:, used][train].std(axis=0).mean()) or 1.0

    def part(index: Ints, test: Rows | None = None) -> Rows:
        X = np.empty((len(index), len(used) + noise), order="F")  # as the scaler and the search want it
        X[:, : len(used)] = table[:, used][index]
        query_noise = np.empty(noise)
        for at in range(noise):
            useless = _useless_feature(at, len(table) + 1, spread)
            query_noise[at], X[:, len(used) + at] = useless[0], useless[1:][index]
        return Rows(
            key,
            dataset,
            features=tuple(dataset.columns[at] for at in used),
            X=X,
            axes=(dataset.columns[across], dataset.columns[up]),
            places=table[:, [across, up]][index],
            target=target,
            values=table[index, dataset.position(target.name)] if target else np.zeros(len(index)),
            codes=codes[index],
            numbers=index + 1,
            query_noise=query_noise,
            test=test,
        )

    index, test = train[kept[train]], test[kept[test]]
    if sample:  # drawn before any row is removed, so that removing one leaves the rest of the half as it was
        shuffled = np.random.RandomState(sample).permutation(train)
        half = np.sort(shuffled[np.argsort(codes[shuffled], kind="stable")][::2])  # half of each class
        index = half[kept[half]] if kept[half].sum() >= FEWEST_ROWS else index
    return part(index, part(test) if len(test) else None)


@lru_cache(maxsize=1)
def _split(dataset: Dataset) -> list[Ints]:
    """The training rows and the test rows, in scikit-learn's order. Each gets its share of every class, if it can."""
    from knn_core.model_selection import train_test_split

    counts = np.bincount(dataset.codes)
    can_stratify = dataset.classes and counts.min() >= 2 and len(counts) <= TEST_SHARE * len(dataset.codes)
    stratify = dataset.codes if can_stratify else None
    return train_test_split(np.arange(counts.sum()), test_size=TEST_SHARE, stratify=stratify, random_state=TEST_SEED)


def _useless_feature(seed: int, size: int, spread: float) -> Floats:
    """Random numbers for the query and each row, spread like the real features so that raw units are a fair test."""
    return (np.random.RandomState(seed).standard_normal(size) * spread).round(decimals_of(spread / 100))


def can_apply(dataset: Dataset, edits: tuple[Edit, ...]) -> bool:
    """Whether each edit in turn names a row or class that exists, stays on the board and leaves enough rows."""
    spans = {at: Span.around(column.values) for at, column in enumerate(dataset.columns)} if edits else {}
    last_row, removed = len(dataset.codes), set[int]()
    for edit in edits:
        if not all(at in spans and spans[at].holds(value) for at, value in edit.place):
            return False
        if edit.kind == "add":
            last_row += 1
            if not 0 <= edit.who < max(len(dataset.classes), 1):
                return False
        elif not 1 <= edit.who <= last_row or edit.who in removed:
            return False
        elif edit.kind == "remove":
            removed.add(edit.who)
            if last_row - len(removed) < FEWEST_ROWS:
                return False
    return True


def apply_edits(dataset: Dataset, edits: tuple[Edit, ...], train: Ints) -> tuple[Floats, Ints, Bools]:
    """Every column, the class codes, and which rows remain. An added row is otherwise its class's training mean."""
    original = np.column_stack([column.values for column in dataset.columns])
    added = [edit.who for edit in edits if edit.kind == "add"]
    members = {code: train[dataset.codes[train] == code] for code in set(added)}
    means = {code: original[rows if len(rows) else train].mean(axis=0) for code, rows in members.items()}
    table = np.vstack([original, *(means[code] for code in added)])
    kept = np.ones(len(table), bool)
    new_rows = iter(range(len(original), len(table)))
    for edit in edits:
        row = next(new_rows) if edit.kind == "add" else edit.who - 1
        kept[row] = edit.kind != "remove"
        for column, value in edit.place:
            table[row, column] = value
    return table, np.append(dataset.codes, added).astype(np.intp), kept
