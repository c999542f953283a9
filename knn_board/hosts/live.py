"""Run a student's own Python against the board's data."""

import ast
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

import knn_core
from knn_board.hosts.student_code import Output, error_line, explain, no_input, parsed
from knn_board.model.scene import Distance, Scene

FILE = "<your code>"


class Cell:
    """Its variables last from one run to the next."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = {"__name__": "__main__", "np": np, "knn_core": knn_core, "input": no_input}
        self._given: object = None

    def execute(self, code: str, scene: Scene) -> None:
        """As in a notebook, the value of a last line that is an expression is printed."""
        self._give_data(scene)
        module = parsed(code, FILE)
        last = module.body[-1] if module.body else None
        if isinstance(last, ast.Expr):
            module.body.pop()
        exec(compile(module, FILE, "exec"), self.names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), FILE, "eval"), self.names)
            if value is not None:
                print(repr(value))

    def _give_data(self, scene: Scene) -> None:
        """`X` and `y` follow the board. Until its rows change, they stay as the student's code has left them."""
        # The lesson's code predicts the label, so a table with classes gives those even while the board regresses.
        rows = scene.but(noise=0, task="classify" if scene.dataset.classes else scene.state.task).rows
        if rows.key != self._given:
            self.names |= {"X": rows.X.copy(), "y": rows.labels.copy()}
            self._given = rows.key

    def run(self, code: str, scene: Scene, emit: Callable[[str], object]) -> dict[str, Any]:
        """Run the code, handing its output to `emit`. Returns the traceback and its line, if there is one."""
        output: Any = Output(emit)
        try:
            with redirect_stdout(output), redirect_stderr(output):
                self.execute(code, scene)
        except BaseException as error:  # even exit() must not end the page's Python
            return fault(error)
        return {"error": ""}


def fault(error: BaseException) -> dict[str, Any]:
    return {"error": explain(error), "line": error_line(error, FILE)}


def own_distance(code: str, scene: Scene) -> Distance:
    """The function named `distance` that the code defines."""
    cell = Cell()
    cell.execute(code, scene)
    distance = cell.names.get("distance")
    if not callable(distance):
        raise NameError("the code must define a function distance(a, b)")
    found: Distance = distance
    return found
