"""The Jinja set-up that the site and the notebook share: all that the board's own templates need."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from knn_board.state.state import DIALS
from knn_board.views import paths
from knn_board.views.chart import Chart
from knn_build.sources import TEMPLATES


def board_environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=lambda name: not str(name).endswith(".txt"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"paths": paths, "dials": DIALS, "Chart": Chart}
    return environment
