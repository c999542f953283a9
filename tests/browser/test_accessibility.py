"""WCAG 2.2 AA by axe-core, the keyboard, announcements, and the layout at every size."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.lab.support import hand_in
from tests.samples import table

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
MODES = [
    "regions=on&disagree=on&misses=on&weights=distance&metric=minkowski&pick=2&curve=on&tool=add&k=25",
    "task=regress&regions=on&view=true&hold=7&curve=on",
    "data=example&step=sort",
    "exercise=reversal&x=38&y=14&units=raw",
]


def violations(page, within="html"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("within => axe.run(within, {rules: {'target-size': {enabled: true}}})", within)["violations"]
    return [(rule["id"], node["target"], node["failureSummary"]) for rule in found for node in rule["nodes"][:3]]


def unfold_everything(board):
    board.page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true; })")
    board.page.wait_for_timeout(100)
    board.idle()


@pytest.mark.parametrize(("theme", "width"), [("light", 1366), ("dark", 1366), ("light", 390), ("dark", 390)])
def test_axe_finds_nothing(visit, theme, width):
    size = {"width": width, "height": 800}
    board = visit(color_scheme=theme, viewport=size, has_touch=width < 500, reduced_motion="reduce").ready()
    unfold_everything(board)
    assert violations(board.page) == []
    board.page.evaluate("scrollTo(0, 0)")
    for link, panel in zip(MODES, ["distance", "view", "nearest", "rows"], strict=True):
        assert violations(board.open(link).page, "#board") == []
        board.unfold(panel)
        assert violations(board.idle().page, "#board") == []
    for panel in "vote", "score", "share":
        board.unfold(panel)
        assert violations(board.idle().page, "#board") == []
    board.page.locator("[data-choose=k]").click()
    assert violations(board.page, "#board") == []
    board.upload(table([f"kind {n}" for n in range(12)]))
    expect(board.page.get_by_test_id("data-summary")).to_contain_text("Read 60")
    assert violations(board.idle().page, "#board, #own-data") == []


@pytest.mark.parametrize(("theme", "width"), [("light", 1366), ("dark", 320)])
def test_axe_finds_nothing_in_the_test_set_the_features_the_lab_or_the_marks(visit, theme, width):
    options = {"color_scheme": theme, "viewport": {"width": width, "height": 800}, "reduced_motion": "reduce"}
    board = visit("board.html", **options).ready()
    for link, panel in ("test=locked&fold=1", "test"), ("test=open", "test"), ("use=body_mass_g", "features"):
        board.open(link).unfold(panel)
        assert violations(board.idle().page) == []
    page = board.page
    page.goto(page.url.replace("board.html", "lab.html"))
    board.ready().write("#task-distance", "def distance(a, b):\n    return 'far' + 1  # wrong")
    page.get_by_test_id("check").first.click()
    expect(page.locator(".faulty")).to_be_visible()
    unfold_everything(board)
    assert (violations(page), page.evaluate("document.documentElement.scrollWidth")) == ([], width)
    page.goto(page.url.replace("lab.html", "mark.html"))
    page.get_by_test_id("hand-ins").set_input_files({"name": "a.json", "mimeType": "", "buffer": hand_in("s1", "", {})})
    expect(page.locator("#results")).to_be_visible()
    assert (violations(page), page.evaluate("document.documentElement.scrollWidth")) == ([], width)


@pytest.mark.quick
def test_axe_finds_nothing_on_the_board_page_or_after_a_failure(visit, blank, host):
    assert violations(visit("board.html").ready().page) == []
    host.faults[host.name("board", "bin")] = "missing"
    board = blank()
    board.page.goto(host.url + "#k=9")
    expect(board.root).to_have_attribute("data-engine", "failed")
    assert violations(board.page, "#board") == []


def test_tab_reaches_every_control_with_a_visible_focus(board):
    unfold_everything(board)
    reached = set()
    for _ in range(600):
        board.page.keyboard.press("Tab")
        focus = board.page.evaluate("""() => {
            const element = document.activeElement;
            const {left, top, width, height} = element.getBoundingClientRect();
            const over = document.elementFromPoint(left + width / 2, Math.max(top + Math.min(height / 2, 20), 1));
            const ringed = element.querySelector(".knob svg") ?? element.closest(".cm-editor") ?? element;
            return {
                name: element.dataset.dial ?? element.dataset.ref ?? element.id,
                last: element.textContent === "Licences",
                outlined: getComputedStyle(ringed).outlineStyle !== "none",
                editor: element.matches(".cm-content"),
                clear: !over?.closest("#dock") || !!element.closest("#dock"),
            };
        }""")
        assert focus["outlined"], focus
        assert focus["clear"], focus
        reached.add(focus["name"])
        if focus["editor"]:
            board.page.keyboard.press("Escape")
        if focus["last"]:
            break
    assert focus["last"]
    assert {"query", "k", "units", "x", "step", "file"} <= reached


def test_the_arrow_keys_reach_every_panel_and_tab_goes_into_it(board):
    board.page.get_by_role("tab", name="Nearest").focus()
    first_dials = []
    for _ in range(8):
        for key in "ArrowRight", "Tab":
            board.page.keyboard.press(key)
        first_dials.append(
            board.page.evaluate("document.activeElement.dataset.dial ?? document.activeElement.innerText")
        )
        board.page.keyboard.press("Shift+Tab")
    assert first_dials == ["metric", "", "weights", "regions", "Reshuffle", "test", "tool", "Copy link"]


def test_the_table_is_one_stop_and_the_focus_is_never_lost(board):
    page = board.open("k=101&metric=manhattan").page
    assert page.locator("[data-ref=table] button:not([tabindex='-1'])").count() == 1
    page.locator("[data-ref=table] button").first.focus()
    for key in "ArrowDown", "ArrowDown", "Enter":
        page.keyboard.press(key)
    expect(page.locator("[data-ref=working]")).to_be_focused()
    expect(page.locator("[data-ref=working]")).to_contain_text("To neighbour 3")
    page.locator(".notes button").press("Enter")
    expect(board.query).to_be_focused()


def test_the_verdict_is_announced_once_a_move_settles(board):
    board.page.evaluate("""() => {
        window.said = [];
        const speaker = document.querySelector("[data-ref=announcer]");
        new MutationObserver(() => said.push(speaker.textContent)).observe(speaker, {childList: true});
    }""")
    board.drag(board.handle(), board.pixel(35, 20), release=False)
    board.page.wait_for_timeout(700)
    board.page.mouse.move(*board.pixel(38, 14), steps=10)
    board.page.mouse.up()
    expect(board.page.locator("[data-ref=announcer]")).not_to_be_empty()
    assert board.page.evaluate("said") == ["Gentoo wins, with all 5 votes."]


@pytest.mark.parametrize(
    ("width", "height"),
    [(320, 568), (390, 844), (683, 384), (768, 1024), (1366, 768), (1920, 1080)],
)
def test_nothing_overflows_and_no_text_is_tiny(visit, width, height):
    """683 x 384 is a laptop at 200% zoom."""
    board = visit(viewport={"width": width, "height": height}).ready()
    if height > 600:
        for part in board.plot, board.prediction:
            expect(part).to_be_in_viewport(ratio=1)
    if width > 1000:
        for part in "[data-ref=k]", "[data-group=units]", ".tubes":
            expect(board.page.locator(part)).to_be_in_viewport(ratio=1)
    unfold_everything(board)
    for link in "", *MODES:
        assert board.open(link).page.evaluate("document.documentElement.scrollWidth") == width
    smallest = board.page.evaluate("""() => Math.min(...[...document.querySelectorAll("body *:not(math *)")]
        .filter((e) => !e.closest(".tokens, .gauge-values")) // ranks that the close-up and the table also give
        .filter((e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()) && e.getClientRects().length)
        .map((e) => Number.parseFloat(getComputedStyle(e).fontSize)
            * (({a, b}) => Math.hypot(a, b))(e.getScreenCTM?.() ?? {a: 1, b: 0})))""")
    assert smallest >= 10.5


def test_forced_colours_keep_the_votes_and_the_chosen_option_visible(visit):
    page = visit(forced_colors="active").ready().page

    def background(selector):
        return page.locator(selector).first.evaluate("e => getComputedStyle(e).backgroundColor")

    assert (
        page.get_by_test_id("vote-token").first.locator("path").evaluate("e => getComputedStyle(e).fill")
        == "rgb(0, 114, 178)"
    )
    assert background("[name=units]:checked + span") != background("[name=units]:not(:checked) + span")
