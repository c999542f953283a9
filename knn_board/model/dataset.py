"""What the board can show: complete rows of measurements, with the words that describe them."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from knn_board.wording import decimals_of
from knn_core.arrays import Floats, Ints

if TYPE_CHECKING:
    from knn_core.tables import Selection


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Floats
    title: str
    unit: str = ""

    @property
    def heading(self) -> str:
        return f"{self.title} ({self.unit})" if self.unit else self.title

    @cached_property
    def _format(self) -> str:
        if np.abs(self.values).max() < 1e15:
            for decimals in range(5):
                if np.array_equal(self.values.round(decimals), self.values):
                    return f"z.{decimals}f"
        return "z.6g"

    def text(self, value: float) -> str:
        """A value with as many decimals as the column has."""
        return format(value, self._format)

    @cached_property
    def _estimate_format(self) -> str:
        size, spread = float(np.abs(self.values).max()), float(self.values.std())
        decimals = 2 + decimals_of(spread or size or 1)
        if decimals > 9 or size > 1e12:
            return f"z.{min(decimals - decimals_of(size) + 1, 17)}g"
        return f"z.{max(decimals, 0)}f"

    def estimate(self, value: float) -> str:
        """A mean or an error, with enough figures to show a hundredth of the column's spread."""
        return format(value, self._estimate_format)

    def with_unit(self, text: str) -> str:
        return f"{text} {self.unit}" if self.unit else text


@dataclass(frozen=True, eq=False)
class Dataset:
    """The first two columns open as the axes. Without classes, the last column is the one to predict."""

    columns: tuple[Column, ...]
    label: str
    classes: tuple[str, ...]
    codes: Ints
    noun: str = "row"
    nouns: str = "rows"
    opening: str = ""
    species: tuple[str, ...] = ()
    """If the classes are the penguins' species, the one that each stands for, so that the query can be drawn."""

    @property
    def measurements(self) -> tuple[Column, ...]:
        return self.columns if self.classes else self.columns[:-1]

    @property
    def tasks(self) -> tuple[str, ...]:
        """The usual one comes first."""
        several = ("regress",) if len(self.columns) > 2 else ()
        return ("classify", *several, "regress-one") if self.classes else (*several, "regress-one")

    def target_for(self, task: str, fx: str, fy: str) -> Column | None:
        """The column that is predicted, unless that is the class."""
        if task == "classify":
            return None
        if task == "regress-one":
            return self.columns[self.position(fy)]
        return [column for column in self.columns if column.name not in (fx, fy)][-1]

    def further_features(self, task: str, fx: str, fy: str) -> list[Column]:
        """The measurements that could join the two on the axes in the distance."""
        if task == "regress-one":
            return []
        target = self.target_for(task, fx, fy)
        return [column for column in self.measurements if column.name not in (fx, fy) and column is not target]

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        """The classes as a sentence names them: "quality 5", since a bare 5 would read as a count."""
        coded = all(name.lstrip("-+").replace(".", "").isdigit() for name in self.classes)
        return tuple(f"{self.label} {name}" for name in self.classes) if coded else self.classes

    def position(self, name: str) -> int:
        return [column.name for column in self.columns].index(name)

    def only(self, kept: Ints) -> Self:
        """The data set, cut down to these rows."""
        columns = tuple(replace(column, values=column.values[kept]) for column in self.columns)
        return replace(self, columns=columns, codes=self.codes[kept])

    def count(self, n: int) -> str:
        return f"{n:,} {self.noun if n == 1 else self.nouns}"

    @classmethod
    def from_selection(cls, chosen: "Selection", extras: dict[str, Floats] | None = None) -> Self:
        values = dict(zip(chosen.features, chosen.X.T, strict=True)) | (extras or {})
        if not chosen.classes:
            values[chosen.label] = chosen.y.astype(float)
        codes = chosen.y.astype(np.intp) if chosen.classes else np.zeros(len(chosen.X), np.intp)
        columns = tuple(Column(name, column, name) for name, column in values.items())
        return cls(columns, chosen.label, chosen.classes, codes)

    def to_plain(self) -> dict[str, Any]:
        columns = [[c.name, c.values.tolist(), c.title, c.unit] for c in self.columns]
        return {field.name: getattr(self, field.name) for field in fields(self)} | {
            "columns": columns,
            "codes": self.codes.tolist(),
        }

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> Self:
        columns = tuple(Column(name, np.array(values, float), *rest) for name, values, *rest in plain["columns"])
        arrays: dict[str, Any] = {
            "columns": columns,
            "classes": tuple(plain["classes"]),
            "species": tuple(plain.get("species", ())),
            "codes": np.array(plain["codes"]),
        }
        return cls(**plain | arrays)


EXAMPLE = Dataset(
    columns=(
        Column("width", np.array([1, 2, 2, 3, 4, 5, 4.5, 6, 7, 8, 8, 9]), "width"),
        Column("height", np.array([4, 6, 2, 4, 6, 3, 4.5, 6, 2, 4, 7, 5]), "height"),
    ),
    label="class",
    classes=("A", "B"),
    codes=np.repeat([0, 1], 6),
    noun="point",
    nouns="points",
    opening="x=3.5&y=5&k=3&units=raw&view=true",
)
"""Twelve invented points, few enough to follow the algorithm by eye."""

EXAMPLE_QUERIES = ((3.5, 5.2), (7.0, 3.0))
"""At each, the three nearest are at different distances, so that the first sort has no tie in it."""
