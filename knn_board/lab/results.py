"""A class's marks as a frame, for the marking page to paint."""

from knn_board.lab.judge import Feedback
from knn_board.lab.marking import Class, Script
from knn_board.views.slots import Slot, Slots, at, shown
from knn_board.wording import exact


def slots(marked: Class) -> Slots:
    flags = marked.flags()
    readable = sum(not script.hand_in.damage for script in marked.scripts)
    return {
        "scripts": {"rows": [_script(marked, *each) for each in zip(marked.scripts, flags, strict=True)]},
        "hardest": {"rows": [_difficulty(name, wrong, readable, causes) for name, wrong, causes in marked.hardest()]},
        "flagged": f"{sum(map(bool, flags)):,} flagged, with the reason under the name." if any(flags) else "",
        "lacks-key": shown(marked.without_key),
    }


def _difficulty(name: str, wrong: int, of: int, causes: list[tuple[str, int]]) -> Slot:
    cells = {
        "name": name,
        "count": f"{wrong:,} of {of:,}",
        "causes": "; ".join(f"{cause} ({count:,})" for cause, count in causes),
    }
    return {"style": at(wrong / of), "cells": cells}


def _script(marked: Class, script: Script, flags: list[str]) -> Slot:
    feedback, code = marked.feedback(script), script.hand_in.code
    unknown = [*marked.without_key, "total"] if marked.without_key else []
    points = {
        f"points for {name}": {"text": "–" if name in unknown else exact(value), "data-none": None if value else ""}
        for name, value in marked.points(script).items()
    }
    about = f"From {script.hand_in.file}."
    if exercises := len(marked.assignment.exercises):
        about += f" Its boards meet {script.exercises_met} of the lesson’s {exercises} exercises."
    work = [] if script.hand_in.damage else [_work(name, each, code.get(name, "")) for name, each in feedback.items()]
    cells = {"student": script.student, "title": script.student, "flags": " ".join(flags), "about": about}
    return {"cells": cells | points | {"work": {"rows": work}}}


def _work(name: str, feedback: Feedback, code: str) -> Slot:
    lines = {"": feedback.call, "expected: ": feedback.expected, "got: ": feedback.got}
    cells = {
        "task": name,
        "summary": " ".join(filter(None, [feedback.summary, feedback.mistake])),
        "code": code,
        "case": "\n".join(label + text for label, text in lines.items() if text),
    }
    return {"data-status": "passed" if feedback.passed else "failed", "cells": cells}
