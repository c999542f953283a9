"""Any right answer passes, and a wrong one is told what is wrong with it."""

from types import SimpleNamespace

import numpy as np
import pytest

from knn_board import Dataset, Session
from knn_build.config import Config
from knn_build.lab import Lab
from knn_core.tables import read_table
from tests.lab.support import SOLUTIONS, checked, desk_for, outcome

HEADS = {task: code.splitlines()[0] for task, code in SOLUTIONS.items()}
ORDER = "np.argsort([distance(row, query) for row in X])"
SCORES = "[accuracy([predict(X_train, y_train, row, k) for row in X_valid], y_valid) for k in ks]"
RIGHT = [
    ("distance", "return np.linalg.norm(a - b)"),
    ("distance", "import math; return math.dist(a, b)"),
    ("distance", "a -= b; return np.float32(np.sqrt(a @ a))"),
    ("nearest", "return sorted(range(len(X)), key=lambda i: (distance(X[i], query), -i))[:k]"),
    ("nearest", "return tuple(np.argsort(((X - query) ** 2).sum(axis=1))[:k])"),
    ("nearest", "return (i for _, i in sorted((distance(r, query), i) for i, r in enumerate(X))[:k])"),
    ("vote", "return max(set(labels), key=labels.count)"),
    ("vote", "names, counts = np.unique(labels, return_counts=True); return names[counts.argmax()]"),
    ("vote", "import statistics; print(labels); return statistics.mode(labels[::-1])"),
    ("predict", "return vote(y[nearest(X, query, k)])"),
    ("predict", "return vote(y[row] for row in nearest(X, query, k))"),
    ("standardise", "return [[(v - np.mean(c)) / np.std(c) for v, c in zip(row, zip(*train))] for row in other]"),
    ("accuracy", "return np.mean(predicted == actual)"),
    ("best_k", f"return ks[np.argmax({SCORES})]"),
]
WRONG = [
    ("distance", "return sum((a - b) ** 2)", "No square root"),
    ("distance", "return ((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2) ** 0.5", "Only two features"),
    ("distance", "return np.linalg.norm(a[:2] - b[:2])", "Only two features"),
    ("distance", "return np.sqrt(sum((a - b) ^ 2))", "^ in place of **"),
    ("distance", "return sum((x - y) ^ 2 for x, y in zip(a, b)) ** 0.5", "^ in place of **"),
    ("distance", "return sqrt(sum((a - b) ** 2))", "Python does not know sqrt alone"),
    ("distance", "print(np.linalg.norm(a - b))", "Printing in place of returning"),
    ("distance", "pass", "Nothing is returned"),
    ("nearest", f"return {ORDER}[::-1][:k]", "Farthest first"),
    ("nearest", f"return {ORDER}[:k + 1]", "k + 1 neighbours"),
    ("nearest", f"return {ORDER}[1:k + 1]", "The nearest is skipped"),
    ("nearest", "return sorted(distance(row, query) for row in X)[:k]", "Distances in place of row numbers"),
    ("nearest", "return np.argsort([distance(row[:2], query[:2]) for row in X])[:k]", "Only two features"),
    ("vote", "return max(labels)", "The largest label in place of the commonest"),
    (
        "vote",
        "from collections import Counter; return max(Counter(labels))",
        "The largest label in place of the commonest",
    ),
    ("predict", "return vote(y[nearest(X, query, min(k + 1, len(X)))])", "k + 1 neighbours"),
    ("predict", "return y[nearest(X, query, k)[0]]", "Only the nearest row"),
    ("standardise", "return (other - other.mean(axis=0)) / other.std(axis=0)", "Scaling by the other set's mean"),
    ("standardise", "return (other - other.mean(axis=0)) / train.std(axis=0)", "Scaling by the other set's mean"),
    ("accuracy", "return sum(predicted == actual)", "The count in place of the share"),
    ("best_k", f"return ks[np.argmin({SCORES})]", "The worst k"),
    ("best_k", f"return max({SCORES})", "The score in place of the k"),
]


def code_of(task, body):
    return f"{HEADS[task]}\n    {body}"


@pytest.mark.parametrize("seed", range(6))
def test_right_answers_pass_and_usual_mistakes_are_named(desk, seed):
    for task, code in [*SOLUTIONS.items(), *((task, code_of(task, body)) for task, body in RIGHT)]:
        assert checked(desk, task, code, seed)["passed"], code
    for task, body, mistake in WRONG:
        feedback = checked(desk, task, code_of(task, body), seed)
        assert (feedback["passed"], feedback["mistake"].partition(":")[0]) == (False, mistake), body


def test_the_smallest_failing_case_is_shown_with_expected_and_got(desk):
    feedback = checked(desk, "distance", code_of("distance", "return sum((a - b) ** 2)"))
    assert (feedback["call"], feedback["expected"], feedback["got"]) == ("distance(a=[4, 6], b=[7, 2])", "5", "25")


@pytest.mark.parametrize(
    ("code", "said", "line"),
    [
        ("def vote(labels)\n    pass", "SyntaxError", 1),
        ("def vote(labels):\n    x = 1\n    return label", "NameError", 3),
        ("def voting(labels): pass", "no function called vote", 0),
        ("def vote(labels):\n    return input()", "cannot wait for typing", 2),
        ("import tensorflow", "cannot install tensorflow", 1),
        ("from knn_core.votes import winner", "writing it yourself", 0),
        ("raise SystemExit", "SystemExit", 1),
        ("def vote(labels):\n    return iter(int, 1)", "far too many", 0),
    ],
)
def test_code_that_fails_says_why_and_where(desk, code, said, line):
    feedback = checked(desk, "vote", code)
    assert (feedback["passed"], said in feedback["got"], feedback["line"]) == (False, True, line)


@pytest.mark.parametrize("report", ["", "[]", '{"results": 3}', '{"results": []}', '{"passed": true}', "[" * 9999])
def test_a_forged_report_earns_nothing(desk, report):
    assert not desk("check", task="vote", seed=0, outcome={"report": report})["passed"]


@pytest.mark.parametrize("columns", [2, 3])
def test_a_regression_lesson_has_counterparts(columns):
    values = np.random.RandomState(0).uniform(0, 50, (3000, columns)).round(2)
    table = ",".join([*"ab"[: columns - 1], "price"]) + "\n" + "\n".join(",".join(map(str, row)) for row in values)
    dataset = Dataset.from_selection(read_table(table).select("price"))
    lab = Lab(
        SimpleNamespace(config=Config(), dataset=dataset, exercises=[], flip=None, scene=Session(dataset).scene(""))
    )
    assert len(lab.session.scene("").rows.X) < 410
    desk = desk_for(lab, lab.session)
    names = [task.name for task in lab.assignment.tasks]
    assert names == ["distance", "nearest", "average", "predict", "standardise", "error", "best_k"]
    assert [checked(desk, task, lab.solution(task))["passed"] for task in names] == [True] * 7
    assert "which is right" in drawn(desk, "predict", lab.solution("predict"))["their-prediction"]


def drawn(desk, picture, code, **earlier):
    line = 0
    while True:
        request = {"picture": picture, "link": "", "line": line}
        result = outcome(
            "nearest" if picture == "nearest" else "predict", code, desk("pose", **request)["cases"], **earlier
        )
        reply = desk("draw", outcome=result, **request)
        if not (line := reply["next"]):
            return reply["slots"]


def test_the_students_functions_draw_the_board_and_their_bugs_show(desk):
    slots = drawn(desk, "nearest", SOLUTIONS["nearest"])
    assert (len(slots["their-threads"]["rows"]), slots["their-misses"]["d"]) == (5, "")
    assert "misses the 5" in drawn(desk, "nearest", code_of("nearest", f"return {ORDER}[::-1][:k]"))["their-nearest"]
    across_only = code_of("distance", "return abs(a[0] - b[0])")
    assert "misses" in drawn(desk, "nearest", SOLUTIONS["nearest"], distance=across_only)["their-nearest"]
    assert (
        "not a list of row numbers" in drawn(desk, "nearest", code_of("nearest", "return [0.5, 'a']"))["their-nearest"]
    )
    assert drawn(desk, "map", SOLUTIONS["predict"])["their-errors"]["d"] == ""
    assert "crossed cells" in drawn(desk, "map", code_of("predict", "return y[nearest(X, query, 1)[0]]"))["their-map"]
