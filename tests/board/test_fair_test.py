"""The test set: who is in it, that nothing sees it while it is locked, and its score."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from knn_board import Session
from knn_board.model import scores, testing
from knn_core.steps import finish


def turn(session, link, **dials):
    return session.update(link, [{"set": dials}])


def test_the_split_and_the_scores_are_the_reference_ones(session):
    scene = session.scene("test=open&ties=first")
    assert session.whole_frame("test=open")["slots"]["test-score"] == "0.942"
    codes = scene.dataset.codes
    train, test = train_test_split(np.arange(342), test_size=0.25, stratify=codes, random_state=330)
    assert ((scene.rows.numbers - 1).tolist(), (scene.rows.test.numbers - 1).tolist()) == (
        train.tolist(),
        test.tolist(),
    )
    validated = finish(scores.fold_scores(scene, [1, 3, 5, 9, 15, 25, 51, 101])).mean(axis=1)
    assert validated.round(3).tolist() == [0.957, 0.969, 0.973, 0.969, 0.965, 0.961, 0.941, 0.895]
    result = finish(testing.test_result(scene))
    assert result.confusion.tolist() == [[37, 1, 0], [1, 15, 1], [0, 2, 29]]
    assert (result.accuracy, result.baseline, *result.interval) == pytest.approx((0.942, 0.442, 0.871, 0.975), abs=1e-3)
    assert session.whole_frame("test=open&k=101")["slots"]["test-score"] == "0.965"


@pytest.mark.parametrize("dials", ["", "noise=3", "task=regress", "use=body_mass_g&edits=add_1_0_40_1_15&sample=2"])
def test_while_it_is_locked_nothing_depends_on_its_values(session, dials):
    link = f"test=locked&regions=on&misses=on&curve=on&fold=2&{dials}"
    scene = session.scene(link)
    aside = scene.rows.test.numbers - 1
    columns = []
    for column in scene.dataset.columns:
        values = column.values.copy()
        inner = aside[(values[aside] > values.min()) & (values[aside] < values.max())]  # the axes must hold still
        values[inner] = np.median(values).round()
        columns.append(replace(column, values=values))
    before = session.whole_frame(link)["slots"]
    after = Session(replace(scene.dataset, columns=tuple(columns))).whole_frame(link)["slots"]
    assert [name for name in before if before[name] != after[name]] == ["test-points"]  # they are seen to leave
    assert (before["test-score"], before["confusion"]["rows"]) == ("", [])


def test_a_cell_rings_its_rows_and_a_fold_its_own(session):
    assert session.whole_frame("test=open&cell=2_1")["slots"]["test-rings"]["d"].count("M") == 2
    rings = [session.whole_frame(f"test=locked&fold={fold}")["slots"]["fold-rings"]["d"] for fold in range(1, 6)]
    assert [path.count("M") for path in rings] == [52, 51, 51, 51, 51]


def test_only_a_new_model_is_a_further_look(session):
    link = turn(session, "test=locked", k="9")["link"]
    for dials, looks in [({"test": "open"}, 1), ({"x": "40"}, 1), ({"test": "locked"}, 1), ({"test": "open"}, 1)]:
        link = turn(session, link, **dials)["link"]
        assert session.scene(link).state.looks == looks
    assert "seen 2 test scores" in turn(session, link, k="101")["slots"]["test-advice"]["text"]


def test_a_rare_class_gets_precision_and_recall(session):
    slots = session.whole_frame("data=rare&k=101&test=open")["slots"]
    assert slots["test-score"] == "0.950"
    assert slots["test-rare"] == "Recall 0.00: it finds 0 of the 5 rare. No precision: it never says rare."
    assert "Precision" in session.whole_frame("data=rare&k=3&test=open")["slots"]["test-rare"]
    assert session.whole_frame("test=open")["slots"]["test-rare"] == ""


def test_regression_gets_an_error_and_the_means(session):
    scene = session.scene("task=regress&test=open")
    result, test = finish(testing.test_error(scene)), scene.rows.test
    assert result.error == pytest.approx(np.sqrt(np.mean((scene.pipeline.predict(test.X) - test.y) ** 2)))
    assert result.interval[0] < result.error < result.interval[1] < result.baseline


def test_too_few_rows_have_no_test_set(session):
    removals = "~".join(f"remove_{row}" for row in range(1, 10))
    reply = turn(session, f"data=example&edits={removals}", test="open")
    state = session.scene(reply["link"])
    assert state.state.test == "off" or len(state.rows.X) >= 3
    assert session.whole_frame("data=example&test=open")["slots"]["test-box"] == "3 points tested"
