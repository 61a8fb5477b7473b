"""What every layout is given, and what it gives back."""

from typing import NamedTuple

from inline_figures.geometry import Box
from inline_figures.scene import Item

REGULAR, MEDIUM, BOLD = 400, 500, 600


class Style(NamedTuple):
    """Type sizes in pixels, and how much space goes round things."""

    title: float
    label: float
    note: float
    air: float
    """1 at the roomiest, 0 at the tightest."""

    def space(self, tightest: float, roomiest: float) -> float:
        return round(tightest + (roomiest - tightest) * self.air)


STYLES = (
    Style(16, 14, 12, 1),
    Style(15, 12.5, 11, 0.7),
    Style(15, 11.5, 10.5, 0.42),
    Style(14, 11, 10, 0.2),
    Style(13, 10, 10, 0),
)


class Frame(NamedTuple):
    box: Box
    style: Style


class Body(NamedTuple):
    """Items drawn from the frame's top left corner. They may need more room than it has."""

    items: list[Item]
    width: float
    height: float
    cramped: bool = False
    """Whether it fits only by splitting a word or leaving out value labels."""
