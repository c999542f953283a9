"""A loopback server that behaves like GitHub Pages at the end of a slow link."""

import gzip
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from queue import Queue
from typing import Any
from urllib.parse import parse_qsl

from knn_build.site_server import TYPES, Server

LATENCY = 0.040
CHUNK = 16_384
MORE_TYPES = TYPES | {".mjs": TYPES[".js"], ".json": "application/json"}


@cache
def _zipped(content: bytes) -> bytes:
    return gzip.compress(content, 6)


class Link:
    """All connections share one link, a chunk at a time."""

    def __init__(self, files: dict[str, bytes], megabits: float) -> None:
        self.deploy(files)
        self.bytes_per_second = megabits * 1e6 / 8
        self.is_down = False
        self.sent = 0
        self.url = ""
        self.reports: Queue[dict[str, float]] = Queue()
        self._free_at = 0.0
        self._lock = threading.Lock()

    def deploy(self, files: dict[str, bytes]) -> None:
        """As on Pages, every file gets a new ETag."""
        self.bodies = {name: _zipped(content) if self.compressed(name) else content for name, content in files.items()}
        self.etag = f'"{time.perf_counter_ns()}"'

    @staticmethod
    def compressed(name: str) -> bool:
        return PurePosixPath(name).suffix in MORE_TYPES.keys() - {".png"}

    def carry(self, size: int) -> None:
        with self._lock:
            self.sent += size
            # A sender that overslept may catch up by a few milliseconds, as a real link's buffers allow.
            self._free_at = done = max(self._free_at, time.perf_counter() - 0.01) + size / self.bytes_per_second
        time.sleep(max(done - time.perf_counter(), 0))


@contextmanager
def hosted(files: dict[str, bytes], megabits: float = 20) -> Iterator[Link]:
    link = Link(files, megabits)

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            name, _, query = self.path.lstrip("/").partition("?")
            name = name or "index.html"
            if name == "report":
                link.reports.put(
                    {key: float(value) for key, value in parse_qsl(query)} | {"megabytes": link.sent / 1e6}
                )
            if link.is_down:
                self.close_connection = True
                return
            unchanged = self.headers["If-None-Match"] == link.etag
            body = b"" if unchanged else link.bodies.get(name, b"")
            time.sleep(LATENCY)
            with suppress(ConnectionError):
                self.send_response(304 if unchanged else 200 if name in link.bodies else 404)
                self.send_header("ETag", link.etag)
                self.send_header("Content-Type", MORE_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"))
                if not unchanged:
                    self.send_header("Content-Length", str(len(body)))
                self.send_header("Cache-Control", "max-age=600")
                if body and link.compressed(name):
                    self.send_header("Content-Encoding", "gzip")
                self.end_headers()
                for start in range(0, len(body), CHUNK):
                    link.carry(len(chunk := body[start : start + CHUNK]))
                    self.wfile.write(chunk)

        def log_message(self, format: str, *args: Any) -> None:
            """Requests are not logged."""

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        link.url = f"http://127.0.0.1:{server.server_port}/"
        yield link
        server.shutdown()
