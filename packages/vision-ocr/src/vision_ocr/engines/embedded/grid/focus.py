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
    if not _worth_a_look(pixels, lattice, members, glyphs):
        return None
    sheet = Sheet(pixels, lattice, glyphs)
    fit = np.mean([sheet.fit(sheet.under(trace.box)) for trace in members])
    baselines = np.array([trace.baseline for trace in members])
    rows = len(set(np.round((baselines - baselines[0]) / lattice.lead)))
    if (rows > 2 and fit >= 0.96) or sheet.is_print(sheet.best > OTHER):
        return sheet
    if rows <= 2 and fit > 0.9:  # so few baselines don't give the height of a row
        pitch, step = lattice.rows[0].pitch, np.ptp(baselines)
        leads = np.geomspace(1.75, 3, 15) * pitch
        if rows == 2:
            leads = np.outer(step / np.arange(1, 9), [0.98, 1, 1.02]).ravel()
        leads = leads[(leads > 1.6 * pitch) & (leads < 3.8 * pitch)]
        others = [lattice.spaced(lead, baselines[0]) for lead in leads]
    elif rows > 2 and fit > 0.7:
        others = [_levelled(pixels, lattice, glyphs)]
    else:
        return sheet
    sheets = [sheet, *(Sheet(pixels, other, glyphs) for other in others)]
    return max(sheets, key=lambda sheet: sheet.clarity().sum())


def _worth_a_look(
    pixels: Pixels, lattice: Lattice, members: list[Trace], glyphs: GlyphClassifier
) -> bool:
    longest = sorted(members, key=lambda trace: -trace.box.width)[:3]
    baselines = np.sort([trace.baseline or 0 for trace in longest])
    glance = Sheet(pixels, lattice.at(baselines, lattice.rows[0].ascent), glyphs)
    clear = (glance.best > OTHER) & (glance.confidence > 0.9)
    return bool(clear.sum() >= 0.3 * np.count_nonzero(glance.best))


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
