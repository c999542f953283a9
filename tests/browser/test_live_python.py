"""The code cells."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import SUB_PATH
from tests.samples import table


def run(board, cell, code=None):
    if code is not None:
        board.write(f"#{cell}-cell", code)
    board.page.click(f"#{cell}-cell .run")
    return board.page.locator(f"#{cell}-cell output")


@pytest.mark.quick
def test_the_cell_runs_the_pipeline_and_shows_values_and_tracebacks(board):
    expect(run(board, "free")).to_have_text("Chinstrap")
    code = "import statistics, decimal, pickle\nX.shape, round(float(np.linalg.det(np.cov(X.T))))"
    expect(run(board, "free", code)).to_have_text("((342, 2), 110)")
    expect(run(board, "free", "help(np.sort)")).to_contain_text("Return a sorted copy")
    output = run(board, "free", "print('<b>before</b>')\n1 / 0")
    expect(output).to_contain_text('<b>before</b> Traceback (most recent call last): File "<your code>", line 2')
    expect(output).to_contain_text("ZeroDivisionError")
    for code, error in {"def f(:": "SyntaxError", "exit()": "SystemExit", "import pandas": "ModuleNotFound"}.items():
        expect(run(board, "free", code)).to_contain_text(error)


def test_an_endless_loop_costs_nothing(board):
    board.upload(table())
    expect(board.page.get_by_test_id("data-summary")).to_contain_text("Read 60")
    code = "while True: print(len(X))"
    expect(run(board, "free", code)).to_contain_text("Further output is not shown")
    board.query.press("k")
    assert sum(board.idle().votes().values()) == 9
    board.page.click("#free-cell .stop")
    expect(board.page.locator("#free-cell textarea")).to_have_value(code)
    expect(run(board, "free", "print(sorted(set(y.tolist())))")).to_have_text("['ash', 'elm', 'oak']")


def test_an_own_distance_drives_the_board(board, session):
    board.open("x=38&y=14&k=3&regions=on&misses=on")
    run(board, "distance", "def distance(a, b):\n    return abs(a[0] - b[0])")
    expect(board.prediction).to_have_text("Adelie")
    session.use_distance(lambda a, b: abs(a[0] - b[0]))
    assert board.idle().differences(session, "x=38&y=14&k=3&regions=on&misses=on") == {}
    board.page.get_by_role("button", name="your distance").click()
    expect(board.prediction).to_have_text("Gentoo")


def test_a_faulty_distance_is_reported_and_switched_off(board):
    for code, error in {
        "x = 1": "must define a function distance(a, b)",
        "def distance(a, b): return a[7]": "IndexError",
        "def distance(a, b): return -1": "-1",
        "def distance(a, b): return None": "None",
    }.items():
        expect(run(board, "distance", code)).to_contain_text(error)
        expect(board.idle().prediction).to_have_text("Chinstrap")


def test_stop_recovers_the_board_with_its_state_and_table(board):
    board.upload(table())
    expect(board.page.get_by_test_id("data-summary")).to_contain_text("Read 60")
    board.open("data=own&k=7&units=raw")
    votes = board.votes()
    for code, stop in {
        "def distance(a, b):\n  while True: pass": "[data-ref=halt]",
        "while True: pass": "#distance-cell .stop",
    }.items():
        run(board, "distance", code)
        board.page.wait_for_timeout(500)
        board.page.click(stop)
        expect(board.ready().prediction).to_be_visible()
        assert board.votes() == votes
        expect(board.page.locator("#distance-cell textarea")).to_have_value(code)


def test_no_link_runs_code(visit, host):
    board = visit("#metric=custom&custom=on&code=print(1)&distance=1").ready()
    expect(board.page.locator("#free-cell output")).to_be_empty()
    assert SUB_PATH + host.name("python", "bin") not in host.requests


@pytest.mark.parametrize("cell", ["free", "distance"])
def test_all_of_numpy_works_and_prints(board, cell):
    board.open("noise=3&task=regress")
    code = """import numpy.ma, numpy.fft, numpy.polynomial, numpy.strings, numpy.testing, numpy.typing, numpy.rec
print(np.unique(y), np.median(X, axis=0), np.linalg.inv([[2]]), np.random.default_rng(0).integers(1))
def distance(a, b): return abs(a[0] - b[0])"""
    expect(run(board, cell, code)).to_have_text("['Adelie' 'Chinstrap' 'Gentoo'] [44.45 17.3 ] [[0.5]] 0")


def test_a_link_puts_the_built_in_distance_back(board, session):
    run(board, "distance")
    expect(board.page.locator(".notes")).to_contain_text("your distance")
    board.page.locator("#units").get_by_role("link", name="standardised", exact=True).first.click()
    expect(board.page.locator(".notes")).not_to_contain_text("your distance")
    assert board.idle().differences(session, "x=38&y=14") == {}


def test_code_outlives_a_reload_without_running(board):
    board.write("#free-cell", "if True:")
    board.page.keyboard.type("\nprint(1)")
    board.page.reload()
    expect(board.ready().page.locator("#free-cell textarea")).to_have_value("if True:\n    print(1)")
    expect(board.page.locator("#free-cell output")).to_be_empty()


def test_variables_last_until_a_fresh_start(board):
    expect(run(board, "free", "X = X[:3]\nmine = 4\nmine")).to_have_text("4")
    expect(run(board, "free", "len(X) + mine")).to_have_text("7")
    board.page.get_by_role("button", name="Start afresh").click()
    expect(run(board, "free")).to_contain_text("NameError")
    expect(board.page.locator("#free-cell .faulty")).to_have_text("len(X) + mine")
    expect(run(board, "free", "input()")).to_contain_text("cannot wait for typing")
