"""Bar, line and pie charts."""

from collections.abc import Iterator

from inline_figures.layout.chart import bars, lines, pie
from inline_figures.layout.frame import Body, Frame
from inline_figures.spec.kinds import Chart


def arrangements(spec: Chart, frame: Frame) -> Iterator[Body]:
    yield {"bar": bars.draw, "line": lines.draw, "pie": pie.draw}[spec.chart_type](spec, frame)
