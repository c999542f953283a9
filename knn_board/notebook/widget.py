"""The widget. It holds the state, and answers each place where it is shown. `site/js/notebook/` is the other end."""

import threading
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

import numpy as np
import traitlets
from anywidget import AnyWidget
from numpy.typing import NDArray

from knn_board import Answer, Scene, Session
from knn_board.notebook.choice import choose
from knn_board.notebook.dials import as_dict, turned
from knn_board.session import status_of
from knn_build.notebook import LOADER, front_end, printed_board
from knn_core.pipeline import Pipeline

Message = dict[str, Any]
MOST_VIEWS = 8
"""A page that is closed or reloaded does not say so, so only the latest views are remembered."""
ONE_AT_A_TIME = threading.RLock()
"""A kernel may answer a drag in one thread while a cell runs in another, and all boards share their caches."""


class Board(AnyWidget):
    """The k-NN board, on a pandas or polars DataFrame, a dict of columns or a file; with none, on the penguins.

    `label` names the column to predict, and `features` those to predict it from. Either is guessed if left out.
    Any other keyword sets a dial, such as `k=9`, `units="raw"` or `regions=True`.

    >>> board = Board(k=3, x=50, y=15)
    >>> board.prediction
    'Gentoo'
    >>> board.state = {"x": 38, "y": 19}
    >>> board.prediction, board.state["k"]
    ('Adelie', 3)
    """

    prediction = traitlets.Any(read_only=True, help="The class or number predicted for the query. It can be observed.")
    _esm = LOADER
    _files = traitlets.Any().tag(sync=True)
    _opening = traitlets.Any().tag(sync=True)

    def __init__(
        self,
        table: Any = None,
        label: Any = None,
        features: Iterable[Any] | None = None,
        *,
        encoding: str | None = None,
        **dials: Any,
    ) -> None:
        with ONE_AT_A_TIME:
            self._chosen = choose(table, label, features, dials.get("task"), encoding)
            self._session = Session(self._chosen.dataset)
            self._views: dict[str, Session] = {}
            if dials.get("task") == "regress" and not self._chosen.dataset.classes:
                del dials["task"]  # the data opens with whichever kind of regression suits its features
            self._scene = turned(self._session.scene(""), dials, self._session.datasets)
            super().__init__(_files=front_end(), _opening=self._first_frame())
            self._predict()
        self.on_msg(self._receive)

    @property
    def state(self) -> dict[str, Any]:
        """A copy of every dial's value. Assign a dict to turn the dials that it names."""
        return as_dict(self._scene.state)

    @state.setter
    def state(self, dials: Mapping[str, Any]) -> None:
        with ONE_AT_A_TIME:
            self._scene = turned(self._scene, dials, self._session.datasets)
            self.send({"link": self._link})
            self._predict()

    @property
    def model(self) -> Pipeline:
        """The fitted pipeline, for the dials as they stand. It is a copy, so changing it leaves the board alone."""
        with ONE_AT_A_TIME:
            scene = self._scene
            rows, pipeline = scene.rows, deepcopy(scene.pipeline)
            # The board's own model answers with the classes' positions, and passes over a held-out row as it searches.
            scene.fit_without_held(pipeline[-1], rows.values if rows.target else self._labels(scene)[rows.codes])
            useless = [f"useless_{number}" for number in range(1, scene.state.noise + 1)]
            pipeline[0].feature_names_in_ = [*scene.state.features, *useless]  # so that reordered columns are refused
            return pipeline

    @property
    def summary(self) -> str:
        """What was read from the table, and which rows were skipped."""
        return self._chosen.summary

    def __repr__(self) -> str:
        return f"<Board: {self._link}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        with ONE_AT_A_TIME:
            if self._opening["status"]["link"] != self._link:
                self._opening = self._first_frame()
        return super()._repr_mimebundle_(**options)

    @property
    def _link(self) -> str:
        return self._session.link(self._scene)

    def _labels(self, scene: Scene) -> NDArray[Any]:
        return self._chosen.labels if scene.dataset is self._chosen.dataset else np.array(scene.dataset.classes)

    def _predict(self) -> None:
        scene, answer = self._scene, Answer(self._scene)
        self.set_trait("prediction", answer.value if scene.rows.target else self._labels(scene).tolist()[answer.winner])

    def _first_frame(self) -> Message:
        """What a view can show before it has asked for anything, and so even while the kernel is busy."""
        reply = Session(self._chosen.dataset).update(self._link)
        status = status_of(reply)
        return {"html": printed_board(self._chosen.dataset, reply), "status": status, "summary": self.summary}

    def _receive(self, _widget: object, message: Message, _buffers: object) -> None:
        """Every view hears every reply, and learns from its link whether it has fallen behind."""
        address = {"view": message["view"], "id": message["id"]}
        with ONE_AT_A_TIME:
            before = self._scene
            try:
                reply = self._answer(message["view"], message["request"])
            except BaseException as error:  # an interrupt too, or the view would wait for ever
                self._views.pop(message["view"], None)
                self.send(address | {"error": f"{type(error).__name__}: {error}"})
                raise
            self.send(address | {"reply": reply, "link": reply.get("link")})
            if self._scene is not before:
                self._predict()

    def _answer(self, view: str, request: Message) -> Message:
        """Each view has a session of its own, since a session sends only what its view has not yet painted."""
        is_new = view not in self._views
        session = self._views[view] = Session(self._chosen.dataset) if is_new else self._views.pop(view)
        if len(self._views) > MOST_VIEWS:
            del self._views[next(iter(self._views))]
        match request:
            case {"type": "update", "link": link, "changes": changes, "midDrag": mid_drag}:
                # Changes apply to the state held here, so a view that is behind cannot undo what a cell has set.
                catch_up = [] if link == self._link else [{"open": self._link, "undoing": True}]
                changes = [change for change in changes if change != {"set": {}}]
                reply = session.update(link, catch_up + changes, mid_drag)
                if changes:
                    self._scene = session.scene(reply["link"])
                return reply
            case {"type": "step", "ms": milliseconds}:
                return session.update(self._link) if is_new else session.step(milliseconds / 1000)
        raise TypeError(f"There is no request {request!r}")
