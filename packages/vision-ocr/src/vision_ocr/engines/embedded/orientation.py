"""Which way up a page is, told by reading a few of its lines each way."""

import numpy as np

from ...arrays import Pixels
from ...runtime import workers
from .boxes import Box
from .recogniser import GAP, Recogniser

_SAMPLES = 4
_SAMPLE_LENGTH = 7
"""In line heights."""


def turns_needed(pixels: Pixels, boxes: list[Box], recogniser: Recogniser) -> int:
    """Quarter turns anticlockwise."""
    wide = [box for box in boxes if box.width > 1.5 * box.height]
    tall = [box for box in boxes if box.height > 1.5 * box.width]
    sideways = sum(box.height for box in tall) > 2 * sum(box.width for box in wide)
    longest = sorted(tall if sideways else wide, key=lambda box: -max(box.width, box.height))
    length = [_SAMPLE_LENGTH * min(box.width, box.height) for box in longest]
    crops = [
        box._replace(width=min(box.width, most), height=min(box.height, most)).cut(pixels)
        for box, most in zip(longest[:_SAMPLES], length, strict=False)
    ]
    if not crops:
        return 0
    if not sideways:
        first = recogniser.read(crops[0])
        if first.confidence > 0.95 and len(set(first.text)) > 5 and GAP not in first.text:
            return 0

    def legibility(turns: int) -> float:
        readings = (recogniser.read(np.ascontiguousarray(np.rot90(c, turns))) for c in crops)
        return sum(sum(map(str.isalnum, r.text)) * r.confidence**8 for r in readings)

    options = (0, 1, 3) if sideways else (0, 2)
    scores = dict(zip(options, workers.map(legibility, options), strict=True))
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > 1.5 * scores[0] + 1.5 else 0
