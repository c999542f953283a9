"""Hand-ins as they really arrive, the marks that they earn, and the settings behind them."""

import csv
import io
import zipfile
from pathlib import Path

import pytest

from knn_build.assemble import lesson_files
from knn_build.config import parse_config
from knn_build.errors import BuildError
from knn_build.lab import Lab
from knn_build.lesson.context import Lesson
from knn_build.subject import load_subject
from tests.lab.support import SOLUTIONS, desk_for, hand_in, outcome

SETTINGS = """
sections = ["exercises"]
withhold_answers = true
[lab]
tasks = { distance = 2, vote = 0.5 }
exercise_points = 0.25
[[lab.questions]]
id = "overfit"
question = "Which k overfits?"
choices = [1, 15, "none"]
[[lab.questions]]
id = "score"
question = "What does k = 5 score?"
answer = 0.96517
tolerance = 0.01
[[exercises]]
question = "Why?"
answer = "A secret reason."
"""


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as opened:
        for name, content in files.items():
            opened.writestr(name, content)
    return archive.getvalue()


def marks(desk, name, content):
    for work in desk("read", content, file=name)["work"]:
        cases = {task: desk("cases", task=task, seed=1)["cases"] for task in work["code"]}
        outcomes = {task: outcome(task, code, cases[task]) for task, code in work["code"].items()}
        desk("mark", number=work["number"], seed=1, outcomes=outcomes)
    return list(csv.DictReader(io.StringIO(desk("results")["csv"])))


def test_version_1_is_marked_and_no_tick_is_believed(desk, lab):
    """Students' files are kept, so this one must never need editing."""
    content = """{"format": "knn-hand-in", "version": 1, "lesson": "LESSON", "student": "s123",
        "saved": "2027-01-04T12:00:00.000Z", "cells": {"free-cell": "print(1)"}, "answers": {},
        "code": {"distance": "def distance(a, b): return np.linalg.norm(a - b)", "vote": "def vote(labels): pass"},
        "exercises": {"even-k": {"guess": "x", "done": "x=45&y=17&k=5"}, "reversal": {"done": "x=38&y=14&units=raw"}},
        "passed": {"vote": true}, "total": 7}""".replace("LESSON", lab.assignment.lesson)
    (row,) = marks(desk, "a.json", content.encode("utf-8-sig"))
    assert row == {"student": "s123", **dict.fromkeys(SOLUTIONS, "0"), "distance": "1", "total": "1"}
    assert "meet 1 of" in desk("results")["slots"]["scripts"]["rows"][0]["cells"]["about"]


def test_a_course_systems_zip_with_every_kind_of_trouble(desk, lab):
    lesson, one = lab.assignment.lesson, {"vote": SOLUTIONS["vote"]}
    files = {
        "s1_assignsubmission_file_/knn.json": hand_in("=SUM(A1)", lesson),
        "s2_1_2_work.zip": zipped({"knn.json": hand_in("S2", lesson, one)}),
        "s3.json.txt": hand_in("s2 ", lesson, {"vote": "def vote(labels): return max(labels)"})
        .decode()
        .encode("utf-16"),
        "s4.json": hand_in("s4", "another", one),
        "s5.json": hand_in("s5", lesson)[:50],
        "s6.json": b" " * 300_000,
        "s7.json": hand_in("s7", lesson, version=2),
        "s8.json": hand_in(["s8"], lesson, [1], exercises={"island": {"done": "edits=add_1&k=1"}, "rare": 3}),
        "s9.pdf": b"%PDF",
        "__MACOSX/._s4.json": b"",
        "index.html": b"",
    }
    rows = marks(desk, "all.zip", zipped(files))
    assert [(row["student"], row["total"]) for row in rows] == [
        *[("'=SUM(A1)", "7"), ("S2", "1"), ("s2", "0"), ("s4", "1")],
        *((name, "0") for name in ("s5.json", "s6.json", "s7.json", "s8.json", "s9.pdf")),
    ]
    causes = [
        "",
        "Duplicate",
        "Duplicate",
        "another lesson",
        "damaged",
        "200 kB",
        "later release",
        "no name",
        "not a hand-in",
    ]
    assert [cause in row["notes"] for cause, row in zip(causes, rows, strict=True)] == [True] * 9
    hardest = {row["cells"]["name"]: row["cells"] for row in desk("results")["slots"]["hardest"]["rows"]}
    assert (list(hardest)[-1], hardest["vote"]["count"]) == ("vote", "2 of 5")
    assert "The largest label in place of the commonest (1)" in hardest["vote"]["causes"]


def test_too_many_files_are_refused_unread(desk):
    reply = desk("read", zipped({f"{number}.json": b"{}" for number in range(1001)}), file="all.zip")
    assert "the limit is 1,000" in reply["error"]


@pytest.fixture(scope="module")
def withheld():
    return Lesson(load_subject(parse_config(SETTINGS, Path())))


def test_withheld_questions_are_marked_by_the_instructors_own_hand_in(withheld):
    lab = Lab(withheld)
    desk, lesson = desk_for(lab, withheld.session), lab.assignment.lesson
    assert lab.assignment.most_points == 2 + 0.5 + 1 + 1 + 0.25 * 16
    answers = {"overfit": "1", "score": "0,96"}
    work = hand_in("s1", lesson, answers=answers, exercises={"reversal": {"done": "x=38&y=14&units=raw"}})
    assert marks(desk, "a.json", work)[0]["overfit"] == "0"
    slots = desk("results")["slots"]
    assert slots["lacks-key"] == {"hidden": None}
    assert [row["cells"]["name"] for row in slots["hardest"]["rows"]] == ["distance", "vote"]
    cells = slots["scripts"]["rows"][0]["cells"]
    assert [cells[f"points for {name}"]["text"] for name in ("distance", "overfit", "total")] == ["2", "–", "–"]
    assert "no answer to score" in desk("key", hand_in("key", lesson, answers={"overfit": "1"}))["error"]
    assert desk("key", hand_in("key", lesson, answers={"overfit": "1", "score": "0.965"})) == {}
    assert desk("results")["csv"].splitlines() == [
        "student,distance,vote,overfit,score,exercises,total",
        "s1,2,0.5,1,1,0.25,4.75",
    ]


@pytest.mark.slow
def test_what_is_withheld_is_nowhere_in_the_site(withheld, site):
    secrets = [b"0.96517", b"A secret reason", b"data-right>", b"data-number=", b"Show a solution", b"A solution"]
    pages = b"".join(content for name, content in lesson_files(withheld).items() if name.endswith(".html"))
    assert [secret for secret in secrets if secret in pages] == []
    assert all(secret in site["index.html"] + site["lab.html"] for secret in secrets[2:])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[lab]\ntasks = { distnace = 1 }", "did you mean `distance`"),
        ("[lab]\ntasks = ['distance']", "with their points"),
        ("[lab]\ntasks = { vote = -1 }", "0 or more"),
        ("[[lab.questions]]\nid = 'a'\nquestion = 'q'", "withhold_answers"),
        ("[[lab.questions]]\nid = 'total'\nquestion = 'q'\nanswer = 1", "column of the marks"),
        ("[[lab.questions]]\nid = 'a'\nquestion = 'q'\nanswer = 'c'\nchoices = ['a', 'b']", "not one of the choices"),
        ("[[lab.questions]]\nid = 'a'\nquestion = 'q'\nanswer = 'c'", "must be a number"),
    ],
)
def test_a_mistake_in_the_settings_is_named(text, said):
    with pytest.raises(BuildError, match=said):
        Lab(Lesson(load_subject(parse_config(f"sections = []\n{text}", Path()))))
