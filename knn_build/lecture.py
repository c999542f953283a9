"""The lecture's steps: those that `templates/lecture/steps.html` adds, and then the instructor's own."""

from dataclasses import dataclass, replace

from jinja2 import Template
from markupsafe import Markup

from knn_board.model.validate import validate
from knn_board.state.links import write_link
from knn_build.config import OwnSlide, mistake, suggestion
from knn_build.lesson.context import Lesson


@dataclass(frozen=True)
class Slide:
    name: str
    """What an instructor's `after` calls it."""
    heading: str
    text: str
    link: str
    dials: tuple[str, ...]
    revealed: str
    """The same link with the answer in sight."""
    printed: str
    k_from: str = ""
    """The name of a step at which the room chooses this one's k."""


class Lecture:
    def __init__(self, lesson: Lesson, steps: Template) -> None:
        self._lesson = lesson
        self.slides: list[Slide] = []
        if lesson.config.built_in_slides:
            steps.render(lesson=lesson, lecture=self)
        built_in = [slide.name for slide in self.slides]
        own = [(given.after, self._own(given, n, built_in)) for n, given in enumerate(lesson.config.slides, 1)]
        usual, self.slides = self.slides, []
        for slide in usual:
            self.slides += [slide, *(added for after, added in own if after == slide.name)]
        self.slides += [added for after, added in own if not after]
        if not self.slides:
            raise mistake("built_in_slides", "can be false only if there is a [[slides]] block to show instead")

    def add(self, name: str, heading: str, text: Markup, link: str, dials: list[str], k_from: str) -> str:
        self.slides.append(replace(self._slide(name, heading, text, link, tuple(dials)), k_from=k_from))
        return ""

    def _slide(self, name: str, heading: str, text: str, link: str, dials: tuple[str, ...]) -> Slide:
        session = self._lesson.session
        scene = session.scene(link)
        link, revealed = session.link(scene), session.link(scene.but(hide=False))
        printed = link if self._lesson.config.withhold_answers else revealed
        return Slide(name, heading, text, link, dials, revealed, printed)

    def _own(self, given: OwnSlide, number: int, built_in: list[str]) -> Slide:
        key = f"slides[{number}]"
        if given.after and given.after not in built_in:
            hint = suggestion(given.after, built_in) if built_in else "there are none"
            raise mistake(f"{key}.after", f"names no built-in step ({hint})")
        for dial, wanted in validate(given.state, self._lesson.session.datasets)[1].items():
            raise mistake(f"{key}.state.{dial}", f"must be {wanted}")
        return self._slide("", given.heading, given.text, write_link(given.state), given.dials)
