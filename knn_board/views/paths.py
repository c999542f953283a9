"""SVG path data for marks, threads, the reach and shaded cells."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from knn_board.model.maps import band_of, bands
from knn_board.model.rows import Rows
from knn_board.model.window import HEIGHT, WIDTH
from knn_core.arrays import Array, Floats, Ints

SHAPES = {
    "circle": "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "triangle": "m0-5.4l5 8.6h-10z",
    "square": "m-3.6-3.6h7.2v7.2h-7.2z",
    "diamond": "m0-5l5 5-5 5-5-5z",
    "wedge": "m0 5.4l5-8.6h-10z",
    "cross": "m-1.6-4.8h3.2v3.2h3.2v3.2h-3.2v3.2h-3.2v-3.2h-3.2v-3.2h3.2z",
}
HUES = 7
"""Seven hues and six shapes give each of 42 classes its own pairing."""
RING = "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0"
CROWD = 3_000
FAR = 4 * WIDTH

_OUTLINES = tuple(SHAPES.values())


def shape(code: int) -> str:
    return _OUTLINES[code % len(_OUTLINES)]


def hue(code: int) -> str:
    """The CSS class that colours a class."""
    return f"c{code % HUES}"


class Colour(NamedTuple):
    """A CSS class, and the style that a shade needs."""

    name: str
    style: str | None = None

    def slot(self) -> dict[str, Any]:
        return {"class": self.name, "style": self.style}


def shade(band: int, edges: list[float]) -> Colour:
    return Colour("shade", f"--shade:{band / max(len(edges) - 2, 1):.0%}")


def region_colour(code: int, edges: list[float]) -> Colour:
    """A class's colour or, given the edges of a regression's bands, a band's."""
    return shade(code, edges) if edges else Colour(hue(code))


def colours(rows: Rows, indices: Ints) -> list[Colour]:
    """Each row's colour, wherever it is drawn: its class's, or in regression its value's."""
    if rows.target:
        return [shade(band, bands(rows)) for band in band_of(rows.values[indices], bands(rows)).tolist()]
    return [_HUES[code % HUES] for code in rows.codes[indices].tolist()]


_HUES = [Colour(hue(code)) for code in range(HUES)]


def class_mark(code: int) -> dict[str, Any]:
    return {"d": "M0 0" + shape(code)}


def marks(pixels: Floats, outline: str) -> str:
    """One outline at each point on the plot. In a crowd, points that would hide each other are drawn once."""
    pixels = pixels[((pixels >= 0) & (pixels <= (WIDTH, HEIGHT))).all(axis=1)]
    if len(pixels) > CROWD:
        occupant = np.full((WIDTH // 4 + 1, HEIGHT // 4 + 1), -1)
        occupant[tuple((pixels / 4).round().astype(np.intp).T)] = np.arange(len(pixels))
        pixels = pixels[occupant[occupant >= 0]]
    return "".join([f"M{x:.1f} {y:.1f}{outline}" for x, y in pixels.tolist()])


def joined(threads: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """One path for all the threads that look alike, since a browser pays for each element that moves."""
    alike: dict[tuple[str, str | None], str] = {}
    for thread in threads:
        look = thread["class"], thread["style"]
        alike[look] = alike.get(look, "") + thread["d"]
    return [{"d": d, "class": name, "style": style, "data-rank": None} for (name, style), d in alike.items()]


def polyline(pixels: Floats) -> str:
    return "M" + "L".join([f"{x:.2f} {y:.2f}" for x, y in pixels.tolist()])


def reach(
    centre: Floats, step: Floats, to_pixels: Floats, distance: Callable[[Floats, Floats], Floats], metric: str
) -> str:
    """Every point as far from the centre as `step` is. `to_pixels` scales a step along each axis."""
    origin = np.zeros(2)
    radius = float(distance(step, origin))
    if radius == 0:
        return ""
    rx, ry = (radius * np.abs(to_pixels)).tolist()
    on_screen = max(rx, ry) < FAR
    if metric == "euclidean" and on_screen:
        arc = f"a{rx:.2f} {ry:.2f} 0 1 0"
        return f"M{centre[0] - rx:.2f} {centre[1]:.2f}{arc} {2 * rx:.2f} 0{arc} {-2 * rx:.2f} 0"

    # Walk out from the centre in many directions, each as far as the distance allows.
    sides = 8 if metric in ("manhattan", "chebyshev") else 128
    turn = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    directions = [np.column_stack([np.cos(turn), np.sin(turn)]), step[None] / radius]
    if not on_screen:  # a sliver: spread further directions along the part of it that can be seen
        along, across = np.linspace(-FAR, FAR, 64) / max(rx, ry), np.ones(64)
        directions += [np.column_stack([along, s * across][:: 1 if rx > ry else -1]) for s in (1, -1)]
    ways = np.vstack(directions)
    ways = ways[np.argsort(np.arctan2(ways[:, 1], ways[:, 0]), kind="stable")]
    offsets = ways / distance(ways, origin)[:, None] * radius * to_pixels
    return polyline(centre + offsets.clip(-FAR, FAR)) + "z"


def _runs(cells: Array) -> tuple[Ints, Ints, Ints, Array]:
    """The row, first column, length and value of each horizontal run of equal cells."""
    flat = cells.ravel()
    begins = np.ones(len(flat), bool)
    np.not_equal(flat[1:], flat[:-1], out=begins[1:])
    begins[:: cells.shape[1]] = True
    starts = np.flatnonzero(begins)
    row, column = np.divmod(starts, cells.shape[1])
    return row, column, np.diff(starts, append=len(flat)), flat[starts]


def _repeated(pattern: str, chosen: Array, *columns: Ints) -> str:
    numbers = np.column_stack(columns)[chosen]
    return pattern * len(numbers) % tuple(numbers.ravel().tolist())


def shading(cells: Array, top: int) -> dict[int, str]:
    """For each value in a band whose first row is `top`, strokes one cell thick that cover its cells."""
    row, column, length, values = _runs(cells)
    return {v: _repeated("M%d %d.5h%d", values == v, column, row + top, length) for v in set(values.tolist())}


def borders(cells: Array, top: int) -> str:
    """The edges between unlike cells."""
    row, column, length, unlike = _runs(cells[1:] != cells[:-1])
    across = _repeated("M%d %dh%d", unlike, column, row + top + 1, length)
    column, row, length, unlike = _runs((cells[:, 1:] != cells[:, :-1]).T)
    return across + _repeated("M%d %dv%d", unlike, column + 1, row + top, length)
