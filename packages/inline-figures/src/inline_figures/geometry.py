"""Points, boxes and convex outlines, with y running down."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> Box:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @classmethod
    def centred(cls, x: float, y: float, w: float, h: float) -> Box:
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    @property
    def corners(self) -> list[Point]:
        x, y, w, h = self
        return [(x, y), (x + w, y), (x + w, y + h), (x, y + h)]

    def inset(self, dx: float, dy: float) -> Box:
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def meets(self, other: Box) -> bool:
        return (
            self.x < other.x + other.w
            and other.x < self.x + self.w
            and self.y < other.y + other.h
            and other.y < self.y + self.h
        )


def sides(outline: Sequence[Point]) -> Iterable[tuple[Point, Point]]:
    return zip(outline, [*outline[1:], *outline[:1]], strict=True)


def overlap(a: Sequence[Point], b: Sequence[Point]) -> float:
    """How far two convex outlines must move apart to clear each other. A segment counts as one."""
    depths = []
    for (x1, y1), (x2, y2) in (*sides(a), *sides(b)):
        length = abs(complex(x2 - x1, y2 - y1))
        if length:
            nx, ny = (y2 - y1) / length, (x1 - x2) / length
            on_a = [x * nx + y * ny for x, y in a]
            on_b = [x * nx + y * ny for x, y in b]
            depth = min(max(on_a) - min(on_b), max(on_b) - min(on_a))
            if depth <= 0:
                return 0
            depths.append(depth)
    return min(depths, default=0)


def encloses(outline: Sequence[Point], point: Point) -> bool:
    """Whether a closed outline of any form holds the point."""
    x, y = point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in sides(outline)
    )
    return crossings % 2 == 1
