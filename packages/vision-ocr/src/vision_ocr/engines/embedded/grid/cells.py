"""Cuts a row of monospace text into cells of one size, whatever its font, size and colours."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ....arrays import Array, Pixels
from ..crops import warp
from ..ink import background, distance

WIDTH, HEIGHT = 12, 28
MARGIN = 3
"""How much of each neighbour a patch shows: ligatures and box lines run on into them."""
BASELINE, ASCENT = 20, 16
CORE = np.s_[..., 1:-1, MARGIN + 2 : -MARGIN - 2]
"""The part of a patch that its neighbours' ink doesn't reach."""
_SAME_COLOUR = 14


class Row(NamedTuple):
    """Where a row of cells lies, in pixels. `ascent` is the height of its tall letters."""

    left: float
    pitch: float
    cells: int
    baseline: float
    ascent: float

    def resample(
        self, pixels: Pixels, cell: int, height: int, baseline: int, ascent: int, margin: int
    ) -> Pixels:
        """The row redrawn with these measures, and `margin` more pixels at each end."""
        across, down = self.pitch / cell, self.ascent / ascent
        corner = self.left + (0.5 - margin) * across, self.baseline + (0.5 - baseline) * down
        size = self.cells * cell + 2 * margin, height
        blur = 0.35 * across if across > 1.3 else 0  # or thin strokes fall between the samples
        return warp(pixels, np.diag([across, down]), np.array(corner) - 0.5, size, blur)


def patches(pixels: Pixels, row: Row) -> Array:
    """For each cell, how far each pixel is from the cell's background colour."""
    strip = row.resample(pixels, WIDTH, HEIGHT, BASELINE, ASCENT, MARGIN)
    letters = np.s_[BASELINE - ASCENT + 1 : BASELINE + 1]
    ink = _cut(distance(strip, background(strip[letters])))
    # A selection, a diff or a status bar gives some cells a background of their own.
    bare = (ink[:, letters, MARGIN:-MARGIN] < _SAME_COLOUR).mean(axis=(1, 2))
    for cell in np.flatnonzero(bare < 0.06):
        patch = strip[:, cell * WIDTH : (cell + 1) * WIDTH + 2 * MARGIN]
        own = distance(patch, background(patch[2:-3, MARGIN:-MARGIN], step=1))
        if (own[2:-3, MARGIN:-MARGIN] < _SAME_COLOUR / 2).mean() > 0.25:
            ink[cell] = own
    return ink


def inked(ink: Array) -> Array:
    """Which patches have anything in their own cell."""
    return np.asarray(ink[CORE].max(axis=(-1, -2)) > _SAME_COLOUR)


def normalise(ink: Array, contrast: float) -> Array:
    """Patches from 0 to 1. Dim text is brought up, but marks far fainter than text stay faint."""
    peak = np.maximum(ink[CORE].max(axis=(1, 2)), max(contrast / 3, 30)).astype(np.float32)
    return np.asarray(np.minimum(ink / peak[:, None, None], 1))


def heights(ink: Array) -> Array:
    """How far each patch's mark rises from the baseline without a break, to a part of a pixel."""
    rows = ink[:, BASELINE - 3 :: -1, MARGIN + 1 : -MARGIN - 1].max(axis=2)
    solid = np.minimum(rows / (0.55 * rows.max(axis=1, keepdims=True) + 1e-6), 1)
    return np.asarray(2 + (solid * (solid > 0.25).cumprod(axis=1)).sum(axis=1))


def _cut(strip: Array) -> Array:
    windows = sliding_window_view(strip, WIDTH + 2 * MARGIN, axis=1)[:, ::WIDTH]
    return windows.transpose(1, 0, 2).copy()
