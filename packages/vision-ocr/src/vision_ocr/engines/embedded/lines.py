"""Reads the text in one box, and judges whether it is text, a foreign script or nothing."""

import re
from enum import Enum, auto

import numpy as np

from ...arrays import Pixels
from ...layout import Box, Line
from .crops import MARGIN, cut
from .recogniser import GAP, Reading, Recogniser

# The alphabet has only some letters of Vietnamese and Greek, and the others vanish.
_HALF_KNOWN = re.compile("[ươƯƠ]|[α-ω]{3}")


class Source(Enum):
    """Where a box was found, which says how far to believe that it holds text."""

    SCREEN = auto()
    PHOTO = auto()
    STRAY = auto()


def read_line(pixels: Pixels, box: Box, source: Source, recogniser: Recogniser) -> Line | None:
    crop = cut(pixels, box)
    reading = recogniser.read(crop)
    if box.height > 2 * box.width and source is not Source.STRAY:
        turned = [recogniser.read(np.ascontiguousarray(np.rot90(crop, n))) for n in (1, 3)]
        reading = max([reading, *turned], key=lambda r: len(r.text) * r.confidence**8)
    elif reading.confidence > 0.75 and reading.weakest < 0.9 and source is not Source.STRAY:
        reading = max(reading, recogniser.read(crop, stretch=1.25), key=lambda r: r.weakest)
    text, foreign = _judge(reading, box.width / box.height, source)
    if not text and not foreign:
        return None
    width = max(box.width / 2, box.width - 2 * MARGIN * box.height)
    place = box.x, box.y, width, box.height, box.angle
    return Line(*place, text=text, confidence=reading.weakest, foreign=foreign)


def _judge(reading: Reading, length: float, source: Source) -> tuple[str, bool]:
    """The text to keep, and whether some was lost to an unknown script."""
    text, confidence = reading.text, reading.confidence
    letters = sum(map(str.isalnum, text))
    if source is Source.STRAY:
        plausible = letters > 3 or (letters and text.isascii())
        return text if plausible and confidence > 0.95 else "", False
    letter_like = source is Source.SCREEN and (confidence > 0.4 or GAP in text)
    long_enough = length > (1.7 if letter_like else 3.5)
    if _HALF_KNOWN.search(text) and length > 3:
        return "", True
    if GAP in text:
        return text if confidence > 0.9 and letters > 2 else "", long_enough
    if len(set(filter(str.isalnum, text))) <= 2:  # as much as a texture or an icon gives
        sure = confidence > (
            0.85 if source is Source.PHOTO else 0.5 if text.isdigit() and letters < 3 else 0.72
        )
        return text if sure else "", not sure and long_enough and letters > 0
    return (text, False) if confidence > 0.7 else ("", long_enough)
