"""Turns a planned flow into scene items."""

from collections.abc import Iterator
from itertools import pairwise

from inline_figures.geometry import Box, Point
from inline_figures.layout.flow.graph import Slot
from inline_figures.layout.flow.plan import Plan
from inline_figures.layout.flow.sizes import LOOP_REACH, corner_radius
from inline_figures.layout.parts import arrow, on_line
from inline_figures.scene import CYLINDER_LID, Form, Item, Shape
from inline_figures.theme import TONES

_FORMS: dict[str, Form] = {"decision": "diamond", "store": "cylinder"}
_HUES = {"box": "blue", "decision": "amber", "terminal": "grey", "store": "teal"}


class Drawing:
    def __init__(self, plan: Plan, origin: Point) -> None:
        self._plan, self._sizes = plan, plan.sizes
        self._origin = plan.sizes.turn(*origin)

    def items(self) -> list[Item]:
        graph = self._sizes.graph
        slots = [slot for layer in graph.layers for slot in layer]
        items = list(self._groups())
        panels = [item.box for item in items if isinstance(item, Shape)]
        for edge in graph.routes:
            points = [self._point(*point) for point in self._plan.path(edge)]
            items.append(arrow(_without_straights(points), f"edges[{edge}]"))
        for slot in slots:
            if slot.node is not None:
                items += (*self._node(slot, slot.node), *self._loops(slot, slot.node))
            elif slot.label is not None:
                centre = self._point(self._plan.along[slot], self._plan.across[slot])
                inside = any(panel.meets(Box(*centre, 0, 0)) for panel in panels)
                label = self._sizes.lettering.labels[slot.label]
                items += on_line(
                    label, centre, f"edges[{slot.label}]", "panel" if inside else "paper"
                )
        return items

    def _point(self, along: float, across: float) -> Point:
        return self._sizes.turn(along + self._origin[0], across + self._origin[1])

    def _groups(self) -> Iterator[Item]:
        plan, sizes = self._plan, self._sizes
        numbers = {group.id: number for number, group in enumerate(sizes.spec.groups)}
        for band, offset in zip(plan.bands, plan.offsets, strict=True):
            for group, (first, last, low, high) in band.groups.items():
                start = plan.columns[band.layers[first]].edge(-1)
                end = plan.columns[band.layers[last]].edge(1)
                corners = ((start, offset + band.across[low]), (end, offset + band.across[high]))
                box = Box.around(self._point(*corner) for corner in corners)
                key, title = f"groups[{numbers[group]}]", sizes.lettering.titles[group]
                panel = Shape(box, "panel", "border", 8, key=key)
                pad = sizes.group_pad
                place = Box(box.x + pad, box.y + pad / 2, title.width, title.height)
                yield panel
                yield from title.place(place, key, "start", "dim", panel)

    def _node(self, slot: Slot, number: int) -> Iterator[Item]:
        sizes, key = self._sizes, f"nodes[{number}]"
        node, size = sizes.spec.nodes[number], sizes.nodes[number]
        centre = self._point(self._plan.along[slot], self._plan.across[slot])
        box = Box.centred(*centre, *sizes.turn(*size))
        hue = TONES.get(node.tone, _HUES[node.shape])
        fill, rim, ink = f"{hue}-tint", f"{hue}-rim", "ink"
        if node.tone == "muted":
            fill, ink = "paper", "dim"
        elif node.tone != "default":
            rim, ink = hue, f"{hue}-text"
        form, radius = _FORMS.get(node.shape, "rect"), corner_radius(node.shape, *size)
        shape = Shape(box, fill, rim, radius, form, node.tone == "muted", "node", key)
        if form == "cylinder":
            box = box._replace(y=box.y + CYLINDER_LID * 0.7)
        yield shape
        yield from sizes.lettering.nodes[number].text.place(box, key, "middle", ink, shape)

    def _loops(self, slot: Slot, node: int) -> Iterator[Item]:
        sizes = self._sizes
        edges = sizes.graph.loops.get(node, [])
        along, across = self._plan.along[slot], self._plan.across[slot]
        flank, half = -1 if sizes.sideways else 1, sizes.nodes[node][1] / 2
        offset = -sum(sizes.loop_size(edge)[0] for edge in edges) / 2
        for edge in edges:
            length, breadth = sizes.loop_size(edge)
            middle, key = offset + length / 2, f"edges[{edge}]"
            spread = min(9, sizes.nodes[node][0] / 2 - 4)
            feet = [
                (along + foot, across + flank * (half - sizes.inset(node, foot, flank=True)))
                for foot in (middle - spread, middle + spread)
            ]
            out = across + flank * (half + LOOP_REACH)
            points = [feet[0], (feet[0][0], out), (feet[1][0], out), feet[1]]
            yield arrow([self._point(*point) for point in points], key)
            centre = self._point(along + middle, out + flank * (breadth - LOOP_REACH + 2) / 2)
            yield from sizes.lettering.labels[edge].place(Box(*centre, 0, 0), key, fill="dim")
            offset += length


def _without_straights(points: list[Point]) -> list[Point]:
    """Only the ends and the corners, so that each corner can be rounded in full."""
    kept = points[:1]
    for (x, y), (next_x, next_y) in pairwise(points[1:]):
        last_x, last_y = kept[-1]
        if abs((x - last_x) * (next_y - y) - (y - last_y) * (next_x - x)) > 0.01:
            kept.append((x, y))
    return [*kept, points[-1]]
