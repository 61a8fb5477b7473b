"""Writes a block's rows as text: code on its grid, table cells apart, paragraphs spaced."""

import math
import unicodedata
from itertools import groupby, pairwise
from statistics import median

from .lines import Line

_MAX_BLANK_LINES = 20


def write(rows: list[list[Line]]) -> list[tuple[str, list[Line]]]:
    """Each line of the text, with what it was made from. Blank lines are made from nothing."""
    pitches = _pitches(rows)
    texts: list[str] = []
    blanks = _paragraph_breaks(rows)
    for pitch, run in groupby(range(len(rows)), pitches.__getitem__):
        numbers = list(run)
        part = [rows[number] for number in numbers]
        if pitch:
            texts += _on_grid(part, pitch)
            blanks[numbers[0] + 1 : numbers[-1] + 1] = _empty_grid_rows(part)
        else:
            for several, table in groupby(map(_cells, part), lambda cells: len(cells) > 1):
                texts += _table(list(table)) if several else [cells[0][2] for cells in table]
    written: list[tuple[str, list[Line]]] = []
    for text, row, blank in zip(texts, rows, blanks, strict=True):
        written += [("", [])] * blank + [(text, row)]
    return written


def _pitches(rows: list[list[Line]]) -> list[float]:
    """Each row's cell width, made equal along one grid; 0 for a row that is on none."""
    pitches: list[float] = []
    for row in rows:
        pitch = max(row, key=lambda line: line.width * bool(line.pitch)).pitch
        same = pitches and math.isclose(pitch, pitches[-1], rel_tol=0.02)
        pitches.append(pitches[-1] if same else pitch)
    return pitches


def _on_grid(rows: list[list[Line]], pitch: float) -> list[str]:
    lines = [line for row in rows for line in row]
    anchor = max(lines, key=lambda line: line.width * bool(line.pitch)).left
    first = min(round((line.left - anchor) / pitch) for line in lines)
    texts = []
    for row in rows:
        text = ""
        for line in row:
            column = round((line.left - anchor) / pitch) - first
            text += " " * max(column - _columns(text), bool(text)) + line.text
        texts.append(text)
    return texts


def _empty_grid_rows(rows: list[list[Line]]) -> list[int]:
    """A line on a grid is as high as the grid's rows are."""
    lines = [max(row, key=lambda line: line.width * bool(line.pitch)) for row in rows]
    gaps = (round((below.y - above.y) / below.height) - 1 for above, below in pairwise(lines))
    return [min(max(gap, 0), _MAX_BLANK_LINES) for gap in gaps]


def _paragraph_breaks(rows: list[list[Line]]) -> list[int]:
    steps = [below[0].y - above[0].y for above, below in pairwise(rows)]
    usual = median(steps) if steps else 0
    return [0] + [
        int(step > max(1.45 * usual, 1.5 * row[0].height))
        for step, row in zip(steps, rows[1:], strict=True)
    ]


def _cells(row: list[Line]) -> list[tuple[float, float, str]]:
    """Left, right and text. Pieces that are only a word's space apart are one cell."""
    cells: list[tuple[float, float, str]] = []
    for line in row:
        if cells and line.left - cells[-1][1] < 0.3 * line.height:
            cells[-1] = cells[-1][0], line.right, f"{cells[-1][2]} {line.text}"
        else:
            cells.append((line.left, line.right, line.text))
    return cells


def _table(rows: list[list[tuple[float, float, str]]]) -> list[str]:
    """Two spaces between cells. Columns are padded only where an empty cell would shift them."""
    ends: list[float] = []
    for left, right, _ in sorted(cell for row in rows for cell in row):
        if ends and left < ends[-1]:
            ends[-1] = max(ends[-1], right)
        else:
            ends.append(right)
    table = [{sum(end < left for end in ends): text for left, _, text in row} for row in rows]
    regular = all(len(cells) == len(row) for cells, row in zip(table, rows, strict=True))
    if len(rows) < 3 or not regular or {len(row) == len(ends) for row in rows} != {True, False}:
        return ["  ".join(text for _, _, text in row) for row in rows]
    widths = [max(_columns(cells.get(n, "")) for cells in table) for n in range(len(ends))]
    return [
        "  ".join(_pad(cells.get(n, ""), width) for n, width in enumerate(widths)).rstrip()
        for cells in table
    ]


def _pad(text: str, width: int) -> str:
    return text + " " * (width - _columns(text))


def _columns(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in text)
