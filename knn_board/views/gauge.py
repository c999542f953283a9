"""In regression, the gauge that shows the neighbours' values and their mean."""

from knn_board.model.answer import COUNTABLE, MOST_LISTED, MOST_NUMBERED, Answer
from knn_board.model.maps import bands
from knn_board.model.rows import Rows
from knn_board.views import paths
from knn_board.views.slots import Slot, Slots, at, shown
from knn_board.wording import exact


def gauge_scale(rows: Rows) -> Slots:
    edges = bands(rows) if rows.target else []
    scale = [paths.shade(band, edges).slot() for band in range(len(edges) - 1)]
    every = 2 if len(scale) < 7 or len(scale) % 3 else 3
    ticks = [{"style": at(index / len(scale)), "text": exact(edges[index])} for index in range(0, len(edges), every)]
    title = rows.target.heading if rows.target else ""
    return {"gauge-title": title, "gauge-scale": {"rows": scale}, "gauge-ticks": {"rows": ticks}}


def gauge_reading(answer: Answer, counted: bool) -> Slots:
    rows = answer.scene.rows
    if not (rows.target and counted):
        return {"gauge-values": {"rows": []}, "gauge-mean": shown(False, style=None), "gauge-mean-text": ""}
    low, *_, high = bands(rows)
    k = answer.scene.state.k
    lanes = min(k, 5 if k <= COUNTABLE else 12)
    listed = answer.indices[:MOST_LISTED]
    colours = paths.colours(rows, listed)
    marks: list[Slot] = []
    # Neighbours with like values take different lanes, so that they do not hide each other.
    for turn, rank in enumerate(rows.values[listed].argsort(kind="stable").tolist()):
        index = int(listed[rank])
        place = at((rows.values[index] - low) / (high - low))
        mark = paths.class_mark(int(rows.codes[index])) | colours[rank].slot()
        cells = {"mark": mark, "rank": str(rank + 1) if k <= MOST_NUMBERED else ""}
        marks.append(
            {"style": f"{place};--lane:{(turn % lanes + 0.5) / lanes:.0%}", "data-rank": str(rank + 1), "cells": cells}
        )
    size = 1.55 if k <= MOST_NUMBERED else 0.95 if k <= COUNTABLE else 0.55
    return {
        "gauge-values": {"rows": marks, "style": f"--size:{size}em"},
        "gauge-mean": shown(True, style=at((answer.value - low) / (high - low))),
        "gauge-mean-text": f"mean {rows.target.estimate(answer.value)}",
    }
