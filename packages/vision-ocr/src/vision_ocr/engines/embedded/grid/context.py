"""Settles the characters that only the rest of the sheet tells apart."""

import re

import numpy as np

from ....arrays import Array
from . import cells
from .glyphs import SIZE_IS_CASE
from .sheet import Sheet

_SHORT, _TALL = list("aemnr"), list("bdhkABDEFGHKLMNPRTY23456789")
_CORNERS = "┌┐└┘├┤┬┴┼"
_LIGATURES = {"[>≥]≥|≥=": ">=", "[<≤]≤|≤=": "<=", "[!≠]≠|≠=": "!=", "[=⇒]⇒|⇒>": "=>"}
"""The recogniser may name one half of a two-cell ligature by what the whole looks like."""
_TYPED = str.maketrans("─═→←", "-=><")


def reconsider(sheet: Sheet) -> None:
    _set_case(sheet)
    _set_zeros(sheet)
    _set_lines(sheet)


def _set_case(sheet: Sheet) -> None:
    """`c` or `C` is a matter of height, measured against this font's other letters."""

    def heights(where: Array) -> Array:
        return cells.heights(sheet.patches[sheet.index[where]])

    short, tall = (heights(np.isin(sheet.text, letters)) for letters in (_SHORT, _TALL))
    if min(len(short), len(tall)) < 3 or (rise := np.median(tall) - np.median(short)) < 2:
        return
    open_to_doubt = np.isin(sheet.text, [*SIZE_IS_CASE, *SIZE_IS_CASE.upper()])
    share = (heights(open_to_doubt) - np.median(short)) / rise
    letters = sheet.text[open_to_doubt]
    upper, lower = (share > 0.6) & (share < 1.5), abs(share) < 0.35
    cased = np.where(upper, np.char.upper(letters), np.char.lower(letters))
    # A slanted neighbour can add to a letter's height, so the classifier has to allow it too.
    allowed = (sheet.odds[sheet.index[open_to_doubt]] * (cased[:, None] == sheet.alphabet)).sum(1)
    _decide(sheet, open_to_doubt, (upper | lower) & (allowed > 0.02), cased)


def _set_zeros(sheet: Sheet) -> None:
    """In a font that dots or slashes its zero, an empty ring is the letter."""
    rings = np.isin(sheet.text, ["0", "O"])
    if rings.any():
        patches = sheet.patches[sheet.index[rings]]
        middle, column = cells.BASELINE - cells.ASCENT // 2, patches.shape[2] // 2
        dots = patches[:, middle - 1 : middle + 2, column - 1 : column + 1].mean(axis=(1, 2))
        if (dots > 0.45).any():
            _decide(sheet, rings, dots < 0.1, "O")


def _decide(sheet: Sheet, where: Array, clear: Array, chars: Array | str) -> None:
    """Set the cells that are `clear`. Their doubt was between two characters, and is gone."""
    sheet.text[where] = np.where(clear, chars, sheet.text[where])
    sheet.confidence[where] = np.minimum(1, sheet.confidence[where] * (1 + clear))


def _set_lines(sheet: Sheet) -> None:
    """A dash that meets a corner is a box line; a line that meets an arrowhead is a ligature."""
    for row in sheet.text:
        text = "".join(row)
        text = re.sub(
            f"(?<=[{_CORNERS}])[-─]+|[-─]+(?=[{_CORNERS}])", lambda m: "─" * len(m[0]), text
        )
        text = re.sub("[-─═=]+[>→]|[<←][-─]+", lambda m: m[0].translate(_TYPED), text)
        for ligature, typed in _LIGATURES.items():
            text = re.sub(ligature, typed, text)
        row[:] = list(text)
    drawn = np.pad(np.isin(sheet.text, [*_CORNERS, "│"]), ((1, 1), (0, 0)))
    sheet.text[(sheet.text == "│") & ~drawn[:-2] & ~drawn[2:]] = "|"
