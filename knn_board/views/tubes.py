"""The vote: a tube for each class, which holds a token for each vote or, if they are too many to count, a level."""

import math
from functools import lru_cache

from knn_board.model.answer import COUNTABLE, MOST_LISTED, MOST_NUMBERED, Answer
from knn_board.views import paths, verdict
from knn_board.views.slots import Slot, Slots
from knn_board.wording import exact, round_step


def tubes(answer: Answer, counted: bool) -> Slots:
    """Until the votes are `counted`, the tubes are empty."""
    scene = answer.scene
    k, weighted = scene.state.k, scene.state.weights == "distance"
    as_tokens = k <= COUNTABLE and not weighted
    per_segment = 1 if k <= COUNTABLE else int(round_step(max(k / COUNTABLE, 5)))

    rows: list[Slot] = []
    for code, name in enumerate(() if scene.rows.target else scene.dataset.classes):
        ranks = ((answer.codes == code).nonzero()[0] + 1).tolist() if counted else []
        wins = counted and code == answer.winner
        rows.append(
            {
                "class": f"{paths.hue(code)} winner" if wins else paths.hue(code),
                "data-testid": "votes",
                "data-class": name,
                "data-votes": exact(answer.votes[code] if counted else 0),
                "cells": {
                    "count": verdict.vote_text(answer, code) if counted else "?" if scene.state.hide else "0",
                    "unit": "" if weighted else "vote" if len(ranks) == 1 else "votes",
                    "tokens": {"rows": [_token(code, rank, k) for rank in ranks] if as_tokens else []},
                    "segments": {"rows": [] if as_tokens else _segments(answer, ranks, per_segment)},
                    "mark": paths.class_mark(code),
                    "name": name,
                },
            }
        )
    across = 1 if k <= 5 else 2 if k <= 12 else 3
    deep, digits = max(math.ceil(k / across), 3), 5 if weighted else len(str(k))
    caption = "One token, one vote"
    if weighted:
        caption = "Nearer votes weigh more"
    elif not as_tokens:
        caption = f"A segment is {per_segment:,} votes"
    return {
        "tubes": {
            "rows": rows,
            "style": f"--k:{k};--across:{across};--deep:{deep};--count:{digits}ch",
            "tabindex": None if arrangement(scene.dataset.classes) == "standing" else "0",  # they may scroll
        },
        "tubes-caption": "" if scene.rows.target else caption,
    }


@lru_cache(maxsize=256)
def _token(code: int, rank: int, k: int) -> Slot:
    cells = {"mark": paths.class_mark(code), "rank": str(rank) if k <= MOST_NUMBERED else ""}
    return {"data-rank": str(rank), "style": f"--turn:{rank / k:.2f}", "cells": cells}


def _segments(answer: Answer, ranks: list[int], per_segment: int) -> list[Slot]:
    """Each segment's share of the whole vote. It lists its neighbours, so that pointing at one can mark it."""
    segments: list[Slot] = []
    total = answer.votes.sum()
    for start in range(0, len(ranks), per_segment):
        members = ranks[start : start + per_segment]
        share = answer.weights[[rank - 1 for rank in members]].sum() / total
        listed = " ".join(str(rank) for rank in members if rank <= MOST_LISTED)
        segments.append({"data-rank": listed, "style": f"--share:{share:.2%}"})
    return segments


def arrangement(classes: tuple[str, ...]) -> str:
    """How the tubes leave room for every name in full: side by side, lying under their names, or as a list."""
    if len(classes) > 4:
        return "list"
    longest_words = [max(map(len, name.split()), default=0) for name in classes]
    return "standing" if sum(longest_words) <= 27 and max(map(len, classes), default=0) <= 16 else "lying"
