"""Reading the lesson with the board alongside."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import UNCOVERED
from tests.samples import table

SUBJECTS = {
    "working": "[data-ref=working]",
    "table": "[data-ref=table] tbody tr:nth-child(3)",
    "steps": "[data-ref=steps]",
    "curve": "[data-ref=curve-figure]",
    "resample": "[data-ref=resample]",
    "vote": ".tally",
}


@pytest.mark.parametrize("device", ["board", "phone"])
def test_every_show_me_link_shows_its_state_and_keeps_the_readers_place(visit, session, device):
    size = {"board": (1366, 650), "phone": (390, 660)}[device]
    board = visit(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce").ready()
    board.page.evaluate("document.querySelectorAll('section > details').forEach((fold) => fold.open = true)")
    links = board.page.locator("a.show:visible").all()
    assert len(links) > 40
    for link in links[:: 1 if device == "board" else 5]:
        link.evaluate("link => link.scrollIntoView({block: 'center'})")
        before = link.bounding_box()
        link.click()
        board.idle()
        expect(board.plot).to_be_in_viewport(ratio=0.95)
        assert link.evaluate("""link => {
            const {left, top, width, height} = link.getBoundingClientRect();
            return document.elementFromPoint(left + width / 2, top + height / 2) === link;
        }""")
        if subject := SUBJECTS.get(link.get_attribute("data-panel")):
            expect(board.page.locator(subject).first).to_be_in_viewport(ratio=0.9)
        if "exercise=" in link.get_attribute("href"):
            assert board.page.locator("[data-ref=task]").evaluate(UNCOVERED)
        if device == "board":
            assert link.bounding_box() == before
        assert board.differences(session, link.get_attribute("href")) == {}


def test_the_board_can_be_put_away_without_moving_the_text(phone):
    link = phone.page.get_by_role("link", name="everywhere they disagree")
    link.click()
    phone.idle().page.wait_for_timeout(700)
    before = link.bounding_box()
    phone.page.click("#undock")
    expect(phone.plot).not_to_be_in_viewport()
    assert link.bounding_box() == before


def test_back_and_forward_and_the_contents_list(board):
    page = board.page
    board.open("k=9")
    page.locator("#contents").get_by_text("Units").click()
    assert sum(board.idle().votes().values()) == 9
    page.locator("#units").get_by_role("link", name="raw", exact=True).click()
    expect(board.prediction).to_have_text("Adelie")
    page.go_back()
    expect(board.prediction).to_have_text("Chinstrap")
    expect(page.locator("[data-ref=k]")).to_have_value("9")
    page.go_forward()
    expect(board.prediction).to_have_text("Adelie")


@pytest.mark.parametrize(("size", "most"), [((1366, 650), 17_800), ((390, 660), 26_900)])
def test_what_shows_unfolded_stays_short(visit, size, most):
    page = visit(viewport={"width": size[0], "height": size[1]}, has_touch=size[0] < 500).page
    page.evaluate("document.fonts.ready")
    assert page.evaluate("document.documentElement.scrollHeight") <= most
    assert page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_a_link_to_a_place_inside_a_fold_opens_it(visit):
    page = visit("#k=9&section=digit-numbers").page
    expect(page.locator("#digit-numbers")).to_be_in_viewport()


def test_the_copied_program_runs_in_scikit_learn(visit):
    board = visit(
        "#x=38&y=14&k=7&units=raw&metric=manhattan", permissions=["clipboard-read", "clipboard-write"]
    ).ready()
    board.page.click("#copy-script")
    expect(board.page.locator(".snippet [role=status]")).to_contain_text("Copied")
    program, printed = board.page.evaluate("navigator.clipboard.readText()"), []
    exec(program, {"print": printed.append})
    assert 'n_neighbors=7, metric="manhattan"' in program
    assert printed == [board.prediction.inner_text()]


@pytest.mark.parametrize("size", [[1366, 650], [1280, 650], [390, 660]])
def test_the_dials_an_exercise_needs_are_in_sight_and_hold_still(visit, size):
    board = visit(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce").ready()
    board.page.locator("[data-exercise=scaling]").get_by_text("Start on the board").click()
    board.idle()
    needed = [board.page.locator(part) for part in ("[data-add='seed=1']", "[data-add='k=1']", "[value=raw]")]
    on_top = """e => { const box = e.getBoundingClientRect();
        return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === e; }"""
    assert [control.evaluate(on_top) for control in needed] == [True] * 3
    before = needed[1].bounding_box()
    board.open("x=41.6&y=17.2&k=4&curve=on&exercise=scaling")
    assert needed[1].bounding_box() == before


def read(board, section):
    """Scroll to a section, and give the board time to follow."""
    board.page.evaluate("id => document.getElementById(id).scrollIntoView()", section)
    board.page.wait_for_timeout(400)
    return board.idle()


def test_the_board_follows_the_reading_and_is_given_back_at_the_top(board):
    board.page.keyboard.press("k")
    expect(read(board, "regression").prediction).to_have_text("4008 g")
    assert board.plot.bounding_box()["width"] > 390
    expect(read(board, "ties").page.locator("[data-ref=verdict]")).to_contain_text("tie with")
    expect(board.page.get_by_role("tab", name="Vote")).to_have_attribute("aria-selected", "true")
    board.page.reload()
    expect(read(board.ready(), "regression").prediction).to_have_text("4008 g")


@pytest.mark.quick
def test_scrolling_back_up_restores_the_readers_board(board):
    board.page.keyboard.press("k")
    read(board, "regression")
    assert sum(read(board, "board").votes().values()) == 9


def test_an_opened_link_stays_until_the_reader_lets_it_go(visit):
    board = visit("#x=38&y=14").ready()
    board.page.keyboard.press("k")
    board.link()
    board.page.reload()
    expect(read(board.ready(), "regression").prediction).to_have_text("Gentoo")
    board.page.get_by_role("button", name="Let the board follow the text").click()
    expect(board.prediction).to_have_text("4008 g")


def test_the_readers_edits_exercise_and_table_are_never_overridden(board):
    page = board.page
    board.unfold("rows")
    page.get_by_role("radio", name="Add", exact=True).check()
    page.mouse.click(*board.pixel(34, 14))
    assert "edits=add" in read(board, "regression").link()
    page.locator("[data-exercise=reversal]").get_by_text("Start on the board").click()
    assert "exercise=reversal" in read(board, "regression").link()
    board.upload(table())
    expect(page.get_by_test_id("data-summary")).to_contain_text("Read 60")
    assert list(read(board, "regression").votes()) == ["ash", "elm", "oak"]


def test_on_a_phone_the_board_makes_way_for_an_error_under_the_code(phone):
    phone.write("#distance-cell", "def distance(a, b): return a[7]")
    phone.page.click("#distance-cell .run")
    output = phone.page.locator("#distance-cell output")
    expect(output).to_contain_text("IndexError")
    phone.page.wait_for_timeout(500)
    assert output.evaluate(UNCOVERED)
