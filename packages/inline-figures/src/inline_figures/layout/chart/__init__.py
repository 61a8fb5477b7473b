"""Bar, line and pie charts."""

from collections.abc import Iterator
from functools import partial

from inline_figures.layout.chart import bars, lines, pie
from inline_figures.layout.frame import Frame, Option
from inline_figures.spec.kinds import Chart

_TYPES = {"bar": bars.arrange, "line": lines.arrange, "pie": pie.arrange}


def options(spec: Chart, frame: Frame) -> Iterator[Option]:
    yield Option(0, partial(_TYPES[spec.chart_type], spec, frame))
