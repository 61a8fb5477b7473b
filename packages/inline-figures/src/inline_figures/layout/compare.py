"""Two columns of cards, row against row."""

from collections.abc import Iterator

from inline_figures.geometry import Box, Point
from inline_figures.layout.frame import BOLD, Body, Frame
from inline_figures.layout.parts import caption, plain, tick_mark
from inline_figures.scene import Item, Line, Shape
from inline_figures.spec.kinds import Compare, TonedCard
from inline_figures.theme import TONES

_MARKED = ("ok", "danger", "warn")
_MARK = 14


def arrangements(spec: Compare, frame: Frame) -> Iterator[Body]:
    yield _table(spec, frame, 0.5)
    # Short labels on one side can give their room to long ones on the other.
    if frame.style.air < 0.5:
        yield _table(spec, frame, 0.36)
        yield _table(spec, frame, 0.64)


def _table(spec: Compare, frame: Frame, left_share: float) -> Body:
    area, style = frame
    gutter, gap = style.space(8, 12), style.space(3, 8)
    pad_x, pad_y = style.space(8, 14), style.space(3, 9)
    split = round((area.w - gutter) * left_share)
    columns = [(area.x, split), (area.x + split + gutter, area.w - gutter - split)]
    items: list[Item] = []
    y, cramped = area.y, False

    if spec.column_heads:
        heads = [
            plain(head, style.label, width - 2 * pad_x, BOLD)
            for head, (_, width) in zip(spec.column_heads, columns, strict=True)
        ]
        height = round(max(head.height for head in heads) + style.space(4, 8))
        for index, (head, (x, width)) in enumerate(zip(heads, columns, strict=True)):
            hue, box = ("grey", "blue")[index], Box(x, y, width, height)
            text_box = Box(x + pad_x, y, width - 2 * pad_x, head.height)
            items += head.place(text_box, f"columnHeads[{index}]", "start", f"{hue}-text")
            items.append(Line([(x, box.bottom - 1), (box.right, box.bottom - 1)], hue, 2))
        y += height + gap

    for index, row in enumerate(spec.rows):
        cards = (row.left, row.right)
        texts = [
            caption(card.label, card.note, style, width - 2 * pad_x - _room(card), balance=False)
            for card, (_, width) in zip(cards, columns, strict=True)
        ]
        height = round(max(style.label, *(text.height for text in texts)) + 2 * pad_y)
        for side, card, text, (x, width) in zip(
            ("left", "right"), cards, texts, columns, strict=True
        ):
            key = f"rows[{index}].{side}"
            shape, ink = _card(card, Box(x, y, width, height), key)
            items += [shape, *text.place(shape.box.inset(pad_x, 0), key, "start", ink, shape)]
            if card.tone in _MARKED:
                items += _mark(card.tone, (shape.box.right - pad_x - _MARK / 2, shape.box.cy))
            cramped |= text.broken
        y += height + gap
    return Body(items, area.w, y - gap - area.y, cramped)


def _room(card: TonedCard) -> float:
    return _MARK + 6 if card.tone in _MARKED else 0


def _card(card: TonedCard, box: Box, key: str) -> tuple[Shape, str]:
    """A card's shape, and the colour of its label."""
    if card.tone == "default":
        return Shape(box, "panel", "grid", 6, role="node", key=key), "ink"
    if card.tone == "muted":
        return Shape(box, "paper", "border", 6, dashed=True, role="node", key=key), "dim"
    hue = TONES[card.tone]
    return Shape(box, f"{hue}-tint", f"{hue}-rim", 6, role="node", key=key), f"{hue}-text"


def _mark(tone: str, centre: Point) -> list[Item]:
    """A tick or an exclamation mark, so that the tone doesn't rest on colour alone."""
    (x, y), hue = centre, TONES[tone]
    disc = Shape(Box.centred(x, y, _MARK, _MARK), hue, radius=_MARK / 2)
    if tone == "ok":
        return [disc, tick_mark(centre, 8, "paper")]
    strokes = ((y - 4, y + 1.2), (y + 2.5, y + 4.2))
    return [disc, *(Line([(x, top), (x, end)], "paper", 1.8) for top, end in strokes)]
