"""Reads code and terminals cell by cell, which keeps every space and every small mark.

`lattice` finds the cells from `traces`, `cells` cuts them out, and `glyphs` names them by shape
on a `sheet`, which `focus` sharpens. `claims` decides which lines are really on the grid, and
`numbers` reads an editor's margin. `vote` and `context` settle the shapes that are in doubt.
"""

from dataclasses import replace

from ....arrays import Pixels
from ....layout import Box, Line
from ..recogniser import Recogniser
from .claims import claim, clear, trim
from .context import reconsider
from .focus import focus
from .glyphs import GlyphClassifier
from .lattice import best_lattice
from .numbers import line_numbers
from .sheet import Sheet
from .traces import Trace
from .vote import settle

_MAX_FAILURES = 3


def read_grids(
    pixels: Pixels, boxes: list[Box], glyphs: GlyphClassifier, recogniser: Recogniser
) -> tuple[list[Line], list[Box]]:
    """The lines that lie on a grid, and the boxes that are left to be read in the usual way."""
    traces = [trace for box in boxes if (trace := Trace.of(box, pixels))]
    lines: list[Line] = []
    failures = 0.0
    while failures < _MAX_FAILURES and (found := best_lattice(pixels, traces, boxes)):
        lattice, members = found
        sure = [trace.box for trace in members]
        sheet = focus(pixels, lattice, members, glyphs)
        if sheet and (taken := _take(pixels, sheet, sure, boxes, glyphs)):
            numbers, boxes = taken
            clear(sheet, [*boxes, *lines])
            settle(sheet, pixels, recogniser)
            reconsider(sheet)
            lines += numbers + sheet.lines()
        else:
            # Chinese has a strong rhythm too, and mustn't use up the tries before a code block.
            cheap = not sheet and max(trace.strength for trace in members) > 1.1
            failures += 0.2 if cheap else 1
        left = set(boxes).difference(sure)
        traces = [trace for trace in traces if trace.box in left]
    return lines, boxes


def _take(
    pixels: Pixels, sheet: Sheet, members: list[Box], boxes: list[Box], glyphs: GlyphClassifier
) -> tuple[list[Line], list[Box]] | None:
    """The sheet's line numbers and the boxes that aren't on it, or None if it is no grid."""
    trim(sheet, members)
    numbers = line_numbers(pixels, sheet, sheet.around(members)[1].start, glyphs)
    for number in numbers:
        sheet.erase(sheet.under(replace(number, width=number.width + number.pitch)))
    remaining = claim(sheet, [box for box in boxes if not _among(box, numbers)], members)
    return None if remaining is None else (numbers, remaining)


def _among(box: Box, numbers: list[Line]) -> bool:
    return any(
        box.width < 2 * n.width + n.pitch
        and abs(box.x - n.x) < n.width
        and abs(box.y - n.y) < n.height
        for n in numbers
    )
