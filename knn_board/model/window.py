"""The part of the plane that the board shows, and how it maps to the picture."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from knn_board.wording import decimals_of, multiples, round_step
from knn_core.arrays import Floats

WIDTH, HEIGHT = 640, 480


def drawable_extent(low: float, high: float) -> float:
    """From low to high; or more, if a float is too coarse there to tell fractions of that apart."""
    return max(high - low, abs(high) * 1e-11, 1e-280)


@dataclass(frozen=True)
class Span:
    low: float
    high: float
    decimals: int
    """A dragged query is rounded to this many decimals, which is finer than a pixel."""

    @classmethod
    def around(cls, values: Floats) -> Self:
        """Round limits, with a margin."""
        low, high = float(values.min()), float(values.max())
        extent = drawable_extent(low, high) if high > low else abs(high) or 1.0
        step = round_step(extent / 32)
        ends = math.floor((low - extent * 0.075) / step), math.ceil((high + extent * 0.075) / step)
        low, high = (round(end * step, decimals_of(step)) for end in ends)
        return cls(low, high, decimals_of((high - low) / 500))

    @property
    def size(self) -> float:
        return self.high - self.low

    def grown_to(self, size: float) -> "Span":
        extra = max(size - self.size, 0) / 2
        return Span(self.low - extra, self.high + extra, self.decimals)

    def middle_for(self, zoom: float, wanted: float) -> float:
        """The nearest middle that keeps a magnified part within the span."""
        half = self.size / zoom / 2
        return round(min(max(wanted, self.low + half), self.high - half), self.decimals + 2)

    def magnified(self, zoom: float, middle: float) -> "Span":
        middle, half = self.middle_for(zoom, middle), self.size / zoom / 2
        return Span(middle - half, middle + half, max(self.decimals, decimals_of(half / 250)))

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def fraction(self, value: float) -> float:
        return (value - self.low) / self.size

    def clamp(self, value: float) -> float:
        scale = 10.0**self.decimals
        if value < self.low:
            return round(math.ceil(self.low * scale - 1e-6) / scale, self.decimals)
        if value > self.high:
            return round(math.floor(self.high * scale + 1e-6) / scale, self.decimals)
        return value

    def marks(self, most: int) -> list[float]:
        """At most about `most` round values inside the span."""
        return multiples(self.low, self.high, round_step(self.size / most))

    def centres(self, cells: int) -> Floats:
        return self.low + (np.arange(cells) + 0.5) * (self.size / cells)


@dataclass(frozen=True)
class Window:
    x: Span
    y: Span

    def to_plain(self) -> dict[str, dict[str, float]]:
        return {"x": vars(self.x), "y": vars(self.y)}

    def holds(self, x: float, y: float) -> bool:
        return self.x.holds(x) and self.y.holds(y)

    def grown_to(self, width: float, height: float) -> "Window":
        return Window(self.x.grown_to(width), self.y.grown_to(height))

    def true_scale(self, scale: Floats) -> "Window":
        """Widened so that a step of `scale` has the same length on screen along both axes."""
        per_pixel = max(self.x.size / scale[0] / WIDTH, self.y.size / scale[1] / HEIGHT)
        width, height = per_pixel * scale * (WIDTH, HEIGHT)
        return self.grown_to(float(width), float(height))

    def cells(self, size: int) -> tuple[Floats, Floats]:
        """The centres of square cells that tile the picture: left to right, and top to bottom."""
        return self.x.centres(WIDTH // size), self.y.centres(HEIGHT // size)[::-1]

    @property
    def pixels_per_unit(self) -> Floats:
        return np.array([WIDTH / self.x.size, -HEIGHT / self.y.size])

    def project(self, points: Floats) -> Floats:
        """Picture coordinates of points on the two axes."""
        pixels: Floats = (points - np.array([self.x.low, self.y.high])) * self.pixels_per_unit
        return pixels
