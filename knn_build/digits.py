"""The handwritten digits: the pack that the page fetches, the first frame, and the numbers that the text quotes."""

import json
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from knn_board.digits.pixels import SIDE, shifted
from knn_board.digits.reader import DIGITS, FULL, TABLE, K, Reader, picture
from knn_board.model.rows import TEST_SEED, TEST_SHARE
from knn_board.model.scores import FOLDS
from knn_board.views.slots import Slot
from knn_build.markup import Frame
from knn_build.runtime.cache import cached
from knn_build.runtime.packs import plain_pack, shipped_sources
from knn_build.sources import DATA
from knn_core import KNeighborsClassifier
from knn_core.arrays import Array, Ints
from knn_core.distances import euclidean
from knn_core.model_selection import StratifiedKFold, cross_val_score, train_test_split

SOURCE = DATA / "digits.csv"
FOLDER = "knn_board/digits/"
SHIFTS = (0, 1, 2)


@cache
def _split() -> tuple[Ints, Ints, Ints]:
    """All the rows, those to train on, and the test quarter. A row is 64 pixels and then the digit."""
    rows = np.loadtxt(SOURCE, np.intp, delimiter=",")
    train, test = train_test_split(rows, test_size=TEST_SHARE, stratify=rows[:, -1], random_state=TEST_SEED)
    return rows, train, test


def table() -> bytes:
    """A typical test picture of each digit, as samples that the model has not seen; and then the training rows."""
    _, train, test = _split()
    samples = [_most_typical(test[test[:, -1] == digit]) for digit in range(DIGITS)]
    return np.vstack([samples, train]).astype(np.uint8).tobytes()


def _most_typical(rows: Ints) -> Ints:
    typical: Ints = rows[euclidean(rows.mean(axis=0), rows.astype(float)).argmin()]
    return typical


def digits_pack() -> bytes:
    code = {path: source for path, source in shipped_sources().items() if path.startswith(FOLDER)}
    return plain_pack(code | {FOLDER + TABLE: table()})


def measure() -> dict[str, Any]:
    rows, train, test = _split()
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=TEST_SEED)
    model = KNeighborsClassifier(K).fit(train[:, :-1], train[:, -1])
    pictures = test[:, :-1].reshape(-1, SIDE, SIDE)
    uniform = np.random.RandomState(0).uniform(size=rows[:, :-1].shape)
    return {
        "total": len(rows),
        "trained": len(train),
        "tested": len(test),
        "cross_validated": float(cross_val_score(KNeighborsClassifier(K), rows[:, :-1], rows[:, -1], cv=folds).mean()),
        "shifted": [model.score(shifted(pictures, by).reshape(len(test), -1), test[:, -1]) for by in SHIFTS],
        "ratio": _nearest_to_farthest(rows[:, :-1]),
        "uniform_ratio": _nearest_to_farthest(uniform),
    }


def _nearest_to_farthest(points: Array) -> float:
    """The mean, over the points, of the distance to the nearest other one divided by that to the farthest."""
    table = np.asfortranarray(points, float)
    ratios = []
    for row, point in enumerate(table):
        distances = np.delete(euclidean(point, table), row)
        ratios.append(distances.min() / distances.max())
    return float(np.mean(ratios))


class Digits:
    """What the template is given."""

    k, side, full, folds, widest_shift = K, SIDE, FULL, FOLDS, SHIFTS[-1]
    opening_sample = 8

    def __init__(self) -> None:
        reader = Reader(table())
        self.slot = Frame(reader.frame([], self.opening_sample, 0))
        self.samples: list[Slot] = [picture(sample) for sample in reader.samples]

    @cached_property
    def numbers(self) -> dict[str, Any]:
        code = [source for path, source in shipped_sources().items() if path.startswith(("knn_core/", FOLDER))]
        inputs = SOURCE.read_bytes(), Path(__file__).read_bytes(), code, TEST_SHARE, TEST_SEED, FOLDS
        files = cached("digits", inputs, lambda _: {"numbers.json": json.dumps(measure()).encode()})
        numbers: dict[str, Any] = json.loads(files["numbers.json"])
        return numbers
