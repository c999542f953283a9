"""What the lab's page and the marking page are given: the assignment, a board of its own, and the worked examples."""

import inspect
import math
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from knn_board import Dataset, Session
from knn_board.lab import hand_ins, reference
from knn_board.lab.assignment import Assignment, Question, Task, number
from knn_board.lab.judge import written
from knn_board.session import status_of
from knn_board.state.links import write_link
from knn_board.wording import exact
from knn_build.config import LabQuestion, mistake, suggestion
from knn_build.lesson.context import Lesson
from knn_build.runtime.cache import checksum
from knn_build.sources import TEMPLATES

MOST_ROWS = 400
"""A student's loops can shade a map of this many rows in a few seconds."""
COUNTERPARTS = {"vote": "average", "accuracy": "error"}


class Lab:
    limits = hand_ins

    def __init__(self, lesson: Lesson) -> None:
        config, dataset = lesson.config, lesson.dataset
        self.withheld = config.withhold_answers
        self.wording = {question.id: question.question for question in config.lab.questions}
        tasks = _tasks(config.lab.tasks, classifies=bool(dataset.classes))
        taken = ["student", "exercises", "total", "notes", *reference.FUNCTIONS]
        questions = []
        for place, given in enumerate(config.lab.questions, 1):
            questions.append(_question(given, f"lab.questions[{place}]", taken, self.withheld))
            taken.append(given.id)
        if not tasks and not questions:
            raise mistake("lab.tasks", "must name a task, since there are no questions")
        identity = repr((config.title, dataset.label, [column.name for column in dataset.columns[:2]]))
        goals = {exercise.id: exercise.name for exercise in lesson.exercises if exercise.goal}
        self.assignment = Assignment(
            checksum(identity.encode())[:16], tasks, questions, goals, config.lab.exercise_points
        )

        state = (lesson.flip or lesson).scene.state  # the units flip in a gap, where the threads are long enough to see
        self.session = Session(
            replace(_thinned(dataset), opening=write_link({"x": exact(state.x), "y": exact(state.y)}))
        )
        self.opening = self.session.whole_frame("")
        self.columns = [each.name for each in tasks] + [each.name for each in questions]
        self.columns += ["exercises"] * bool(config.lab.exercise_points) + ["total"]

    def to_plain(self) -> dict[str, Any]:
        return {"assignment": asdict(self.assignment), "opening": status_of(self.opening)}

    @staticmethod
    def example(task: str, *arguments: Any) -> tuple[str, str]:
        """A call as a student would write it, and what it gives."""
        result = reference.FUNCTIONS[task](*arguments)
        return f"{task}({', '.join(map(written, arguments))})", written(result)

    def solution(self, task: str) -> str:
        regresses = not self.session.datasets["lesson"].classes
        own = TEMPLATES / "lab/solutions" / f"{task}-regression.txt"
        return (own if regresses and own.is_file() else own.with_name(f"{task}.txt")).read_text("utf-8")


def _tasks(chosen: dict[str, float] | None, classifies: bool) -> list[Task]:
    names = reference.CLASSIFYING if classifies else reference.REGRESSING
    points = dict.fromkeys(names, 1.0) if chosen is None else {}
    for given, value in (chosen or {}).items():
        name = given if classifies else COUNTERPARTS.get(given, given)
        if name not in names:
            raise mistake(f"lab.tasks.{given}", f"names no task ({suggestion(given, names)})")
        points[name] = value
    return [Task(name, points[name], _stub(name)) for name in names if name in points]


def _stub(name: str) -> str:
    arguments = ", ".join(inspect.signature(reference.FUNCTIONS[name]).parameters)
    return f"def {name}({arguments}):\n    # Write your code here.\n    return None"


def _question(given: LabQuestion, key: str, taken: list[str], withheld: bool) -> Question:
    if given.id in taken:
        raise mistake(f"{key}.id", "is the name of a task, a column of the marks or an earlier question")
    if len(set(given.choices)) < len(given.choices) or len(given.choices) == 1:
        raise mistake(f"{key}.choices", "must be two or more, and all different")
    if not given.answer and not withheld:
        raise mistake(f"{key}.answer", "is missing. To leave it out, set `withhold_answers = true`")
    if given.answer and given.choices and given.answer not in given.choices:
        raise mistake(f"{key}.answer", f"is not one of the choices ({suggestion(given.answer, given.choices)})")
    if given.answer and not given.choices and not np.isfinite(number(given.answer)):
        raise mistake(f"{key}.answer", "must be a number, since the question has no `choices`")
    return Question(given.id, given.points, list(given.choices), given.tolerance, "" if withheld else given.answer)


def _thinned(dataset: Dataset) -> Dataset:
    """Every so many rows of each class."""
    by_class = np.argsort(dataset.codes, kind="stable")
    firsts = np.unique(dataset.codes, return_index=True)[1]
    kept = np.union1d(by_class[:: math.ceil(len(by_class) / MOST_ROWS)], firsts)
    extremes = [place for column in dataset.columns[:2] for place in (column.values.argmin(), column.values.argmax())]
    kept = np.union1d(kept, extremes)  # so that the axes are the lesson's
    return dataset.only(kept)
