"""Steers: send the model back to work when it is about to end its turn."""

from collections.abc import Callable
from typing import NamedTuple

from .context import Context, S


class TurnEnd(NamedTuple):
    """The model's answer. Sent once a turn: the answer that follows a steer isn't sent."""

    text: str


class Steer(NamedTuple):
    """Give the model one more step, with this message."""

    text: str


AtTurnEnd = Callable[[TurnEnd, Context[S]], Steer | None]
