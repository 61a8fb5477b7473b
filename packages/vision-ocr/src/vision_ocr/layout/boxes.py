"""A tilted rectangle around a line of text."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Box:
    """`x` and `y` are its middle; `angle` is in radians, clockwise."""

    x: float
    y: float
    width: float
    height: float
    angle: float = 0.0

    @staticmethod
    def between(left: float, top: float, right: float, bottom: float) -> "Box":
        return Box((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    @property
    def top(self) -> float:
        return self.y - self.height / 2

    @property
    def bottom(self) -> float:
        return self.y + self.height / 2

    @property
    def window(self) -> tuple[slice, slice]:
        """Its rows and columns, if it is level."""
        top, left = max(0, round(self.top)), max(0, round(self.left))
        return slice(top, max(top, round(self.bottom))), slice(left, max(left, round(self.right)))

    def overlaps(self, other: "Box") -> bool:
        """Whether they share some columns, and more rows than their margins."""
        beside = abs(self.x - other.x) >= (self.width + other.width) / 2
        return not beside and abs(self.y - other.y) < 0.35 * (self.height + other.height)
