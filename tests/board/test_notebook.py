"""The notebook's board as Python sees it, and as its views do."""

import io
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from knn_board.notebook import Board
from knn_build.notebook import front_end
from knn_build.runtime.packs import shipped_sources

ROOT = Path(__file__).parents[2]
FILE = ROOT / "data/penguins.csv"
BILL = ["bill_length_mm", "bill_depth_mm"]
BIRDS = pd.read_csv(FILE)
SMALL = {"a": [1, 2, 3, 7, 8, 9], "b": [2, 1, 3, 8, 9, 7], "kind": list("xxxyyy")}


def reference(features, label="species", kind=KNeighborsClassifier, table=BIRDS):
    rows = table.dropna(subset=[*features, label])
    return make_pipeline(StandardScaler(), kind(5)).fit(rows[features].to_numpy(), rows[label].to_numpy())


@pytest.mark.parametrize(
    "table",
    [
        lambda: None,
        lambda: BIRDS,
        lambda: BIRDS.convert_dtypes().astype({"species": "category"}),
        lambda: BIRDS.astype(dict.fromkeys(BILL, "float32")),
        lambda: pl.read_csv(FILE, null_values="NA"),
        lambda: BIRDS.to_dict("list"),
        lambda: str(FILE),
        lambda: io.BytesIO(FILE.read_bytes()),
    ],
    ids=["none", "pandas", "nullable", "float32", "polars", "dict", "path", "open file"],
)
def test_every_kind_of_table_gives_scikit_learns_model(table):
    board = Board(table(), label="species", features=BILL, x=45, y=17, ties="first")
    queries = np.random.default_rng(0).uniform([33, 13], [58, 21], (100, 2))
    assert board.model.predict(queries).tolist() == reference(BILL).predict(queries).tolist()
    assert board.prediction == "Chinstrap"
    assert board.summary.startswith("Read 342 rows")


def test_further_features_join_the_distance_and_their_gaps_are_skipped():
    table, features = BIRDS.copy(), [*BILL, "body_mass_g"]
    table.loc[:9, "body_mass_g"] = np.nan
    board = Board(table, "species", features, x=45, y=17, at=[5500])
    assert board.state["use"] == ["body_mass_g"]
    assert board.summary.endswith("Gaps there leave 333 rows.")
    wanted = reference(features, table=table)
    assert board.model[0].mean_ == pytest.approx(wanted[0].mean_)
    assert board.prediction == wanted.predict([[45, 17, 5500]])[0] == "Gentoo"


@pytest.mark.parametrize("features", [BILL, BILL[:1]])
def test_a_numeric_label_is_predicted_as_a_number(features):
    board = Board(BIRDS, "body_mass_g", features, task="regress", x=55.013)
    query = [[board.state[axis] for axis in "xy"[: len(features)]]]
    assert board.prediction == pytest.approx(reference(features, "body_mass_g", KNeighborsRegressor).predict(query)[0])
    assert board.model.predict(query)[0] == pytest.approx(board.prediction)


@pytest.mark.parametrize("labels", [(2, 10), (False, True), ("1", "2"), ("<b>", "a, b")])
def test_classes_keep_the_tables_own_values(labels):
    board = Board(SMALL | {"kind": [labels[0]] * 3 + [labels[1]] * 3}, "kind", ["a", "b"], k=1, x=8, y=8)
    assert (board.prediction, type(board.prediction)) == (labels[1], type(labels[1]))
    assert board.model.predict([[1, 1], [9, 9]]).tolist() == list(labels)
    assert "<b><" not in board._opening["html"]


def test_the_model_is_a_copy_and_leaves_out_a_held_row():
    board = Board(SMALL, "kind", ["a", "b"], k=1, hold=1, units="raw")
    assert board.model[-1].kneighbors([[1, 2]])[0].tolist() == [[pytest.approx(2**0.5)]]
    board.model.fit([[0, 0], [1, 1]], ["p", "q"])
    board.state = {"x": 9, "y": 9}
    assert board.prediction == "y"


@pytest.mark.parametrize("units", ["raw", "standardised"])
def test_the_model_knows_its_columns_and_refuses_them_in_another_order(units):
    model = Board(BIRDS, "species", BILL, units=units).model
    assert model.feature_names_in_.tolist() == BILL
    assert model.predict(BIRDS[BILL][:2]).tolist() == ["Adelie", "Adelie"]
    with pytest.raises(ValueError, match="same order"):
        model.predict(BIRDS[BILL[::-1]][:2])


def test_the_state_can_be_turned_saved_and_put_back():
    board, other, seen = Board(k=9, regions=True, use=["body_mass_g"]), Board(), []
    board.observe(lambda change: seen.append(change.new), "prediction")
    saved, first = board.state, board.prediction
    board.state = {"x": 35, "y": 19, "at": [3000]}
    assert (board.state["k"], board.state["regions"], seen) == (9, True, ["Adelie"])
    board.state |= {"fx": "flipper_length_mm"}
    assert 170 < board.state["x"] < 230
    board.state = {"data": "moons", "k": 9}
    assert board.prediction in ("A", "B")
    board.state = saved
    assert (board.state, board.prediction) == (saved, first)
    assert other.state["k"] == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"table": BIRDS, "label": "specie"}, "Did you mean “species”"),
        ({"table": BIRDS, "features": ["island", "bill_depth_mm"]}, "“island” does not hold numbers"),
        ({"table": BIRDS, "features": [*BILL, "island"], "label": "species"}, "“island” does not hold numbers"),
        ({"table": BIRDS, "features": [*BILL, BILL[1]]}, "chosen twice"),
        ({"table": SMALL | {"b": [1, 2]}}, "“a” has 6 values and “b” has 2"),
        ({"table": SMALL | {"b": 3}}, "“b” must be a list"),
        ({"table": BIRDS[BILL], "label": BIRDS.species}, "must be the name"),
        ({"table": SMALL, "label": pl.Series(SMALL["kind"])}, "must be the name"),
        ({"table": BIRDS[:0]}, "empty"),
        ({"table": np.ones((9, 3))}, "not ndarray"),
        ({"table": pl.DataFrame(SMALL).lazy()}, "collect"),
        ({"table": "no-such-file.csv"}, "no-such-file.csv"),
        ({"k": 1000}, "k must be from 1 to 342, not 1000"),
        ({"k": 2.5}, "k must be a whole number"),
        ({"unit": "raw"}, "Did you mean units"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises((ValueError, TypeError, FileNotFoundError), match=cause):
        Board(**arguments)


def test_a_bad_state_changes_nothing():
    board = Board()
    with pytest.raises(ValueError, match="units must be one of raw, standardised, not 'cm'"):
        board.state = {"k": 9, "units": "cm"}
    assert board.state["k"] == 5


def test_a_view_that_is_behind_cannot_undo_what_python_set_and_slow_work_waits_to_be_asked_for():
    board, sent = Board(), []
    board.send = sent.append
    opening = board._opening["status"]["link"]

    def ask(view, **request):
        board._receive(board, {"view": view, "id": 1, "request": request}, [])
        return json.loads(json.dumps(sent[-1]["reply"]))

    board.state = {"k": 9, "regions": True}
    reply = ask("one", type="update", link=opening, changes=[{"set": {"x": "50", "y": "15"}}], midDrag=True)
    assert (reply["values"]["k"], reply["busy"], board.prediction) == ("9", True, "Gentoo")
    reply = ask("two", type="update", link=opening, changes=[{"set": {}}], midDrag=False)
    assert (reply["values"]["x"], reply["slots"]["prediction"]["text"]) == ("50", "Gentoo")
    assert len(ask("two", type="step", ms=60_000)["slots"]["regions"]["rows"]) == 3


def test_the_sources_sent_refer_to_nothing_else():
    files, known = front_end(), set()
    for name, source in files["scripts"]:
        assert set(re.findall(r'^(?:import|export|\}).* from "(.+)";', source, re.MULTILINE)) <= known
        known.add(name)
    assert not re.search(r"@import|url\(\"(?!data:)", files["styles"] + files["fonts"])


def test_the_page_does_not_download_the_widget():
    assert [name for name in shipped_sources() if "notebook" in name] == []


def test_the_example_notebook_runs():
    names = {}
    for cell in json.loads((ROOT / "examples/board.ipynb").read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            assert cell["outputs"] == []
            exec("".join(cell["source"]), names)
    assert names["board"].model.predict([[38, 19], [50, 15]]).tolist() == ["Adelie", "Gentoo"]
