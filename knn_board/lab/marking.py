"""A class's marks: each hand-in's, what the class found hardest, and the file for the gradebook."""

import csv
import io
from collections import Counter
from dataclasses import dataclass, field

from knn_board.lab.assignment import Assignment, Question, Task
from knn_board.lab.hand_ins import HandIn
from knn_board.lab.judge import Feedback
from knn_board.wording import exact, never_a_formula

NOT_ATTEMPTED = Feedback(False, "Not attempted.")


@dataclass
class Script:
    """One hand-in, as it is marked."""

    hand_in: HandIn
    feedback: dict[str, Feedback] = field(default_factory=dict)
    """By task or question."""
    exercises_met: int = 0

    @property
    def student(self) -> str:
        return self.hand_in.student or self.hand_in.file


class Class:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.scripts: list[Script] = []
        self.key: dict[str, str] = {}
        """The answers in the instructor's own hand-in."""

    def answer_to(self, question: Question) -> str:
        return question.answer or self.key.get(question.name, "")

    @property
    def without_key(self) -> list[str]:
        """The questions that cannot be marked yet."""
        return [question.name for question in self.assignment.questions if not self.answer_to(question)]

    def feedback(self, script: Script) -> dict[str, Feedback]:
        tasks = {task.name: script.feedback.get(task.name, NOT_ATTEMPTED) for task in self.assignment.tasks}
        given = script.hand_in.answers
        return tasks | {
            q.name: answered(q, given.get(q.name, ""), self.answer_to(q)) for q in self.assignment.questions
        }

    def points(self, script: Script) -> dict[str, float]:
        """By column of the gradebook."""
        feedback, assignment = self.feedback(script), self.assignment
        parts: list[Task | Question] = [*assignment.tasks, *assignment.questions]
        points = {part.name: part.points * feedback[part.name].passed for part in parts}
        if assignment.exercise_points:
            points["exercises"] = round(assignment.exercise_points * script.exercises_met, 9)
        return points | {"total": round(sum(points.values()), 9)}

    def flags(self) -> list[list[str]]:
        """For each script, whatever the instructor should look into."""
        names = Counter(script.student.casefold() for script in self.scripts)
        flags = []
        for script in self.scripts:
            hand_in = script.hand_in
            checks = {
                hand_in.damage: bool(hand_in.damage),
                "It has no name, so the file's is used.": not hand_in.damage and not hand_in.student,
                "Duplicate: another hand-in has this name.": names[script.student.casefold()] > 1,
                "It is from another lesson, or from this one under another title.": (
                    not hand_in.damage and hand_in.lesson != self.assignment.lesson
                ),
            }
            flags.append([text for text, holds in checks.items() if holds])
        return flags

    def hardest(self) -> list[tuple[str, int, list[tuple[str, int]]]]:
        """Each task, with how many got it wrong and their commonest mistakes. The hardest comes first."""
        failures: dict[str, list[str]] = {}
        for script in self.scripts:
            if script.hand_in.damage:
                continue
            for name, feedback in self.feedback(script).items():
                causes = failures.setdefault(name, [])
                if feedback is NOT_ATTEMPTED:
                    causes.append("Not attempted")
                elif not feedback.passed:
                    causes.append(feedback.mistake.partition(":")[0] or "Other")
        marked = [(name, causes) for name, causes in failures.items() if name not in self.without_key]
        ranked = sorted(marked, key=lambda item: -len(item[1]))
        return [(name, len(causes), Counter(causes).most_common(3)) for name, causes in ranked]

    def gradebook(self) -> str:
        """If anything is flagged there is a last column of notes, so that it cannot go unseen."""
        flags = self.flags()
        lines = [["student", *map(never_a_formula, self.points(Script(HandIn("")))), "notes"]]
        for script, notes in zip(self.scripts, flags, strict=True):
            note = never_a_formula(f"{script.hand_in.file}: {' '.join(notes)}") if notes else ""
            lines.append([never_a_formula(script.student), *map(exact, self.points(script).values()), note])
        text = io.StringIO()
        csv.writer(text).writerows(lines if any(flags) else [line[:-1] for line in lines])
        return text.getvalue()


def answered(question: Question, given: str, key: str) -> Feedback:
    if not given.strip():
        return NOT_ATTEMPTED
    if not key:
        return Feedback(False, "There is no key for this question yet.", got=given)
    if question.accepts(given, key):
        return Feedback(True, "Right.", got=given)
    return Feedback(False, "That is not the answer.", expected=key, got=given)
