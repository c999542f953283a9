"""A real JupyterLab on loopback, whose kernel has the project from its wheel. The benchmarks use it too."""

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

ROOT = Path(__file__).parents[2]
OPTIONS = [
    *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser"),
    *("--LabApp.news_url=None", "--LabApp.extension_manager=readonly"),
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
]
EVALUATE = """async ([code, value]) => {
  const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
  return (await kernel.requestExecute({code, user_expressions: {value}}).done).content;
}"""


def write(path: Path, content: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content))


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """Yields the address of the example notebook."""
    install = ["-m", "pip", "install", "--quiet", "--no-deps", "--target", str(folder / "installed"), str(ROOT)]
    subprocess.run([sys.executable, *install], check=True)  # pip builds the wheel, and installs that
    kernel = {
        "argv": [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "env": {"PYTHONPATH": str(folder / "installed")},
        "display_name": "Python 3",
        "language": "python",
    }
    write(folder / "data/kernels/python3/kernel.json", kernel)
    settings = folder / "config/lab/user-settings/@jupyterlab"
    write(settings / "apputils-extension/notification.jupyterlab-settings", {"fetchNews": "false"})
    write(folder / "config/labconfig/page_config.json", {"buildCheck": False})
    (folder / "work").mkdir()
    shutil.copy(ROOT / "examples/board.ipynb", folder / "work")

    token = secrets.token_hex()
    places = {f"JUPYTER_{name.upper()}_DIR": str(folder / name) for name in ("config", "data", "runtime")}
    own = {"JUPYTER_PATH": str(folder / "data"), "IPYTHONDIR": str(folder / "ipython"), "JUPYTER_TOKEN": token}
    with (folder / "log.txt").open("w") as log:
        command = [sys.executable, "-m", "jupyterlab", *OPTIONS]
        server = subprocess.Popen(command, cwd=folder / "work", env=os.environ | places | own, stdout=log, stderr=log)
    try:
        yield f"http://127.0.0.1:{port_of(server, folder)}/lab/tree/board.ipynb?token={token}"
    finally:
        server.terminate()
        server.wait(60)


def port_of(server: subprocess.Popen[bytes], folder: Path) -> int:
    deadline = time.monotonic() + 180
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(FileNotFoundError, json.JSONDecodeError):
            return int(json.loads((folder / f"runtime/jpserver-{server.pid}.json").read_text())["port"])
        time.sleep(0.2)
    raise AssertionError((folder / "log.txt").read_text())


class Notebook:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.boards = page.locator(".knn-board")
        self.cells = page.locator(".jp-Notebook .jp-Cell")

    def wait_for_kernel(self) -> None:
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )

    def command(self, name: str, **arguments: str) -> None:
        self.page.evaluate("async (given) => { await jupyterapp.commands.execute(...given) }", [name, arguments])

    def python(self, value: str = "None", first: str = "") -> Any:
        """The value of an expression in the notebook's kernel."""
        reply = self.page.evaluate(EVALUATE, [first, value])
        assert reply["status"] == "ok", reply
        return ast.literal_eval(reply["user_expressions"]["value"]["data"]["text/plain"])

    def add_cell(self, code: str) -> None:
        """Add a cell at the end, and make it the active one."""
        self.page.evaluate(
            """(source) => {
              const {content, model} = jupyterapp.shell.currentWidget;
              model.sharedModel.addCell({cell_type: "code", source, metadata: {trusted: true}});
              content.activeCellIndex = content.widgets.length - 1;
            }""",
            code,
        )
