"""A loopback host that can misbehave, and a student's-eye handle on the page."""

import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath

import pytest
from playwright.sync_api import expect

from knn_build.site_server import TYPES, Server

SUB_PATH = "/course/knn/"
expect.set_options(timeout=30_000)


class Host:
    def __init__(self, files):
        self.files = dict(files)
        self.faults = {}
        """File name to `missing`, `truncated`, `stalled`, `mistyped`, `held`, `dropped` or `slow`."""
        self.is_down = False
        self.released = threading.Event()
        self.requests = []
        self.url = ""

    def name(self, stem, suffix):
        (name,) = [n for n in self.files if re.fullmatch(rf"assets/{re.escape(stem)}\.\w+\.{suffix}", n)]
        return name


@contextmanager
def hosted(files):
    host = Host(files)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            host.requests.append(self.path)
            name = self.path.partition("?")[0].removeprefix(SUB_PATH) or "index.html"
            fault = host.faults.get(name)
            if host.is_down or fault == "dropped":
                return
            if fault == "held":
                host.released.wait()
            body = host.files.get(name, b"")
            kind = TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")
            with suppress(ConnectionError):
                self.send_response(200 if name in host.files and fault != "missing" else 404)
                self.send_header("Content-Type", "text/plain" if fault == "mistyped" else kind)
                self.send_header("Access-Control-Allow-Origin", "*")
                self.send_header("Cache-Control", "no-store")
                self.end_headers()
                while fault == "slow" and body and not host.released.wait(0.1):
                    body = body[self.wfile.write(body[:20_000]) :]
                self.wfile.write(body[: len(body) // 2] if fault in ("truncated", "stalled") else body)
                if fault == "stalled":
                    host.released.wait()

        def log_message(self, *_):
            pass

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        host.url = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        yield host
        host.released.set()
        server.shutdown()


def with_worker_prefix(files, script):
    """The site with a script that runs first in the worker. The pages check each file's size, so they are told."""
    (name,) = [name for name in files if name.startswith("assets/worker.")]
    worker = b"{%s}\n%s" % (script.encode(), files[name])
    before, after = (b'"url":"%s","size":%d' % (name.encode(), len(each)) for each in (files[name], worker))
    pages = {page: content.replace(before, after) for page, content in files.items() if page.endswith(".html")}
    return files | pages | {name: worker}


READ_SLOTS = """(slots) => {
  const read = (element, slot) => {
    if (typeof slot === "string") return element.textContent;
    return Object.fromEntries(Object.entries(slot).map(([key, value]) => {
      if (key === "text") return [key, element.textContent];
      if (key === "rows") return [key, [...element.children].map((row, i) => read(row, value[i] ?? ""))];
      if (key !== "cells") return [key, element.getAttribute(key)];
      const cell = ([name, part]) => [name, read(element.querySelector(`[data-cell="${name}"]`), part)];
      return [key, Object.fromEntries(Object.entries(value).map(cell))];
    }));
  };
  return Object.fromEntries(Object.entries(slots).map(([name, slot]) =>
    [name, read(document.querySelector(`[data-slot="${name}"]`), slot)]));
}"""


UNCOVERED = """(element) => {
  const {left, top, right, bottom} = element.getBoundingClientRect();
  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const points = [[x, top + 3], [x, bottom - 3], [left + 3, y], [right - 3, y]];
  return right > left && points.every((point) => element.contains(document.elementFromPoint(...point)));
}"""


def comparable(name, slot):
    if name == "tubes":  # a weighted vote may differ in its last digit between two builds of NumPy
        return [row | {"data-votes": round(float(row["data-votes"]), 9)} for row in slot["rows"]]
    if name == "query":  # the page moves the handle too, and the browser respells its style
        return slot | {"style": list(map(float, re.findall(r"-?[\d.]+", slot["style"])))}
    return slot


def expected_slots(session, link, notice=""):
    """CPython's frame. A notice answers a change, so no link holds one; and the solved exercise has no element."""
    slots = session.whole_frame(link)["slots"] | {"notice": notice}
    del slots["host:solved"]
    return slots


def differences(slots, shown):
    """The slots on the page that differ from CPython's."""
    expected = {name: comparable(name, slot) for name, slot in slots.items()}
    expected["query"]["style"] = pytest.approx(expected["query"]["style"], abs=0.011)
    return {name: (shown[name], slots[name]) for name in slots if comparable(name, shown[name]) != expected[name]}


class Board:
    def __init__(self, page):
        self.page = page
        self.problems = []
        page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.root = page.locator("html")
        self.plot, self.query, self.prediction = map(page.get_by_test_id, ("board", "query", "prediction"))

    def ready(self):
        expect(self.root).to_have_attribute("data-engine", "ready")
        return self.idle()

    def idle(self):
        self.page.wait_for_selector("html:not([data-busy])", state="attached")
        return self

    def open(self, link):
        self.page.evaluate(
            """link => { history.pushState(null, "", `#${link}`); dispatchEvent(new Event("hashchange")); }""", link
        )
        return self.idle()

    def unfold(self, panel):
        self.page.locator(f"[data-tab={panel}]").click()

    def pixel(self, x, y):
        """Where a bill of this size is on the screen, on the usual axes."""
        box = self.plot.bounding_box()
        return box["x"] + (x - 30) / 32 * box["width"], box["y"] + (22.5 - y) / 10.5 * box["height"]

    def handle(self):
        box = self.query.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def knob(self):
        box = self.page.locator("[data-ref=knob]").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, *paths, rest=0):
        """Each finger goes from the first point of its path to the second, after resting for so many milliseconds."""
        tools = self.page.context.new_cdp_session(self.page)
        for step in range(9):
            points = [
                {"id": finger, "x": x + (end_x - x) * step / 8, "y": y + (end_y - y) * step / 8}
                for finger, ((x, y), (end_x, end_y)) in enumerate(paths)
            ]
            tools.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
            if step == 0:
                self.page.wait_for_timeout(rest)
        tools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return self.idle()

    def drag(self, start, end, release=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        if release:
            self.page.mouse.up()

    def position(self):
        return tuple(float(self.plot.get_attribute(f"data-{axis}")) for axis in "xy")

    def votes(self):
        tubes = self.page.get_by_test_id("votes").all()
        return {tube.get_attribute("data-class"): float(tube.get_attribute("data-votes")) for tube in tubes}

    def link(self):
        self.page.evaluate("new Promise((done) => setTimeout(done, 200))")  # the hash is written at most every 150 ms
        return self.page.evaluate("location.hash.slice(1)")

    def differences(self, session, link, notice=""):
        slots = expected_slots(session, link, notice)
        return differences(slots, self.page.evaluate(READ_SLOTS, slots))

    def write(self, cell, code):
        """Replace a cell's code, once its editor has arrived."""
        self.page.locator(cell).scroll_into_view_if_needed()
        self.page.locator(f"{cell} .cm-content").fill(code)

    def upload(self, content):
        content = content.encode() if isinstance(content, str) else content
        self.page.get_by_test_id("file").set_input_files({"name": "t.csv", "mimeType": "text/csv", "buffer": content})
