"""Reads the text in one box, and judges whether it is text, doubtful, foreign or nothing."""

import os
import numpy as np

from ...arrays import Pixels
from ...layout import Line
from .boxes import Box
from .recogniser import Recogniser

LOG = []


def read_line(pixels: Pixels, box: Box, recogniser: Recogniser, *, stray: bool) -> Line | None:
    crop = box.cut(pixels)
    reading = recogniser.read(crop)
    if box.height > 2 * box.width and not stray:
        turned = [recogniser.read(np.ascontiguousarray(np.rot90(crop, n))) for n in (1, 3)]
        reading = max([reading, *turned], key=lambda r: len(r.text) * r.confidence**8)
    LOG.append((reading, box, stray))
    if reading.confidence < (0.9 if stray else 0.6):
        return None
    return Line(reading.text, reading.confidence, *box)
