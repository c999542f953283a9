"""The preview: the site's own server, on loopback only."""

from pathlib import Path

from knn_build.errors import BuildError
from knn_build.site_server import Server, listen, run


def open_server(folder: Path, port: int | None) -> Server:
    try:
        return listen(folder, port)
    except OSError as problem:
        raise BuildError(str(problem)) from None


def serve(folder: Path, port: int | None) -> None:
    run(open_server(folder, port))
