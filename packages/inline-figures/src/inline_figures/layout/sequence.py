"""Actors across the top, and messages down their lifelines."""

import math
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from inline_figures.geometry import Box
from inline_figures.layout.frame import BOLD, REGULAR, Body, Frame, Style
from inline_figures.layout.parts import Caption, arrow, plain
from inline_figures.scene import Item, Line, Shape
from inline_figures.spec.kinds import Sequence
from inline_figures.text.wrapping import widest_word

_LOOP = 16
_WIDEST_GAP = 280


class _Message(NamedTuple):
    key: str
    source: int
    target: int
    label: str
    reply: bool


def arrangements(spec: Sequence, frame: Frame) -> Iterator[Body]:
    area, style = frame
    column = {actor: index for index, actor in enumerate(spec.actors)}
    messages = [
        _Message(f"messages[{index}]", column[m.source], column[m.target], m.label, m.reply)
        for index, m in enumerate(spec.messages)
    ]
    if style.air < 0.3 or len(messages) * (style.note + 7) < area.h:
        yield _Panel(spec.actors, messages, frame, inline=False).draw()
    if style.air > 0.3:
        return
    yield _Panel(spec.actors, messages, frame, inline=True).draw()
    if len(messages) > 8 and len(spec.actors) <= 5:
        # Two panels, with numbers on the messages to carry the reader from one to the next.
        numbered = [m._replace(label=f"{n}. {m.label}") for n, m in enumerate(messages, 1)]
        half, width = math.ceil(len(messages) / 2), (area.w - 20) / 2
        first = _Panel(spec.actors, numbered[:half], Frame(area._replace(w=width), style), False)
        shift = max(width, first.width) + 20
        beside = Frame(area._replace(x=area.x + shift, w=width), style)
        left, right = first.draw(), _Panel(spec.actors, numbered[half:], beside, False).draw()
        height, x = max(left.height, right.height), area.x + shift - 10
        rule = Line([(x, area.y), (x, area.y + height)], "grid")
        items = [*left.items, rule, *right.items]
        yield Body(items, shift + right.width, height, left.cramped or right.cramped)


class _Panel:
    """One set of lifelines. With `inline`, a label that fits sits in its arrow, not above it."""

    def __init__(
        self, actors: tuple[str, ...], messages: list[_Message], frame: Frame, inline: bool
    ) -> None:
        self._area, self._style = area, style = frame
        self._messages, self._inline = messages, inline
        self._size = style.note + (1 if style.air == 1 else 0)
        pad = style.space(4, 12)
        share = area.w / len(actors) - 2 * pad - 4
        self._names = [
            plain(actor, style.label, _name_limit(actor, style, share), BOLD) for actor in actors
        ]
        widths = [name.width + 2 * pad for name in self._names]
        even = min(max(*widths, 84), share + 2 * pad - style.space(4, 10))
        self._heads = [max(width, even) for width in widths]
        spaces = self._spaces()
        self.width = sum(spaces)
        left = area.x + max(0, area.w - self.width) / 2
        self._xs = [left + offset for offset in accumulate(spaces[:-1])]

    def _spaces(self) -> list[float]:
        """The margins and the gaps between lifelines, each as wide as its labels want, or fairly
        less."""
        halves = [0, *(width / 2 for width in self._heads), 0]
        last = len(self._heads)
        least = [halves[i] + halves[i + 1] + (4 if 0 < i < last else 0) for i in range(last + 1)]
        wanted = list(least)
        for message in sorted(self._messages, key=lambda m: abs(m.source - m.target)):
            low, high = sorted((message.source, message.target))
            need = plain(message.label, self._size, _WIDEST_GAP).width + 16 + 14 * self._inline
            if low == high:
                high, need = low + 1, need + _LOOP
                if low == last - 1 and low:
                    low, high = low - 1, low
            if (short := need - sum(wanted[low + 1 : high + 1])) > 0:
                for gap in range(low + 1, high + 1):
                    wanted[gap] += short / (high - low)
        spare, asked = self._area.w - sum(least), sum(wanted) - sum(least)
        if asked > spare:
            share = max(spare, 0) / (asked or 1)
            return [low + (high - low) * share for low, high in zip(least, wanted, strict=True)]
        # What is left over raises the narrowest gaps first, towards even spacing.
        gaps, room = wanted[1:-1], self._area.w - wanted[0] - wanted[-1]
        level = 0.0
        for count in range(len(gaps), 0, -1):
            level = (room - sum(sorted(gaps)[count:])) / count
            if level >= sorted(gaps)[count - 1]:
                break
        return [wanted[0], *(max(gap, min(level, _WIDEST_GAP)) for gap in gaps), wanted[-1]]

    def draw(self) -> Body:
        area, style = self._area, self._style
        head_height = math.ceil(max(name.height for name in self._names) + style.space(5, 14))
        top = area.y + head_height
        items: list[Item] = []
        taken: list[Box] = []
        labels: list[Box] = []
        air = style.space(0, 11)
        y, broken = top, any(name.broken for name in self._names)
        for message in self._messages:
            label, box, reach = self._label(message)
            broken |= label.broken
            # A message may start beside the one before, as long as it ends below it.
            beside = [other for other in taken if other.x < reach.right and reach.x < other.right]
            floor = max(other.bottom for other in beside) if beside and style.air < 0.5 else top + 2
            if style.air >= 0.5:
                floor = taken[-1].bottom if taken else top
            y = max(y + 7, floor + air - reach.y)
            y = math.ceil(y * 2) / 2
            box = box._replace(y=y + box.y)
            taken.append(reach._replace(y=y + reach.y))
            items += self._message(message, label, box, y)
            if label.height:
                labels.append(box.inset(-2, 0))
            if message.source == message.target:
                y = taken[-1].bottom - 4
        bottom = max(box.bottom for box in taken) + style.space(2, 10)

        heads: list[Item] = []
        for index, (x, name) in enumerate(zip(self._xs, self._names, strict=True)):
            key = f"actors[{index}]"
            box = Box(x - self._heads[index] / 2, area.y, self._heads[index], head_height)
            head = Shape(box, "blue-tint", "blue-rim", 6, role="node", key=key)
            heads += [*_lifeline(x, top, bottom, labels), head, *name.place(box, key, within=head)]
        return Body(heads + items, max(self.width, area.w), bottom - area.y, broken)

    def _label(self, message: _Message) -> tuple[Caption, Box, Box]:
        """A message's label, its box, and all the room the message takes; y is from the arrow."""
        area, size = self._area, self._size
        left, right = sorted((self._xs[message.source], self._xs[message.target]))
        if message.source == message.target:
            return self._loop_label(message)
        span, middle = right - left, (left + right) / 2
        label = plain(message.label, size, math.inf)
        if self._inline and len(label.blocks[0].lines) == 1 and label.width + 26 <= span:
            box = Box.centred(middle, 0, label.width, size * 1.15)
            return label, box, Box(left + 1, box.y, span - 2, box.h)
        # Where height is short, a label may run past its lifelines rather than wrap.
        limit = max(span - 12, min(widest_word(message.label, size, REGULAR), 160), 48)
        if self._style.air < 0.3:
            limit = max(limit, span + 70)
        label = plain(message.label, size, min(limit, area.w))
        x = min(
            max(middle - label.width / 2, area.x), area.x + max(area.w, self.width) - label.width
        )
        box = Box(x, -label.height - 1, label.width, label.height)
        reach = Box.around([(left + 1, 3), (right - 1, -3), (box.x - 3, box.y), (box.right + 3, 0)])
        return label, box, reach

    def _loop_label(self, message: _Message) -> tuple[Caption, Box, Box]:
        area, index = self._area, message.source
        x, side = self._xs[index], self._loop_side(index)
        edge = area.x + max(area.w, self.width) if side > 0 else area.x
        to_edge = abs(edge - x) - _LOOP - 6
        to_next = to_edge
        if 0 <= index + side < len(self._xs) and self._style.air >= 0.3:
            to_next = abs(self._xs[index + side] - x) - _LOOP - 10
        whole = widest_word(message.label, self._size, REGULAR)
        label = plain(message.label, self._size, min(max(to_next, whole, 70), to_edge))
        height = self._style.space(9, 14)
        start = x + _LOOP + 5 if side > 0 else x - _LOOP - 5 - label.width
        box = Box(start, (height - label.height) / 2, label.width, label.height)
        corners = [(x + side, -2), (x + side * _LOOP, height + 3), *box.inset(-3, 0).corners]
        return label, box, Box.around(corners)

    def _loop_side(self, actor: int) -> int:
        return -1 if actor == len(self._xs) - 1 and actor else 1

    def _message(self, message: _Message, label: Caption, box: Box, y: float) -> list[Item]:
        key, start, end = message.key, self._xs[message.source], self._xs[message.target]
        points = [(start, y), (end, y)]
        if start == end:
            out = start + self._loop_side(message.source) * _LOOP
            back = y + self._style.space(9, 14)
            points = [(start, y), (out, y), (out, back), (start, back)]
        items: list[Item] = [arrow(points, key, dashed=message.reply)]
        if start != end and box.bottom > y:
            items.append(Shape(Box.centred(box.cx, y, box.w + 6, 4), "paper"))
        return [*items, *label.place(box, key, fill="dim" if message.reply else "ink")]


def _name_limit(actor: str, style: Style, share: float) -> float:
    return max(share, min(widest_word(actor, style.label, BOLD), share * 1.5))


def _lifeline(x: float, top: float, bottom: float, labels: list[Box]) -> Iterator[Line]:
    """A lifeline in pieces, stopping short of each label in its way."""
    in_the_way = sorted((box.y, box.bottom) for box in labels if box.x < x < box.right)
    for stop, resume in (*in_the_way, (bottom, bottom)):
        if stop - top > 1:
            yield Line([(x, top), (x, stop)], "border", role="edge")
        top = max(top, resume)
