"""Writing k-NN, handing it in and marking it, in real Python."""

import csv
import io
import json
import re

import pytest
from playwright.sync_api import expect

from knn_build.assemble import site_files
from knn_build.config import read_config
from knn_build.subject import load_subject
from tests.browser.support import hosted
from tests.lab.support import SOLUTIONS, hand_in

WRONG_DISTANCE = "def distance(a, b):\n    return sum((a - b) ** 2)"


def task(board, name):
    return board.page.locator(f"[data-testid=task][data-task={name}]")


def check(board, name, code, status):
    board.write(f"#task-{name}", code)
    task(board, name).get_by_test_id("check").click()
    expect(task(board, name)).to_have_attribute("data-status", status)
    return task(board, name).get_by_test_id("feedback")


def files(**contents):
    return [{"name": f"{name}.json", "mimeType": "application/json", "buffer": each} for name, each in contents.items()]


def marks(board):
    with board.page.expect_download(timeout=120_000) as download:
        board.page.get_by_test_id("marks").click(timeout=120_000)
    return list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def lesson_id(site):
    return re.search(r'"lesson": "(\w+)"', site["lab.html"].decode())[1]


@pytest.mark.quick
def test_from_a_wrong_answer_to_a_mark(visit):
    lab = visit("lab.html").ready()
    expect(check(lab, "distance", WRONG_DISTANCE, "failed")).to_contain_text("No square root")
    check(lab, "vote", SOLUTIONS["vote"], "passed")
    check(lab, "nearest", SOLUTIONS["nearest"], "passed")
    expect(lab.page.locator("[data-slot=their-threads] path")).to_have_count(5)
    lab.page.get_by_test_id("student").fill("<b>s1</b>")
    with lab.page.expect_download() as download:
        lab.page.get_by_test_id("hand-in").click()
    content = download.value.path().read_bytes()
    assert json.loads(content)["code"]["distance"] == WRONG_DISTANCE

    marking = visit("mark.html")
    marking.page.get_by_test_id("hand-ins").set_input_files(files(one=content))
    (row,) = marks(marking)
    assert (row["student"], row["distance"], row["vote"], row["total"]) == ("<b>s1</b>", "0", "1", "2")
    marking.page.get_by_role("button", name="<b>s1</b>").click()
    expect(marking.page.get_by_role("dialog")).to_contain_text("sum((a - b) ** 2)")


def test_a_hand_in_restores_the_work_on_another_device(visit, site):
    lab = visit("lab.html").ready()
    code = {"distance": WRONG_DISTANCE, "predict": SOLUTIONS["predict"]}
    lab.page.set_input_files("#earlier-work", files(broken=b"{"))
    expect(lab.page.locator("#hand-in-note")).to_contain_text("your work is as it was")
    exercises = {"reversal": {"done": "x=38&y=14&units=raw"}}
    lab.page.set_input_files("#earlier-work", files(mine=hand_in("s1", lesson_id(site), code, exercises=exercises)))
    expect(task(lab, "predict")).to_have_attribute("data-status", "passed")
    expect(task(lab, "distance")).to_have_attribute("data-status", "failed")
    lab.page.reload()
    expect(lab.page.get_by_test_id("student")).to_have_value("s1")
    expect(task(lab, "distance").get_by_test_id("feedback")).to_contain_text("No square root")
    expect(lab.page.locator("[data-slot=their-map]")).to_contain_text("every cell is right")
    lab.page.get_by_role("link", name="Back to the lesson").click()
    expect(lab.page.locator("[data-exercise=reversal]")).to_have_attribute("data-done", "")


def test_the_editor_indents_marks_errors_and_lets_the_keyboard_go(visit):
    lab = visit("lab.html").ready()
    page, editor = lab.page, task(lab, "distance").locator(".cm-content")
    editor.fill("")
    page.keyboard.type("def distance(a, b):\nx = 1\nreturn y")
    page.keyboard.press("Control+Enter")
    expect(editor.locator(".faulty")).to_have_text("    return y")
    page.keyboard.press("Tab")
    expect(editor).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(task(lab, "distance").get_by_test_id("check")).to_be_focused()
    expect(check(lab, "distance", "while True: pass", "failed")).to_contain_text("endless loop")
    check(lab, "distance", SOLUTIONS["distance"], "passed")


SNOOP = """
import js, pyodide_js
seen = [name for name in ("indexedDB", "caches", "fetch", "postMessage", "self") if hasattr(js, name)]
import builtins, os
if seen or hasattr(builtins, "spoilt") or os.path.exists("/tmp/left"):
    raise SystemExit(f"reached {seen}")
builtins.spoilt = open("/tmp/left", "w")
import numpy
numpy.argsort = None
"""


def test_bad_code_costs_only_its_own_task(visit, site):
    lesson, few = lesson_id(site), {name: SOLUTIONS[name] for name in ("distance", "nearest", "vote")}
    board = visit("mark.html").ready()
    origins = []
    board.page.on("worker", lambda worker: origins.append(worker.url.partition(":")[0]))
    pile = {
        "loop": few | {"distance": "while True: pass"},
        "hog": few | {"distance": "kept = []\nwhile True: kept.append(bytearray(10**8))"},
        "crash": few | {"distance": "import os; os._exit(1)"},
        "forger": {"vote": "import json; json.dumps = lambda _: '{\"missing\": true}'"},
        **{name: {"vote": SNOOP + few["vote"]} for name in ("snoop1", "snoop2", "snoop3")},
        "honest": SOLUTIONS,
    }
    hand_ins = files(**{name: hand_in(name, lesson, code) for name, code in pile.items()}, damaged=b"\xff")
    board.page.get_by_test_id("hand-ins").set_input_files(hand_ins)
    assert [row["total"] for row in marks(board)] == ["2", "2", "2", "0", "1", "1", "1", "7", "0"]
    for cause in "endless loop", "out of memory", "not valid JSON":
        expect(board.page.locator("#results")).to_contain_text(cause)
    assert set(origins) == {"data"}  # such a worker has no origin, and so no storage
    assert board.page.evaluate("localStorage.length") == 0
    board.problems.clear()  # Python's crash is logged


def test_marking_can_be_cancelled_and_refuses_too_many(visit, site):
    page = visit("mark.html").ready().page
    slow = hand_in("s", lesson_id(site), {"vote": "while True: pass"})
    page.get_by_test_id("hand-ins").set_input_files(files(**{f"s{number}": slow for number in range(20)}))
    expect(page.locator("#mark-note")).to_contain_text("of 20")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#mark-note")).to_contain_text("Cancelled")
    expect(page.get_by_test_id("marks")).to_be_disabled()
    expect(page.get_by_test_id("hand-ins")).to_be_enabled()
    page.get_by_test_id("hand-ins").set_input_files(files(**{f"s{number}": b"{}" for number in range(1001)}))
    expect(page.locator("#mark-note")).to_contain_text("more than 1,000")


def test_the_key_marks_the_questions_and_is_asked_for_again_by_a_new_python(blank, tmp_path):
    settings = tmp_path / "lesson.toml"
    settings.write_text(
        'withhold_answers = true\nsections = []\n[[lab.questions]]\nid = "sum"\nquestion = "What is 2 + 2?"'
    )
    site = site_files(load_subject(read_config(settings)))
    right, wrong = (hand_in(answer, lesson_id(site), {}, answers={"sum": answer}) for answer in "45")
    with hosted(site) as host:
        board = blank()
        board.page.goto(host.url + "mark.html")
        board.ready().page.set_input_files("#key", files(mine=right))
        expect(board.page.locator("#key-note")).to_have_text("The key is mine.json.")
        board.page.get_by_test_id("hand-ins").set_input_files(files(right=right, wrong=wrong))
        assert [row["sum"] for row in marks(board)] == ["1", "0"]
        board.page.dispatch_event("[data-ref=retry]", "click")
        expect(board.page.locator("#key-note")).to_contain_text("Choose the key once more")


def test_the_lab_works_with_no_network_after_a_visit_to_the_lesson(blank, host):
    lab = blank(service_workers="allow")
    lab.page.goto(host.url)
    expect(lab.root).to_have_attribute("data-kept", "all")
    host.is_down = True
    lab.page.goto(host.url + "lab.html")
    check(lab.ready(), "distance", SOLUTIONS["distance"], "passed")
