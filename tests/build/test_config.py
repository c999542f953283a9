"""lesson.toml."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_build.config import OwnExercise, parse_config, read_config
from knn_build.errors import BuildError
from knn_build.lesson.context import Lesson
from knn_build.lesson.own_exercises import own_exercises
from knn_build.subject import load_subject
from tests.reader import Reader

EXERCISE = '[[exercises]]\nquestion = "q"\nanswer = "a"\n'


def lesson_from(text):
    return Lesson(load_subject(parse_config(text, Path())))


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('titel = "x"', "`titel` is not a setting (did you mean `title`)"),
        ("title = 3", "`title` must be text"),
        ("title = Penguins", "title = Penguins"),
        ('[course]\nname = "x"\nlink = "javascript:alert(1)"', "`course.link`"),
        ('title = " "', "`title` must not be empty"),
        ('built_in_exercises = "no"', "`built_in_exercises` must be true or false"),
        ('sections = "units"', "`sections` must be a list, in square brackets"),
        ("[data]\nfile = 1", "`data.file` must be text"),
        ('[data]\ntask = "regres"', "`data.task` names no task (did you mean `regress`)"),
        ("[examples]\nunits = [38, true]", "`examples.units[2]` must be a number"),
        ('[[exercises]]\nquestoin = "q"', "`exercises[1].questoin` is not a setting (did you mean `question`)"),
        ("exercises = [1]", "`exercises[1]` must be a block that starts with [[exercises]]"),
        ('[course]\nlink = "https://example.org"', "`course.name` is missing"),
        ('[course]\nname = "x"\nsections = []', "`course.sections` is not a setting (it belongs above"),
        ('sections = ["unit"]', "`sections[1]` names no section (did you mean `units`)"),
        ('[data]\nfeatures = ["a", "b", "c"]', "`data.features` must be a list of 2"),
        ('[data]\nfile = "absent.csv"', "`data.file`"),
        ('[data]\nfile = "a\\u0000b"', "`data.file`"),
        ('[data]\nlabel = "specie s!"', "Did you mean “species”"),
        ('[data]\nalso = ["sex"]', "`data.also`"),
        ('[data.units]\nbill = "mm"', "`data.units.bill` names no column"),
        ('[data]\nlabel = "result"', "`data.file` is missing"),
        ('[data.units]\nhours = "h"', "`data.file` is missing"),
        ('[exercises]\nquestion = "q"\nanswer = "a"', "start with [[exercises]], in double square brackets"),
        ("[[opening]]\nk = 1", "the heading [opening], in single square brackets"),
        (EXERCISE + 'goal = "k=1"', "`exercises[1].goal` must be dials in curly brackets, such as goal = { k = 1"),
        ('[data]\nencoding = "klingon"', "no encoding “klingon”"),
        ("[opening]\nk = 400", "`opening.k` must be from 1 to 342"),
        ("[opening]\nk = nan", "`opening.k` must be a number"),
        ("[opening]\nx = 1000", "`opening.x` must be from 30 to 62"),
        ('[opening]\nunits = "mm"', "`opening.units` must be one of raw, standardised"),
        ("[opening]\nkk = 3", "`opening.kk`"),
        ("[examples]\nunits = [38, 19]", "`examples.units`"),
        ('[[exercises]]\nquestion = "q"', "`exercises[1].answer` is missing"),
        (EXERCISE + 'prediction = "Emperor"', "`exercises[1].prediction` names no class"),
        (EXERCISE + "goal = { k = 0 }", "`exercises[1].goal.k`"),
        (EXERCISE + "goal = { k = 5 }", "`exercises[1].start` already meets"),
        (EXERCISE + 'prediction = "Gentoo"\nstart = { task = "regress" }', "`exercises[1].prediction`"),
        (EXERCISE + 'prediction = "Gentoo"\ngoal = { task = "regress-one" }', "`exercises[1].prediction`"),
        ('opening = { task = "regress" }\n' + EXERCISE + 'prediction = "Gentoo"', "`exercises[1].prediction`"),
        ('[data.classes]\nEmperor = "x"', "`data.classes.Emperor` names no class"),
        ('[data]\nfile = "C:\\Users\\t.csv"', "write / in place of"),
        ('sections = ["units"]\n' + EXERCISE, "`sections`"),
        ("title = " + "[" * 5000, "not valid TOML"),
        ("[opening]\nk = " + "9" * 5000, "not valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_names_its_key(text, named):
    with pytest.raises(BuildError) as refusal:
        lesson_from(text)
    assert named in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_saved_on_windows_read_the_same(tmp_path, encoding):
    (tmp_path / "lesson.toml").write_bytes('title = "Café “k”"\r\n[opening]\r\nk = 3\r\n'.encode(encoding))
    config = read_config(tmp_path / "lesson.toml")
    assert (config.title, config.opening) == ("Café “k”", {"k": "3"})


def test_released_settings_open_whole():
    """Every key. Instructors keep these files, so this one must never need editing."""
    lesson = lesson_from("""
        title = "T"
        built_in_exercises = false
        sections = ["units", "exercises"]
        course = { name = "C", link = "https://example.org" }
        opening = { x = 38, k = 9, regions = true, units = "raw" }
        examples = { units = [38.1, 14] }
        [data]
        label = "species"
        features = ["bill_length_mm", "bill_depth_mm"]
        also = ["body_mass_g"]
        task = "classify"
        classes = { Adelie = "Zadelie" }
        noun = "goose"
        plural = "geese"
        about = "A"
        credit = "Cr"
        titles = { body_mass_g = "weight" }
        units = { body_mass_g = "grams" }
        [[exercises]]
        question = "Q"
        task = "Do"
        answer = "An"
        start = { k = 1 }
        goal = { k = 3 }
        prediction = "Gentoo"
    """)
    assert list(lesson.sections) == ["board", "units", "exercises"]
    assert lesson.session.update("")["link"] == "x=38&y=17&k=9&units=raw&regions=on"
    assert (lesson.dataset.count(2), lesson.dataset.columns[2].heading) == ("2 geese", "weight (grams)")
    assert [exercise.name for exercise in lesson.exercises] == ["own-1"]
    assert (lesson.dataset.classes, lesson.dataset.codes[0]) == (("Chinstrap", "Gentoo", "Zadelie"), 2)
    assert lesson.flip.scene.state.x == 38.1
    assert lesson.link().endswith("k=5&units=standardised&regions=off")
    assert list(Reader(lesson.session, "exercise=own-1&x=48&y=14&k=1").set(k=3).done) == ["own-1"]


def test_an_opening_on_swapped_axes():
    state = lesson_from('sections = []\n[opening]\nfx = "bill_depth_mm"').session.scene("").state
    assert (state.fy, state.x, state.y) == ("bill_length_mm", 17.2, 43.9)


KEYS = [
    "title",
    "sections",
    "course",
    "name",
    "link",
    "data",
    "file",
    "label",
    "features",
    "also",
    "units",
    "opening",
    "k",
    "examples",
    "exercises",
    "goal",
]
KEY = st.lists(st.sampled_from(KEYS), min_size=1, max_size=3).map(".".join)
VALUE = st.recursive(
    st.sampled_from(['"x"', '""', "1", "-inf", "1e999", "true", "2027-01-01", "9" * 400, '"\\u0000"']),
    lambda inner: (
        st.lists(inner, max_size=3).map(lambda items: f"[{', '.join(items)}]")
        | st.builds("{{ {} = {} }}".format, KEY, inner)
    ),
    max_leaves=4,
)
LINE = st.builds("{} = {}".format, KEY, VALUE) | KEY.map("[{}]".format) | KEY.map("[[{}]]".format) | st.text(max_size=9)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(LINE, max_size=3).map("\n".join))
def test_any_text_gives_settings_or_our_own_error(text):
    with suppress(BuildError):
        assert parse_config(text, Path()).title


def test_an_exercises_progress_does_not_move_with_its_place(lesson):
    given = (
        OwnExercise(question="Why?", answer="So."),
        OwnExercise(question="Why?", answer="Because."),
        OwnExercise(question="How?", answer="Thus."),
        OwnExercise(question="When?", answer="Now.", id="time"),
    )
    ids = [exercise.id for exercise in own_exercises(given, lesson.dataset)]
    assert (len(set(ids)), ids[-1]) == (4, "own/time")
    assert [exercise.id for exercise in own_exercises(given[::-1], lesson.dataset)] == ids[::-1]
    with pytest.raises(BuildError, match=r"exercises\[2\].id"):
        own_exercises(given[-1:] * 2, lesson.dataset)
