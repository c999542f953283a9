"""A classroom's network: it drops, it comes back, and the site is redeployed meanwhile."""

import os
import re
import signal
import threading
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from knn_build.output import write_site
from knn_build.site_server import listen
from tests.samples import table

CACHED = """async () => {
  const [name, ...others] = await caches.keys();
  return [name, others, (await (await caches.open(name)).keys()).map(({url}) => url.split("/").pop())];
}"""


def settled(board, url, kept="all"):
    board.page.goto(url)
    expect(board.ready().root).to_have_attribute("data-kept", kept)
    return board


def redeployed(site):
    """The site with another title, style sheet and build."""
    (style,) = [name for name in site if name.startswith("assets/style.")]
    files = {name: content for name, content in site.items() if name != style} | {"assets/style.new.css": site[style]}
    for name in [name for name in site if name.endswith(".html")]:
        page = site[name].replace(style.encode(), b"assets/style.new.css").replace(b"<title>", b"<title>New ")
        files[name] = re.sub(rb'"build":"\w+"', b'"build":"the-next-build"', page)
    return files


def use_everything(board):
    expect(board.open("curve=on&noise=3").page.locator("[data-slot=curve-reading]")).to_contain_text("At k = 5")
    board.upload(table())
    expect(board.page.get_by_test_id("data-summary")).to_contain_text("Read 60")
    for cell in "#free-cell", "#distance-cell":
        board.page.dispatch_event(f"{cell} .run", "click")
        expect(board.page.locator(f"{cell} .cell-note")).to_have_text("Done.")


def test_everything_works_once_the_network_drops_even_with_no_service_worker(blank, host):
    board = settled(blank(), host.url)
    board.page.context.set_offline(True)
    use_everything(board)


def test_everything_works_after_a_reload_with_no_network(blank, host):
    board = settled(blank(service_workers="allow"), host.url)
    host.is_down = True
    board.page.reload()
    use_everything(board.ready())
    board.page.goto(host.url + "board.html#x=38.1&y=14")
    expect(board.ready().prediction).to_have_text("Gentoo")


def test_the_board_alone_keeps_all_that_its_buttons_need(blank, host):
    board = settled(blank(permissions=["clipboard-read", "clipboard-write"]), host.url + "board.html")
    board.page.context.set_offline(True)
    board.unfold("share")
    board.page.get_by_role("button", name="Copy as a slide").click()
    expect(board.page.locator("[data-ref=share]")).to_contain_text("Copied")


def test_a_redeploy_arrives_at_once_costs_only_its_changes_and_clears_the_old(blank, host, site):
    board = settled(blank(service_workers="allow"), host.url)
    host.files, host.requests = redeployed(site), []
    expect(settled(board, host.url + "index.html").page).to_have_title(re.compile("^New "))
    assert {path for path in host.requests if "/assets/" in path} == {"/course/knn/assets/style.new.css"}
    name, others, files = board.page.evaluate(CACHED)
    assert (name, others) == ("knn-explainer /course/knn/", [])
    assert [file for file in files if file.startswith("style.")] == ["style.new.css"]
    host.is_down = True
    board.page.reload()
    expect(board.ready().page).to_have_title(re.compile("^New "))


def test_half_a_redeploy_leaves_the_earlier_build_whole(blank, host, site):
    board = settled(blank(service_workers="allow"), host.url)
    host.files = redeployed(site)
    host.faults["assets/style.new.css"] = "missing"
    board.page.reload()
    board.ready().page.wait_for_timeout(1000)
    host.is_down = True
    board.page.reload()
    expect(board.ready().page).to_have_title("k-nearest neighbours")


def test_a_preview_never_shows_an_earlier_build(blank, site, tmp_path):
    write_site(tmp_path, site)
    with listen(tmp_path, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        board = settled(blank(service_workers="allow"), url)
        write_site(tmp_path, redeployed(site))
        expect(settled(board, url).page).to_have_title(re.compile("^New "))
        server.shutdown()


def test_a_reader_who_saves_data_gets_no_later_pack(blank, host):
    board = blank(service_workers="allow")
    board.page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    settled(board, host.url, "board").page.wait_for_timeout(4000)
    assert not [path for path in host.requests if re.search("/(extras|tables|python|workbooks|digits)[.]", path)]


@pytest.mark.quick
def test_the_download_is_tried_again_when_the_network_returns(blank, host):
    host.faults[host.name("board", "bin")] = "dropped"
    board = blank()
    board.page.goto(host.url + "#x=38.1&y=14")
    expect(board.root).to_have_attribute("data-engine", "failed")
    board.page.context.set_offline(True)
    host.faults.clear()
    board.page.context.set_offline(False)
    expect(board.ready().prediction).to_have_text("Gentoo")


def test_a_slow_download_says_how_long_it_has_left(blank, host):
    host.faults[host.name("pyodide", "wasm")] = "slow"
    board = blank()
    board.page.goto(host.url + "#k=7")
    expect(board.page.locator("[data-ref=engine-amount]")).to_contain_text(re.compile(r"about \d+ (s|min) left"))


@contextmanager
def asleep(browser):
    """Stop the pages' processes, workers included."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = [process["id"] for process in processes if process["type"] == "renderer"]
    for page in pages:
        os.kill(page, signal.SIGSTOP)
    try:
        yield
    finally:
        for page in pages:
            os.kill(page, signal.SIGCONT)


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_sleep_is_no_failure_in_a_download_or_in_slow_work(browser, blank, host):
    host.faults[host.name("board", "bin")] = "held"
    loading, working = blank(), blank()
    loading.page.goto(host.url)
    while not any("/board." in path for path in host.requests):
        loading.page.wait_for_timeout(50)
    host.faults.clear()
    working.page.goto(host.url)
    working.ready().upload(table(rows=30_000))
    expect(working.page.locator(".instrument")).to_have_attribute("data-source", "own")
    working.idle().unfold("score")
    expect(working.page.locator(".work")).to_be_visible()
    worker = working.page.workers[0]
    with asleep(browser):
        time.sleep(17)
    loading.page.wait_for_timeout(600)
    expect(loading.root).to_have_attribute("data-engine", "loading")
    host.released.set()
    loading.ready()
    assert working.idle().page.workers == [worker]
