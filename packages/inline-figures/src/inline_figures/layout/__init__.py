"""Lays a spec out for the box in which it will be shown.

Each kind offers its arrangements, best first. They are tried in ever tighter styles until one
fits. If none does, the canvas grows: the figure is whole, but will be shown smaller.
"""

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from inline_figures.geometry import Box
from inline_figures.layout import architecture, chart, compare, sequence, timeline
from inline_figures.layout.frame import BOLD, STYLES, Body, Frame, Style
from inline_figures.layout.parts import plain
from inline_figures.scene import Scene
from inline_figures.spec import kinds
from inline_figures.text.direction import is_rtl

_Layout = Callable[[Frame], Iterable[Body]]

_GROWTH = (1.1, 1.2, 1.35, 1.5, 1.75, 2, 2.5, 3, 4, 6)


class _Attempt(NamedTuple):
    scene: Scene
    cramped: bool


def lay_out(spec: kinds.Preset, width: float, height: float) -> Scene:
    layout = _layout(spec)

    def scale(attempt: _Attempt) -> float:
        return min(1, width / attempt.scene.width, height / attempt.scene.height)

    tried = []
    for style in STYLES:
        for attempt in _attempts(spec, layout, style, width, height):
            if scale(attempt) == 1 and not attempt.cramped:
                return attempt.scene
            tried.append(attempt)
    if fitting := [attempt for attempt in tried if scale(attempt) == 1]:
        return fitting[len(fitting) // 2].scene
    best = max(reversed(tried), key=scale, default=None)
    for growth in _GROWTH:
        if best and scale(best) >= 1 / growth:
            break
        grown = _attempts(spec, layout, STYLES[-1], width * growth, height * growth)
        best = max([*([best] if best else []), *grown], key=scale, default=None)
    # A layout may offer nothing for a frame that it can't fit, but never for one without limits.
    return (best or next(iter(_attempts(spec, layout, STYLES[-1], width, math.inf)))).scene


def _layout(spec: kinds.Preset) -> _Layout:
    match spec:
        case kinds.Architecture():
            return partial(architecture.arrangements, spec)
        case kinds.Compare():
            return partial(compare.arrangements, spec)
        case kinds.Timeline():
            return partial(timeline.arrangements, spec)
        case kinds.Chart():
            return partial(chart.arrangements, spec)
        case kinds.Sequence():
            return partial(sequence.arrangements, spec)
    # Graphviz takes a while to load, and only flows need it.
    from inline_figures.layout.flow import FlowLayout

    assert isinstance(spec, kinds.Flow)
    return FlowLayout(spec).arrangements


def _attempts(
    spec: kinds.Preset, layout: _Layout, style: Style, width: float, height: float
) -> Iterable[_Attempt]:
    """Each arrangement as a whole scene, between the title and the footnote."""
    margin, gap = style.space(10, 20), style.space(6, 14)
    inner = width - 2 * margin
    title = plain(spec.title, style.title, inner, BOLD, balance=False)
    footnote = plain(spec.footnote, max(10, style.note - 1), inner, balance=False)
    above = style.space(7, 16)
    top = round(above + title.height + gap)
    below = margin - 2 + (footnote.height + gap - 2 if footnote.height else 0)
    frame = Frame(Box(margin, top, inner, max(height - top - below, 40) // 1), style)
    for body in layout(frame):
        span = max(inner, body.width)
        heading = Box(margin, above, span, title.height)
        foot = Box(margin, top + body.height + gap, span, footnote.height)
        items = [
            *title.place(heading, "title", "end" if is_rtl(spec.title) else "start"),
            *body.items,
            *footnote.place(foot, "footnote", "end" if is_rtl(spec.footnote) else "start", "dim"),
        ]
        size = (math.ceil(side - 1e-6) for side in (span + 2 * margin, top + body.height + below))
        yield _Attempt(Scene(spec.title, next(size), next(size), items), body.cramped)
