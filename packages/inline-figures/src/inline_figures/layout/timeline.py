"""Numbered steps down a rail: in one column, or in two when there are many."""

import math
from collections.abc import Iterator
from itertools import pairwise

from inline_figures.geometry import Box
from inline_figures.layout.frame import BOLD, MEDIUM, Body, Frame, Style
from inline_figures.layout.parts import Caption, caption, plain, tick_mark
from inline_figures.scene import Item, Line, Shape
from inline_figures.spec.kinds import Step, Timeline

_MOST_IN_ONE_COLUMN = 6

# state: the marker's fill, rim and number, then the card's fill and rim
_LOOKS = {
    "": ("blue-tint", "blue-rim", "blue-text", "panel", None),
    "done": ("green", None, "on-green", "panel", None),
    "active": ("blue", None, "on-blue", "blue-tint", "blue-rim"),
    "todo": ("paper", "line", "dim", "paper", "border"),
}


def arrangements(spec: Timeline, frame: Frame) -> Iterator[Body]:
    long = len(spec.steps) > _MOST_IN_ONE_COLUMN
    yield _columns(spec.steps, frame, 2 if long else 1)
    if frame.style.air < 0.5:
        yield _columns(spec.steps, frame, 1 if long else 2)


def _columns(steps: tuple[Step, ...], frame: Frame, count: int) -> Body:
    area, style = frame
    gutter, gap = style.space(12, 22), style.space(3, 9)
    pad_x, pad_y = style.space(7, 12), style.space(3, 9)
    marker = style.space(18, 22)
    indent = marker + style.space(6, 10)
    width = (area.w - gutter * (count - 1)) / count
    cells, split = _cells(steps, style, width - indent - 2 * pad_x, beside=count == 1)
    rows = math.ceil(len(steps) / count)
    heights = [
        round(max(marker, *(text.height + 2 * pad_y for cell in cells[r::rows] for text in cell)))
        for r in range(rows)
    ]
    if rows * (max(heights) + gap) - gap <= area.h and max(heights) < 1.6 * min(heights):
        heights = [max(heights)] * rows

    items: list[Item] = []
    markers = []
    for index, (step, cell) in enumerate(zip(steps, cells, strict=True)):
        column, row = divmod(index, rows)
        x, y = area.x + column * (width + gutter), area.y + sum(heights[:row]) + row * gap
        key = f"steps[{index}]"
        fill, rim, ink, card_fill, card_rim = _LOOKS[step.state]
        box = Box(x + indent, y, width - indent, heights[row])
        card = Shape(box, card_fill, card_rim, 6, role="node", key=key)
        disc = Shape(Box(x, box.cy - marker / 2, marker, marker), fill, rim, marker / 2)
        markers.append(disc.box)
        items += [card, disc]
        if step.state == "done":
            items.append(tick_mark((disc.box.cx, disc.box.cy), marker / 2, ink))
        else:
            number = plain(str(index + 1), max(10, marker / 2), math.inf, BOLD)
            items += number.place(disc.box, key, fill=ink, within=disc)
        inner = box.inset(pad_x, 0)
        items += cell[0].place(inner, key, "start", "ink", card)
        for note in cell[1:]:
            items += note.place(inner._replace(x=inner.x + split), key, "start", "dim", card)

    for step, (upper, lower) in zip(steps, pairwise(markers), strict=False):
        stroke = "green" if step.state == "done" else "border"
        ends = [(upper.bottom + 2, lower.y - 2, upper.cx)]
        if upper.x != lower.x:
            # The rail runs off the foot of one column and in at the head of the next.
            foot = area.y + sum(heights) + gap * (rows - 1)
            ends = [(upper.bottom + 2, foot, upper.cx), (area.y, lower.y - 2, lower.cx)]
        items += (Line([(x, y1), (x, y2)], stroke, 2) for y1, y2, x in ends if y2 - y1 > 2)
    broken = any(text.broken for cell in cells for text in cell)
    return Body(items, area.w, sum(heights) + gap * (rows - 1), broken)


def _cells(
    steps: tuple[Step, ...], style: Style, room: float, *, beside: bool
) -> tuple[list[list[Caption]], float]:
    """Each step's text, and where the notes start if they stand beside the labels."""
    if not (beside and any(step.note for step in steps)):
        return [[caption(step.label, step.note, style, room, balance=False)] for step in steps], 0
    labels = [plain(step.label, style.label, room * 0.45, MEDIUM) for step in steps]
    split = max(room * 0.22, *(label.width for label in labels)) + style.space(12, 24)
    notes = [plain(step.note, style.note, room - split, balance=False) for step in steps]
    return [[label, note] for label, note in zip(labels, notes, strict=True)], split
