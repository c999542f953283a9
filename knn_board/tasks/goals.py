"""What the reader must do for an exercise to count as done."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from knn_board.model.answer import Answer
from knn_board.model.scene import Scene
from knn_board.model.scores import accuracies
from knn_board.state.links import read_link
from knn_board.tasks.crossing import Route
from knn_board.tasks.findings import FINDINGS, Move, added_stranger_among
from knn_core.steps import Steps, finish

AS_GOOD = 0.01
"""An accuracy this close to the best is as good a choice."""


@dataclass(frozen=True)
class Goal:
    """Reached by a move after which every part that is given holds."""

    dials: str = ""
    """Keys and values that the state must have, written as in a link. Unless it says otherwise, `data=lesson`."""
    prediction: str = ""
    finding: str = ""
    """A key of FINDINGS."""

    by: tuple[str, ...] = ()
    """The move must turn one of these dials."""
    before: str = ""
    """Keys and values that the state must have had before it."""
    k_lowered_below: int = 0
    added_among: int | None = None
    """A class: the move must add a row of another class among its rows."""
    route: Route | None = None

    accuracy_below: float = 0.0
    beats: tuple[str, int | str] | None = None
    """A dial and a value: cross-validated accuracy must be higher than with the dial at that value."""
    as_good_as: tuple[int, ...] = ()
    """Values of k: cross-validated accuracy must be about as high as with the best of them."""

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> Self:
        parts: dict[str, Any] = {key: tuple(part) if isinstance(part, list) else part for key, part in plain.items()}
        parts["route"] = parts["route"] and Route(*parts["route"])
        return cls(**parts)

    @cached_property
    def _wanted(self) -> dict[str, str]:
        return {"data": "lesson"} | read_link(self.dials)

    @property
    def needs_scores(self) -> bool:
        return bool(self.accuracy_below or self.beats or self.as_good_as)

    def fits(self, scene: Scene) -> bool:
        """Whether the dials are as the goal wants them."""
        return self._wanted.items() <= scene.state.values().items()

    def seen_in(self, answer: Answer) -> bool:
        """The parts that one frame can settle."""
        if not self.fits(answer.scene):
            return False
        if self.prediction and (answer.scene.rows.target or self.prediction != answer.winning_class):
            return False
        return not self.finding or bool(FINDINGS[self.finding](answer))

    def met_on(self, scene: Scene) -> bool:
        """Whether a board is one on which the goal could have been reached. It is all that a hand-in can show."""
        if not self.seen_in(Answer(scene)) or (self.k_lowered_below and scene.state.k >= self.k_lowered_below):
            return False
        if self.added_among is not None:
            return added_stranger_among(Move(scene.but(edits=()), scene), self.added_among)
        return not self.needs_scores or finish(self.scored_in(scene))[0]

    def reached_by(self, move: Move) -> bool:
        """Whether the move itself did it. The route and the scores are judged apart."""
        if (self.by and move.turned.isdisjoint(self.by)) or not self.fits(move.after):
            return False
        if not (read_link(self.before).items() <= move.before.state.values().items() and self.seen_in(move.answer)):
            return False
        if self.k_lowered_below:
            return move.after.state.k < min(move.before.state.k, self.k_lowered_below)
        if self.added_among is not None:
            return added_stranger_among(move, self.added_among)
        if "x" not in self.by and self.by:
            return True
        # What a link put there is not found by nudging the query, or by turning some other dial.
        if not (self.fits(move.before) and self.seen_in(move.earlier)):
            return True
        return bool(self.finding and move.earlier.indices[0] != move.answer.indices[0])

    def scored_in(self, scene: Scene) -> Steps[tuple[bool, str]]:
        """The parts that need cross-validation: whether they hold, and the figures that decide it."""
        k = scene.state.k
        mine, *others = yield from accuracies(scene, [k, *self.as_good_as])
        if self.beats:
            dial, value = self.beats
            other = scene.but(**{dial: value})
            (theirs,) = yield from accuracies(other, [other.state.k])
            rival = f"k = {value}" if dial == "k" else value
            return mine > theirs, f"On this shuffle: {mine:.3f}, against {theirs:.3f} for {rival}."
        if others:
            good = round(max(others) - mine, 3) <= AS_GOOD
            return good, "" if good else f"k = {k} scores {mine:.3f}. Another k scores {max(others):.3f}."
        return mine < self.accuracy_below, ""
