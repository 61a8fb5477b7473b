"""Where each link meets the slots at its ends."""

from collections import defaultdict
from typing import NamedTuple

from inline_figures.layout.flow.band import FLANK_CLEARANCE, Band, Wall
from inline_figures.layout.flow.graph import Link, Slot
from inline_figures.layout.flow.sizes import PORT_PITCH, Sizes


class Port(NamedTuple):
    across: float
    """The line on which the link leaves the slot's layer."""
    flank: int = 0
    """-1 or 1 if it reaches that line from the node's low or high flank."""


class Ports:
    def __init__(self, sizes: Sizes, bands: list[Band], across: dict[Slot, float]) -> None:
        self._sizes, self._across = sizes, across
        self._band = {layer: band for band in bands for layer in band.layers}
        self._flanks: dict[tuple[Slot, int], list[tuple[Link, float]]] = defaultdict(list)
        self._ports: dict[tuple[Link, Slot], Port] = {}

    def __getitem__(self, end: tuple[Link, Slot]) -> Port:
        return self._ports.get(end) or Port(self._across[end[1]])

    def take_flank(self, link: Link, slot: Slot, flank: int, line: float) -> None:
        self._flanks[slot, flank].append((link, line))
        self._ports[link, slot] = Port(line, flank)

    def assign(self) -> None:
        sides: dict[tuple[Slot, bool], list[Link]] = defaultdict(list)
        for step in self._sizes.graph.steps:
            for link in step:
                for slot in (link.early, link.late):
                    if slot.node is not None and (link, slot) not in self._ports:
                        sides[slot, slot is link.early].append(link)
        for (slot, leaving), links in sides.items():
            assert slot.node is not None
            branches = leaving and self._sizes.spec.nodes[slot.node].shape == "decision"
            if any(link.port for link in links) or (branches and len(links) > 1):
                for link in sorted(links, key=lambda link: -self._distance(link, slot)):
                    if (link.port or branches) and self._try_flank(link, slot, links):
                        links.remove(link)
            self._spread(slot, links)
        for (slot, _), links in sides.items():
            if len(links) == 1:
                self._straighten(links[0], slot)

    def _other(self, link: Link, slot: Slot) -> Slot:
        return link.late if slot is link.early else link.early

    def _distance(self, link: Link, slot: Slot) -> float:
        return abs(self._across[self._other(link, slot)] - self._across[slot])

    def _try_flank(self, link: Link, slot: Slot, siblings: list[Link]) -> bool:
        """Leaves by the flank if the way from there to the other end's line is clear."""
        sizes, other, band = self._sizes, self._other(link, slot), self._band[slot.layer]
        assert slot.node is not None
        if self._band[other.layer] is not band or self[link, other].flank:
            return False
        line, centre = self[link, other].across, self._across[slot]
        flank = 1 if line > centre else -1
        low, high = sizes.reach[slot]
        half = min(low, high)
        if (
            abs(line - centre) < half + FLANK_CLEARANCE - 0.01
            or (high if flank > 0 else low) > half
        ):
            return False
        # Links may share a flank only where they could share a port.
        if any(
            used not in siblings and not self._alike(used, link)
            for used, _ in self._flanks[slot, flank]
        ):
            return False
        if link.port and other.node is not None:
            return False
        row = band.rows[band.layers.index(slot.layer)]
        index = row.index(slot) + flank
        while 0 <= index < len(row):
            neighbour = row[index]
            edge = band.across[neighbour] - band.across[slot] + centre
            if isinstance(neighbour, Wall):
                # A wall may be crossed, but not followed, nor crossed where its title is.
                titled = band.groups[neighbour.group].first == band.layers.index(slot.layer)
                clear = (edge - line) * flank
                room = sizes.lettering.titles[neighbour.group].height if titled else 0
                if abs(clear) < 5 or (titled and clear < 5 + room * (not neighbour.high)):
                    return False
                if titled and not sizes.sideways:
                    return False
                index += flank
                continue
            edges = [edge - flank * sizes.reach[neighbour][flank < 0]]
            edges += (used for _, used in self._flanks[neighbour, -flank])
            if any((edge - line) * flank < 6 for edge in edges):
                return False
            break
        self.take_flank(link, slot, flank, line)
        return True

    @staticmethod
    def _alike(a: Link, b: Link) -> bool:
        return a.port == b.port and a.early.layer == b.early.layer

    def _spread(self, slot: Slot, links: list[Link]) -> None:
        """Gives each port its own point on a side, in the order in which its links lead off."""
        assert slot.node is not None
        centre = self._across[slot]
        towards: dict[int, float] = defaultdict(float)
        for link in links:
            other = self._other(link, slot)
            folded = self._band[other.layer] is not self._band[slot.layer]
            towards[link.port] += 0 if folded else self._across[other] - centre
        if len(towards) < 2:
            return
        middle = min(towards)
        lower = sorted((p for p in towards if towards[p] < towards[middle] - 0.01), reverse=True)
        order = [*lower, *sorted(port for port in towards if port not in lower)]
        steps = max(len(lower), len(order) - len(lower) - 1)
        pitch = min(PORT_PITCH + 1, (self._sizes.nodes[slot.node][1] / 2 - 3) / steps)
        for link in links:
            self._ports[link, slot] = Port(centre + (order.index(link.port) - len(lower)) * pitch)

    def _straighten(self, link: Link, slot: Slot) -> None:
        """Slides a side's only port a little, rather than put a small kink in its link."""
        assert slot.node is not None
        other = self._other(link, slot)
        line = self[link, other].across
        slack = min(self._sizes.nodes[slot.node][1] / 2 - 6, 14)
        band = self._band[slot.layer]
        under_a_title = slot.group and not self._sizes.sideways and line < self._across[slot]
        pointed = self._sizes.spec.nodes[slot.node].shape == "decision"
        if (
            abs(line - self._across[slot]) <= slack
            and self._band[other.layer] is band
            and not (under_a_title or pointed)
        ):
            self._ports[link, slot] = Port(line)
