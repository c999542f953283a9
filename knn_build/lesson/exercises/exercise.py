"""What an exercise is, and what the built-in ones are made from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from knn_board import Answer, Goal, Scene, Session
from knn_board.model.scores import accuracies
from knn_board.state.links import write_link
from knn_build.config import OwnExercise
from knn_build.lesson.evidence import Evidence
from knn_build.lesson.examples import Search
from knn_core.steps import finish


@dataclass(frozen=True)
class Exercise:
    name: str
    start: Scene
    goal: Goal | None
    solution: Scene | None = None
    facts: Mapping[str, object] = field(default_factory=dict)
    """What its template quotes."""
    section: str = "exercises"
    """The id of the section that it follows."""
    panel: str = ""
    """The id of the board's panel that the task needs."""
    own: OwnExercise | None = None
    """An instructor's exercise has its words here, and no template."""
    own_id: str = ""

    @property
    def id(self) -> str:
        """What a student's progress is kept under. Unlike an instructor's exercise's name, it ignores the order."""
        return self.own_id or self.name


class NotBorneOut(Exception):
    """The data does not support a claim, which is the message."""


def check(claim: str, holds: object) -> None:
    if not holds:
        raise NotBorneOut(claim)


def in_range(scene: Scene) -> bool:
    """Whether the query is within the range of the data on both axes."""
    places = scene.rows.places
    return bool(((places.min(axis=0) <= scene.place) & (scene.place <= places.max(axis=0))).all())


def as_in(scene: Scene, *keys: str) -> str:
    """Dials for a goal: the scene's data, columns and task, and its values of these keys."""
    values = scene.state.values()
    return write_link({key: values[key] for key in ("data", "fx", "fy", "use", "task", "noise", *keys)})


def scores_by_k(scene: Scene, ks: list[int]) -> dict[int, float]:
    return dict(zip(ks, finish(accuracies(scene, ks)), strict=True))


@dataclass(frozen=True)
class Material:
    scene: Scene
    evidence: Evidence
    search: Search
    flip: Answer | None

    def opened(self, **dials: str) -> Scene:
        """The usual dials with these turned, and whatever else must follow them, such as the query's place."""
        return Session(replace(self.scene.dataset, opening="")).scene(write_link(dials))

    def example(self, claim: str, test: Callable[[Answer], object], **dials: object) -> Answer:
        """A place within the data's range at which the claim holds."""
        found = self.search.find(lambda answer: test(answer) and in_range(answer.scene), **dials)
        if found is None:
            raise NotBorneOut(claim)
        return found

    def start_without(self, test: Callable[[Answer], object], **dials: object) -> Scene:
        """A starting point at which the finding has yet to be made."""
        scene = self.scene.but(**dials)
        if not test(Answer(scene)):
            return scene
        return self.example("there is something to look for", lambda answer: not test(answer), **dials).scene
