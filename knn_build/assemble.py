"""Put the whole site together, in memory."""

import base64
import hashlib
import html
import re
from concurrent.futures import ThreadPoolExecutor

from jinja2 import Environment
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

import knn_core
from knn_board import Session, wording
from knn_board.session import status_of
from knn_build import markup
from knn_build.assets import Assets, packed_json
from knn_build.bundle import bundled
from knn_build.digits import Digits, digits_pack
from knn_build.figures.cells import cells
from knn_build.figures.folds import folds
from knn_build.figures.shrinking import shrinking
from knn_build.figures.tree import tree
from knn_build.figures.triangle import triangle
from knn_build.jinja import board_environment
from knn_build.lab import Lab
from knn_build.lecture import Lecture
from knn_build.lesson.context import Lesson
from knn_build.lesson.preview import link_preview
from knn_build.ready import ready_frames
from knn_build.runtime.downloads import PYODIDE, PYTHON_VERSION, WHEELS
from knn_build.runtime.libraries import LIBRARIES
from knn_build.runtime.packs import runtime_files
from knn_build.sources import LICENCE, SERVER, SITE
from knn_build.subject import Subject
from knn_core.tables import MAX_BYTES, MAX_CLASSES, MAX_COLUMNS, MAX_ROWS

PAGES = ("index.html", "board.html")
LAB_PAGES = ("lab.html", "mark.html")
DOWNLOADS = {
    "pyodide": "pyodide.js",
    "emscripten": "pyodide.asm.js",
    "wasm": "pyodide.wasm",
    "worker": "worker.js",
    "editor": "codemirror.js",
    "lab-script": "lab.js",
    "mark-script": "mark.js",
    "lab-style": "lab.css",
    "lecture-script": "lecture.js",
    "lecture-style": "lecture.css",
}
"""Names by which the page knows its scripts. Every `.bin` file goes by its stem."""
SETUP = Markup("<!--setup-->")
BOARD_LINK = re.compile(r'(?:href|data-scene)="#([^"]*=[^"]*)"')


def site_files(subject: Subject, address: str = "") -> dict[str, bytes]:
    return lesson_files(Lesson(subject), address)


def lesson_files(lesson: Lesson, address: str = "") -> dict[str, bytes]:
    session, assets, environment = lesson.session, Assets(), _environment()
    lab, lecture = Lab(lesson), Lecture(lesson, environment.get_template("lecture/steps.html"))
    with ThreadPoolExecutor(2) as background:
        runtime, bundles = background.submit(runtime_files), background.submit(bundled)
        made = runtime.result() | bundles.result()
    notices = {name: made.pop(name).decode() for name in list(made) if name.endswith(".txt")}
    service_worker = made.pop("service-worker.js")
    shared_scripts = assets.add_made(made)
    assets.add("lesson.bin", packed_json(session.to_plain()))
    assets.add("lab-lesson.bin", packed_json(lab.session.to_plain()))
    assets.add("digits.bin", digits_pack())
    assets.add("icon.svg", (SITE / "icon.svg").read_bytes())
    needed = list(assets.files)

    opening = session.whole_frame("")
    preview = link_preview(environment.get_template("preview.svg"), session.scene(""), opening["slots"])
    assets.add("preview.png", preview)
    guard = (SITE / "guard.js").read_text("utf-8")
    context = {
        "lesson": lesson,
        "digits": Digits(),
        "uid": "board",
        "address": address,
        "opening": opening,
        "urls": assets.urls,
        "shared_scripts": shared_scripts,
        "setup": SETUP,
        "guard": Markup(guard),
        "guard_hash": base64.b64encode(hashlib.sha256(guard.encode()).digest()).decode(),
    }
    pages = {
        page: environment.get_template(page).render(context, slot=markup.Frame(opening["slots"])) for page in PAGES
    }
    for page in LAB_PAGES:
        own = {"lab": lab, "opening": lab.opening, "slot": markup.Frame(lab.opening["slots"])}
        pages[page] = environment.get_template(page).render(context | own)
    pages["lecture.html"] = environment.get_template("lecture.html").render(
        context, lecture=lecture, slot=markup.Frame(opening["slots"])
    )
    pages = _with_setup(pages, session, assets, needed, [slide.printed for slide in lecture.slides])
    pages["licences.txt"] = environment.get_template("licences.txt").render(
        own_licence=LICENCE.read_text("utf-8"),
        notices=notices,
        pins=(PYODIDE, *WHEELS),
        libraries=LIBRARIES,
        python_version=PYTHON_VERSION,
        credit=lesson.config.data.credit,
    )
    pages["serve.py"] = SERVER.read_text("utf-8")
    others = {"service-worker.js": service_worker, ".nojekyll": b""}
    return assets.files | {name: text.encode() for name, text in pages.items()} | others


def _with_setup(
    pages: dict[str, str], session: Session, assets: Assets, needed: list[str], printed: list[str]
) -> dict[str, str]:
    """Fill in what the scripts need to know. That comes last, since it depends on the links in the pages."""
    links = [html.unescape(link) for page in pages.values() for link in BOARD_LINK.findall(page)]
    names = DOWNLOADS | {name.removesuffix(".bin"): name for name in assets.urls if name.endswith(".bin")}
    named = {key: assets.urls[name] for key, name in names.items()}
    ready = ready_frames(session, links, assets)
    # Named files are kept for use offline, and the lecture cannot be printed without these.
    named |= {f"slide-{n}": url for n, url in enumerate(dict.fromkeys(ready["links"][link] for link in printed), 1)}
    setup = {
        "opening": status_of(session.whole_frame("")),
        "assets": {key: assets.entry(url) for key, url in named.items()},
        "others": [assets.entry(url) for url in needed if url not in named.values()],
        "ready": ready,
        "pages": list(pages),
    }
    setup["build"] = hashlib.sha256(repr((pages, setup)).encode()).hexdigest()[:16]
    whole, short = (htmlsafe_json_dumps(each, separators=(",", ":")) for each in (setup, setup | {"ready": None}))
    return {name: page.replace(SETUP, short if name in LAB_PAGES else whole, 1) for name, page in pages.items()}


def _environment() -> Environment:
    environment = board_environment()
    environment.globals |= {
        "math": markup.math,
        "source": markup.source,
        "highlighted": markup.highlighted,
        "picture_slot": markup.picture_slot,
        "core": knn_core,
        "figures": {figure.__name__: figure for figure in (triangle, shrinking, folds, cells, tree)},
        "limits": {"bytes": MAX_BYTES, "rows": MAX_ROWS, "columns": MAX_COLUMNS, "classes": MAX_CLASSES},
    }
    environment.filters |= {
        "exact": wording.exact,
        "amount": wording.amount,
        "listing": lambda words: wording.listing([str(word) for word in words]),
        "percentage": wording.percentage,
        "percent": lambda share: wording.percentage(share) if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}",
        "score": "{:.3f}".format,
        "count": "{:,.0f}".format,
    }
    return environment
