"""One scene as a frame: every slot that can be filled at once."""

from functools import lru_cache

from knn_board.model.answer import Answer
from knn_board.model.made_up import MIXTURES
from knn_board.model.rows import Rows
from knn_board.model.scene import Scene
from knn_board.model.window import Window
from knn_board.views import paths, snippet, verdict
from knn_board.views.closeup import close_up
from knn_board.views.features import features, slice_values
from knn_board.views.gauge import gauge_reading, gauge_scale
from knn_board.views.handle import handle, knob
from knn_board.views.hidden import without_answer
from knn_board.views.options import data_options, options
from knn_board.views.plot import marks, plot
from knn_board.views.portrait import portrait
from knn_board.views.reminders import reminders
from knn_board.views.slots import Slots, shown
from knn_board.views.staircase import staircase
from knn_board.views.table import table, table_head
from knn_board.views.testing import test_set
from knn_board.views.threads import threads
from knn_board.views.tubes import arrangement, tubes
from knn_board.views.working import working_slots

ROWS_IN_SIGHT = 8


def frame(answer: Answer, mid_drag: bool = False) -> Slots:
    """During a drag the knob is hidden, only the top of the table is in sight, and no thread is pointed at."""
    scene = answer.scene
    still = _still(scene.rows, scene.view, scene.standardised, scene.state.view == "true")
    neighbours = handle(scene) | threads(answer, mid_drag) | close_up(answer, mid_drag) | working_slots(answer)
    neighbours |= features(answer) | staircase(answer)
    neighbours |= table(answer, ROWS_IN_SIGHT) if mid_drag else table(answer) | knob(answer)
    slots = still | _modes(scene) | neighbours | _result(answer) | reminders(scene) | test_set(scene)
    return slots | without_answer(answer) if scene.state.hide else slots


@lru_cache(maxsize=1)
def _still(rows: Rows, view: Window, standardised: bool, true_scale: bool) -> Slots:
    """The slots that hold still while the query moves."""
    slots = plot(rows, view, in_sd=standardised and true_scale) | options(rows, standardised)
    slots |= {"test-points": {"rows": marks(rows.test, view, rows) if rows.test else []}}
    return slots | table_head(rows) | gauge_scale(rows) | {"host:program-data": snippet.shown_data_part(rows)}


def _modes(scene: Scene) -> Slots:
    """What the style sheets need to know."""
    state = scene.state
    return {
        "instrument": {
            "data-task": "regress" if scene.rows.target else "classify",
            "data-tasks": " ".join(scene.dataset.tasks),
            "data-one-predictor": "" if scene.has_one_predictor else None,
            "data-test": state.test,
            "data-step": state.step,
            "data-hidden": "" if state.hide else None,
            "data-tool": state.tool,
            "data-source": state.data,
            "data-metric": "custom" if scene.custom else state.metric,
            "data-zoomed": "" if state.zoom > 1 else None,
            "data-portrait": "" if scene.dataset.species else None,
            "data-weights": state.weights,
            "data-tubes": arrangement(scene.dataset.classes),
        },
        "plot-note": "A slice" if state.use else "Bold: the best possible boundary" if scene.shows_best else "",
        "plot-note-detail": slice_values(scene),
        "best-dial": shown(state.data in MIXTURES),
        "data-options": data_options(state.data),
    }


def _result(answer: Answer) -> Slots:
    scene = answer.scene
    caption = verdict.step_caption(answer)
    ties = "" if caption else " ".join(filter(None, [verdict.vote_tie(answer), verdict.distance_tie(answer)]))
    hue = "" if scene.rows.target else paths.hue(answer.winner)
    reason = caption or verdict.reason(answer)
    length = len(verdict.prediction(answer) + reason)
    return {
        "verdict": {"data-length": "short" if length <= 48 else "long" if length <= 90 else "longer"},
        "lead": "" if caption or scene.rows.target else answer.winning_phrase.removesuffix(answer.winning_class),
        "prediction": {"text": "" if caption else verdict.prediction(answer), "class": hue},
        "reason": reason,
        "ties": ties,
        "host:program": snippet.model_part(answer),
        **portrait(answer, counted=not caption),
        **tubes(answer, counted=not caption),
        **gauge_reading(answer, counted=not caption),
    }
