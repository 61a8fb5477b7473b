"""Where to fold a flow that is too long, so that it snakes through the frame in bands."""

import math
from itertools import accumulate

from inline_figures.layout.flow.sizes import Sizes


def fold(sizes: Sizes, room: float) -> list[range]:
    """The layers of each band: few bands, of like length, cut through few edges and no group."""
    graph, count = sizes.graph, len(sizes.lengths)
    spans: dict[str, list[int]] = {}
    for layer, slots in enumerate(graph.layers):
        for slot in slots:
            if slot.group:
                spans.setdefault(slot.group, [layer, layer])[1] = layer
    rim = sizes.group_pad + 2
    rims = [
        rim * sum(any(span[end] == layer for span in spans.values()) for end in (0, 1))
        for layer in range(count)
    ]
    gaps = [sizes.channel_between(layer, layer + 1) for layer in range(count - 1)] + [0]
    ends = [0, *accumulate(map(sum, zip(sizes.lengths, rims, gaps, strict=True)))]
    if ends[-1] <= room:
        return [range(count)]

    def cut_cost(layer: int) -> float:
        if layer == count:
            return 0
        split = sum(first < layer <= last for first, last in spans.values())
        return 4 + len(graph.steps[layer - 1]) + 8 * split

    def turn_room(layer: int) -> float:
        crossing = len(graph.steps[layer - 1]) if 0 < layer < count else 0
        return 10 + 7 * crossing if crossing > 1 else 0

    starts = [layer for layer in range(count) if sizes.has_nodes[layer]]
    best: dict[int, tuple[float, list[range]]] = {0: (0, [])}
    for stop in (*starts[1:], count):
        options: list[tuple[float, list[range]]] = []
        for start in reversed([start for start in starts if start < stop]):
            length = ends[stop] - ends[start] - gaps[stop - 1] + turn_room(start) + turn_room(stop)
            if length > room and options:
                break
            slack = max(0, 1 - length / room) if math.isfinite(room) else 0
            cost = best[start][0] + cut_cost(stop) + (1 if stop == count else 5) * slack**2
            options.append((cost, [*best[start][1], range(start, stop)]))
        best[stop] = min(options, key=lambda option: option[0])
    return best[count][1]
