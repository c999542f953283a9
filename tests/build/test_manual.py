"""The manual's settings are accepted, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from knn_build.config import parse_config
from knn_build.lesson.own_exercises import own_exercises

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
SETTINGS = [block for page in PAGES for block in re.findall(r"```toml\n(.*?)```", page.read_text("utf-8"), re.S)]


@pytest.mark.parametrize("block", SETTINGS, ids=[block.split()[0] for block in SETTINGS])
def test_the_settings_shown_are_accepted(lesson, block):
    config = parse_config(block, ROOT)
    assert len(own_exercises(config.exercises, lesson.dataset)) == block.count("[[exercises]]")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
