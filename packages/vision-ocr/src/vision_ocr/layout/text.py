"""Writes a block's rows as text: code on its grid, table cells apart, paragraphs spaced."""

import math
import re
import unicodedata
from itertools import groupby, pairwise
from statistics import median

from .lines import Line

_MAX_BLANK_LINES = 20
_CODE = re.compile(
    r"\w[(\[]| = |[{}\[]$|[)\w];$|^[}\])]|^\S*\"\S+\":|^(if|else|for|def|try|return)\b"
)


def write(rows: list[list[Line]]) -> list[tuple[str, list[Line]]]:
    """Each line of the text, with what it was made from. Blank lines are made from nothing."""
    pitches = _pitches(rows)
    texts: list[str] = []
    blanks = _paragraph_breaks(rows)
    for pitch, run in groupby(range(len(rows)), pitches.__getitem__):
        numbers = list(run)
        part = [rows[number] for number in numbers]
        blanks[numbers[0]] = int(bool(texts))
        if pitch:
            texts += _on_grid(part, pitch)
            blanks[numbers[0] + 1 : numbers[-1] + 1] = _empty_grid_rows(part)
        else:
            for several, group in groupby(map(_cells, part), lambda cells: len(cells) > 1):
                table = list(group)
                texts += _table(table) if several else [cells[0][2] for cells in table]
    written: list[tuple[str, list[Line]]] = []
    for text, row, blank in zip(texts, rows, blanks, strict=True):
        written += [("", [])] * blank + [(text, row)]
    return written


def _pitches(rows: list[list[Line]]) -> list[float]:
    """Each row's cell width, made equal along one grid; 0 for a row that is on none."""
    mains = [_main(row) for row in rows]
    if not any(line.pitch for line in mains):
        return [_pitch_by_eye(mains)] * len(rows)
    gridded = [number for number, line in enumerate(mains) if line.pitch]
    pitches = [line.pitch for line in mains]
    for first, last in pairwise([*gridded, len(rows)]):
        above = mains[first]
        closed = last < len(rows) and math.isclose(pitches[last], pitches[first], rel_tol=0.02)
        if closed:
            pitches[last] = pitches[first]
        # A line that missed the cells, such as one in Chinese, still keeps to the rows.
        inside = closed and last - first <= 3 and _keeps_step(above, mains[last], 0.08)
        for number in range(first + 1, last):
            line = mains[number]
            likely = not line.text.isascii() or _CODE.search(line.text)
            if not (inside or (likely and _keeps_step(above, line, 0.15))):
                break
            pitches[number] = pitches[first]
    return pitches


def _keeps_step(above: Line, line: Line, slack: float) -> bool:
    rows = (line.y - above.y) / above.height
    return rows < 6 and abs(rows - round(rows)) < slack


def _main(row: list[Line]) -> Line:
    return max(row, key=lambda line: (bool(line.pitch), line.width))


def _pitch_by_eye(lines: list[Line]) -> float:
    """For code with no grid, as in a photo or a short snippet: its usual character's width."""
    widths = [line.width / (len(line.text) - 0.3) for line in lines if len(line.text) > 3]
    coded = sum(bool(_CODE.search(line.text)) for line in lines)
    return median(widths) if widths and coded >= max(2, 0.5 * len(lines)) else 0


def _on_grid(rows: list[list[Line]], pitch: float) -> list[str]:
    def edge(line: Line) -> float:
        """Of its first cell. Off the grid, only the edge of its ink is known."""
        return line.left if line.pitch else line.left - 0.15 * pitch

    starts = [row[0] for row in rows if _main(row).pitch] or [row[0] for row in rows]
    anchor = _main([line for row in rows for line in row])
    anchor = anchor if anchor.pitch else min(starts, key=edge)
    first = min(round((edge(line) - edge(anchor)) / pitch) for line in starts)
    texts = []
    for row in rows:
        text, end = "", -math.inf
        for line in row:
            column = round((edge(line) - edge(anchor)) / pitch) - first
            if line.left - end > 0.6 * pitch:
                text += " " * max(column - _columns(text), bool(text))
            text, end = text + line.text, line.right
        texts.append(text)
    return texts


def _empty_grid_rows(rows: list[list[Line]]) -> list[int]:
    """A line on a grid is as high as the grid's rows are."""
    lines = [_main(row) for row in rows]
    steps = [below.y - above.y for above, below in pairwise(lines)]
    leads = [line.height for line in lines if line.pitch] or sorted(steps)[: (len(steps) + 1) // 2]
    return [
        min(max(round(step / max(1, median(leads))) - 1, 0), _MAX_BLANK_LINES) for step in steps
    ]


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
        if cells and line.left - cells[-1][1] < 0.45 * line.height:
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
