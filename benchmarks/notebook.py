"""The board in a real JupyterLab: how soon it shows, and how a drag keeps up."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.browser import HERE, chromium, large_table
from benchmarks.page import pace
from tests.browser.jupyterlab import Notebook, serving

IMPORT = "from knn_board.notebook import Board"
TABLE = "import pandas; df = pandas.read_csv('large.csv')"
RUNS = 5
RESTART = "async () => { await jupyterapp.shell.currentWidget.sessionContext.restartKernel() }"
TIME_TO_FRAME = """async () => {
  const cell = jupyterapp.shell.currentWidget.content.activeCell.node;
  const hasBoard = (element) => element.shadowRoot?.querySelector("[data-testid=board]");
  const started = performance.now();
  jupyterapp.commands.execute("notebook:run-cell");
  while (![...cell.querySelectorAll(".jp-OutputArea div")].some(hasBoard)) await new Promise(requestAnimationFrame);
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  return performance.now() - started;
}"""


def first_frame(notebook: Notebook, before: str, cell: str) -> float:
    """In a new kernel that has run `before`, the milliseconds from running the cell until its board is painted."""
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.page.evaluate(RESTART)
    notebook.wait_for_kernel()
    notebook.python(first=before)
    notebook.add_cell(cell)
    notebook.page.wait_for_timeout(1000)
    return float(notebook.page.evaluate(TIME_TO_FRAME))


def column(notebook: Notebook, before: str, board: str) -> dict[str, str]:
    cells = {
        "first frame": (f"{before}\n{IMPORT}", board),
        "first frame, with the import in the same cell": (before, f"{IMPORT}\n{board}"),
    }
    results = {
        name: f"{median(first_frame(notebook, *code) for _ in range(RUNS)):,.0f}" for name, code in cells.items()
    }
    notebook.boards.last.evaluate("board => { board.scrollIntoView(); probe.watch(board) }")
    notebook.page.wait_for_timeout(1000)
    return results | {"drag, k = 5: p95 (frames a second)": pace(notebook.page, "probe.drag(300, true)")}


def main() -> None:
    path = chromium()
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as address, sync_playwright() as playwright:
        Path(folder, "work/large.csv").write_bytes(large_table())
        page = playwright.chromium.launch(executable_path=path).new_page(viewport={"width": 1366, "height": 900})
        page.set_default_timeout(120_000)
        page.add_init_script(path=HERE / "probe.js")
        page.goto(address)
        notebook = Notebook(page)
        notebook.wait_for_kernel()
        small = column(notebook, "", "Board()")
        large = column(notebook, TABLE, "Board(df, label='kind', features=['a', 'b'])")
    print("| In JupyterLab (ms) | Penguins | 50,000 rows |\n| --- | ---: | ---: |")
    for name in small:
        print(f"| {name} | {small[name]} | {large[name]} |")
