"""A frame is a set of named slots. The page's template and `paint` both read this one format.

A slot is either text, or a mapping of attribute names to values, where None removes the attribute.
Three keys are not attributes: `text` is the element's text; `rows` is a list of slots, one for each
child; and in a row, `cells` holds a slot for each of the row's named parts.

A slot whose name starts with `host:` is for the page around the board, and has no element on the board itself.
"""

from typing import Any

Slot = str | dict[str, Any]
Slots = dict[str, Slot]


def shown(visible: object, **more: Any) -> dict[str, Any]:
    """A slot that is hidden unless `visible`."""
    return {"hidden": None if visible else "", **more}


def at(fraction: float) -> str:
    """A style that places an element this far along its track."""
    return f"--at:{100 * fraction:.2f}%"
