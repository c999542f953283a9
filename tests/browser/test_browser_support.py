"""Browsers that lack a feature or have a fault, as far as Chromium can be made to act like them."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import with_worker_prefix

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3_1 like Mac OS X) {WEBKIT}"
AGENTS = {
    "iPhone": f"{IPHONE} Version/18.3 Mobile/15E148 Safari/604.1",
    "Chrome on an iPhone": f"{IPHONE} CriOS/133.0.6943.84 Mobile/15E148 Safari/604.1",
    "an app on an iPhone": f"{IPHONE} Mobile/15E148",
    "iPad": f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT} Version/18.5 Safari/605.1.15",
}

# Notes the exports of each module that is instantiated and has a `ref.test`, the instruction that crashes iOS 18.
# It goes by the bytes, not by name, so it also sees a module that a later Pyodide adds or renames.
WATCH_FOR_GC = """
globalThis.gcModules = [];
const risky = new WeakSet();
const { compile, instantiate, Instance, Module } = WebAssembly;
const mark = (module, source) => {
  const bytes = new Uint8Array(source);
  if (bytes.length < 4096 && bytes.some((byte, at) => byte === 0xfb && bytes[at + 1] === 0x14)) risky.add(module);
  return module;
};
const note = (module) => risky.has(module) && gcModules.push(Module.exports(module).at(-1).name);
WebAssembly.compile = async (bytes) => mark(await compile(bytes), bytes);
WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => mark(new Module(bytes), bytes) });
WebAssembly.instantiate = (module, imports) => (note(module), instantiate(module, imports));
WebAssembly.Instance = new Proxy(Instance, { construct: (_, given) => (note(given[0]), new Instance(...given)) });
"""


def run_first_in_the_worker(host, script):
    host.files = with_worker_prefix(host.files, script)


def gc_modules(board):
    return sorted(board.page.workers[0].evaluate("gcModules"))


def test_chromium_keeps_wasm_gc(host, visit):
    run_first_in_the_worker(host, WATCH_FOR_GC)
    assert gc_modules(visit().ready()) == ["JsvError_Check", "trampoline_call"]


@pytest.mark.parametrize("device", AGENTS)
def test_ios_gets_a_working_board_without_wasm_gc(host, visit, session, device):
    run_first_in_the_worker(host, WATCH_FOR_GC)
    link = "x=38.1&y=14&k=7&weights=distance"
    board = visit(f"#{link}", user_agent=AGENTS[device]).ready()
    assert gc_modules(board) == []
    assert board.differences(session, link) == {}


def test_so_does_an_ios_app_that_calls_itself_chrome(host, visit, session):
    run_first_in_the_worker(host, WATCH_FOR_GC + "delete WebAssembly.Suspending; delete WebAssembly.promising;")
    link = "regions=on&curve=on"
    board = visit(f"#{link}").ready()
    assert gc_modules(board) == []
    assert board.differences(session, link) == {}


@pytest.mark.parametrize(
    ("lack", "cause"),
    [
        ("delete window.WebAssembly", "switched off"),
        ("delete WebAssembly.Tag", "too old"),
        ("delete Array.prototype.findLast", "too old"),
        ("delete window.Worker", "too old"),
        ("window.Worker = class { constructor(address, { name } = {}) {} }", "too old"),
    ],
)
def test_a_missing_feature_gets_the_lesson_and_a_message(blank, host, lack, cause):
    board = blank()
    board.page.add_init_script(lack)
    board.page.goto(host.url)
    expect(board.page.locator("[data-ref=engine-message]")).to_contain_text(cause)
    expect(board.root).to_have_attribute("data-engine", "failed")
    expect(board.prediction).to_be_visible()
    expect(board.page.get_by_test_id("accuracy-by-k")).to_be_visible()
    assert not [path for path in host.requests if path.endswith(".wasm")]


def test_after_a_crash_the_reload_leaves_python_off_until_asked(blank, host):
    host.faults[host.name("board", "bin")] = "held"
    first, board = blank(), blank()
    first.page.goto(host.url + "#x=38.1&y=14")
    expect(first.root).to_have_attribute("data-wired", "")
    # Playwright cannot reload a crashed tab, so another is given the storage that a crash now would leave.
    left = first.page.evaluate("({ ...sessionStorage })")
    first.page.close()
    board.page.goto(host.url + "licences.txt")
    board.page.evaluate("left => Object.assign(sessionStorage, left)", left)
    board.page.goto(host.url + "#x=38.1&y=14")
    expect(board.page.locator("[data-ref=engine-message]")).to_contain_text("stopped while Python was starting")
    expect(board.page.get_by_test_id("accuracy-by-k")).to_be_visible()
    assert board.page.workers == []

    host.released.set()
    board.page.click("[data-ref=retry]")
    expect(board.ready().prediction).to_have_text("Gentoo")
    assert [key for key in board.page.evaluate("Object.keys(sessionStorage)") if key in left] == []


def test_an_ordinary_reload_while_python_starts_is_no_crash(visit, host):
    host.faults[host.name("board", "bin")] = "held"
    board = visit("#x=38.1&y=14")
    board.page.reload()
    host.released.set()
    expect(board.ready().prediction).to_have_text("Gentoo")


def test_nor_is_a_second_copy_of_the_board_on_one_page(visit, host):
    host.files["two.html"] = b'<link rel="icon" href="data:,">' + b'<iframe src="board.html"></iframe>' * 2
    frames = visit("two.html").page.main_frame.child_frames
    assert len(frames) == 2
    for frame in frames:
        expect(frame.locator("html")).to_have_attribute("data-engine", "ready")
