"""What the templates are given: the data, the evidence, the examples and links to the board."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from knn_board import Dataset, Scene, Session
from knn_board.model.answer import Answer
from knn_board.model.dataset import EXAMPLE_QUERIES
from knn_board.model.made_up import MIXTURES
from knn_board.model.maps import bands
from knn_board.model.scores import largest_k
from knn_board.state.links import write_link
from knn_board.state.state import K_LADDER, State
from knn_board.tasks.findings import FINDINGS
from knn_board.views import overlays, verdict
from knn_board.views.frame import frame
from knn_board.views.slots import Slots
from knn_board.wording import exact
from knn_build.config import mistake
from knn_build.lesson.claims import CHECKS, Facts
from knn_build.lesson.cost import Cost
from knn_build.lesson.evidence import MAP_CELL, RESAMPLES, Evidence
from knn_build.lesson.examples import Search, answer_at, one_predictor
from knn_build.lesson.exercises import Exercise, built_in_exercises
from knn_build.lesson.fair_test import FairTest
from knn_build.lesson.made_up import MadeUp
from knn_build.lesson.own_exercises import checked_dials, own_exercises
from knn_build.lesson.sections import FURTHER_READING, NEED_CLASSES, NEED_TWO_FEATURES, SECTIONS
from knn_build.subject import Subject
from knn_core import decision_regions
from knn_core.arrays import Ints
from knn_core.steps import finish


class Lesson:
    verdict = verdict
    resamples = RESAMPLES

    def __init__(self, subject: Subject) -> None:
        self.config, self.selection = subject.config, subject.selection
        self.cost = Cost()
        base = _base_scene(subject)
        opening = {key: exact(getattr(base.state, key)) for key in _place_keys(self.config.opening)}
        opening |= {"k": str(base.state.k)} if base.state.k != State.k else {}
        opening = checked_dials(opening | self.config.opening, subject.dataset, "opening")
        self.dataset: Dataset = replace(subject.dataset, opening=write_link(opening))
        self.scene = replace(base, dataset=self.dataset)
        """What the prose starts from: the usual dials, whatever the board opens with."""
        self.session = Session(self.dataset)
        self.evidence = Evidence(self.scene)
        self.search = Search(self.scene)
        self.exercises = self._exercises()
        self.session.goals = {exercise.name: exercise.goal for exercise in self.exercises if exercise.goal}

    @property
    def has_own_title(self) -> bool:
        return self.config.title != type(self.config)().title

    def _wants(self, section: str) -> bool:
        return self.config.sections is None or section in self.config.sections

    def _exercises(self) -> list[Exercise]:
        if self.config.exercises and not self._wants("exercises"):
            raise mistake("sections", "must include exercises, since the settings add some")
        usual = self._wants("exercises") and self.config.built_in_exercises
        built_in = built_in_exercises(self.scene, self.evidence, self.search, self.flip) if usual else []
        return built_in + own_exercises(self.config.exercises, self.dataset)

    @cached_property
    def sections(self) -> dict[str, str]:
        """The titles of the sections to show. The board is always there; a section with nothing to say is not."""
        empty = set() if self.dataset.classes else set(NEED_CLASSES)
        if not self.exercises:
            empty.add("exercises")
        if self.check("few_rows"):
            empty.add("testing")
        if self.scene.has_one_predictor:
            empty |= NEED_TWO_FEATURES
        if self.dataset.classes and "regress" not in self.dataset.tasks:
            empty.add("regression")
        return {
            key: title for key, title in SECTIONS.items() if key == "board" or (self._wants(key) and key not in empty)
        }

    @property
    def further_reading(self) -> list[str]:
        return [key for key in self.sections if key in FURTHER_READING]

    def check(self, claim: str) -> Facts:
        """The figures that bear out the claim of this name, or None."""
        return CHECKS[claim](self)

    def link(self, start: Scene | Answer | None = None, **dials: Any) -> str:
        """A hash for the prose's scene, or the given one, with these dials turned."""
        scene = start.scene if isinstance(start, Answer) else start or self.scene
        values = scene.state.values() | {key: str(value) for key, value in dials.items()}
        for key in "xy":
            if f"f{key}" in dials and key not in dials:
                del values[key]
        return "#" + self.session.link(self.session.scene(write_link(values)))

    def answer(self, start: Answer | None = None, **dials: Any) -> Answer:
        return Answer((start.scene if start else self.scene).but(**dials))

    def place(self, query: Answer | Scene) -> str:
        """The query's position, such as `(45 mm, 17 mm)`; with one feature, `flipper length 200 mm`."""
        scene = query.scene if isinstance(query, Answer) else query
        (across, up), state = scene.rows.axes, scene.state
        x, y = across.with_unit(exact(state.x)), up.with_unit(exact(state.y))
        point = x if scene.has_one_predictor else f"({x}, {y})"
        unbroken = point.replace(" ", "\N{NO-BREAK SPACE}")
        return f"{across.title} {unbroken}" if scene.has_one_predictor else unbroken

    @property
    def worked_rank(self) -> int:
        """The neighbour whose raw distance is worked out: the nearest that differs from the query in each feature."""
        answer = self.answer(units="raw")
        return int((answer.scene.rows.X[answer.indices] != answer.scene.query).all(axis=1).argmax()) + 1

    @cached_property
    def made_up(self) -> dict[str, MadeUp]:
        return {name: MadeUp(self.session, name) for name in MIXTURES}

    @cached_property
    def fair_test(self) -> FairTest:
        return FairTest(self.scene)

    @cached_property
    def with_every_feature(self) -> Scene:
        state = self.scene.state
        further = self.dataset.further_features(state.task, state.fx, state.fy)
        return self.session.scene(write_link(state.but(use=tuple(column.name for column in further)).values()))

    @property
    def regression_task(self) -> str:
        return "regress" if "regress" in self.dataset.tasks else "regress-one"

    @cached_property
    def staircase(self) -> Answer:
        return one_predictor(self.session, self.scene, self.regression_task)

    @cached_property
    def flip(self) -> Answer | None:
        """A point, in standardised units, that raw units classify otherwise."""
        if not self.dataset.classes:
            return None
        chosen = self.config.examples.get("units")
        point = chosen or self.search.units_flip()
        if point is None:
            return None
        answer, window = answer_at(self.scene, point), self.scene.view
        on_board = window.x.clamp(point[0]) == point[0] and window.y.clamp(point[1]) == point[1]
        if not on_board or answer.winner == Answer(answer.scene.other_units).winner:
            raise mistake("examples.units", "is not a point on the board where the two units disagree")
        return answer

    @cached_property
    def ties(self) -> dict[str, Answer | None]:
        def rules_differ(answer: Answer) -> bool:
            return answer.winner != answer.winner_by("first")

        def matters(answer: Answer) -> bool:
            return len(answer.left_out) > 0 and len(verdict.possible_winners(answer)) > 1

        k = self.scene.state.k
        several = len(self.dataset.classes) > 2 and k > 1
        return {
            "even": self.search.find(rules_differ, FINDINGS["tied-vote"], k=max(k - 1, 2)),
            "odd": self.search.find(rules_differ, FINDINGS["tied-vote"], k=k) if several else None,
            "distance": self.search.find(matters, FINDINGS["tied-distance"], units="raw"),
        }

    @cached_property
    def weighted(self) -> Answer | None:
        """A point at which one neighbour weighs far more than the rest and, if possible, outweighs the majority."""

        def uneven(answer: Answer) -> bool:
            return bool(2.5 * answer.distances[0] < answer.distances[-1] < 4.5 * answer.distances[0])

        def overturns(answer: Answer) -> bool:
            return uneven(answer) and answer.winner not in self.answer(answer, weights="uniform").leaders

        return self.search.find(overturns, uneven, weights="distance")

    @cached_property
    def small_example(self) -> list[Answer]:
        return [answer_at(self.session.scene("data=example"), point) for point in EXAMPLE_QUERIES]

    def frame(self, answer: Answer) -> Slots:
        return frame(answer)

    def shaded(self, cells: Ints) -> Slots:
        rows = self.scene.rows
        return finish(overlays.shaded(cells, bands(rows) if rows.target else []))

    def rival_map(self, name: str) -> Ints:
        return decision_regions(self.evidence.rivals[name][0], *self.scene.view.cells(MAP_CELL))


def _place_keys(opening: dict[str, str]) -> list[str]:
    """The dials of the query's position that the opening shares with the prose: none if it is on other axes."""
    return [] if opening.keys() & {"fx", "fy"} else ["x", "y"]


def _base_scene(subject: Subject) -> Scene:
    """The usual dials, at the opening point if there is one, or else off the rows and where the vote is split."""
    opening = subject.config.opening
    place = {key: opening[key] for key in _place_keys(opening) if key in opening}
    session = Session(subject.dataset)
    scene = session.scene(write_link(place))
    scene = scene.but(k=max(k for k in K_LADDER if k <= min(State.k, largest_k(scene.rows))))
    if place:
        return scene
    if scene.has_one_predictor:
        return scene.but(x=one_predictor(session, scene, scene.state.task).scene.state.x)
    if not subject.dataset.classes:
        here = Answer(scene)
        return (here if here.distances[0] else Search(scene).find(lambda answer: answer.distances[0]) or here).scene
    split = Search(scene).find(
        lambda answer: answer.distances[0] > 0 and len(answer.leaders) == 1 and answer.share(answer.winner) < 1,
        lambda answer: answer.distances[0] > 0,
    )
    return split.scene if split else scene
