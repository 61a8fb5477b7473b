"""Reads code and terminals cell by cell, which keeps every space and every small mark.

`lattice` finds where the cells are, `cells` cuts them out, `glyphs` names them by their shape,
`claims` decides which lines are really on the grid, and `vote` asks the recogniser about the
shapes that are in doubt.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ....arrays import Pixels
from ....layout import Line
from ..boxes import Box
from ..recogniser import Recogniser
from .claims import Sheet, claim
from .glyphs import GlyphClassifier
from .lattice import Trace, best_lattice
from .vote import settle

_MAX_FAILURES = 3


def read_grids(
    pixels: Pixels, boxes: list[Box], glyphs: GlyphClassifier, recogniser: Recogniser
) -> tuple[list[Line], list[Box]]:
    """The lines that lie on a grid, and the boxes that are left to be read in the usual way."""
    traces = [trace for box in boxes if (trace := Trace.of(box, pixels))]
    lines: list[Line] = []
    failures = 0
    while failures < _MAX_FAILURES and (found := best_lattice(pixels, traces, boxes)):
        lattice, members = found
        sheet = Sheet(pixels, lattice, glyphs)
        remaining = claim(sheet, boxes, lines)
        if remaining is None:
            failures += 1
        else:
            settle(sheet, pixels, recogniser)
            lines += _lines(sheet)
            boxes = [box for box in remaining]
        traces = [trace for trace in traces if trace not in members and trace.box in boxes]
    return lines, boxes


def _lines(sheet: Sheet) -> Iterator[Line]:
    lattice = sheet.lattice
    for number, row in enumerate(lattice.rows):
        for first, last in sheet.stretches(number):
            text = "".join(sheet.text[number, first:last])
            sure = sheet.confidence[number, first:last][sheet.text[number, first:last] != " "]
            x, width = row.left + (first + last) / 2 * row.pitch, (last - first) * row.pitch
            line = Line(text, 0, x, row.baseline - 0.4 * row.ascent, width, lattice.lead)
            yield replace(line, confidence=float(np.min(sure)), pitch=row.pitch)
