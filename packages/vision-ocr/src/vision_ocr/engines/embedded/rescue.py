"""Hands lines in scripts that the networks lack to tesseract, if it has the language."""

import os
import tempfile
from dataclasses import replace

import numpy as np
from PIL import Image

from ...budget import Budget
from ...images import Page
from ...languages import OTHER_SCRIPTS
from ...layout import Line
from ..command import CommandEngine, parse_tsv
from ..contract import ProgramError
from .crops import MARGIN, cut, resize
from .ink import background, distance

_TRUSTED = 0.75
_SUSPECT = 0.97
"""Beside foreign text, a line less sure than this may be foreign letters that look Latin."""
_HEIGHT = 56
_TRIAL_LINES, _BATCH_LINES = 6, 60


def rescue(page: Page, lines: list[Line], tesseract: CommandEngine, budget: Budget) -> list[Line]:
    """The same lines, with those that tesseract is sure of replaced."""
    installed = tesseract.installed_languages()
    rescued: dict[Line, Line] = {}
    for script in OTHER_SCRIPTS:
        languages = [name for name in script.split("+") if name in installed][:2]
        foreign = [line for line in lines if line.foreign and line not in rescued]
        if not languages or not foreign or budget.cancelled():
            continue
        languages += ["eng"] * ("eng" in installed)
        foreign.sort(key=lambda line: -line.width)
        trial = foreign[:: -(-len(foreign) // _TRIAL_LINES)]
        if found := _read(page, trial, tesseract, languages):
            rescued |= found
            rest = [x for x in lines if x not in rescued and x not in trial and is_suspect(x)]
            for first in range(0, len(rest), _BATCH_LINES):
                rescued |= _read(page, rest[first : first + _BATCH_LINES], tesseract, languages)
    return [rescued.get(line, line) for line in lines]


def is_suspect(line: Line) -> bool:
    return line.foreign or (line.confidence < _SUSPECT and not line.pitch)


def _read(
    page: Page, lines: list[Line], tesseract: CommandEngine, languages: list[str]
) -> dict[Line, Line]:
    first, *others = (_picture(page, line) for line in lines)
    with tempfile.TemporaryDirectory(prefix="vision-ocr-") as folder:
        first.save(path := os.path.join(folder, "lines.tif"), save_all=True, append_images=others)
        try:
            table = tesseract.recognise(path, languages, "--psm", "7", "tsv").stdout
        except ProgramError:  # the lines stay unread, and the result says so
            return {}
    return {
        line: replace(line, text=read.text, confidence=read.confidence, foreign=False)
        for number, read in parse_tsv(table)
        for line in lines[number - 1 : number]
        if read.confidence >= _TRUSTED and any(c.isalpha() and not c.isascii() for c in read.text)
    }


def _picture(page: Page, line: Line) -> Image.Image:
    """The line alone, black on white, at the size that tesseract reads best."""
    reach = line.height + line.width * abs(line.angle)
    top = max(0, int(line.y - reach))
    strip = page.strip(top, min(page.image.height, int(line.y + reach) + 1)).image.convert("RGB")
    crop = cut(
        np.asarray(strip),
        replace(line, y=line.y - top, width=line.width + 2 * MARGIN * line.height),
    )
    crop = resize(crop, max(1, round(crop.shape[1] * _HEIGHT / crop.shape[0])), _HEIGHT)
    ink = distance(crop, background(crop))
    return Image.fromarray(255 - np.pad(ink * (255 / max(1, ink.max())), 12).astype(np.uint8))
