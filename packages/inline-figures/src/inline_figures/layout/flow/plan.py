"""A flow's geometry: bands side by side, layers along each band, and a path for every edge.

Points here are (along, across) the flow.
"""

from dataclasses import dataclass, field
from itertools import pairwise

from inline_figures.geometry import Point
from inline_figures.layout.flow.band import Band, Wall
from inline_figures.layout.flow.channel import Wire, tracks
from inline_figures.layout.flow.graph import Link, Slot
from inline_figures.layout.flow.ports import Ports
from inline_figures.layout.flow.sizes import Sizes

_TRACK = 7
_ARROW_ROOM = 11


@dataclass(slots=True)
class _Column:
    """A layer's stretch of its band: its slots, and the rims of groups that start or end there."""

    length: float
    before: float = 0
    after: float = 0
    centre: float = 0

    def edge(self, side: int) -> float:
        return self.centre + side * (self.length / 2 + (self.after if side > 0 else self.before))


@dataclass(slots=True)
class _Turn:
    """The links from one band to the next."""

    links: list[Link]
    side: int
    drop: Link | None = None
    """The last link of an edge that goes straight across, with no need to swing round."""
    tracks: dict[Link, int] = field(default_factory=dict)

    @property
    def room(self) -> float:
        return _ARROW_ROOM + 2 + _TRACK * max(self.tracks.values()) if self.tracks else 0


class Plan:
    def __init__(self, sizes: Sizes, folds: list[range], reverse: bool) -> None:
        self.sizes = sizes
        self.bands: list[Band] = []
        self._turns: list[_Turn] = []
        self._signs = [-1 if (number % 2 == 1) != reverse else 1 for number in range(len(folds))]
        for number, (layers, sign) in enumerate(zip(folds, self._signs, strict=True)):
            following = folds[number + 1] if number + 1 < len(folds) else None
            turn = self._turn(layers, following, number, sign)
            if turn.drop and not sizes.has_nodes[layers[-1]]:
                layers = layers[:-1]
            self._turns.append(turn)
            self.bands.append(Band(sizes, list(layers)[::sign], mirrored=number % 2 == 1))
        self._gaps = [self._gap_after(turn) for turn in self._turns[:-1]]
        self.breadth = sum(band.breadth for band in self.bands) + sum(self._gaps)
        self.length = 0.0
        self.offsets: list[float] = []
        self.across: dict[Slot, float] = {}
        self.along: dict[Slot, float] = {}
        self.columns: dict[int, _Column] = {}
        self._ports = Ports(sizes, self.bands, self.across)
        self._bends: dict[Link, list[Point]] = {}

    def _turn(self, layers: range, following: range | None, number: int, sign: int) -> _Turn:
        graph = self.sizes.graph
        turn = _Turn(graph.steps[layers[-1]] if following else [], sign)
        if len(turn.links) == 1:
            links = graph.routes[turn.links[0].edge].links
            first, last = links[0].early, links[-1].late
            facing = 0 if number % 2 else -1
            direct = len(links) == (1 if self.sizes.has_nodes[layers[-1]] else 2)
            if direct and all(
                slot is graph.layers[slot.layer][facing]
                and not slot.group
                and slot.node not in graph.loops
                and not self._spanned(slot.layer)
                for slot in (first, last)
            ):
                # A band of one layer would need the same node's flank on the way in and out.
                turn.drop = (
                    links[-1] if len(graph.layers[layers[-1]]) == 1 or len(links) == 1 else None
                )
        return turn

    def _spanned(self, layer: int) -> bool:
        layers = self.sizes.graph.layers
        before = {slot.group for row in layers[:layer] for slot in row}
        return any(slot.group in before for row in layers[layer:] for slot in row if slot.group)

    def _gap_after(self, turn: _Turn) -> float:
        gap = self.sizes.style.space(14, 28)
        return gap + (self.sizes.label_size(turn.drop.edge)[1] + 6 if turn.drop else 0)

    def complete(self, length: float, breadth: float) -> None:
        """Places everything, and opens up the gaps as far as suits a frame of this size."""
        self._stack(breadth)
        self._ports.assign()
        channels = [self._route(band) for band in self.bands]
        for turn in self._turns:
            if turn.drop:
                ends = self._drop_ends(turn.drop)
                longest = max(self.columns[slot.layer].length for slot in ends)
                for slot in ends:
                    label = self.sizes.label_size(turn.drop.edge)[0]
                    self.columns[slot.layer].length = max(longest, label)
            else:
                self._nest(turn)
        natural = [
            sum(c.before + c.length + c.after for c in map(self.columns.__getitem__, band.layers))
            + sum(width for width, _ in gaps)
            for band, gaps in zip(self.bands, channels, strict=True)
        ]
        rooms = [max([0, *(t.room for t in self._turns if t.side == s)]) for s in (-1, 1)]
        most = self.sizes.style.space(14, 26) if self.sizes.sideways else 8
        stretched = [size + most * len(gaps) for size, gaps in zip(natural, channels, strict=True)]
        span = max(*natural, min(length - sum(rooms), max(stretched)))

        extra = 0.0
        for number, (band, gaps) in enumerate(zip(self.bands, channels, strict=True)):
            spare = (span - natural[number]) / max(len(gaps), 1)
            # The last band keeps the pace of the one before it, and stops short.
            extra = min(spare, extra) if 0 < number == len(self.bands) - 1 else spare
            slack = span - natural[number] - extra * len(gaps)
            self._lay(band, gaps, rooms[0] + (slack if self._signs[number] < 0 else 0), extra)
        self.length = span + sum(rooms)
        for turn in self._turns:
            self._swing(turn, rooms[0] + (span if turn.side > 0 else 0))

    def _stack(self, breadth: float) -> None:
        extra = min(max(0, breadth - self.breadth) / max(len(self._gaps), 1), 12)
        self.breadth += extra * len(self._gaps)
        offset = 0.0
        for band, gap in zip(self.bands, [*self._gaps, 0], strict=True):
            band.place()
            self.offsets.append(offset)
            for thing, across in band.across.items():
                if not isinstance(thing, Wall):
                    self.across[thing] = offset + across
            offset += band.breadth + gap + extra
        for turn in self._turns:
            if turn.drop:
                first, last = self._drop_ends(turn.drop)
                links = self.sizes.graph.routes[turn.drop.edge].links
                middle = self.offsets[self._turns.index(turn) + 1]
                middle -= (self._gap_after(turn) + extra) / 2 + 2
                self._ports.take_flank(links[0], first, 1, middle)
                self._ports.take_flank(links[-1], last, -1, middle)
                if len(links) > 1:
                    self.across[links[0].late] = middle

    def _drop_ends(self, drop: Link) -> tuple[Slot, Slot]:
        return self.sizes.graph.routes[drop.edge].links[0].early, drop.late

    def _route(self, band: Band) -> list[tuple[float, dict[Link, int | None]]]:
        """The width of each of a band's channels, and its links' tracks."""
        sizes = self.sizes
        columns = [_Column(sizes.lengths[layer]) for layer in band.layers]
        self.columns |= zip(band.layers, columns, strict=True)
        for group, box in band.groups.items():
            title, first = sizes.lettering.titles[group], columns[box.first]
            if sizes.sideways:
                # The title keeps within one layer, where no edge turns.
                first.length = max(first.length, title.width)
            first.before = max(first.before, sizes.group_pad + title.height * (not sizes.sideways))
            columns[box.last].after = sizes.group_pad
        channels = []
        for (near, far), step in zip(pairwise(band.layers), band.steps, strict=True):
            wires = []
            for link in step:
                ends = (link.early, link.late) if near < far else (link.late, link.early)
                wires.append(Wire(link, *(self._ports[link, slot].across for slot in ends)))
            turning = tracks(wires)
            width = sizes.channel_between(near, far)
            if turning:
                count = max(track or 0 for track in turning.values())
                slants = None in turning.values()
                width = max(width, _ARROW_ROOM + 5, 30 * slants) + _TRACK * count
            elif self.columns[near].after or self.columns[far].before:
                width = max(width - sizes.group_pad, 10)
            channels.append((width, turning))
        return channels

    def _lay(
        self,
        band: Band,
        channels: list[tuple[float, dict[Link, int | None]]],
        start: float,
        extra: float,
    ) -> None:
        for layer, (width, turning) in zip(band.layers, [*channels, (0, {})], strict=True):
            column = self.columns[layer]
            column.centre = start + column.before + column.length / 2
            self.along |= dict.fromkeys(self.sizes.graph.layers[layer], column.centre)
            near = column.edge(1)
            start = near + width + extra
            count = max((track or 0 for track in turning.values()), default=0)
            for link, track in turning.items():
                onward = link.early.layer == layer
                # Tracks sit a little towards the source, which leaves room for arrowheads.
                first = (near + start - _TRACK * count) / 2 + (-2.5 if onward else 2.5)
                alongs = (near + 4, start - 9) if onward else (start - 4, near + 9)
                if track is not None:
                    alongs = (first + _TRACK * track,) * 2
                self._bend(link, *alongs)

    def _bend(self, link: Link, early: float, late: float) -> None:
        self._bends[link] = [
            (early, self._ports[link, link.early].across),
            (late, self._ports[link, link.late].across),
        ]

    def _nest(self, turn: _Turn) -> None:
        """Links swing round one inside the other; those from one pin swing together."""
        pins = {link: self._ports[link, link.early].across for link in turn.links}
        inner_first = sorted(set(pins.values()), reverse=True)
        turn.tracks = {link: inner_first.index(pin) for link, pin in pins.items()}

    def _swing(self, turn: _Turn, end: float) -> None:
        for link, track in turn.tracks.items():
            along = end + turn.side * (_ARROW_ROOM + 1 + _TRACK * track)
            self._bend(link, along, along)
        if turn.drop and turn.drop.early.node is None:
            self.along[turn.drop.early] = self.along[turn.drop.late]

    def path(self, edge: int) -> list[Point]:
        """The points of an edge, from its source's outline to its target's."""
        route = self.sizes.graph.routes[edge]
        first, last = route.links[0], route.links[-1]
        middle = [point for link in route.links for point in self._bends.get(link, ())]
        points = [*self._end(first, first.early), *middle, *self._end(last, last.late)[::-1]]
        return points[::-1] if route.backward else points

    def _end(self, link: Link, slot: Slot) -> list[Point]:
        assert slot.node is not None
        line, flank = self._ports[link, slot]
        along, across = self.along[slot], self.across[slot]
        length, breadth = self.sizes.nodes[slot.node]
        if flank:
            return [(along, across + flank * breadth / 2), (along, line)]
        number = next(n for n, band in enumerate(self.bands) if slot.layer in band.layers)
        side = self._signs[number] * (1 if slot is link.early else -1)
        return [(along + side * (length / 2 - self.sizes.inset(slot.node, line - across)), line)]
