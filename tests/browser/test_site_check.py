"""The check before publication passes any sound lesson, and fails a dead site or a wrong number."""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from knn_build.assemble import site_files
from knn_build.check.__main__ import site_faults
from knn_build.config import read_config
from knn_build.output import write_site
from knn_build.subject import load_subject
from tests.browser.support import with_worker_prefix
from tests.samples import HOSTILE, table

ROOT = Path(__file__).parents[2]
OWN = '[data]\nfile = "t.csv"\n'
LESSONS = {
    "regression": (OWN, table([])),
    "one predictor": (OWN + 'label = "kind"\nfeatures = ["girth"]', table([])),
    "five rows": (OWN + "[opening]\nk = 1", table(["0", "1"], rows=5)),
    "awkward names": (OWN, table(HOSTILE, header='"<i>a</i>","a&b=c","{{ 7*7 }}"')),
    "no sections, mid-step": ('sections = []\n[opening]\nstep = "sort"', ""),
    "one section": ('sections = ["regression"]\n[opening]\ntask = "regress"\nsample = 3\nview = "true"', ""),
    "every dial turned": (
        """[opening]
        fx = "body_mass_g"
        fy = "flipper_length_mm"
        k = 40
        units = "raw"
        metric = "minkowski"
        weights = "distance"
        ties = "first"
        seed = 7
        noise = 3
        hold = 12
        edits = "remove_7"
        curve = true""",
        "",
    ),
}
FIGURES = [
    *("accuracy-raw", "accuracy-standardised", "accuracy-manhattan", "accuracy-weighted", "training-k1"),
    *("lopsided-raw", "lopsided-standardised", "regression-here", "regression-raw", "regression-standardised"),
    *("regression-one", "features-raw", "features-standardised", "testing-validated"),
]
TABLES = ["accuracy-by-k", "accuracy-by-rule", "testing-by-k", "nearest-raw", "nearest-standardised", "neighbours"]


@pytest.fixture
def faults_of(browser, tmp_path):
    def check(files):
        write_site(tmp_path / "site", files)
        return site_faults(browser, tmp_path / "site")

    return check


def asset(site, stem):
    (name,) = [name for name in site if re.fullmatch(rf"assets/{stem}\.\w+\.\w+", name)]
    return name


def test_the_command_passes_the_usual_lesson_and_fails_an_empty_folder(site, tmp_path):
    command = [sys.executable, "-m", "knn_build.check", tmp_path]
    empty = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (empty.returncode, "no built site" in empty.stderr) == (1, True)
    write_site(tmp_path, site)
    built = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (built.returncode, built.stderr) == (0, "")


def test_it_passes_the_worked_example(faults_of):
    assert faults_of(site_files(load_subject(read_config(ROOT / "examples" / "wine" / "lesson.toml")))) == []


@pytest.mark.parametrize("name", LESSONS)
def test_it_passes_other_lessons(faults_of, tmp_path, name):
    settings, data = LESSONS[name]
    (tmp_path / "lesson.toml").write_text(settings)
    (tmp_path / "t.csv").write_text(data)
    assert faults_of(site_files(load_subject(read_config(tmp_path / "lesson.toml")))) == []


@pytest.mark.parametrize(
    ("stem", "cause"),
    [("stdlib", "did not start"), ("main", "did not start"), ("lesson", "data")],
)
def test_it_fails_a_site_with_a_damaged_file(faults_of, site, stem, cause):
    name = asset(site, stem)
    faults = faults_of(site | {name: site[name][: len(site[name]) // 2]})
    assert faults
    assert all(cause in fault for fault in faults)


def test_it_fails_each_number_that_is_one_out_in_its_last_digit(faults_of, site):
    def one_out(match):
        return match[1] + str(int(match[2]) ^ 1)

    page = site["index.html"].decode()
    for test_id in FIGURES:
        page = re.sub(rf'(data-testid="{test_id}">[\d.]*)(\d)', one_out, page)
    for test_id in TABLES:
        page = re.sub(rf'(data-testid="{test_id}".*?>\d\.\d+)(\d)(?=</td>)', one_out, page, count=1, flags=re.S)
    faults = faults_of(site | {"index.html": page.encode()})
    assert sorted(re.search(r"([\w-]+) shows", fault)[1] for fault in faults) == sorted(FIGURES + TABLES)


def test_it_fails_a_board_whose_python_gives_other_answers(faults_of, site):
    """The text and the opening frame are right, but the page's Python is given the classes in another order."""
    lesson = json.loads(gzip.decompress(site[asset(site, "lesson")]))
    lesson["dataset"]["classes"].append(lesson["dataset"]["classes"].pop(0))
    swap = f"""const decode = TextDecoder.prototype.decode;
        TextDecoder.prototype.decode = function (...given) {{
          const text = decode.apply(this, given);
          return text.startsWith('{{"dataset"') ? {json.dumps(json.dumps(lesson))} : text;
        }};"""
    faults = faults_of(with_worker_prefix(site, swap))
    for wrong in ("opening state, prediction", "opening state, votes", "), prediction", "), votes"):
        assert any(wrong in fault for fault in faults)
    assert not any("before Python starts" in fault for fault in faults)
