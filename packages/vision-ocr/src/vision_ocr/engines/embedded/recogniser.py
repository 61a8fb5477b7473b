"""Reads one line of text with the PP-OCR recognition network."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from ...arrays import Array, Pixels
from ...layout.lines import close_up
from ...runtime import Session
from .finder import as_input, resize
from .ink import background, distance

HEIGHT = 48
STEP = 8
"""Pixels across for each of the network's answers."""
_MAX_WIDTH = 2000
_SQUEEZE = 1.0


class Reading(NamedTuple):
    text: str
    confidence: float
    weakest: float
    """The confidence in the least sure character."""
    skipped: float
    """The share of the ink that no character accounts for. Unknown scripts are skipped."""


class Recogniser:
    def __init__(self, session: Session) -> None:
        self._session = session
        known = session.get_modelmeta().custom_metadata_map["character"].rstrip("\n").split("\n")
        self.alphabet: list[str] = ["", *known, " "]

    def odds(self, strip: Pixels) -> Array:
        """For each step along a strip `HEIGHT` high, the probability of each of `alphabet`."""
        padding = max(-strip.shape[1] % STEP, 4 * STEP - strip.shape[1])
        strip = cv2.copyMakeBorder(strip, 0, 0, 0, padding, cv2.BORDER_CONSTANT, value=(127,) * 3)
        odds: Array = self._session.run(None, {"x": as_input(strip)})[0][0]
        return odds

    def read(self, crop: Pixels) -> Reading:
        width = max(STEP, round(crop.shape[1] * HEIGHT / crop.shape[0] * _SQUEEZE))
        strip = resize(crop, width, HEIGHT)
        ink = distance(strip, background(strip))[10:-10].max(axis=0)
        best, sure = [], []
        for start, end in pairwise(_cuts(ink)):
            odds = self.odds(strip[:, start:end])
            best.append(odds.argmax(axis=1))
            sure.append(odds[np.arange(len(odds)), best[-1]])
        return self._decode(np.concatenate(best), np.concatenate(sure), ink > 0.45 * ink.max())

    def _decode(self, best: Array, sure: Array, inked: Array) -> Reading:
        """A character is a run of equal steps; class 0 stands between characters."""
        starts = np.flatnonzero(np.diff(best, prepend=-1))
        classes, peaks = best[starts], np.maximum.reduceat(sure, starts)
        text = " ".join("".join(self.alphabet[index] for index in classes).split())
        visible = (classes > 0) & (classes < len(self.alphabet) - 1)
        if not text or not visible.any():
            return Reading("", 0, 0, 1)
        marks = np.repeat((best > 0) & (best < len(self.alphabet) - 1), STEP)
        near = np.convolve(marks, np.ones(HEIGHT - STEP))[HEIGHT // 2 - STEP // 2 :][: len(inked)]
        skipped = (inked & (near == 0)).sum() / max(1, inked.sum())
        peaks = peaks[visible]
        text = close_up(text)
        return Reading(text, float(peaks.mean()), float(peaks.min()), float(skipped))


def _cuts(ink: Array) -> list[int]:
    """Where to divide a very long line: at the start of a word, as near as can be found."""
    cuts = [0]
    while len(ink) - cuts[-1] > _MAX_WIDTH:
        first = cuts[-1] + _MAX_WIDTH // 2
        quiet = np.convolve(ink[first : first + _MAX_WIDTH // 4], np.ones(2 * STEP), "valid")
        cuts.append((first + int(quiet.argmin()) + STEP) // STEP * STEP)
    return [*cuts, len(ink)]
