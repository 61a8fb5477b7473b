"""A tilted rectangle around a line of text."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from ...arrays import Pixels

MARGIN = 0.2
"""The room between the text and each end of its box, in box heights."""


class Box(NamedTuple):
    """`x` and `y` are its middle; `angle` is in radians, clockwise."""

    x: float
    y: float
    width: float
    height: float
    angle: float = 0.0

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Box":
        return cls((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)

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

    def cut(self, pixels: Pixels) -> Pixels:
        """Its content, level and at full size."""
        width, height = max(2, round(self.width)), max(2, round(self.height))
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        turn = np.array([[cos, -sin], [sin, cos]])
        corner = (self.x - 0.5, self.y - 0.5) - turn @ ((width - 1) / 2, (height - 1) / 2)
        return cv2.warpAffine(
            pixels,
            np.column_stack([turn, corner if self.angle else corner.round()]),
            (width, height),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
