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


def letter_height(pixels: Pixels) -> float | None:
    """The height of the small letters in the smallest text that there is a line of."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    shrink = 2 if grey.size > 3e6 else 1
    if shrink > 1:
        grey = cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    # Closing the gaps between edges makes one blot of each word, in light ink or dark.
    edges = cv2.absdiff(grey[:, 2:], grey[:, :-2])
    marked = cv2.threshold(edges, 40, 1, cv2.THRESH_BINARY)[1]
    words = cv2.morphologyEx(marked, cv2.MORPH_CLOSE, np.ones((1, 5), np.uint8))
    outlines = cv2.findContours(words, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    sizes = np.array([cv2.boundingRect(outline)[2:] for outline in outlines]).reshape(-1, 2)
    width, height = sizes.T
    likely = (height >= 5) & (height < 200) & (width > 0.8 * height)
    if likely.sum() < 4:
        return None
    order = np.argsort(height[likely])
    length = np.cumsum((width / height)[likely][order])
    return float(shrink * height[likely][order][np.searchsorted(length, 0.15 * length[-1])])
