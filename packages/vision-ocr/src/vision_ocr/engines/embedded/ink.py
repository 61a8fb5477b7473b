"""What can be told from pixels alone: backgrounds, and the marks on them."""

import cv2
import numpy as np

from ...arrays import Array, Pixels


def background(pixels: Pixels, step: int = 3) -> Array:
    """The commonest colour."""
    sample = pixels[::step, ::step].reshape(-1, 3)
    shade = (sample >> 3).astype(np.intp) @ (1024, 32, 1)
    common = sample[shade == np.bincount(shade).argmax()]
    return np.asarray(np.sort(common, axis=0)[len(common) // 2])


def distance(pixels: Pixels, colour: Array) -> Array:
    """The mean over the channels, so that blue on black counts as much as green."""
    difference = cv2.absdiff(pixels, (*map(float, colour), 0.0))  # type: ignore[call-overload]
    return cv2.transform(difference, np.full((1, 3), 1 / 3))


def is_flat(pixels: Pixels) -> bool:
    """Whether it is a screenshot or a clean scan, where most pixels equal their neighbours."""
    sample = pixels[::7, :, 1]
    return sample.shape[1] > 4 and bool((sample[:, 2:] == sample[:, :-2]).mean() > 0.6)


def edges(grey: Array) -> Array:
    """1 where the shade changes sharply, which outlines ink of any colour on any background."""
    change = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return cv2.threshold(change, 32, 1, cv2.THRESH_BINARY)[1]


def blots(marks: Array) -> Array:
    """The left, top, width and height of each connected mark."""
    found = [cv2.boundingRect(outline) for outline in outlines(marks)]
    return np.array(found, int).reshape(-1, 4)


def outlines(marks: Array) -> list[Array]:
    """Of each connected mark, but not of its holes."""
    every, family = cv2.findContours(marks, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return [every[index] for index in np.flatnonzero(family[0, :, 3] < 0).tolist()] if every else []


def letter_height(pixels: Pixels) -> float | None:
    """The height of the small letters in the smallest text that there is much of."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    found = blots(edges(grey))
    found = found[(found[:, 3] >= 6) & (found[:, 3] < 300) & (found[:, 2] < 2 * found[:, 3])]
    left, top, width, height = found[np.lexsort((found[:, 0], found[:, 1] + found[:, 3]))].T
    # Letters stand side by side on a baseline, which the specks of a picture seldom do.
    gap = left[1:] - (left + width)[:-1]
    paired = (
        (np.diff(top + height) == 0) & (gap < height[1:]) & (abs(np.diff(height)) < height[1:] / 2)
    )
    letters = np.flatnonzero(paired[1:] & paired[:-1]) + 1
    if len(letters) < 4:  # too little text to form rows, or text that isn't level
        return 0.6 * float(np.percentile(height, 30)) if 3 <= len(height) <= 200 else None
    return float(np.sort(height[letters])[min(len(letters) // 5, 60)] - 1)
