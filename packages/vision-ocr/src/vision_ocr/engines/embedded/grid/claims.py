"""Decides which marks are characters on the grid, and which lines have to be read otherwise."""

from collections.abc import Iterator, Sequence

import numpy as np

from ....arrays import Array, Pixels
from ....layout import Line
from ..boxes import Box
from . import cells
from .glyphs import OTHER, SPACE, GlyphClassifier
from .lattice import Lattice

_MIN_CELLS = 8


class Sheet:
    """Every cell of a lattice. Its arrays are rows by columns."""

    def __init__(self, pixels: Pixels, lattice: Lattice, glyphs: GlyphClassifier) -> None:
        self.lattice = lattice
        self.alphabet = glyphs.alphabet
        ink = np.array([cells.patches(pixels, row) for row in lattice.rows])
        inked = cells.inked(ink)
        contrast = float(np.median(ink[inked].max(axis=(1, 2)))) if inked.any() else 0
        self.patches = cells.normalise(ink[inked], contrast)
        self.odds = glyphs.odds(self.patches)
        self.index = np.cumsum(inked).reshape(inked.shape) - 1
        """Where an inked cell is in `patches` and `odds`."""
        self.best = np.full(inked.shape, SPACE)
        self.best[inked] = self.odds.argmax(axis=1)
        self.confidence = np.ones(inked.shape)
        self.confidence[inked] = self.odds.max(axis=1)
        self.text = self.alphabet[self.best]
        self.ceded = np.zeros(inked.shape, bool)
        """Cells under a line that isn't on the grid."""

    def erase(self, rows: slice | int, columns: slice) -> None:
        self.best[rows, columns], self.text[rows, columns] = SPACE, " "

    def under(self, box: Box | Line, reach: float) -> tuple[slice, slice]:
        """The rows with their middle in `box`, grown by `reach` rows, and its columns."""
        row = self.lattice.rows[0]
        middles = [r.baseline - 0.4 * r.ascent for r in self.lattice.rows]
        margin = reach * self.lattice.lead
        top, bottom = np.searchsorted(middles, [box.top - margin, box.bottom + margin])
        left, right = (max(0, round((x - row.left) / row.pitch)) for x in (box.left, box.right))
        return slice(top, bottom), slice(left, right)

    def words(self, row: int, gap: int = 1) -> list[slice]:
        """Runs of marks that are fewer than `gap` spaces apart."""
        marks = np.flatnonzero(self.best[row] != SPACE)
        runs = np.split(marks, np.flatnonzero(np.diff(marks) > gap) + 1)
        return [slice(run[0], run[-1] + 1) for run in runs if len(run)]

    def stretches(self, row: int) -> Iterator[tuple[int, int]]:
        """From first mark to last, between the cells that were ceded."""
        marks = np.flatnonzero(self.text[row] != " ")
        sides = np.cumsum(self.ceded[row])[marks]
        for side in np.unique(sides):
            yield int(marks[sides == side][0]), int(marks[sides == side][-1]) + 1

    def fit(self, rows: slice | int, columns: slice) -> float:
        """How much these cells look like characters, from 0 to 1."""
        best, sure = self.best[rows, columns], self.confidence[rows, columns]
        marks = best != SPACE
        return float((sure * (best != OTHER))[marks].mean()) if marks.any() else 0


def claim(sheet: Sheet, boxes: list[Box], taken: Sequence[Line]) -> list[Box] | None:
    """Erase all but the grid's own text. Gives the other boxes, or None if it is no grid."""
    remaining = []
    found = np.zeros(sheet.best.shape, bool)
    for box in boxes:
        rows, columns = sheet.under(box, -0.15)
        rest = _off_grid(sheet, box, rows, columns)
        if rest is not box:
            found[rows, columns] = True
        if rest:
            remaining.append(rest)
    for other in [*remaining, *taken]:
        rows, columns = sheet.under(other, 0.15)
        own = found[rows, columns].all(axis=1, keepdims=True) & _is_aside(sheet, other, rows)
        sheet.ceded[rows, columns] |= ~own
    sheet.best[sheet.ceded], sheet.text[sheet.ceded] = SPACE, " "
    if (sheet.best[found] != SPACE).sum() < _MIN_CELLS:
        return None
    for row in range(len(found)):
        for word in sheet.words(row):
            if not found[row, word].any() and sheet.fit(row, word) < 0.6:
                sheet.erase(row, word)
    return remaining


def _is_aside(sheet: Sheet, box: Box | Line, rows: slice) -> Array:
    """Which of the rows the box only touches."""
    middles = np.array([row.baseline - 0.4 * row.ascent for row in sheet.lattice.rows[rows]])
    return np.asarray(abs(middles - box.y) > 0.55 * sheet.lattice.lead)[:, None]


def _off_grid(sheet: Sheet, box: Box, rows: slice, columns: slice) -> Box | None:
    """The part of a box that isn't on the grid: none, all, or from a foreign word on."""
    row = sheet.lattice.rows[0]
    inside = row.left - 2 * row.pitch < box.left and columns.stop <= row.cells + 2
    if not inside or not sheet.best[rows, columns].any():
        return box
    if rows.stop - rows.start == 1:
        best = sheet.best[rows.start, : columns.stop]
        for word in sheet.words(rows.start):
            others, marks = (
                (best[word.start :] == OTHER).sum(),
                best[word.start :].astype(bool).sum(),
            )
            if word.stop > columns.start and OTHER in best[word] and others >= max(2, marks / 8):
                if sheet.fit(rows, slice(columns.start, word.start)) < 0.85:
                    return box
                left = row.left + (word.start - 0.4) * row.pitch
                return Box.between(left, box.top, box.right, box.bottom)
    return None if sheet.fit(rows, columns) > 0.72 else box
