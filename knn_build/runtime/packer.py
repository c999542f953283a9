"""Runs inside Pyodide at build time: sorts the modules into packs, by what needs them.

A pack is one line of JSON, listing `[path, size]`, and then the files' bytes end to end.

stdlib     what Pyodide imports as it boots
board      what the board imports on top of that, NumPy included
extras     what shuffling imports on top of the board
tables     what reading a table, and saving it for publication, import on top of the board
workbooks  what reading a workbook imports on top of `tables`
lab        what the lab and its marking import on top of `extras`
python     all that the first three lack, for the student's own code

The digits have a pack too, which `knn_build/digits.py` makes. It must need nothing beyond `board`.
"""

import importlib
import importlib.util
import json
import marshal
import sys
import zipfile
from pathlib import Path

MAJOR, MINOR = sys.version_info[:2]
STDLIB = f"/lib/python{MAJOR}.{MINOR}/"
PACKAGES = STDLIB + "site-packages/"
SITECUSTOMIZE = STDLIB + "sitecustomize.py"
STDLIB_ZIP = f"/lib/python{MAJOR}{MINOR}.zip"
# These go in whole, since what a file will need is not known until it is read.
LIBRARIES = {
    "tables": (PACKAGES + "chardet/", PACKAGES + "tomli_w/", PACKAGES + "knn_core/tables/", STDLIB + "encodings/"),
    "lab": (PACKAGES + "knn_board/lab/", STDLIB + "encodings/cp437.py"),
    "workbooks": (PACKAGES + "openpyxl/", PACKAGES + "et_xmlfile/"),
}
NOT_FOR_STUDENTS = (PACKAGES + "chardet/", PACKAGES + "tomli_w/", *LIBRARIES["workbooks"], PACKAGES + "knn_board/")


def write_packs(at_boot: set[str]) -> None:
    stock = _read(STDLIB_ZIP, STDLIB) | {SITECUSTOMIZE: Path(SITECUSTOMIZE).read_bytes()}
    packages = _read("/packages.zip", PACKAGES)
    zipfile.ZipFile("/packages.zip").extractall(PACKAGES)
    _forget_all_but(at_boot)  # what this file has imported, so that the rehearsal shows whether the board needs it
    sys.dont_write_bytecode = True
    sys.modules["sitecustomize"].files_added()

    rehearsal = importlib.import_module("rehearsal")
    stdlib = {_path(name) for name in at_boot}
    sys.modules["sitecustomize"].started()
    rehearsal.board()
    board, board_modules = _imported(), set(sys.modules)
    rehearsal.tables()
    tables = _imported()
    rehearsal.workbooks()
    workbooks = _imported()
    _forget_all_but(board_modules)
    rehearsal.extras()
    extras = _imported()
    rehearsal.lab()
    lab = _imported()

    files = stock | packages
    tables |= {path for path in files if path.startswith(LIBRARIES["tables"])}
    workbooks |= {path for path in files if path.startswith(LIBRARIES["workbooks"])}
    lab |= {path for path in files if path.startswith(LIBRARIES["lab"])}
    needs = {
        "stdlib": stdlib,
        "board": board - stdlib,
        "extras": extras - board,
        "lab": lab - extras,
        "tables": tables - board,
        "workbooks": workbooks - tables,
    }
    packs = {
        pack: dict(_compiled(path, files[path], _optimisation(path)) for path in sorted(paths & files.keys()))
        for pack, paths in needs.items()
    }
    rest = {path: files[path] for path in files if path not in extras and not path.startswith(NOT_FOR_STUDENTS)}
    # With its source at hand, tracebacks and `inspect` can show the lesson's own code.
    packs["python"] = {path: content for path, content in rest.items() if not _is_numpy(path)}
    packs["python"] |= {path: text for path, text in packages.items() if "/knn_core/" in path}
    # All of NumPy again, with its docstrings. numpy.ma builds its own from the others', which the board's copy lacks.
    for path in filter(_is_numpy, packages):
        packs["python"].update([_compiled(path, packages[path], 2 if "/numpy/ma/" in path else 1)])

    Path("/packs").mkdir()
    for pack, contents in packs.items():
        index = json.dumps([[path, len(content)] for path, content in contents.items()])
        whole = b"".join([index.encode(), b"\n", *contents.values()])
        Path(f"/packs/{pack}.raw").write_bytes(whole)


def _forget_all_but(modules: set[str]) -> None:
    for name in set(sys.modules) - modules:
        del sys.modules[name]


def _imported() -> set[str]:
    return {_path(name) for name in list(sys.modules)}


def _read(archive: str, prefix: str) -> dict[str, bytes]:
    with zipfile.ZipFile(archive) as files:
        return {prefix + name: files.read(name) for name in sorted(files.namelist()) if name[-1] != "/"}


def _path(module: str) -> str:
    spec = getattr(sys.modules.get(module), "__spec__", None)
    return str(getattr(spec, "origin", "")).replace(STDLIB_ZIP + "/", STDLIB)


def _is_numpy(path: str) -> bool:
    return path.startswith(PACKAGES + "numpy/") and path.endswith(".py")


def _optimisation(path: str) -> int:
    """2 drops docstrings. The library keeps its own, since students call `help` on it."""
    return 0 if "/knn_core/" in path else 2


def _compiled(path: str, content: bytes, optimisation: int) -> tuple[str, bytes]:
    if not path.endswith(".py"):
        return path, content
    code = compile(content, path, "exec", dont_inherit=True, optimize=optimisation)
    return path + "c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
