"""The files that rebuild the lesson on a table loaded in the page: its chosen columns, and a `lesson.toml`.

Also the block that adds the board's present state to a `lesson.toml` as a step of the lecture.
"""

import csv
import io
import zipfile
from dataclasses import replace

import tomli_w

from knn_board import Dataset, Scene, Session
from knn_board.model.transfer import transferred
from knn_board.state.dials import Number
from knn_board.state.links import read_link, write_link
from knn_board.state.slides import SLIDE_DIALS
from knn_board.state.state import DIALS
from knn_board.wording import exact, listing, never_a_formula
from knn_core.tables.numerals import is_number

DATA_FILE = "lesson-data.csv"


def lesson_kit(scene: Scene) -> tuple[bytes, str]:
    """A zip of the two files, and its columns in words. It has the scene's state, and only the columns in use."""
    rows, whole = scene.rows, scene.dataset
    columns = dict.fromkeys([*rows.axes, *rows.features, *([rows.target] if rows.target else [])])
    if not whole.classes:  # its label stays the last column
        columns.pop(whole.columns[-1], None)
        columns[whole.columns[-1]] = None
    dataset = replace(whole, columns=tuple(columns))
    dials, _ = transferred(scene, dataset, {number: number for number in range(1, len(whole.codes) + 1)})
    session = Session(dataset)
    link = session.link(session.scene(write_link(dials | {"data": "lesson"})))
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        files.writestr("lesson.toml", _settings(dataset, link))
        files.writestr(DATA_FILE, _table(dataset).encode("utf-8-sig"))  # the mark tells Excel that it is UTF-8
    names = dict.fromkeys([dataset.label, *(column.name for column in dataset.columns)])
    return archive.getvalue(), listing([f"“{name}”" for name in names])


def slide_block(link: str) -> str:
    """It offers k, the units, and whichever other dials the link has turned."""
    given = {key: value for key, value in read_link(link).items() if key != "exercise"}
    if given.get("data") == "own":  # by the time that it is a slide, the table is the lesson's
        del given["data"]
    state = {key: _toml_value(key, value) for key, value in given.items()}
    dials = [key for key in SLIDE_DIALS if key in given]
    slide = {"heading": "Your heading", "text": "A sentence or a question.", "dials": dials, "state": state}
    return tomli_w.dumps({"slides": [slide]})


def _toml_value(key: str, text: str) -> object:
    return DIALS[key].read(text) if isinstance(DIALS[key], Number) else text


def _heading(name: str) -> str:
    """A column's name, with an apostrophe if it could be taken for a formula, a comment or a number."""
    return name if name[0].isalpha() else "'" + name


def _class_cell(name: str) -> str:
    return name if is_number(name) else never_a_formula(name)


def _table(dataset: Dataset) -> str:
    columns = {_heading(column.name): list(map(exact, column.values.tolist())) for column in dataset.columns}
    if dataset.classes:
        cells = [_class_cell(name) for name in dataset.classes]
        columns[_heading(dataset.label)] = [cells[code] for code in dataset.codes.tolist()]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
    return text.getvalue()


def _settings(dataset: Dataset, link: str) -> str:
    features = [column.name for column in dataset.measurements]
    data: dict[str, object] = {
        "file": DATA_FILE,
        "label": _heading(dataset.label),
        "features": [_heading(name) for name in features[:2]],
        "task": dataset.tasks[0],
    }
    if features[2:]:
        data["also"] = [_heading(name) for name in features[2:]]
    # The lesson shows each name without its apostrophe.
    if titles := {_heading(name): name for name in (*features, dataset.label) if _heading(name) != name}:
        data["titles"] = titles
    if classes := {_class_cell(name): name for name in dataset.classes if _class_cell(name) != name}:
        data["classes"] = classes

    opening: dict[str, object] = {}
    for key, value in read_link(link).items():
        if key in ("fx", "fy"):
            opening[key] = _heading(value)
        elif key == "use":
            opening[key] = [_heading(name) for name in DIALS[key].read(value)]
        elif key not in ("data", "exercise"):
            opening[key] = _toml_value(key, value)
    return tomli_w.dumps({"data": data, "opening": opening})
