"""What the model makes of the query: its neighbours, their votes and the result."""

from functools import cached_property

import numpy as np

from knn_board.model.scene import Scene
from knn_core import votes
from knn_core.arrays import Floats, Ints

COUNTABLE = 25
"""Up to this many neighbours are each shown apart from the others, and as a vote of their own."""
MOST_NUMBERED = 9
"""Up to this many, a neighbour's mark has its rank written on it."""
MOST_LISTED = 400
"""No more neighbours than this are listed or drawn. The vote and the reach still use all k."""
RUNNERS_UP = 6


class Answer:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._query = scene.measured(scene.query[None])
        k = scene.state.k
        self.around_distances, self.around = self.nearest(min(k + RUNNERS_UP, scene.available))
        """The neighbours, and then the next few rows."""
        self.distances, self.indices = self.around_distances[:k], self.around[:k]
        self.codes: Ints = scene.rows.codes[self.indices]
        self.weights = votes.neighbour_weights(self.distances, scene.state.weights)

    @cached_property
    def listed(self) -> tuple[Floats, Ints]:
        """The distances and rows to show: the neighbours or, in the steps before they are chosen, all rows."""
        if self.scene.state.lists_all:
            return self.nearest(min(self.scene.available, MOST_LISTED))
        return self.distances[:MOST_LISTED], self.indices[:MOST_LISTED]

    def nearest(self, count: int) -> tuple[Floats, Ints]:
        held = self.scene.held
        exclude = None if held is None else np.array([held])
        distances, indices = self.scene.model.kneighbors(self._query, count, exclude=exclude)
        return distances[0], indices[0]

    def tally(self, codes: Ints) -> Floats:
        """The votes, were the neighbours of these classes."""
        return votes.count_votes(codes, self.weights, len(self.scene.dataset.classes))

    @cached_property
    def votes(self) -> Floats:
        return self.tally(self.codes)

    @cached_property
    def leaders(self) -> list[int]:
        leading: list[int] = np.flatnonzero(votes.leaders(self.votes)).tolist()
        return leading

    def winner_by(self, ties: str) -> int:
        return int(votes.winner(self.votes, self.codes, ties))

    @cached_property
    def winner(self) -> int:
        return self.winner_by(self.scene.state.ties)

    @property
    def winning_class(self) -> str:
        return self.scene.dataset.classes[self.winner]

    @property
    def winning_phrase(self) -> str:
        return self.scene.dataset.phrases[self.winner]

    def share(self, code: int) -> float:
        return float(self.votes[code] / self.votes.sum())

    @cached_property
    def value(self) -> float:
        return float(votes.average(self.scene.rows.values[self.indices], self.weights))

    @cached_property
    def tied(self) -> Ints:
        """Every row that is exactly as far as the k-th, whether it got a place or not."""
        if self.around_distances[-1] > self.distances[-1]:  # the whole tie has been found already
            tied: Ints = self.around[self.around_distances == self.distances[-1]]
            return tied
        return self.scene.model.tied_with_last(self._query[0], exclude=self.scene.held)

    @cached_property
    def left_out(self) -> Ints:
        """The rows that lost the last place only by coming later in the table."""
        return self.tied[self.tied > int(self.indices[-1])]

    @property
    def contested_places(self) -> int:
        return len(self.tied) - len(self.left_out)
