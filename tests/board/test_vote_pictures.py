"""The close-up, the tubes, the handle and the penguin."""

import re
from itertools import combinations

import numpy as np
import pytest

from knn_board import Answer, Dataset, Session
from knn_board.views.frame import frame
from knn_core.tables import read_table
from tests.board.test_frames import line_of
from tests.samples import table


def numbers(text):
    return np.array(re.findall(r"-?[\d.]+", text), float)


def marks(slots, role="close-up-neighbour"):
    """Nearest first."""
    rows = slots["close-up-marks"]["rows"][::-1]
    return [row for row in rows if row["data-testid"] == role or role in row["class"].split()]


def places(slots, role="close-up-neighbour"):
    return np.array([numbers(row["transform"]) for row in marks(slots, role)])


@pytest.mark.parametrize("dials", ["x=38&y=14", "k=25&units=raw", "k=101", "noise=4&k=9", "task=regress&hold=7"])
@pytest.mark.parametrize(("metric", "p"), [("euclidean", 2), ("manhattan", 1), ("chebyshev", np.inf), ("minkowski", 3)])
def test_every_neighbour_is_drawn_at_its_true_distance(session, dials, metric, p):
    link = f"{dials}&metric={metric}"
    slots, distances = session.whole_frame(link)["slots"], Answer(session.scene(link)).distances
    assert np.linalg.norm(places(slots), p, axis=1) == pytest.approx(78 * distances / distances[-1], abs=0.15)
    assert np.linalg.norm(places(slots, "outside"), p, axis=1).min() > 77.9
    if metric != "euclidean":
        assert np.linalg.norm(numbers(slots["close-up-reach"]["d"]).reshape(-1, 2), p, axis=1) == pytest.approx(
            78, 1e-3
        )


def test_the_close_up_is_in_the_distances_own_units(session):
    # Neighbour 4 at the opening point is 0.6 mm shorter and 0.3 mm deeper.
    x, y = places(session.whole_frame("")["slots"])[3]
    assert y / x == pytest.approx((0.3 / 1.972) / (0.6 / 5.452), rel=0.01)
    x, y = places(session.whole_frame("units=raw")["slots"])[3]
    assert y / x == pytest.approx(0.3 / 0.6, rel=0.01)


@pytest.mark.parametrize("x", [1, 3])
def test_rows_at_the_same_place_can_be_counted(x):
    session = line_of([1] * 40 + [9], "AB" * 20 + "A")
    spots = places(session.whole_frame(f"x={x}&y=0&k=5")["slots"])
    assert min(np.hypot(*(a - b)) for a, b in combinations(spots, 2)) > 12
    assert [label["text"] for label in session.whole_frame(f"x={x}&y=0&k=30")["slots"]["close-up-labels"]["rows"]] == [
        "×30"
    ]


def test_a_row_that_loses_a_tie_in_distance_stands_on_the_reach():
    slots = line_of([0.1, 0.3, 5], "ABB").whole_frame("x=0.2&y=0&k=1")["slots"]
    assert places(slots, "tied").tolist() == [[78, 0]]


def test_a_heavier_vote_has_a_larger_mark(session):
    sizes = [
        numbers(row["cells"]["mark"]["transform"])[0] for row in marks(session.whole_frame("weights=distance")["slots"])
    ]
    assert sizes == sorted(sizes, reverse=True)
    assert sizes[0] > 1.4 * sizes[-1]


def test_a_very_large_k_is_shown_by_a_sample_that_reaches_the_edge():
    slots = Session(Dataset.from_selection(read_table(table(rows=3000)).select())).whole_frame("k=1001")["slots"]
    assert (len(marks(slots)), marks(slots)[-1]["data-rank"]) == (334, "1001")
    assert slots["close-up-caption"].endswith("1 in 3 shown")
    assert slots["portrait"]["hidden"] == ""


@pytest.mark.parametrize(
    ("dials", "as_tokens"), [("k=1", True), ("k=25", True), ("k=26", False), ("weights=distance", False)]
)
def test_each_neighbour_is_in_its_own_tube_once(session, dials, as_tokens):
    answer = Answer(session.scene(dials))
    for code, tube in enumerate(session.whole_frame(dials)["slots"]["tubes"]["rows"]):
        tokens, segments = tube["cells"]["tokens"]["rows"], tube["cells"]["segments"]["rows"]
        assert not (segments if as_tokens else tokens)
        ranks = [int(rank) for thing in tokens + segments for rank in thing["data-rank"].split()]
        assert ranks == (np.flatnonzero(answer.codes == code) + 1).tolist()
        if not as_tokens:
            assert sum(numbers(s["style"])[0] for s in segments) == pytest.approx(100 * answer.share(code), abs=0.05)


def test_each_step_adds_its_own_part(session):
    def shown(step):
        slots = session.whole_frame(f"step={step}")["slots"]
        ranked = any(row["cells"]["rank"] for row in slots["close-up-marks"]["rows"])
        tokens = any(tube["cells"]["tokens"]["rows"] for tube in slots["tubes"]["rows"])
        return [bool(slots["close-up-labels"]["rows"]), ranked, bool(slots["close-up-reach"]["d"]), tokens]

    assert [shown(step) for step in ("measure", "sort", "keep", "vote")] == [
        [True, False, False, False],
        [False, True, False, False],
        [False, True, True, False],
        [False, True, True, True],
    ]


@pytest.mark.parametrize("k", [1, 5, 25, 101, 342])
def test_the_knob_is_on_the_plot_and_clear_of_every_neighbour(session, k):
    random = np.random.RandomState(k)
    for x, y in [(30, 12), (62, 22.5), (45, 12), *random.uniform((30, 12), (62, 22.5), (20, 2)).round(1)]:
        link = f"x={x}&y={y}&k={k}"
        turn, stem = numbers(re.sub("--[a-z]+", "", session.whole_frame(link)["slots"]["stem"]["style"]))
        scene = session.scene(link)
        knob = scene.view.project(scene.place) + 640 * stem * np.array(
            [np.cos(np.radians(turn)), np.sin(np.radians(turn))]
        )
        assert ((knob > 22) & (knob < (618, 458))).all()
        assert np.hypot(*(scene.view.project(scene.rows.places[Answer(scene).indices]) - knob).T).min() > 30


def test_the_penguin_has_the_querys_bill_and_the_winners_plumage(session):
    def bird(link):
        slots = session.whole_frame(link)["slots"]
        length, depth = numbers(slots["bill"]["transform"])[2:]
        return slots["portrait"]["data-plumage"], round(length / depth, 1), slots["bill-length"], slots["bill-depth"]

    assert bird("x=38&y=19") == ("Adelie", 2, "length 38.0 mm", "depth 19.0 mm")
    assert bird("x=49&y=14") == ("Gentoo", 3.5, "length 49.0 mm", "depth 14.0 mm")
    assert bird("fy=body_mass_g&x=51&y=3600")[::3] == ("Chinstrap", "")
    assert bird("task=regress")[0] == bird("step=sort")[0] == "unknown"


def test_in_regression_no_reminder_speaks_of_hatching(session):
    notes = session.whole_frame("task=regress&disagree=on")["slots"]["notes"]["rows"]
    assert [row["cells"]["button"]["text"] for row in notes] == ["regression"]


@pytest.mark.parametrize("dials", ["k=25", "k=25&pick=3", "k=9&weights=distance", "k=9&task=regress", "step=sort"])
@pytest.mark.parametrize("name", ["threads", "close-up-threads"])
def test_a_drag_draws_the_same_threads_with_one_path_for_each_look(session, dials, name):
    answer = Answer(session.scene(dials))
    at_rest, mid_drag = (frame(answer, mid_drag)[name]["rows"] for mid_drag in (False, True))

    def strokes(rows):
        return sorted((row["class"], row["style"] or "", part) for row in rows for part in row["d"].split("M")[1:])

    assert strokes(mid_drag) == strokes(at_rest)
    assert len(mid_drag) == len({(row["class"], row["style"]) for row in at_rest})
    assert [row["data-rank"] for row in at_rest] == [str(rank + 1) for rank in range(len(at_rest))]


def test_each_step_offers_the_next_and_the_first_sort_has_no_tie(session, lesson):
    link, steps = "step=measure", []
    while buttons := session.whole_frame(link)["slots"]["notes"]["rows"]:
        steps.append(link := buttons[0]["cells"]["button"]["data-set"])
    assert steps == ["step=sort", "step=keep", "step=vote"]
    for answer in lesson.small_example:
        assert np.diff(answer.around_distances[:4]).min() > 0.05
