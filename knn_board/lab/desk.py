"""Answers the lab's page and the marking page. No student's code ever runs in this Python."""

from dataclasses import asdict
from typing import Any

from knn_board.lab import picture, results
from knn_board.lab.assignment import Assignment
from knn_board.lab.cases import Cases
from knn_board.lab.hand_ins import MOST_HAND_INS, Refused, read_file, read_hand_in
from knn_board.lab.judge import Feedback, Judge, Report
from knn_board.lab.marking import Class, Script, answered
from knn_board.session import Session

Message = dict[str, Any]


class Desk:
    def __init__(self, session: Session, assignment: Message) -> None:
        self._session = session
        self._class = Class(Assignment.from_plain(assignment))
        self._judges: dict[str, tuple[int, Judge]] = {}
        self._map: picture.Map | None = None

    def answer(self, request: Message, attachment: bytes) -> Message:
        """`site/js/lab/messages.js` has the type of each request and of its reply."""
        match request:
            case {"action": "cases", "task": task, "seed": seed}:
                return {"cases": self._judge(task, seed).cases}
            case {"action": "check", "task": task, "seed": seed, "outcome": outcome}:
                return asdict(self._feedback(task, seed, outcome))
            case {"action": "answer", "question": name, "given": given}:
                (question,) = [each for each in self._class.assignment.questions if each.name == name]
                return asdict(answered(question, given, question.answer)) | {"expected": ""}
            case {"action": "pose", "picture": name, "link": link, "line": line}:
                scene = self._session.scene(link)
                return {"cases": picture.map_cases(scene, line) if name == "map" else picture.query_cases(scene, name)}
            case {"action": "draw", "picture": name, "link": link, "line": line, "outcome": outcome}:
                return self._draw(name, link, line, outcome)
            case {"action": "read", "file": file}:
                return self._read(file, attachment)
            case {"action": "key"}:
                return self._read_key(attachment)
            case {"action": "mark", "number": number, "seed": seed, "outcomes": outcomes}:
                self._mark(self._class.scripts[number], seed, outcomes)
                return {}
            case {"action": "forget", "keep": keep}:
                del self._class.scripts[keep:]
                return {}
            case {"action": "results"}:
                return {"slots": results.slots(self._class), "csv": self._class.gradebook()}
        raise TypeError(f"There is no request {request!r}")

    def _judge(self, task: str, seed: int) -> Judge:
        if self._judges.get(task, (None,))[0] != seed:
            self._judges[task] = seed, Judge(task, Cases(self._session.datasets["lesson"], seed).of(task))
        return self._judges[task][1]

    def _feedback(self, task: str, seed: int, outcome: Message) -> Feedback:
        """An outcome is the runner's `report`, or else the `trouble` that ended it."""
        if "trouble" in outcome:
            return Feedback(False, "It did not finish.", mistake=outcome["trouble"])
        return self._judge(task, seed).feedback(Report.read(outcome["report"]))

    def _draw(self, name: str, link: str, line: int, outcome: Message) -> Message:
        scene = self._session.scene(link)
        report = Report([], [], outcome["trouble"]) if "trouble" in outcome else Report.read(outcome["report"])
        if name != "map":
            return {"slots": (picture.threads if name == "nearest" else picture.prediction)(scene, report), "next": 0}
        if line == 0 or self._map is None:
            self._map = picture.Map(scene)
        slots, following = self._map.add(line, report)
        return {"slots": slots, "next": following}

    def _read(self, file: str, content: bytes) -> Message:
        """The reply has the code to run for each new hand-in."""
        scripts, tasks = self._class.scripts, self._class.assignment.tasks
        try:
            hand_ins = read_file(file, content, MOST_HAND_INS - len(scripts))
        except Refused as refusal:
            return {"error": str(refusal)}
        work = []
        for hand_in in hand_ins:
            code = {
                t.name: text
                for t in tasks
                if (text := hand_in.code.get(t.name, "")).strip() not in ("", t.stub.strip())
            }
            work.append({"number": len(scripts), "code": code})
            scripts.append(Script(hand_in))
        return {"work": work}

    def _read_key(self, content: bytes) -> Message:
        key, assignment = read_hand_in("", content), self._class.assignment
        if key.damage:
            return {"error": key.damage}
        if key.lesson != assignment.lesson:
            return {
                "error": "It is from another lesson, or from this one under another title. Make it again in the lab."
            }
        if blank := [q.name for q in assignment.questions if not (q.answer or key.answers.get(q.name, "").strip())]:
            return {"error": f"It has no answer to {', '.join(blank)}."}
        self._class.key = key.answers
        return {}

    def _mark(self, script: Script, seed: int, outcomes: Message) -> None:
        script.feedback = {task: self._feedback(task, seed, outcome) for task, outcome in outcomes.items()}
        boards, names = script.hand_in.boards, self._class.assignment.exercises
        script.exercises_met = sum(self._meets(name, boards[key]) for key, name in names.items() if key in boards)

    def _meets(self, exercise: str, link: str) -> bool:
        try:
            return self._session.goals[exercise].met_on(self._session.scene(link))
        except ValueError:  # a board on which the goal makes no sense
            return False
