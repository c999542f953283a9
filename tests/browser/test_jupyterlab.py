"""The example notebook in JupyterLab. Starting that is slow, so one reader goes through it all."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.jupyterlab import Notebook, serving

PATIENCE = 120_000
STYLES = """() => [document.body, ...document.querySelectorAll(".jp-Toolbar, .jp-Toolbar *")].slice(0, 20)
  .map((element) => getComputedStyle(element)).map(({font, color, boxSizing}) => [font, color, boxSizing])"""


def sees(locator):
    """`expect`, with time for a busy machine."""

    class Patient:
        def __getattr__(self, name):
            return lambda *wanted: getattr(expect(locator), name)(*wanted, timeout=PATIENCE)

    return Patient()


def k_of(board):
    return board.locator("[data-ref=k]")


def drag_to_the_gentoos(page, board):
    plot = board.get_by_test_id("board")
    plot.evaluate("(plot) => plot.scrollIntoView({block: 'center'})")
    board.locator("[data-ref=knob]").hover()
    box = plot.bounding_box()
    page.mouse.down()
    page.mouse.move(box["x"] + 0.6 * box["width"], box["y"] + 0.8 * box["height"], steps=5)
    sees(board.get_by_test_id("prediction")).to_have_text("Gentoo")


@pytest.fixture
def notebook(browser, tmp_path):
    with serving(tmp_path) as address, browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        context.set_default_timeout(PATIENCE)
        page, hosts = context.new_page(), set()
        page.on("request", lambda request: request.url.startswith("http") and hosts.add(urlsplit(request.url).hostname))
        page.goto(address)
        notebook = Notebook(page)
        notebook.wait_for_kernel()
        yield notebook
        assert hosts == {"127.0.0.1"}


def test_the_example_notebook_from_the_wheel(notebook, tmp_path):
    page, penguins, fruit = notebook.page, notebook.boards.nth(0), notebook.boards.nth(1)
    styles = page.evaluate(STYLES)
    notebook.command("notebook:run-all-cells")
    sees(fruit.get_by_test_id("prediction")).to_have_text("orange")
    sees(k_of(penguins)).to_have_value("15")
    sees(penguins.locator("[data-slot=regions] path").first).to_have_attribute("d", re.compile("^M"))
    assert notebook.python("__import__('knn_board').__file__").startswith(str(tmp_path / "installed"))
    assert page.evaluate(STYLES) == styles
    assert page.evaluate("[...document.fonts].some((f) => f.family.includes('Lesson Sans') && f.status === 'loaded')")

    # Python follows a drag before it ends, and the other board does not.
    assert notebook.python("board.prediction") != "Gentoo"
    drag_to_the_gentoos(page, penguins)
    assert notebook.python("board.prediction") == "Gentoo"
    page.mouse.up()
    sees(fruit.get_by_test_id("board")).to_have_attribute("data-x", "7.2")

    # In JupyterLab, K selects the cell above, A adds one and R makes it raw.
    cells = notebook.cells.count()
    penguins.get_by_test_id("query").focus()
    for key in "akr":
        page.keyboard.press(key)
    sees(k_of(penguins)).to_have_value("25")
    sees(penguins.locator("[data-slot=regions] path")).to_have_count(0)
    page.keyboard.press("Control+z")
    sees(penguins.locator("[data-dial=regions]")).to_be_checked()
    sees(k_of(fruit)).to_have_value("3")
    assert notebook.cells.count() == cells
    page.keyboard.press("Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    sees(notebook.cells).to_have_count(cells + 1)

    # A second view of one board follows the first, and both follow Python.
    notebook.add_cell("board")
    notebook.command("notebook:run-cell")
    second = notebook.boards.nth(2)
    sees(k_of(second)).to_have_value("25")
    second.get_by_label("One neighbour more").click()
    sees(k_of(penguins)).to_have_value("26")
    notebook.python(first="board.state = {'x': 38, 'y': 19, 'k': 7}")
    for view in penguins, second:
        sees(view.get_by_test_id("prediction")).to_have_text("Adelie")
        sees(view.get_by_test_id("vote-token")).to_have_count(7)

    sees(penguins.locator(".instrument")).to_have_css("color", "rgb(29, 33, 37)")
    notebook.command("apputils:change-theme", theme="JupyterLab Dark")
    sees(penguins.locator(".instrument")).to_have_css("color", "rgb(233, 231, 226)")

    notebook.command("docmanager:save")
    page.reload()
    notebook.wait_for_kernel()
    sees(k_of(penguins)).to_have_value("7")
    sees(page.locator("#jupyterlab-splash")).to_have_count(0)
    drag_to_the_gentoos(page, penguins)
    page.mouse.up()
    assert notebook.python("board.prediction, board.state['k']") == ("Gentoo", 7)

    # Shift+Enter on the board runs its cell, which makes a new one.
    page.keyboard.press("Shift+Enter")
    sees(k_of(penguins)).to_have_value("5")
