"""One straight run of layers, with its slots and group boxes placed across the flow.

Graphviz gives the order, and which slots line up. Real sizes give the distances.
"""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from inline_figures.layout.flow.graph import Link, Slot
from inline_figures.layout.flow.sizes import Sizes

FLANK_CLEARANCE = 11
"""The shortest run from the flank of a node to the turn of an edge."""


@dataclass(eq=False, slots=True)
class Wall:
    """One side of a group's box."""

    group: str
    high: bool


Thing = Slot | Wall


class GroupBox(NamedTuple):
    first: int
    last: int
    """Layers, counted from the left or top of the band."""
    low: Wall
    high: Wall


class Band:
    """`layers` are in screen order. A `mirrored` band has each layer's slots reversed."""

    def __init__(self, sizes: Sizes, layers: list[int], mirrored: bool) -> None:
        self.sizes, self.layers = sizes, layers
        graph, sign = sizes.graph, -1 if mirrored else 1
        self.steps = [graph.steps[min(pair)] for pair in pairwise(layers)]
        self.rows: list[list[Thing]] = [list(graph.layers[layer]) for layer in layers]
        self._order: dict[Thing, float] = {
            slot: slot.x * sign for layer in layers for slot in graph.layers[layer]
        }
        self.groups = self._enclose_groups()
        for row in self.rows:
            row.sort(key=self._order.__getitem__)
        self.across: dict[Thing, float] = {}
        self._blocks = self._line_up()
        self._after: dict[Thing, dict[Thing, float]] = defaultdict(dict)
        self._before: dict[Thing, dict[Thing, float]] = defaultdict(dict)
        self._separate()
        self._sorted = sorted(dict.fromkeys(self._blocks.values()), key=self._order.__getitem__)
        self._lowest = self._pack(self._sorted, self._before, 0)
        self._headroom = self._pack(self._sorted[::-1], self._after, 1)
        self.breadth = max(self._lowest[block] + self._headroom[block] for block in self._sorted)

    def _enclose_groups(self) -> dict[str, GroupBox]:
        members: dict[str, list[Slot]] = defaultdict(list)
        for layer in self.layers:
            for slot in self.sizes.graph.layers[layer]:
                if slot.group:
                    members[slot.group].append(slot)
        groups = {}
        for group, slots in members.items():
            rows = [self.layers.index(slot.layer) for slot in slots if slot.node is not None]
            if rows:
                box = GroupBox(min(rows), max(rows), Wall(group, False), Wall(group, True))
                order = [self._order[slot] for slot in slots]
                self._order[box.low], self._order[box.high] = min(order) - 0.5, max(order) + 0.5
                for row in self.rows[box.first : box.last + 1]:
                    row += (box.low, box.high)
                groups[group] = box
        return groups

    def _line_up(self) -> dict[Thing, Thing]:
        """The first of the run of slots that each belongs to: those joined by straight links."""
        blocks = {thing: thing for thing in self._order}
        for step in sorted(self.steps, key=lambda step: step[0].early.layer if step else 0):
            taken: set[Slot] = set()
            for link in step:
                beside = link.port and (link.early.node is None) != (link.late.node is None)
                free = link.early not in taken and link.late not in taken
                if link.early.x == link.late.x and free and not beside:
                    blocks[link.late] = blocks[link.early]
                    taken |= {link.early, link.late}
        return blocks

    def reach(self, thing: Thing) -> tuple[float, float]:
        return self.sizes.reach[thing] if isinstance(thing, Slot) else (0, 0)

    def _keep_apart(self, low: Thing, high: Thing, distance: float) -> None:
        low, high = self._blocks[low], self._blocks[high]
        if distance > self._after[low].get(high, -1):
            self._after[low][high] = self._before[high][low] = distance

    def _separate(self) -> None:
        sizes = self.sizes
        for row in self.rows:
            for low, high in pairwise(row):
                gap = self._gap(low, high)
                self._keep_apart(low, high, self.reach(low)[1] + gap + self.reach(high)[0])
        for group, box in self.groups.items():
            title = sizes.lettering.titles[group]
            if not sizes.sideways and title.height:
                self._keep_apart(box.low, box.high, title.width + 2 * sizes.group_pad)
                self._clear_title(box, title.width + sizes.group_pad + 4)
        # An edge that runs back leaves and arrives by the flank, so it must pass well beside it.
        for step in self.steps:
            for link in step:
                node, lane = sorted((link.early, link.late), key=lambda slot: slot.node is None)
                if link.port and node.node is not None and lane.node is None and node.x != lane.x:
                    distance = sizes.nodes[node.node][1] / 2 + FLANK_CLEARANCE
                    low, high = sorted((node, lane), key=self._order.__getitem__)
                    self._keep_apart(low, high, distance)

    def _gap(self, low: Thing, high: Thing) -> float:
        sizes = self.sizes
        if isinstance(low, Wall) and not low.high:
            title = sizes.lettering.titles[low.group].height
            return sizes.group_pad + (title + 1 if sizes.sideways else 0)
        if isinstance(high, Wall) and high.high:
            return sizes.group_pad
        nodes = sum(isinstance(thing, Wall) or thing.node is not None for thing in (low, high))
        labels = sum(isinstance(thing, Slot) and thing.label is not None for thing in (low, high))
        return (
            sizes.gap
            if nodes == 2
            else 3
            if labels == 2
            else max(5 + 2 * (not nodes), sizes.gap * 0.6)
        )

    def _clear_title(self, box: GroupBox, width: float) -> None:
        """Keeps what enters a group from above to the right of its title."""
        above = self.steps[box.first - 1] if box.first else self._beyond_the_top()
        row = self.rows[box.first]
        for thing in row[row.index(box.low) + 1 : row.index(box.high)]:
            ports = [link.port for link in above if thing in (link.early, link.late)]
            if ports:
                self._keep_apart(box.low, thing, width + 9 * len(set(ports) - {0}))

    def _beyond_the_top(self) -> list[Link]:
        steps, layer = self.sizes.graph.steps, self.layers[0]
        outside = [other for other in (layer - 1, layer + 1) if other not in self.layers]
        return [link for other in outside if other >= 0 for link in steps[min(layer, other)]]

    def _pack(
        self, blocks: list[Thing], neighbours: dict[Thing, dict[Thing, float]], side: int
    ) -> dict[Thing, float]:
        """The least distance from each block to one side of the band."""
        least = dict.fromkeys(blocks, 0.0)
        for row in self.rows:
            outermost = row[-side]
            block = self._blocks[outermost]
            least[block] = max(least[block], self.reach(outermost)[side])
        for block in blocks:
            for other, distance in neighbours[block].items():
                least[block] = max(least[block], least[other] + distance)
        return least

    def place(self) -> None:
        """Fills in `across`, with each block as near to those it is linked to as room allows."""
        at = {b: (self._lowest[b] + self.breadth - self._headroom[b]) / 2 for b in self._sorted}
        pulls: dict[Thing, list[Thing]] = defaultdict(list)
        for step in self.steps:
            for link in step:
                early, late = self._blocks[link.early], self._blocks[link.late]
                if early is not late:
                    pulls[early] += [late] * min(link.weight, 9)
                    pulls[late] += [early] * min(link.weight, 9)
        loose = [b for b in self._sorted if self._lowest[b] + self._headroom[b] < self.breadth]
        for sweep in range(6):
            for block in loose[:: -1 if sweep % 2 else 1]:
                before, after = self._before[block].items(), self._after[block].items()
                low = max([self._lowest[block], *(at[b] + gap for b, gap in before)])
                high = min([self.breadth - self._headroom[block], *(at[b] - g for b, g in after)])
                if isinstance(block, Wall):
                    # Walls stand aside while the slots settle, and then close in.
                    at[block] = (
                        (low if block.high else high)
                        if sweep > 3
                        else (high if block.high else low)
                    )
                elif pulls[block] and sweep < 5:
                    at[block] = min(max(median([at[b] for b in pulls[block]]), low), high)
        self.across = {thing: at[block] for thing, block in self._blocks.items()}
