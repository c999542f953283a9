"""Compares what a student's function gave with what `knn_core` gives, and says what went wrong."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from knn_board.lab.mistakes import MISTAKES, NO_RETURN, PRINTED, SLIPS
from knn_board.lab.reference import FUNCTIONS, nearest
from knn_board.lab.runner import Case
from knn_core.distances import euclidean

LONGEST_REPORT = 500_000


@dataclass(frozen=True)
class Feedback:
    passed: bool
    summary: str
    mistake: str = ""
    """Its name, then a colon and what to do about it."""
    call: str = ""
    expected: str = ""
    got: str = ""
    line: int = 0
    """Where an error was raised, in the task's own code."""
    printed: str = ""


@dataclass(frozen=True)
class Report:
    """What a runner says. The student's code could have written any of it, so nothing is taken for granted."""

    values: list[Any]
    prints: list[bool]
    failure: str = ""
    line: int = 0
    printed: str = ""

    @classmethod
    def read(cls, text: str) -> "Report":
        with suppress(ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
            plain = json.loads(text[:LONGEST_REPORT])
            results, failure = plain.get("results", []), plain.get("failure", {})
            values, prints = [each["value"] for each in results], [bool(each["printed"]) for each in results]
            text, printed = str(failure.get("text", ""))[:2_000], str(plain.get("printed", ""))[:2_000]
            return cls(values, prints, text, int(failure.get("line", 0)), printed)
        return cls([], [], "The function's answers could not be read.")


class Judge:
    """For one task and its cases. It can be used for a whole class."""

    def __init__(self, task: str, cases: list[Case]) -> None:
        self.task, self.cases = task, cases
        self._expected = [FUNCTIONS[task](*case.values()) for case in cases]
        self._mistaken: dict[tuple[str, int], Any] = {}

    def feedback(self, report: Report) -> Feedback:
        values = report.values[: len(self.cases)]
        wrong = [number for number, value in enumerate(values) if not self._accepts(number, value)]
        if len(values) == len(self.cases) and not wrong:
            return Feedback(True, f"Right on all {len(values)} cases.", printed=report.printed)
        if not values and f", in {self.task}" not in report.failure:  # it failed before the function was called
            return Feedback(False, "The code could not be run.", got=report.failure, line=report.line)

        first = wrong[0] if wrong else len(values)
        arguments = ", ".join(f"{name}={written(value)}" for name, value in self.cases[first].items())
        shown: dict[str, Any] = {
            "call": f"{self.task}({arguments})",
            "expected": written(self._expected[first]),
            "printed": report.printed,
        }
        slip = next((advice for sign, advice in SLIPS.items() if sign in report.failure), "")
        if not wrong:
            mistake = slip or self._mistake_behind_error(first, report.failure)
            return Feedback(False, "It raised an error.", mistake, got=report.failure, line=report.line, **shown)
        nothing = PRINTED if report.prints[first] else NO_RETURN
        mistake = nothing if values[first] is None else slip or self._mistake(values)
        return Feedback(
            False, "Not right yet. The smallest case that fails is below.", mistake, got=written(values[first]), **shown
        )

    def _accepts(self, number: int, value: Any) -> bool:
        """Any way of breaking a tie is right."""
        case, expected = self.cases[number], self._expected[number]
        if self.task == "nearest":
            return are_nearest(value, case)
        if self.task in ("vote", "predict") and isinstance(expected, str):
            rows = nearest(case["X"], case["query"], case["k"]) if self.task == "predict" else None
            counts = Counter(case["labels"] if rows is None else [case["y"][row] for row in rows])
            return isinstance(value, str) and counts[value] == max(counts.values())
        return same(value, expected)

    def _mistake(self, values: list[Any]) -> str:
        """The usual mistake that explains every answer given."""
        for name in MISTAKES[self.task]:
            explained = [same(value, self._with_mistake(name, number)) for number, value in enumerate(values)]
            # A tie can be broken either way with a mistake too, so one answer in five may be left unexplained.
            if explained.count(False) <= len(explained) // 5 and any(
                fits and not self._accepts(number, values[number]) for number, fits in enumerate(explained)
            ):
                return name
        return ""

    def _mistake_behind_error(self, number: int, failure: str) -> str:
        """Code for exactly two features fails on any other number of them."""
        point = self.cases[number].get("a") or self.cases[number].get("query")
        if number and point and len(point) != 2 and ("IndexError" in failure or "unpack" in failure):
            return next(name for name in MISTAKES[self.task] if name.startswith("Only two"))
        return ""

    def _with_mistake(self, name: str, number: int) -> Any:
        if (name, number) not in self._mistaken:
            case = [np.array(value) if isinstance(value, list) else value for value in self.cases[number].values()]
            self._mistaken[name, number] = None
            with np.errstate(all="ignore"), suppress(ValueError, IndexError):
                self._mistaken[name, number] = MISTAKES[self.task][name](*case)
        return self._mistaken[name, number]


def row_numbers(value: Any, rows: int) -> bool:
    return isinstance(value, list) and all(type(row) is int and 0 <= row < rows for row in value)


def are_nearest(value: Any, case: Case) -> bool:
    if not row_numbers(value, len(case["X"])) or not len(value) == len(set(value)) == case["k"]:
        return False
    distances = euclidean(np.array(case["X"]), np.array(case["query"]))
    return same(
        (distances[value] / (distances.max() or 1)).tolist(), np.sort(distances)[: case["k"]] / (distances.max() or 1)
    )


def same(value: Any, other: Any) -> bool:
    """Whether a student's value is this one, apart from rounding."""
    if isinstance(other, np.ndarray | np.generic):
        other = other.tolist()
    if isinstance(other, list | tuple):
        return isinstance(value, list) and len(value) == len(other) and all(map(same, value, other))
    if isinstance(other, int | float) and isinstance(value, int | float) and abs(value) < 1e300:
        return bool(abs(value - other) <= 1e-6 * abs(other) + 1e-9)
    return bool(value == other) or (value != value and other != other)  # NaN is not equal to itself


def written(value: Any, depth: int = 0) -> str:
    """As Python would print it, with numbers rounded to be read."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list):
        items = [written(item, depth + 1) for item in value[:40]] if depth < 4 else []
        return "[" + ", ".join(items + ["…"] * (len(value) > len(items))) + "]"
    if isinstance(value, dict):
        return f"a {str(value.get('other'))[:40]}"
    return f"{value:.7g}" if isinstance(value, float) else repr(value)[:200]
