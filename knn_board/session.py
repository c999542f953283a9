"""One reader's board: applies their changes to a state and says what to paint."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import Any, Self

from knn_board.model.answer import Answer
from knn_board.model.changes import Change, Changes
from knn_board.model.dataset import EXAMPLE, Dataset
from knn_board.model.made_up import Datasets
from knn_board.model.scene import Distance, Scene
from knn_board.model.validate import validate
from knn_board.state.links import ALWAYS_WRITTEN, read_link, write_link
from knn_board.state.state import K_LADDER, State
from knn_board.tasks.goals import Goal
from knn_board.tasks.judge import Judge
from knn_board.views.frame import frame
from knn_board.views.slots import Slots
from knn_board.views.slow import Layer, SlowLayers


class Session:
    def __init__(self, dataset: Dataset, goals: Mapping[str, Goal] | None = None) -> None:
        self.datasets = Datasets(lesson=dataset, example=EXAMPLE)
        self.goals = goals or {}
        self.custom: Distance | None = None
        self._omitted_values: dict[Dataset, dict[str, str]] = {}
        self._changes = Changes(self._validated)
        self._slow = SlowLayers()
        self._frame: Slots = {}
        self._sent: Slots = {}
        self._latest: tuple[str, Scene] | None = None

    @property
    def goals(self) -> Mapping[str, Goal]:
        return self._judge.goals

    @goals.setter
    def goals(self, goals: Mapping[str, Goal]) -> None:
        self._judge = Judge(goals)

    def to_plain(self) -> dict[str, Any]:
        goals = {name: asdict(goal) for name, goal in self.goals.items()}
        return {"dataset": self.datasets["lesson"].to_plain(), "goals": goals}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> Self:
        goals = {name: Goal.from_plain(goal) for name, goal in plain["goals"].items()}
        return cls(Dataset.from_plain(plain["dataset"]), goals)

    def use_table(self, dataset: Dataset) -> None:
        self._omitted_values.pop(self.datasets.get("own", dataset), None)
        self.datasets["own"] = dataset
        self._latest = None

    def use_distance(self, distance: Distance | None) -> None:
        self.custom = distance
        self._latest = None

    def scene(self, link: str) -> Scene:
        if self._latest and self._latest[0] == link:
            return self._latest[1]
        return self._validated(read_link(link))[0]

    def link(self, scene: Scene) -> str:
        """The scene's hash. Keys at their usual value are left out, unless the board opens otherwise."""
        omitted = self._omitted(scene)
        return write_link({key: value for key, value in scene.state.values().items() if omitted.get(key) != value})

    def update(self, link: str, changes: Sequence[Change] = (), mid_drag: bool = False) -> dict[str, Any]:
        """Apply the changes to the state in `link`. The reply holds the slots that differ from the last reply's."""
        scene, notice = self.scene(link), ""
        for change in changes:
            before, (scene, notice) = scene, self._changes.apply(scene, change)
            self._judge.see(before, change, scene, mid_drag)
        answer = Answer(scene)
        self._frame = frame(answer, mid_drag) | {"notice": notice}
        self._slow.want(answer, [Layer(job, "task-note", lambda _: {}) for job in self._judge.jobs(answer)])
        self._latest = self.link(scene), scene
        return self._reply() | {
            "link": self._latest[0],
            "values": scene.state.values(),
            "axes": scene.view.to_plain(),
            "ks": k_stops(scene.available),
            "ladder": K_LADDER,
        }

    def step(self, seconds: float) -> dict[str, Any]:
        """Do slow work for about this long."""
        until = time.perf_counter() + seconds
        self._slow.runner.step()
        while self._slow.runner.next_job and time.perf_counter() < until:
            self._slow.runner.step()
        return self._reply()

    def whole_frame(self, link: str) -> dict[str, Any]:
        """The reply for a link, with all slow work done and every slot present."""
        reply = self.update("", [{"open": link}])
        while self._slow.runner.next_job:
            self._slow.runner.step()
        return reply | {"slots": self._slots() | {"host:solved": {}}, "busy": False}

    def _slots(self) -> Slots:
        """`host:solved` names the exercises that have just been completed, each with the link that did it."""
        results = self._slow.runner.results
        solved = {name: self.link(scene) for name, scene in self._judge.newly_solved(results).items()}
        return self._frame | self._slow.slots() | {"host:solved": solved, "task-note": self._judge.note(results)}

    def _reply(self) -> dict[str, Any]:
        slots = self._slots()
        changed = {name: slot for name, slot in slots.items() if self._sent.get(name) != slot}
        self._sent = slots
        return {"slots": changed, "busy": self._slow.runner.next_job is not None}

    def _omitted(self, scene: Scene) -> dict[str, str]:
        """The values that a link need not hold: each is both the usual one and the one that this data opens with."""
        if scene.dataset not in self._omitted_values:
            opening = self._validated({"data": scene.state.data})[0].state.values()
            usual = State(fx=opening["fx"], fy=opening["fy"]).values()
            self._omitted_values[scene.dataset] = {
                k: v for k, v in usual.items() if opening[k] == v and k not in ALWAYS_WRITTEN
            }
        return self._omitted_values[scene.dataset]

    def _validated(
        self, given: Mapping[str, str], previous: Mapping[str, str] | None = None
    ) -> tuple[Scene, dict[str, str]]:
        state, problems = validate(given, self.datasets, self.goals, previous)
        return Scene(self.datasets[state.data], state, self.custom), problems


def status_of(reply: Mapping[str, Any]) -> dict[str, Any]:
    """What a reply says of the state, without its frame. A page needs this before Python has answered."""
    return {key: value for key, value in reply.items() if key not in ("slots", "busy")}


@lru_cache(maxsize=1)
def k_stops(rows: int) -> list[int]:
    """The slider's positions: every k up to 25, then ever wider steps up to all rows."""
    stops = list(range(1, min(rows, 25) + 1))
    growth = max((rows / 25) ** (1 / 14), 1.05)
    while stops[-1] < rows:
        stops.append(min(int(stops[-1] * growth + 1) | 1, rows))
    return stops
