"""Whatever goes wrong, the page never hangs and never shows an answer for another state."""

import numpy as np
import pytest
from playwright.sync_api import expect

from knn_build.output import write_site
from tests.browser.support import hosted
from tests.marks import slow_except
from tests.samples import table

AT_START = [
    ("pyodide", "wasm"),
    *[(name, "bin") for name in ("stdlib", "board", "lesson")],
    *[(name, "js") for name in ("pyodide", "pyodide.asm", "worker", "main", "shared")],
]
FAULTS = ["missing", "truncated", "stalled", "mistyped"]
CAUSES = {"missing": "missing", "truncated": "damaged", "stalled": "stalled", "mistyped": "not sent as JavaScript"}


def hurry(board, until):
    """Run the page's clock ahead, once all that can arrive has had time to."""
    for _ in range(30):
        board.page.wait_for_timeout(1000)
        board.page.clock.run_for(8_000)
        if until.is_visible():
            return


@pytest.mark.parametrize("fault", slow_except(FAULTS, "missing", "truncated"))
@pytest.mark.parametrize(("stem", "suffix"), slow_except(AT_START, ("board", "bin"), ("worker", "js")))
@pytest.mark.quick
def test_a_broken_runtime_file_is_named_and_a_retry_mends_it(blank, host, stem, suffix, fault):
    host.faults[host.name(stem, suffix)] = fault
    board = blank()
    if fault == "stalled":
        board.page.clock.install()
    board.page.goto(host.url, wait_until="commit")
    if fault != "mistyped" or stem in ("main", "shared"):  # only the page's own scripts depend on their type
        if fault == "stalled":
            hurry(board, board.page.locator("[data-ref=retry]"))
        expect(board.root).to_have_attribute("data-engine", "failed")
        expect(board.page.locator("[data-ref=engine-message]")).to_contain_text(CAUSES[fault])
        expect(board.prediction).to_be_visible()
        expect(board.page.get_by_test_id("accuracy-raw")).to_be_visible()
        host.faults.clear()
        board.page.dispatch_event("[data-ref=retry]", "click")  # after a stall, the page may be first to try again
    expect(board.ready().open("x=38.1&y=14").prediction).to_have_text("Gentoo")


def test_without_its_head_start_the_page_still_works(blank, host):
    host.faults[host.name("early", "js")] = "missing"
    board = blank()
    board.page.goto(host.url + "#x=38.1&y=14")
    expect(board.ready().prediction).to_have_text("Gentoo")


@pytest.mark.parametrize("fault", FAULTS[:3])
def test_without_the_lattice_the_board_waits_for_python(blank, host, fault):
    host.faults[host.name("lattice-standardised-5-0", "bin")] = fault
    board = blank()
    board.page.goto(host.url + "#x=37.2&y=13.8")
    expect(board.ready().prediction).to_have_text("Gentoo")


@pytest.mark.parametrize("fault", FAULTS[:3])
@pytest.mark.parametrize("pack", ["extras", "python"])
def test_a_broken_later_pack_costs_only_its_feature(blank, host, pack, fault):
    host.faults[host.name(pack, "bin")] = fault
    board = blank()
    board.page.clock.install()
    board.page.goto(host.url)
    board.ready()
    note = board.page.locator("[data-ref=engine-message]" if pack == "extras" else "#distance-cell .cell-note")
    board.page.click("[data-tab=score]" if pack == "extras" else "#distance-cell .run")
    board.query.press("k")
    expect(board.page.locator("[data-ref=verdict]")).to_contain_text("9 votes")
    if fault == "stalled":
        hurry(board, note.get_by_text("stalled"))
    expect(note).to_contain_text(CAUSES[fault])
    host.faults.clear()
    board.page.dispatch_event("[data-ref=retry]" if pack == "extras" else "#distance-cell .run", "click")
    expect(board.page.locator(".instrument")).to_contain_text("At k = 9" if pack == "extras" else "your distance")


def test_a_redeploy_before_a_later_pack_asks_for_a_reload_and_keeps_the_state(blank, host, session):
    board = blank()
    del host.files[host.name("extras", "bin")], host.files[host.name("tables", "bin")]
    board.page.goto(host.url + "#k=7")
    board.ready()
    board.unfold("rows")
    board.page.click("[data-ref=resample]")
    expect(board.page.locator("[data-ref=engine-message]")).to_contain_text("reload the page")
    assert board.idle().differences(session, "k=7") == {}
    assert "sample" not in board.link()
    board.upload(table())
    expect(board.page.get_by_test_id("data-summary")).to_contain_text("reload the page")


@pytest.mark.parametrize("death", ["setTimeout(() => { throw new Error('gone'); })", "setTimeout(() => close())"])
def test_the_worker_dies_in_the_middle_of_a_drag(blank, host, session, death):
    board = blank()
    board.page.clock.install()
    board.page.goto(host.url + "#k=7&regions=on")
    board.ready().drag(board.handle(), board.pixel(50, 20), release=False)
    board.idle().page.workers[0].evaluate(death)
    board.page.wait_for_timeout(100)
    board.page.mouse.move(*board.pixel(38, 14), steps=4)
    board.page.mouse.up()
    if "close" in death:  # it went without a word, so only its silence shows it
        expect(board.prediction).to_be_hidden()
        board.page.clock.run_for(11_000)
    expect(board.prediction).to_have_text("Gentoo")
    assert board.ready().position() == pytest.approx((38, 14), abs=0.1)
    assert board.differences(session, board.link()) == {}


def test_storage_history_and_the_clipboard_are_denied(blank, host):
    board = blank()
    board.page.add_init_script("""
        const deny = () => { throw new DOMException("denied", "SecurityError"); };
        for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, {get: deny});
        history.pushState = history.replaceState = navigator.clipboard.writeText = deny;""")
    board.page.goto(host.url)
    board.ready().page.locator("#units").get_by_role("link", name="raw", exact=True).click()
    board.page.keyboard.press("k")
    board.unfold("share")
    board.page.uncheck("[data-ref=shortcuts]")
    board.page.click("[data-ref=copy-link]")
    expect(board.page.locator("[data-ref=share] textarea").first).to_have_value(host.url + "#x=38&y=14&k=9&units=raw")
    assert board.problems == []


def test_opened_as_a_file(blank, site, tmp_path):
    write_site(tmp_path, site)
    board = blank()
    board.page.goto((tmp_path / "index.html").as_uri())
    expect(board.root).to_have_attribute("data-engine", "failed")
    expect(board.page.locator("[data-ref=engine-message]")).to_contain_text("python3 -m http.server")
    expect(board.prediction).to_be_visible()


@pytest.mark.quick
def test_an_old_browser_gets_the_lesson_and_a_message(blank, host):
    board = blank()
    board.page.add_init_script("delete window.DecompressionStream")
    board.page.goto(host.url)
    expect(board.page.locator("[data-ref=engine-message]")).to_contain_text("too old")
    expect(board.page.get_by_test_id("accuracy-by-k")).to_be_visible()


def test_the_policy_stops_the_page_and_its_worker_reaching_another_origin(blank, host):
    board = blank()
    board.page.goto(host.url)
    board.ready()
    attempt = """url => new Promise((done) => {
        const request = new XMLHttpRequest();
        request.onloadend = () => done(request.status);
        request.open("GET", url);
        request.send();
    })"""
    with hosted({"index.html": b""}) as other:
        assert [place.evaluate(attempt, other.url) for place in (board.page, board.page.workers[0])] == [0, 0]
        assert other.requests == []


@pytest.mark.parametrize("seed", [0, 1])
def test_after_a_long_run_of_random_actions_the_page_equals_cpython(visit, session, seed):
    random = np.random.RandomState(seed)
    board = visit(viewport={"width": 1366, "height": 2400}, reduced_motion="reduce")
    page = board.page
    expect(board.root).to_have_attribute("data-wired", "")
    press = """(pick) => {
        const all = [...document.querySelectorAll(
            "[data-dial]:not([type=number]), .knn-board button, .hits path, a.show"
        )].filter((e) => !e.closest("[data-ref=share], #own-data") && (e.matches("a") === pick < 0.1));
        const control = all[Math.floor(((pick * 997) % 1) * all.length)];
        if (control.matches("select")) control.selectedIndex = Math.floor(((pick * 31) % 1) * control.length);
        else if (control.type === "range") control.value = 1 + Math.floor(((pick * 31) % 1) * 9);
        else return control.dispatchEvent(new MouseEvent("click", {bubbles: true, cancelable: true}));
        control.dispatchEvent(new Event("input"));
    }"""

    def somewhere():
        return board.pixel(random.uniform(31, 61), random.uniform(12.5, 22))

    for step in range(1, 241):
        roll = random.uniform()
        if roll < 0.2:
            board.drag(somewhere(), somewhere())
        elif roll < 0.4:
            board.query.press(random.choice(["k", "s", "r", "ArrowUp", "Shift+ArrowLeft", "Enter"]))
        else:
            page.evaluate(press, random.uniform())
        if step % 40 == 0:
            board.ready().page.locator("[name=units]:checked").dispatch_event("input")  # clears any notice
            link = board.idle().link()
            assert board.idle().differences(session, link) == {}
            assert page.input_value("[data-ref=k]") == session.scene(link).state.values()["k"]
