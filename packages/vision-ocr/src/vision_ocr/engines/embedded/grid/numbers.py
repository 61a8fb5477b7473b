"""Reads an editor's line numbers, which share the rows of the code but seldom its columns."""

import re
from itertools import pairwise

import numpy as np

from ....arrays import Pixels
from ....layout import Line
from .glyphs import OTHER, GlyphClassifier
from .lattice import Lattice
from .sheet import Sheet

_CELLS = 7
_PHASES = 6
_SAMPLE_ROWS = 8


def line_numbers(pixels: Pixels, code: Sheet, first: int, glyphs: GlyphClassifier) -> list[Line]:
    """Rising numbers where `code` has marks that miss its cells, before or near column `first`."""
    rows, lead = code.lattice
    pitch = rows[0].pitch
    astray = ((code.best == OTHER) | (code.confidence < 0.8))[:, : first + _CELLS].mean(axis=0)
    if len(rows) < 3 or astray.max() < 0.3:
        return []
    end = rows[0].left + (np.flatnonzero(astray >= 0.3)[-1] + 2) * pitch

    def read(phase: int, step: int) -> Sheet:
        left = end - (_CELLS + phase / _PHASES) * pitch
        shifted = [row._replace(left=left, cells=_CELLS) for row in rows[::step]]
        return Sheet(pixels, Lattice(shifted, lead), glyphs)

    def clarity(phase: int) -> float:
        sheet = read(phase, 1 + len(rows) // _SAMPLE_ROWS)
        return float(np.sum(sheet.confidence[np.char.isdigit(sheet.text)] ** 4))

    scores = [clarity(phase) for phase in range(_PHASES)]
    if max(scores) < 2:
        return []
    sheet = read(int(np.argmax(np.roll(scores, 1) + 2 * np.array(scores) + np.roll(scores, -1))), 1)
    for letter, digit in zip("OlI", "011", strict=True):
        sheet.text[sheet.text == letter] = digit
    units = int(np.char.isdigit(sheet.text).sum(axis=0)[::-1].argmax())
    for row, chars in enumerate(sheet.text):
        number = re.search(r"(?<!\S)\d+$", "".join(chars[: _CELLS - units]))
        sheet.erase((row, slice(0, number.start() if number else _CELLS)))
        sheet.erase((row, slice(_CELLS - units, _CELLS)))
    lines = sheet.lines()
    rising = sum(int(b.text) == int(a.text) + 1 for a, b in pairwise(lines))
    return lines if rising >= max(2, 0.6 * len(lines)) else []
