"""Moves a lattice's rows to where the classifier sees its characters most clearly."""

import numpy as np

from ....arrays import Pixels
from .glyphs import OTHER, GlyphClassifier
from .lattice import Lattice
from .sheet import Sheet
from .traces import Trace

_USUAL_ASCENT = 1.27
"""In cell widths."""


def focus(
    pixels: Pixels, lattice: Lattice, members: list[Trace], glyphs: GlyphClassifier
) -> Sheet | None:
    """None if a glance at its longest lines shows that it is no grid."""
    longest = sorted(members, key=lambda trace: -trace.box.width)[:3]
    glance = Sheet(
        pixels,
        lattice.at(np.sort([t.baseline or 0 for t in longest]), lattice.rows[0].ascent),
        glyphs,
    )
    if np.count_nonzero((glance.best > OTHER) & (glance.confidence > 0.9)) < 0.3 * np.count_nonzero(
        glance.best
    ):
        return None
    sheet = Sheet(pixels, lattice, glyphs)
    fit = np.mean([sheet.fit(sheet.under(trace.box)) for trace in members])
    baselines = np.array([trace.baseline for trace in members])
    rows = len(set(np.round((baselines - baselines[0]) / lattice.lead)))
    if rows <= 2 and fit > 0.9:  # so few baselines don't give the height of a row
        factors = np.linspace(0.96, 1.04, 5) if rows > 1 else np.geomspace(0.8, 1.35, 15)
        others = [lattice.stretched(factor, baselines.mean()) for factor in factors]
    elif rows > 2 and 0.7 < fit < 0.96:
        others = [_levelled(pixels, lattice, glyphs)]
    else:
        return sheet
    sheets = [sheet, *(Sheet(pixels, other, glyphs) for other in others)]
    return max(sheets, key=lambda sheet: sheet.clarity().sum())


def _levelled(pixels: Pixels, lattice: Lattice, glyphs: GlyphClassifier) -> Lattice:
    """Rows full of brackets seem to have a lower baseline than they do."""
    pitch = lattice.rows[0].pitch
    ascent, shifts = _USUAL_ASCENT * pitch, np.linspace(-0.4, 0.3, 6) * pitch
    seen = np.array([row.baseline for row in lattice.rows])
    sheets = (Sheet(pixels, lattice.at(seen + shift, ascent), glyphs) for shift in shifts)
    clarity = np.array([sheet.clarity() for sheet in sheets]) + 0.01
    best = seen + shifts @ clarity**6 / (clarity**6).sum(axis=0)
    numbers = np.arange(len(seen))
    line = np.polyfit(numbers, best, 1, w=np.sqrt(clarity.max(axis=0)))
    return lattice.at(np.polyval(line, numbers), ascent)
