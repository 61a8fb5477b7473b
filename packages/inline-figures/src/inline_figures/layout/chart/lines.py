"""One line a series, with value labels where they stay clear of every line."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby, pairwise

from inline_figures.geometry import Box, Point, overlap
from inline_figures.layout.chart import axes
from inline_figures.layout.chart.numbers import ZERO, exact, in_brief, in_full
from inline_figures.layout.frame import Body, Frame
from inline_figures.scene import Item, Line, Shape, Text
from inline_figures.spec.kinds import Chart
from inline_figures.theme import SERIES

_MOST_LABELS = 16
"""With more points than this, only the end of each line is labelled."""


def draw(spec: Chart, frame: Frame) -> Body:
    series = [[None if n is None else exact(n) for n in numbers] for numbers in spec.series]
    values = [value for numbers in series for value in numbers if value is not None] or [ZERO]
    # A line shows change, so its axis leaves out zero when the values keep far from it.
    nearest, farthest = sorted((abs(min(values)), abs(max(values))))
    plot = axes.upright(spec, frame, values if nearest * 2 > farthest else [ZERO, *values])

    lines: list[Line] = []
    markers: list[Shape] = []
    labelled: list[tuple[Shape, Decimal, str]] = []
    for index, numbers in enumerate(series):
        points = [None if v is None else (plot.x(i), plot.y(v)) for i, v in enumerate(numbers)]
        for _, stretch in groupby(points, key=bool):
            if len(joined := [point for point in stretch if point]) > 1:
                lines.append(Line(joined, SERIES[index], 2, role="edge", key=f"series[{index}]"))
        ink = "ink" if len(series) == 1 else f"{SERIES[index]}-text"
        marked = [
            (axes.marker(index, point, f"data[{item}].values[{index}]"), value, ink)
            for item, (point, value) in enumerate(zip(points, numbers, strict=True))
            if point and value is not None
        ]
        markers += (marker for marker, _, _ in marked)
        labelled += marked if len(values) <= _MOST_LABELS else marked[-1:]

    size = max(10, frame.style.note - 1)
    short = all(len(in_full(value, spec.unit)) * size * 0.58 < plot.slot for value in values)
    segments = [(Box.around(s).inset(-1, -1), s) for line in lines for s in pairwise(line.points)]
    taken = [marker.box for marker in markers]
    labels: list[Item] = []
    for marker, value, ink in labelled:
        string = (in_full if short else in_brief)(value, spec.unit)
        for text in _spots(axes.word(string, (0, 0), size, "middle", marker.key, ink), marker.box):
            box = Box.around(text.outline).inset(-1, 0)
            if _is_clear(box, plot.room, taken, segments):
                taken.append(box)
                labels += axes.clear_of_grid(text)
                break
    items = [*plot.items, *axes.zero_line(plot), *labels, *lines, *markers]
    return Body(items, frame.box.w, plot.height)


def _spots(text: Text, marker: Box) -> Iterator[Text]:
    rise, shift = text.size * 0.55 + 6, text.width / 2
    for dx, dy in ((0, -rise), (0, rise), (-shift, -rise), (shift, -rise), (shift, rise)):
        yield text._replace(x=marker.cx + dx, y=marker.cy + dy)
    for dx, dy in ((-shift, rise), (shift + 8, 0), (-shift - 8, 0)):
        yield text._replace(x=marker.cx + dx, y=marker.cy + dy)


def _is_clear(
    box: Box, room: Box, taken: list[Box], segments: list[tuple[Box, tuple[Point, Point]]]
) -> bool:
    inside = room.x <= box.x and box.right <= room.right
    inside = inside and room.y <= box.y and box.bottom <= room.bottom
    return (
        inside
        and not any(box.meets(other) for other in taken)
        and not any(box.meets(near) and overlap(box.corners, ends) for near, ends in segments)
    )
