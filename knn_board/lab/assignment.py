"""What the instructor has set: the tasks, the questions, and the points for each."""

import math
from dataclasses import dataclass
from typing import Any, Self


@dataclass(frozen=True)
class Task:
    name: str
    points: float
    stub: str


@dataclass(frozen=True)
class Question:
    """Multiple choice, or numeric if it has no choices."""

    name: str
    points: float
    choices: list[str]
    tolerance: float
    answer: str
    """Empty if it is withheld. The instructor's own hand-in then has it."""

    def accepts(self, given: str, key: str) -> bool:
        if self.choices:
            return given == key
        # The margin keeps 0.95 within 0.01 of 0.96, which in binary it is not quite.
        return abs(number(given) - number(key)) <= self.tolerance + 1e-9 * abs(number(key))


def number(text: str) -> float:
    """A number as a student types it, with a decimal point or comma; NaN if it is none.

    >>> number(" 0,95"), number("−3"), number("95%"), number("many")
    (0.95, -3.0, 0.95, nan)
    """
    text = text.strip().replace(",", ".").replace("−", "-")
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return math.nan


@dataclass(frozen=True)
class Assignment:
    lesson: str
    """Tells this lesson's hand-ins from another's."""
    tasks: list[Task]
    questions: list[Question]
    exercises: dict[str, str]
    """The name on the board of each exercise that has a goal, by its id."""
    exercise_points: float

    @property
    def most_points(self) -> float:
        tasks, questions = sum(task.points for task in self.tasks), sum(question.points for question in self.questions)
        return round(tasks + questions + self.exercise_points * len(self.exercises), 9)

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> Self:
        tasks, questions = [Task(**each) for each in plain["tasks"]], [Question(**each) for each in plain["questions"]]
        return cls(plain["lesson"], tasks, questions, plain["exercises"], plain["exercise_points"])
