"""Reading a drawn digit, and the numbers that the lesson quotes about it."""

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.neighbors import KNeighborsClassifier

from knn_board.digits.pixels import from_strokes, shifted
from knn_board.digits.reader import Reader
from knn_build.digits import SOURCE, Digits, measure, table
from tests.handwriting import STROKES, drawing


@pytest.fixture(scope="module")
def reader():
    return Reader(table())


def test_the_data_is_scikit_learns():
    assert np.array_equal(np.loadtxt(SOURCE, delimiter=","), np.column_stack(load_digits(return_X_y=True)))


def test_the_reference_values():
    found = measure()
    assert Digits().numbers == found
    assert (found["total"], found["trained"], found["tested"]) == (1797, 1347, 450)
    assert [round(score, 3) for score in (found["cross_validated"], *found["shifted"])] == [0.986, 0.987, 0.602, 0.124]
    assert [round(found[name], 2) for name in ("ratio", "uniform_ratio")] == [0.25, 0.62]


def test_scripted_drawings_of_any_size_and_place_are_read(reader):
    random = np.random.RandomState(1)
    right = [sum(reader.predict(from_strokes(drawing(digit, random))) == digit for _ in range(30)) for digit in STROKES]
    assert sum(right) >= 0.97 * 300
    assert min(right) >= 24


def test_a_drawing_is_centred_and_fills_the_height():
    pixels = from_strokes([[[3, 80], [3, 90]]])
    assert pixels[1:-1].tolist() == [[0, 0, 0, 8, 8, 0, 0, 0]] * 6
    assert pixels[0].any()
    assert pixels[-1].any()


@pytest.mark.parametrize("strokes", [[[[5, 5]]], [[[5, 5]] * 3, []], [[[0, 50], [100, 51]]]])
def test_a_dot_or_a_dash_stays_in_the_middle_rows(strokes):
    assert np.flatnonzero(from_strokes(strokes).any(axis=1)).tolist() == [3, 4]


def test_an_empty_pad_gets_no_prediction(reader):
    slots = reader.frame([], None, 1)
    assert (slots["digit-prediction"], slots["digit-votes"]) == ("", "Nothing is drawn yet.")
    assert slots.keys() == reader.frame([], 0, 0).keys()


@pytest.mark.parametrize("shift", [-1, 0, 2])
def test_a_samples_neighbours_are_scikit_learns_and_never_itself(reader, shift):
    oracle = KNeighborsClassifier(5).fit(reader.pictures.reshape(-1, 64), reader.labels)
    for digit, sample in enumerate(reader.samples):
        (distances,), _ = oracle.kneighbors(shifted(sample, shift).reshape(1, -1))
        rows = reader.frame([], digit, shift)["digit-neighbours"]["rows"]
        assert [row["cells"]["distance"] for row in rows] == [f"{distance:.1f}" for distance in distances]
        assert distances[0] > 0


def test_the_opening_sample_is_read_until_it_is_shifted_either_way(reader):
    remarks = [reader.frame([], Digits.opening_sample, shift)["digit-remark"] for shift in (0, 1, -1)]
    assert remarks == ["That is right.", *["That is wrong: the writer meant 8."] * 2]


def test_a_shifted_drawing_says_what_it_was_before(reader):
    slots = reader.frame(STROKES[0], None, 2)
    assert slots["digit-prediction"] != "0"
    assert slots["digit-remark"] == "Without the shift: 0."
