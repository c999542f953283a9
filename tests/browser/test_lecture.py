"""The lecture, the hidden answer, and the board in a real reveal.js deck."""

import re
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.support import hosted

REVEAL = Path(__file__).parents[2] / "node_modules/reveal.js/dist"
DECK = """<!doctype html><link rel="stylesheet" href="reveal.css"><div class="reveal"><div class="slides">
<section><iframe src="{}board.html?dials=k,units,table#hide=on" width="100%" height="600" style="border:0"
sandbox="allow-scripts allow-same-origin"></iframe></section><section>Two</section><section>Three</section></div></div>
<script src="reveal.js"></script><script>Reveal.initialize({{width: 960, height: 640, transition: "none"}})</script>"""
SPILLING = """() => [document.documentElement, ...document.querySelectorAll(".tab-panel")]
  .filter((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.dataset.ref ?? "page")"""


def click_in_deck(page, element):
    """reveal.js scales its slides, which Playwright does not allow for in a frame from another origin."""
    across, down = element.evaluate("""(element) => {
      const {x, y, width, height} = element.getBoundingClientRect();
      return [(x + width / 2) / innerWidth, (y + height / 2) / innerHeight];
    }""")
    box = page.locator("iframe").bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def at_step(board, number):
    expect(board.page.get_by_test_id("slide")).to_have_attribute("data-slide", str(number))
    expect(board.page.locator("#slide [data-testid=board]")).to_have_attribute("data-answered", "yes")


@pytest.mark.quick
def test_asking_the_room_and_moving_on_after_the_board_was_touched(visit):
    board = visit("lecture.html#slide=7").ready()
    keys = board.page.keyboard
    expect(board.prediction).to_have_text("")
    assert "Adelie plumage" not in board.page.locator("body").aria_snapshot()
    keys.press("h")
    expect(board.prediction).to_have_text("Adelie")
    expect(board.page.locator(".instrument")).to_have_attribute("data-revealing", "")
    board.page.get_by_role("radio", name="Standardised").click()
    expect(board.prediction).to_have_text("Gentoo")
    keys.press("ArrowRight")
    at_step(board, 8)
    expect(board.prediction).to_have_text("")
    assert board.page.url.endswith("#slide=8")
    board.plot.click()
    keys.press("PageUp")
    at_step(board, 7)
    expect(board.prediction).to_have_text("Gentoo")
    assert board.position() == (38, 14)


def test_every_step_fits_every_screen_and_prints_its_own_picture_before_python_arrives(visit, host):
    host.faults[host.name("pyodide", "wasm")] = "held"
    board = visit("lecture.html", has_touch=True, reduced_motion="reduce")
    page = board.page
    for width, height in (1920, 1080), (1280, 720), (1024, 768):
        page.set_viewport_size({"width": width, "height": height})
        for number in range(1, 21):
            at_step(board, number)
            assert page.evaluate(SPILLING) == [], (width, number)
            page.keyboard.press("PageDown")
        page.keyboard.press("Home")
    board.idle = lambda: board  # it cannot be, while Python is held back
    board.touch(((400, 250), (100, 260)))
    at_step(board, 2)

    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(prefer_css_page_size=True))) == 20
    page.emulate_media(media="print")
    verdicts = page.locator("#handout [data-slot=prediction]")
    expect(verdicts).to_have_count(20)
    assert [verdicts.nth(index).text_content() for index in (0, 6, 7)] == ["Chinstrap", "Adelie", "Gentoo"]


def test_the_printed_steps_do_not_wait_for_an_animation(visit):
    page = visit("lecture.html").ready().page
    page.emulate_media(media="print")
    expect(page.locator("#handout .slide")).to_have_count(20)
    assert page.evaluate("document.getAnimations().length") == 0


def test_the_test_set_is_opened_on_the_k_that_the_room_chose_and_a_clicker_can_reveal_it(visit):
    board = visit("lecture.html#slide=14").ready()
    for key in "kkk":
        board.page.keyboard.press(key)
    board.page.keyboard.press("PageDown")
    at_step(board, 15)
    expect(board.page.get_by_test_id("test-accuracy")).to_have_text("")
    board.page.keyboard.press("b")
    expect(board.page.locator("#slide .test-words")).to_contain_text("At k = 25, test accuracy 0.9")


def test_a_hidden_link_gives_nothing_away_without_its_scripts(blank, host):
    host.faults[host.name("main", "js")] = "missing"
    board = blank()
    board.page.goto(host.url + "board.html#hide=on")
    expect(board.root).to_have_attribute("data-engine", "failed")
    assert not re.search("wins|plumage|4 votes", board.page.locator("body").aria_snapshot())


def test_copy_as_a_slide(visit):
    board = visit("#x=38&y=14&k=3&regions=on", permissions=["clipboard-read", "clipboard-write"]).ready()
    board.unfold("share")
    board.page.get_by_role("button", name="Copy as a slide").click()
    expect(board.page.locator("[data-ref=share]")).to_contain_text("Copied")
    (slide,) = tomllib.loads(board.page.evaluate("navigator.clipboard.readText()"))["slides"]
    assert slide["state"] == {"x": 38, "y": 14, "k": 3, "units": "standardised", "regions": "on"}


@pytest.mark.parametrize("origin", ["same", "other"])
def test_in_reveal_js_the_board_fits_and_gives_the_keys_back(blank, host, origin):
    files = {name: (REVEAL / name).read_bytes() for name in ("reveal.js", "reveal.css")}
    files["deck.html"] = DECK.format(host.url).encode()
    host.files |= files
    with hosted(files) as other:
        page = blank(viewport={"width": 1280, "height": 720}).page
        page.goto((host.url if origin == "same" else other.url.replace("127.0.0.1", "localhost")) + "deck.html")
        frame = page.frames[1]
        expect(frame.locator("html")).to_have_attribute("data-engine", "ready")
        assert page.evaluate("Reveal.getCurrentSlide().scrollHeight") <= 640
        assert "page" not in frame.evaluate(SPILLING)

        click_in_deck(page, frame.get_by_label("One neighbour more"))
        expect(frame.locator("[data-ref=k]")).to_have_value("6")
        page.keyboard.press("h")
        expect(frame.get_by_test_id("prediction")).to_have_text("Chinstrap")
        for key in "ArrowRight", "PageDown":
            click_in_deck(page, frame.get_by_test_id("board"))
            page.wait_for_function("document.activeElement.matches('iframe')")
            for index in 1, 2:
                page.keyboard.press(key)
                page.wait_for_function(f"Reveal.getIndices().h === {index}")
            page.evaluate("Reveal.slide(0)")
            page.locator("iframe").screenshot()  # waits until it is drawn, and so can be clicked


def test_the_lecture_is_axe_clean(visit):
    board = visit("lecture.html#slide=2", reduced_motion="reduce", bypass_csp=True).ready()
    board.page.add_script_tag(path=REVEAL.parents[1] / "axe-core/axe.min.js")
    assert board.page.evaluate("async () => (await axe.run()).violations.map((found) => found.id)") == []
