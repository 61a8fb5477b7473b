"""Reading order: columns and panes one after another, tables and forms row by row."""

import re
from itertools import pairwise

import numpy as np

from .lines import CJK, Line, in_rows

_GUTTERS_TRIED = 4
_MAX_DEPTH = 12
_WIDE = re.compile(f"[{CJK}]")


def in_blocks(lines: list[Line], depth: int = 0) -> list[list[Line]]:
    """Groups of lines, in reading order, that are each to be read row by row."""
    if len(lines) >= 6 and depth < _MAX_DEPTH:
        for gutter in _gutters(lines):
            if parts := _split(lines, gutter):
                return [block for part in parts if part for block in in_blocks(part, depth + 1)]
    return [lines] if lines else []


def _gutters(lines: list[Line]) -> list[float]:
    """The positions that most often lie between a line and its neighbour to the right."""
    gaps = []
    by_height = sorted(lines, key=lambda line: line.y)
    for index, line in enumerate(by_height):
        beside = [
            other
            for other in by_height[max(0, index - 12) : index + 13]
            if other.left > max(line.x, line.right - line.height / 4)
            and abs(other.y - line.y) < 0.4 * (line.height + other.height)
        ]
        if beside and not _bonded(line, neighbour := min(beside, key=lambda other: other.left)):
            gaps.append((line.right - line.height / 8, neighbour.left + line.height / 8))
    gutters: list[float] = []
    while len(gaps) >= 3 and len(gutters) < _GUTTERS_TRIED:
        starts, ends = np.sort(gaps, axis=0).T
        open_at = np.searchsorted(starts, ends, "right") - np.searchsorted(ends, ends)
        end = ends[open_at.argmax()]
        if open_at.max() < 3:
            break
        gutters.append(float(end + starts[starts <= end].max()) / 2)
        gaps = [gap for gap in gaps if not gap[0] <= end <= gap[1]]
    return gutters


def _split(lines: list[Line], gutter: float) -> list[list[Line]] | None:
    """Parts in reading order, or None if the gutter only runs through a table."""
    parts: list[list[Line]] = [[]]
    for section in _sections(lines, gutter):
        left, right, insets = _sides(section, gutter)
        if _are_columns(left, right):
            parts += [left, right, insets, []]
        else:
            parts[-1] += section
    return parts if len(parts) > 1 else None


def _sides(lines: list[Line], gutter: float) -> tuple[list[Line], list[Line], list[Line]]:
    left: list[Line] = []
    right: list[Line] = []
    across = []
    for line in lines:
        if min(gutter - line.left, line.right - gutter) > 0.7 * line.height:
            across.append(line)
        else:
            (left if line.x < gutter else right).append(line)
    return left, right, across


def _sections(lines: list[Line], gutter: float) -> list[list[Line]]:
    """Cut at headings that span the gutter, and take off what stands apart above and below."""
    left, right, across = _sides(lines, gutter)
    headings = {line for line in across if not (_flanked(line, left) and _flanked(line, right))}
    runs: list[list[list[Line]]] = [[]]  # of slabs, which wide gaps divide
    bottom = -np.inf
    for line in sorted(lines, key=lambda line: line.y):
        if line in headings:
            runs += [[[line]], []]
        elif runs[-1] and line.top - bottom < 1.2 * line.height:
            runs[-1][-1].append(line)
        else:
            runs[-1].append([line])
        bottom = max(bottom, line.bottom)
    return [section for slabs in runs for section in _trim(slabs, gutter) if section]


def _flanked(line: Line, side: list[Line]) -> bool:
    """Whether text flows past it, as past a caption that is set into the columns."""
    return any(
        abs(other.y - line.y) < 0.7 * (line.height + other.height)
        and (other.right < line.left or other.left > line.right)
        for other in side
    )


def _trim(slabs: list[list[Line]], gutter: float) -> list[list[Line]]:
    """A page's header and footer, or a table, may share the gutter of the columns beside it."""

    def apart(slab: list[Line]) -> bool:
        left, right, _ = _sides(slab, gutter)
        return bool(left and right) and not (_flowing(left) or _flowing(right))

    first, last = 0, len(slabs)
    if any(_flowing(slab) >= 4 for slab in slabs):
        while first < last and apart(slabs[first]):
            first += 1
        if last - first > 1 and len(slabs[-1]) <= 3 and not _flowing(slabs[-1]):
            last -= 1
        while first < last and apart(slabs[last - 1]):
            last -= 1
    groups = slabs[:first], slabs[first:last], slabs[last:]
    return [[line for slab in group for line in slab] for group in groups]


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    if min(len(left), len(right)) < 2:
        return False
    if _bound(left, right):
        return False
    if all(_flowing(side) >= max(2, 0.3 * len(side)) for side in (left, right)):
        return True
    code = any(np.mean([bool(line.pitch) for line in side]) > 0.5 for side in (left, right))
    return _in_step(left, right) < (0.8 if code else 0.5)


def _bound(left: list[Line], right: list[Line]) -> bool:
    """Whether the gutter runs through code."""
    lefts = set(left)
    pairs = (pair for row in in_rows(left + right) for pair in pairwise(row))
    bonds = sum(a in lefts and b not in lefts and _bonded(a, b) for a, b in pairs)
    return bonds >= 3 or all(line.pitch for line in left + right)


def _bonded(line: Line, neighbour: Line) -> bool:
    """Whether they are one row of code: its number and its text, or its text and its comment."""
    if neighbour.pitch:
        return line.pitch == neighbour.pitch or line.text.isdigit()
    return bool(line.pitch) and neighbour.left - line.right < 3 * line.pitch


def _flowing(lines: list[Line]) -> int:
    """How many lines run on into the line below, as prose does and cells don't."""
    prose = sorted(
        (line for line in lines if line.width > 6 * line.height), key=lambda line: line.y
    )
    below = sorted(lines, key=lambda line: line.y)
    heights = np.array([line.y for line in below])
    count = 0
    for line in prose:
        first, last = np.searchsorted(heights, line.y + np.array([0.5, 1.9]) * line.height)
        count += any(_runs_on(line, other) for other in below[first:last])
    return count


def _runs_on(line: Line, below: Line) -> bool:
    if not line.text or not below.text or abs(below.left - line.left) > 2.5 * line.height:
        return False
    if _WIDE.match(line.text[-1]):
        return line.text[-1] not in "。！？：" and line.right > below.right - line.height
    next_word = below.width * (len(below.text.split()[0]) + 2) / len(below.text)
    full = line.right + next_word > below.right - line.height
    return full and line.text.count(" ") >= 2 and (below.text[0].islower() or line.text[-1] in ",-")


def _in_step(left: list[Line], right: list[Line]) -> float:
    """How far the sides share rows, as a table's do and a sidebar's and an editor's don't."""
    top = max(min(line.top for line in side) for side in (left, right))
    bottom = min(max(line.bottom for line in side) for side in (left, right))
    sides = ([row[0] for row in in_rows(side) if top < row[0].y < bottom] for side in (left, right))
    few, many = sorted(sides, key=len)
    if len(few) < 4:
        return 1
    levels = np.array([line.y for line in many])
    between = (levels[1:] + levels[:-1]) / 2  # a value may be centred beside a label of two lines
    offsets = np.array([min(levels - line.y, key=abs) / line.height for line in few])
    level = (abs(offsets - np.median(offsets)) < 0.15) & (abs(offsets) < 0.35)
    centred = [abs(between - line.y).min() < 0.08 * line.height for line in few]
    return float(np.mean(level | centred))
