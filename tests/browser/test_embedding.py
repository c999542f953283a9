"""The board in other sites' frames."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.support import hosted

ALL_DIALS = "k,units,query,table,view,model,score,rows,share"


@contextmanager
def course_page(blank, host, paths, width=800, sandbox="allow-scripts allow-same-origin"):
    frames = [
        f'<iframe src="{host.url}{path}" width="{width}" height="680" sandbox="{sandbox}" style="border:0"></iframe>'
        for path in paths
    ]
    with hosted({"index.html": '<p style="height:900px"></p>'.join(frames).encode()}) as course:
        page = blank(viewport={"width": 1366, "height": 720}).page
        page.goto(course.url.replace("127.0.0.1", "localhost"))
        yield page, page.frames[1:]


def test_only_a_board_in_sight_has_a_python(blank, host):
    with course_page(blank, host, ["board.html#k=7"] * 5) as (page, frames):
        expect(frames[0].locator("html")).to_have_attribute("data-engine", "ready")
        frames[0].get_by_label("One neighbour more").click()
        assert sum(path.endswith(".wasm") for path in host.requests) == 1
        page.locator("iframe").last.scroll_into_view_if_needed()
        expect(frames[4].locator("html")).to_have_attribute("data-engine", "ready")
        expect(frames[0].locator("html")).to_have_attribute("data-engine", "loading")
        page.evaluate("scrollTo(0, 0)")
        frames[0].get_by_label("One neighbour more").click()
        expect(frames[0].locator("[data-ref=verdict]")).to_contain_text("9 votes")


@pytest.mark.parametrize("width", [340, 520, 640, 800, 1200])
def test_the_frame_needs_no_scrollbar_and_shows_an_exercises_task(blank, host, width):
    paths = [f"board.html?dials={dials}#exercise=reversal" for dials in (ALL_DIALS, "k,units")]
    with course_page(blank, host, paths, width, "allow-scripts") as (page, (frame, plain)):
        fits = (
            "document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth"
        )
        expect(frame.locator("[data-ref=task]")).to_contain_text("units")
        for tab in frame.get_by_role("tab").all():
            tab.click()
            assert frame.evaluate(fits), tab.inner_text()
        assert frame.locator("[data-ref=share] :is(button, a):visible").all_inner_texts() == ["Copy link"]
        page.locator("iframe").last.scroll_into_view_if_needed()
        expect(plain.locator("[data-ref=task]")).to_be_visible()
        assert plain.evaluate(fits)
