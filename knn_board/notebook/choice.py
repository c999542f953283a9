"""What a notebook's board is about: the label and the features, taken from its table."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_board import Dataset
from knn_board.hosts.own_table import MOST_EXTRAS
from knn_board.notebook import tables
from knn_board.state.links import write_link
from knn_board.state.state import DIALS
from knn_build.notebook import penguins
from knn_core.arrays import Floats
from knn_core.tables import Selection, Table, TableError
from knn_core.tables.limits import MIN_ROWS
from knn_core.tables.wording import counted, listing, quote


@dataclass(frozen=True)
class Chosen:
    dataset: Dataset
    labels: NDArray[Any]
    """Each class as the table has it: a text, a number or a truth value."""
    summary: str
    """What was read, and what was skipped."""


def choose(source: Any, label: Any, features: Iterable[Any] | None, task: object, encoding: str | None) -> Chosen:
    """Whatever is None is guessed. The first two features go on the axes, and the rest join them in the distance."""
    if not isinstance(label, Hashable) or getattr(label, "shape", None):
        raise TypeError("`label` must be the name of one of the table's columns, not a list of values.")
    label = None if label is None else str(label)
    names = None if features is None else [features] if isinstance(features, str) else list(map(str, features))
    columns: tables.Columns = {}
    if source is None:
        dataset, file = penguins()
        if label in (None, dataset.label) and names is None:
            return Chosen(dataset, np.array(dataset.classes), "")
        table, remark = file.table, ""
        label = label or dataset.label
    elif tables.is_file(source):
        file = tables.read_file(source, encoding)
        table, remark = file.table, file.remark
    else:
        columns = tables.columns_of(source)
        table, remark = tables.as_table(columns, [label, *names] if label and names else []), ""

    chosen = table.select(label, names and names[:2], task=_task(table, label, task))
    chosen, further = _with_further_features(table, chosen, names[2:] if names else [])
    extras = table.extras(chosen, MOST_EXTRAS) if len(chosen.features) == 2 else {}
    dataset = Dataset.from_selection(chosen, further | extras)
    dataset = replace(dataset, opening=write_link({"use": DIALS["use"].write(tuple(further))}))
    summary = f"{chosen.summary} {remark}".strip()
    if len(chosen.features) == 1:
        summary += " Classes need two features, so with one the label is taken as a number."
    return Chosen(dataset, _labels(chosen.classes, columns.get(chosen.label)), summary)


def _task(table: Table, label: str | None, dial: object) -> str | None:
    """What the `task` dial says of the label. Beside a label of words, regression predicts a measurement."""
    if dial in ("regress", "regress-one") and (label is None or label in table.measurements):
        return "regress"
    return "classify" if dial == "classify" else None


def _with_further_features(
    table: Table, chosen: Selection, names: Sequence[str]
) -> tuple[Selection, dict[str, Floats]]:
    """The rows that have these features too, and their values. The reader takes features two at a time."""
    if not names:
        return chosen, {}
    pairs: dict[str, Selection] = {}
    kept = chosen.kept
    for name in names:
        pair = table.select(chosen.label, [chosen.features[0], name], task=chosen.task)
        if pair.features[1] in (*chosen.features, *pairs):
            raise TableError(f"{quote(name)} is chosen twice. Name each feature once.")
        pairs[pair.features[1]] = pair
        kept = np.intersect1d(kept, pair.kept)
    whole = np.isin(chosen.kept, kept)
    y, classes = chosen.y[whole], chosen.classes
    if classes:
        present, y = np.unique(y, return_inverse=True)
        classes = tuple(classes[int(code)] for code in present)
    if len(kept) < MIN_ROWS or len(classes) == 1:
        raise TableError(f"Too few rows or classes have a number for all of {listing(names)}. Use fewer features.")
    summary = f"{chosen.summary} The distance also uses {listing(list(pairs))}."
    if not whole.all():
        summary += f" Gaps there leave {counted(len(kept), 'row')}."
    further = {name: pair.X[np.isin(pair.kept, kept), 1] for name, pair in pairs.items()}
    return replace(chosen, X=chosen.X[whole], y=y, classes=classes, kept=kept, summary=summary), further


def _labels(classes: tuple[str, ...], column: NDArray[Any] | None) -> NDArray[Any]:
    """The reader names every class by a text. A model should answer with the table's own values."""
    given = {} if column is None else dict(zip(tables.cells(column), column.tolist(), strict=True))
    if all(name in given for name in classes):
        return np.array([given[name] for name in classes])
    for kind in int, float:
        with suppress(ValueError):
            return np.array([kind(name) for name in classes])
    return np.array(classes)
