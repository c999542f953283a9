"""Reminders of the dials that are off their usual values. A press on one undoes it, or takes the next step."""

from knn_board.model.scene import Scene
from knn_board.state.dials import Choice
from knn_board.state.state import DIALS, State
from knn_board.views.slots import Slots
from knn_board.wording import exact

NEXT_STEP = {"measure": "sort", "sort": "keep", "keep": "vote"}


def reminders(scene: Scene) -> Slots:
    state = scene.state
    usual = State().but(task=scene.dataset.tasks[0])
    unused = {"metric": scene.custom, "ties": scene.rows.target, "disagree": scene.rows.target}
    buttons = [{"text": "your distance", "data-set": None, "data-drop-distance": ""}] if scene.custom else []
    if step := NEXT_STEP.get(state.step):
        buttons.append({"text": "Next step", "data-set": f"step={step}", "data-drop-distance": None})
    for key, dial in DIALS.items():
        if dial.reminder and getattr(state, key) != getattr(usual, key) and not unused.get(key):
            undo = f"{key}={dial.write(getattr(usual, key))}"
            buttons.append({"text": _wording(scene, key), "data-set": undo, "data-drop-distance": None})
    return {
        "notes": {"rows": [{"cells": {"button": button}} for button in buttons]},
        "reset": {"disabled": None if state.edits or state.hold or state.sample else ""},
    }


def _wording(scene: Scene, key: str) -> str:
    """The dial's reminder, with its gaps filled."""
    dial, value = DIALS[key], getattr(scene.state, key)
    sentence = dial.reminder if isinstance(dial.reminder, str) else dial.reminder[value]
    count = len(value) if isinstance(value, tuple) else value
    return sentence.format(
        option=dial.options[value].lower() if isinstance(dial, Choice) else "",
        count=count,
        s="" if count == 1 else "s",
        p=exact(scene.state.p),
        noun=scene.dataset.noun,
        nouns=scene.dataset.nouns,
    )
