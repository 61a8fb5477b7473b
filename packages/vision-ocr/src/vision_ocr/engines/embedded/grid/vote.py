"""Settles each shape by a vote between the classifier and the recogniser.

The classifier sees small marks well and knows nothing of words; the recogniser is the reverse.
A screen draws a character the same way each time, so what the recogniser says of a shape in
one word holds wherever that shape appears, and most words need not be read at all.
"""

import os

import cv2
import numpy as np

from ....arrays import Array, Pixels
from ....runtime import workers
from ..ink import background, distance
from ..recogniser import HEIGHT, STEP, Recogniser
from . import cells
from .glyphs import OTHER, SPACE
from .sheet import Sheet

_CELL = int(os.environ.get("CELL", 20))
_STRIP_CELLS = 48
_SAME_SHAPE = float(os.environ.get("SAME", 0.25))
_FLOOR = float(os.environ.get("FLOOR", 0.02))
_LOOKALIKES = list("0O1lI|")

Word = tuple[int, slice]


def settle(sheet: Sheet, pixels: Pixels, recogniser: Recogniser) -> None:
    marked = sheet.best != SPACE
    shapes = np.full(marked.shape, -1)
    shapes[marked] = _group(sheet.patches[sheet.index[marked]], sheet.best[marked])
    counts = np.bincount(shapes[marked])
    seen = np.zeros((len(counts), len(sheet.alphabet)))
    np.add.at(seen, shapes[marked], sheet.odds[sheet.index[marked]])
    seen /= counts[:, None]

    chars = sheet.alphabet[seen.argmax(axis=1)]
    unsure = (seen.max(axis=1) < float(os.environ.get("SURE", 0.97))) | (
        seen.argmax(axis=1) == OTHER
    )
    wanted = np.where(unsure, 3, 2 * np.isin(chars, _LOOKALIKES))
    if os.environ.get("ALL"):
        wanted[:] = int(os.environ["ALL"])
    known = {char: index for index, char in enumerate(recogniser.alphabet)}
    columns = np.array([known.get(char, 0) for char in sheet.alphabet])

    def listen(words: list[Word]) -> list[tuple[int, Array, str]]:
        odds = recogniser.odds(_strip(sheet, pixels, words))
        along = np.concatenate([np.r_[shapes[word], -1] for word in words])
        heard = []
        for place in np.flatnonzero(along >= 0):
            start = STEP + place * _CELL
            steps = odds[round(start / STEP) : round((start + _CELL) / STEP)].max(axis=0)
            steps[0] = steps[-1] = 0
            best = int(steps.argmax())
            heard.append(
                (along[place], steps[columns], recogniser.alphabet[best] * int(steps[best] > 0.8))
            )
        return heard

    votes, voters = np.zeros_like(seen), np.zeros(len(seen))
    foreign: dict[int, str] = {}
    for heard in workers.map(listen, _in_strips(_cover(sheet, shapes, wanted))):
        for shape, vote, char in heard:
            votes[shape] += vote
            voters[shape] += 1
            if char and not char.isascii():
                foreign[shape] = char
    votes /= np.maximum(voters, 1)[:, None]
    # The recogniser has no say on what it can't write, so that gets its favourite's vote.
    votes[:, columns == 0] = votes.max(axis=1, keepdims=True)
    votes[:, OTHER] = [shape in foreign for shape in range(len(seen))]
    odds = (seen + 1e-4) * (votes + _FLOOR)
    answers = sheet.alphabet[odds.argmax(axis=1)]
    sure = odds.max(axis=1) / odds.sum(axis=1)
    for shape in np.flatnonzero(odds.argmax(axis=1) == OTHER):
        answers[shape] = foreign.get(int(shape), answers[shape])
        sure[shape] *= shape in foreign
    sheet.text[marked], sheet.confidence[marked] = answers[shapes[marked]], sure[shapes[marked]]


def _group(patches: Array, labels: Array) -> Array:
    """A number for each patch, shared by those that look the same."""
    own = patches[:, :, cells.MARGIN + 1 : -cells.MARGIN - 1]
    own = cv2.blur(own.reshape(-1, own.shape[2]), (3, 3)).reshape(len(own), -1)
    shapes = np.zeros(len(labels), int)
    count = 0
    for label in np.unique(labels):
        rest = np.flatnonzero(labels == label)
        while len(rest):
            same = np.abs(own[rest] - own[rest[0]]).max(axis=1) < _SAME_SHAPE
            shapes[rest[same]], rest, count = count, rest[~same], count + 1
    return shapes


def _cover(sheet: Sheet, shapes: Array, wanted: Array) -> list[Word]:
    """Words that between them show each shape as often as it is wanted, plain words first."""
    words = [
        (row, slice(start, min(word.stop, start + _STRIP_CELLS)))
        for row in range(len(shapes))
        for word in sheet.words(row)
        for start in range(word.start, word.stop, _STRIP_CELLS)
    ]
    chosen = []
    for word in sorted(words, key=lambda word: -np.char.isalpha(sheet.text[word]).mean()):
        if (wanted[shapes[word]] > 0).any():
            wanted[shapes[word]] -= 1
            chosen.append(word)
    return sorted(chosen, key=lambda word: (word[0], word[1].start))


def _in_strips(words: list[Word]) -> list[list[Word]]:
    strips: list[list[Word]] = []
    room = 0
    for word in words:
        length = word[1].stop - word[1].start + 1
        if length > room:
            strips.append([])
            room = _STRIP_CELLS
        strips[-1].append(word)
        room -= length
    return strips


def _strip(sheet: Sheet, pixels: Pixels, words: list[Word]) -> Pixels:
    """The words side by side, a space apart, in black on white."""
    parts = [np.zeros((HEIGHT, STEP), np.uint8)]
    for number, columns in words:
        row = sheet.lattice.rows[number]
        row = row._replace(
            left=row.left + columns.start * row.pitch, cells=columns.stop - columns.start
        )
        word = row.resample(pixels, _CELL, HEIGHT, 35, 26, _CELL // 2)
        ink = distance(word, background(word))
        parts.append(cv2.convertScaleAbs(ink, alpha=255 / max(1, int(ink.max()))))
    strip = np.hstack(parts)[:, _CELL // 2 :]
    return cv2.cvtColor(255 - strip, cv2.COLOR_GRAY2RGB)
