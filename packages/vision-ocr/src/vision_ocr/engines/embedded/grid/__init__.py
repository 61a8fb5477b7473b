"""Reads code and terminals cell by cell, which keeps every space and every small mark.

`lattice` finds where the cells are, `cells` cuts them out, and `glyphs` names them by shape on a
`sheet`. `claims` decides which lines are really on the grid, and `numbers` reads an editor's
margin. `vote` and `context` settle the shapes that are in doubt.
"""

from dataclasses import replace

import numpy as np

from ....arrays import Pixels
from ....layout import Line
from ..boxes import Box
from ..recogniser import Recogniser
from .claims import claim, clear, trim
from .context import reconsider
from .glyphs import GlyphClassifier
from .lattice import Lattice, Trace, best_lattice
from .numbers import line_numbers
from .sheet import Sheet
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
        sure = [trace.box for trace in members]
        sheet = _sheet(pixels, lattice, members, glyphs)
        trim(sheet, sure)
        numbers = line_numbers(pixels, sheet, sheet.around(sure)[1].start, glyphs)
        for number in numbers:
            sheet.erase(sheet.under(replace(number, width=number.width + number.pitch)))
        remaining = claim(sheet, [box for box in boxes if not _among(box, numbers)], sure)
        if remaining is None:
            failures += 1
        else:
            clear(sheet, [*remaining, *lines])
            settle(sheet, pixels, recogniser)
            reconsider(sheet)
            lines, boxes = lines + numbers + sheet.lines(), remaining
        left = set(boxes).difference(sure)
        traces = [trace for trace in traces if trace.box in left]
    return lines, boxes


def _sheet(
    pixels: Pixels, lattice: Lattice, members: list[Trace], glyphs: GlyphClassifier
) -> Sheet:
    """Very few baselines don't give the row height, so then the clearest of several is taken."""
    sheet = Sheet(pixels, lattice, glyphs)
    baselines = [trace.baseline or 0 for trace in members]
    rows = len({round((y - baselines[0]) / lattice.lead) for y in baselines})
    if rows > 2 or sheet.fit(sheet.around([trace.box for trace in members])) < 0.9:
        return sheet
    factors = np.linspace(0.96, 1.04, 5) if rows > 1 else np.geomspace(0.8, 1.35, 15)
    middle = float(np.mean(baselines))
    others = (Sheet(pixels, lattice.stretched(factor, middle), glyphs) for factor in factors)
    return max([sheet, *others], key=Sheet.clarity)


def _among(box: Box, numbers: list[Line]) -> bool:
    return any(
        box.width < 2 * n.width + n.pitch
        and abs(box.x - n.x) < n.width
        and abs(box.y - n.y) < n.height
        for n in numbers
    )
