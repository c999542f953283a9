"""What the notebook's board takes from the site: its markup, scripts, styles and penguins. Nothing is bundled."""

import base64
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from jinja2 import Template

from knn_board import Dataset
from knn_board.hosts.decode import TableFile
from knn_board.state.links import write_link
from knn_build.jinja import board_environment
from knn_build.markup import Frame
from knn_build.sources import SITE

LOADER = (SITE / "js/notebook/loader.js").read_text("utf-8")
SCRIPT_IMPORT = re.compile(r'^(import\b[^";]*)"(\.[^"]+)";', re.MULTILINE)
STYLE_IMPORT = re.compile(r'@import "(.+?)";')
FONT_RULE = re.compile(r'(@font-face \{[^}]*?url\(")\.\./fonts/([\w-]+)\.woff2("[^}]*\})')
BOARD_FONTS = re.compile(r"sans-.*|serif-\d+(-extended)?|code-400")


@cache
def front_end() -> dict[str, Any]:
    """The sources that `loader.js` and `view.js` put together in the browser."""
    scripts: dict[str, str] = {}
    _gather(SITE / "js/notebook/view.js", scripts)
    styles = _styles(SITE / "css/style.css") + _styles(SITE / "css/notebook.css")
    # The board lives in a shadow tree, whose top is :host.
    return {"scripts": list(scripts.items()), "styles": styles.replace(":root", ":host"), "fonts": _fonts()}


def printed_board(dataset: Dataset, opening: dict[str, Any]) -> str:
    """The board's markup, showing the frame in a session's first reply."""
    lesson = SimpleNamespace(dataset=dataset, config=SimpleNamespace(title="k-nearest neighbours"))
    return _template().render(lesson=lesson, uid="board", opening=opening, slot=Frame(opening["slots"]))


@cache
def penguins() -> tuple[Dataset, TableFile]:
    """The lesson's own data, and the file that it comes from."""
    from knn_build.config import Config  # slow to import, and no other table needs it
    from knn_build.subject import load_subject

    subject = load_subject(Config())
    return replace(subject.dataset, opening=write_link(subject.config.opening)), subject.file


@cache
def _template() -> Template:
    return board_environment().get_template("board/instrument.html")


def _gather(path: Path, scripts: dict[str, str]) -> str:
    """Add a module after all that it imports, and return its name. Imports are rewritten to use those names."""
    name = f"knn:{path.relative_to(SITE).as_posix()}"
    if name not in scripts:
        scripts[name] = SCRIPT_IMPORT.sub(
            lambda found: f'{found[1]}"{_gather((path.parent / found[2]).resolve(), scripts)}";',
            path.read_text("utf-8"),
        )
    return name


def _styles(path: Path) -> str:
    """A sheet with its imports in place, less the fonts and those for the page around a board."""
    if path.name == "fonts.css" or (path.parent.name == "pages" and path.name != "overrides.css"):
        return ""
    return STYLE_IMPORT.sub(lambda found: _styles(path.parent / found[1]), path.read_text("utf-8"))


def _fonts() -> str:
    """The rules for the faces that a board uses, each holding its file."""
    rules = []
    for before, name, after in FONT_RULE.findall((SITE / "css/fonts.css").read_text("utf-8")):
        if BOARD_FONTS.fullmatch(name):
            content = base64.b64encode((SITE / f"fonts/{name}.woff2").read_bytes()).decode()
            rules.append(f"{before}data:font/woff2;name={name};base64,{content}{after}")
    return "\n".join(rules)
