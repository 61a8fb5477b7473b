"""Flowcharts, trees and state machines.

graph (layers) -> graphviz (order) -> sizes -> folding -> band, ports, channel -> plan -> drawing
"""

import math
from collections.abc import Iterator

from inline_figures.layout.flow import graphviz
from inline_figures.layout.flow.drawing import Drawing
from inline_figures.layout.flow.folding import fold
from inline_figures.layout.flow.graph import Graph, layered
from inline_figures.layout.flow.plan import Plan
from inline_figures.layout.flow.sizes import Lettering, Sizes
from inline_figures.layout.frame import Body, Frame, Style
from inline_figures.spec.kinds import Flow

_USUAL, _NARROW, _WIDE = 10.0, 6.0, 20.0  # where labels wrap, in ems


class FlowLayout:
    """Keeps what is the same from one frame to the next, above all Graphviz's answer."""

    def __init__(self, spec: Flow) -> None:
        self._spec = spec
        self._graphs: dict[int | None, Graph] = {}
        self._letterings: dict[tuple[Style, float], Lettering] = {}
        self._sizes: dict[tuple[Style, float, bool, bool, int | None], Sizes] = {}
        layers = self._graph(None).layers
        self._crowd = max(sum(slot.node is not None for slot in layer) for layer in layers)

    def arrangements(self, frame: Frame) -> Iterator[Body]:
        area, style = frame
        for ems, sideways, even, folded, widest in self._candidates(style):
            sizes = self._measured(style, ems, sideways, even, widest)
            length, breadth = sizes.turn(area.w, area.h)
            if plan := self._planned(sizes, length, breadth, folded):
                width, height = sizes.turn(plan.length, plan.breadth)
                origin = (area.x + max(0, area.w - width) // 2, area.y + 2)
                yield Body(Drawing(plan, origin).items(), width, height + 4)

    def _candidates(self, style: Style) -> Iterator[tuple[float, bool, bool, bool, int | None]]:
        """Wrapping, whether sideways, even widths, whether folded, and most nodes in a rank."""
        spec = self._spec
        directions = [spec.direction in ("right", "left")]
        if spec.direction == "auto":
            # A tree hangs from its root; anything else reads from left to right.
            targets = [edge.target for edge in spec.edges]
            tree = len(set(targets)) == len(targets) < len(spec.nodes) and self._crowd > 2
            directions = [not tree, tree]
        for sideways in directions:
            yield _USUAL, sideways, True, False, None
            yield _USUAL, sideways, False, False, None
        if style.air == 1:
            return
        for sideways in directions:
            yield _NARROW, sideways, False, False, None
            yield _WIDE, sideways, False, False, None
        for sideways in sorted(directions, reverse=True):
            yield _USUAL, sideways, True, True, None
            for ems in (_USUAL, _NARROW, _WIDE):
                yield ems, sideways, False, True, None
        if style.air < 0.3 and self._crowd > 6:
            for widest in (math.ceil(self._crowd / 2), math.ceil(self._crowd / 4)):
                for sideways in directions:
                    for ems in (_USUAL, _NARROW):
                        yield ems, sideways, False, True, widest

    def _graph(self, widest: int | None) -> Graph:
        if widest not in self._graphs:
            self._graphs[widest] = layered(self._spec, widest)
            graphviz.position(self._graphs[widest])
        return self._graphs[widest]

    def _measured(
        self, style: Style, ems: float, sideways: bool, even: bool, widest: int | None
    ) -> Sizes:
        if (style, ems) not in self._letterings:
            self._letterings[style, ems] = Lettering(self._spec, style, ems)
        key = (style, ems, sideways, even, widest)
        if key not in self._sizes:
            lettering = self._letterings[style, ems]
            self._sizes[key] = Sizes(self._spec, self._graph(widest), lettering, sideways, even)
        return self._sizes[key]

    def _planned(self, sizes: Sizes, length: float, breadth: float, folded: bool) -> Plan | None:
        """A plan that fits, or any plan where the frame has no limit."""
        unlimited = math.isinf(length + breadth)
        folds = fold(sizes, length) if folded else [range(len(sizes.lengths))]
        if not unlimited and not folded and sum(sizes.lengths) + 10 * len(sizes.lengths) > length:
            return None
        plan = Plan(sizes, folds, reverse=self._spec.direction in ("left", "up"))
        if not unlimited and plan.breadth > breadth - 4:
            return None
        plan.complete(length - 4, breadth - 4)
        return plan if unlimited or plan.length <= length - 4 + 1e-6 else None
