"""Everything that decides what the board shows.

Each dial is declared here, once. Its validation, its place in a link and in `lesson.toml`, its control, its reminder
and its row in docs/links.md all follow. Never rename a released key or change its usual value.
"""

from dataclasses import dataclass, fields, replace
from functools import lru_cache
from typing import Any, Literal, Self

from knn_board.state.dials import Choice, Dial, Edits, Names, Number, Switch, Values, dial
from knn_board.state.edits import Edit

LAST_SEED = 2**32 - 1
MOST_LOOKS = 9999
K_LADDER = (1, 3, 5, 9, 15, 25, 51, 101)
"""The usual values of k."""


# fmt: off
@dataclass(frozen=True)
class State:
    x: float = dial(Number(0.0, "Across", "the query's place across, in raw units: a number on the board"))
    y: float = dial(Number(0.0, "Up", "the query's place up, likewise"))
    k: int = dial(Number(5, "Neighbours, k", "how many neighbours, up to the number of rows", low=1))
    units: Literal["raw", "standardised"] = dial(Choice(
        "standardised", "Units", "the units in which distance is measured",
        {"raw": "Raw", "standardised": "Standardised"}))
    data: Literal["lesson", "example", "own", "moons", "chequers", "rare"] = dial(Choice(
        "lesson", "Data", "the lesson's data, the small example, a table loaded on this device, or a made-up set",
        {"lesson": "the lesson’s data", "example": "small example", "own": "your table",
         "moons": "made-up: moons", "chequers": "made-up: chequers", "rare": "made-up: a rare class"},
        reminder="{option}"))
    fx: str = dial(Dial("", "Across", "the name of the column across"))
    fy: str = dial(Dial("", "Up", "the name of the column up"))
    task: Literal["classify", "regress", "regress-one"] = dial(Choice(
        "classify", "Predict",
        "`regress` predicts the last measurement that is not on an axis; `regress-one` predicts `fy` from `fx` alone",
        {"classify": "A class", "regress": "A number", "regress-one": "Up from across"},
        reminder={"regress": "regression", "regress-one": "regression, one feature"}))
    metric: Literal["euclidean", "manhattan", "chebyshev", "minkowski"] = dial(Choice(
        "euclidean", "Distance", "how distance is measured",
        {"euclidean": "Euclidean", "manhattan": "Manhattan", "chebyshev": "Chebyshev", "minkowski": "Minkowski"},
        reminder={"manhattan": "Manhattan", "chebyshev": "Chebyshev", "minkowski": "Minkowski, p = {p}"}))
    p: float = dial(Number(3.0, "p", "used when `metric=minkowski`", low=1, high=100))
    weights: Literal["uniform", "distance"] = dial(Choice(
        "uniform", "Each neighbour counts", "one vote each, or 1 / distance",
        {"uniform": "Equally", "distance": "By closeness"}, reminder="weighted by closeness"))
    ties: Literal["nearest", "first"] = dial(Choice(
        "nearest", "A tie goes to the class that",
        "a tied vote goes to the class with the nearest row, or to the one that sorts first, as it does in all scores",
        {"nearest": "Is nearest", "first": "Sorts first"}, reminder="scikit-learn’s tie rule"))
    regions: bool = dial(Switch(
        False, "Shade the regions",
        "shade the prediction at each of 640 × 480 cells; fewer for a weighted mean or more features"))
    disagree: bool = dial(Switch(
        False, "Hatch where the units disagree", "hatch where raw and standardised units disagree",
        reminder="hatched: the units disagree"))
    view: Literal["fit", "true"] = dial(Choice(
        "fit", "Scale", "`true` gives both axes the same scale in the current units",
        {"fit": "Fill the frame", "true": "As the algorithm sees it"}, reminder="true scale"))
    curve: bool = dial(Switch(False, "Score for every k", "scores for every k up to 101; up to 400 when k is larger"))
    seed: int = dial(Number(330, "Reshuffle", "the shuffle behind the curve's folds", low=0, high=LAST_SEED))
    noise: int = dial(Number(
        0, "Useless features", "useless features. With any, there is no reach and there are no regions",
        low=0, high=50, reminder="{count} useless feature{s}"))
    sample: int = dial(Number(
        0, "Draw a random half", "above 0, the seed of a random half of each class",
        low=0, high=LAST_SEED, reminder="a random half of the {nouns}"))
    misses: bool = dial(Switch(
        False, "Cross those missed when held out", "cross the rows that leave-one-out gets wrong",
        reminder="crossed: missed"))
    hold: int = dial(Number(
        0, "Hold out", "above 0, a row's number: hold it out and make it the query, whatever `x` and `y` are",
        low=0, reminder="{noun} {count} held out"))
    edits: tuple[Edit, ...] = dial(Edits(
        (), "Edits", "up to 200, joined by `~`; see below", reminder="{count} edit{s}"))
    tool: Literal["query", "hold", "add", "move", "remove"] = dial(Choice(
        "query", "A click will", "what a click on the plot does",
        {"query": "Ask", "hold": "Hold out", "add": "Add", "move": "Move", "remove": "Remove"},
        reminder="click to {option}"))
    adding: int = dial(Number(0, "Add as", "the class that `add` gives, by its position", low=0))
    step: Literal["off", "measure", "sort", "keep", "vote"] = dial(Choice(
        "off", "Step by step", "step through the algorithm",
        {"off": "Off", "measure": "Measure", "sort": "Sort", "keep": "Keep k", "vote": "Vote"}))
    pick: int = dial(Number(0, "Neighbour", "above 0, the neighbour whose distance is worked out; up to k", low=0))
    exercise: str = dial(Dial("", "Exercise", "an exercise's name; an instructor's are `own-1`, `own-2` …"))
    zoom: float = dial(Number(1.0, "Zoom", "how many times the plot is magnified", low=1, high=64))
    cx: float = dial(Number(0.0, "Centre across", "the middle of a magnified plot, in raw units; else the query's `x`"))
    cy: float = dial(Number(0.0, "Centre up", "likewise, up"))
    use: tuple[str, ...] = dial(Names(
        (), "More features", "further columns in the distance, joined by `~`", reminder="{count} more feature{s}"))
    at: tuple[float, ...] = dial(Values(
        (), "The query’s further values", "the query's value for each of those, likewise; else its mean"))
    best: bool = dial(Switch(
        False, "Draw the best possible boundary", "on made-up data, draw the best possible boundary"))
    test: Literal["off", "locked", "open"] = dial(Choice(
        "off", "Test set", "no test set; a quarter of the rows put aside unseen; their score revealed",
        {"off": "None", "locked": "Locked away", "open": "Open"},
        reminder={"locked": "test set locked", "open": "test set open"}))
    fold: int = dial(Number(
        0, "Fold", "above 0, the fold whose rows are ringed, while there is a test set", low=0, high=5))
    cell: str = dial(Dial("", "Cell", "`TRUE_PREDICTED`, by the classes' positions: ring those test rows"))
    looks: int = dial(Number(0, "Looks", "for how many models the test score has been seen", low=0, high=MOST_LOOKS))
    hide: bool = dial(Switch(
        False, "Hide the answer", "keep the answer back, to ask the room", reminder="answer hidden"))
    # fmt: on

    @property
    def features(self) -> tuple[str, ...]:
        """The columns that count towards the distance."""
        return (self.fx,) if self.task == "regress-one" else (self.fx, self.fy, *self.use)

    @property
    def known(self) -> dict[str, float]:
        """The query's value for each column that it has one for."""
        return {self.fx: self.x, self.fy: self.y} | dict(zip(self.use, self.at, strict=False))

    @property
    def lists_all(self) -> bool:
        """Whether the algorithm has yet to reach the step that keeps only k."""
        return self.step in ("measure", "sort")

    def but(self, **changes: Any) -> Self:
        """A copy with some dials turned. A dial or a value that does not exist is an error."""
        return replace(self, **{key: DIALS[key].read(spelt(key, value)) for key, value in changes.items()})

    def values(self) -> dict[str, str]:
        """Each key's value as a link spells it."""
        return {key: spelt(key, value) for key, value in vars(self).items()}


DIALS: dict[str, Dial[Any]] = {field.name: field.metadata["dial"] for field in fields(State)}


@lru_cache(maxsize=128)
def spelt(key: str, value: Any) -> str:
    """A dial's value as a link spells it, unless it is text already."""
    return value if isinstance(value, str) else DIALS[key].write(value)
