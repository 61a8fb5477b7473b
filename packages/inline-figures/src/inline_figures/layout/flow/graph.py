"""A flow as layers of slots, where every edge steps from one layer to the next.

An edge that spans several layers has a slot in each of them, and so has its label. Whatever has
a slot has room of its own, which is why no edge can cross a node or a label.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from inline_figures.spec.kinds import Flow


@dataclass(eq=False, slots=True)
class Slot:
    layer: int
    group: str
    node: int | None = None
    label: int | None = None
    """The edge whose label stands here."""
    x: float = 0
    """Where Graphviz put it across the flow."""


@dataclass(eq=False, slots=True)
class Link:
    """One step of an edge, from the earlier layer to the later."""

    early: Slot
    late: Slot
    edge: int
    port: int
    """Edges with the same port may meet a node at the same point. 0 is the middle of its side."""
    weight: int = 1


@dataclass(slots=True)
class Route:
    links: list[Link]
    backward: bool


@dataclass(slots=True)
class Graph:
    layers: list[list[Slot]] = field(default_factory=list)
    routes: dict[int, Route] = field(default_factory=dict)
    loops: dict[int, list[int]] = field(default_factory=dict)
    """The edges from each node to itself."""
    steps: list[list[Link]] = field(default_factory=list)
    """The links that leave each layer."""


def layered(spec: Flow, widest: int | None = None) -> Graph:
    """With `widest`, a rank keeps at most that many nodes, and passes the others on."""
    index = {node.id: number for number, node in enumerate(spec.nodes)}
    ends = [(index[edge.source], index[edge.target]) for edge in spec.edges]
    graph = Graph()
    for edge, (source, target) in enumerate(ends):
        if source == target:
            graph.loops.setdefault(source, []).append(edge)
    order = _without_cycles(spec, ends)
    place = {node: position for position, node in enumerate(order)}
    forward = {
        edge: (source, target) if place[source] < place[target] else (target, source)
        for edge, (source, target) in enumerate(ends)
        if source != target
    }
    ranks = _ranks(spec, order, list(forward.values()), widest)

    # A label between neighbouring ranks needs a layer of its own.
    labelled = {
        ranks[early]
        for edge, (early, late) in forward.items()
        if spec.edges[edge].label and ranks[late] - ranks[early] == 1
    }
    layer_of = [rank + sum(before < rank for before in labelled) for rank in ranks]
    graph.layers = [[] for _ in range(max(layer_of) + 1)]
    graph.steps = [[] for _ in graph.layers]
    slots = [Slot(layer_of[number], node.group, number) for number, node in enumerate(spec.nodes)]
    for slot in slots:
        graph.layers[slot.layer].append(slot)
    for_labels = {layer for layer, members in enumerate(graph.layers) if not members}

    seen: Counter[tuple[int, int]] = Counter()
    for edge, (early, late) in forward.items():
        first, last = slots[early], slots[late]
        group = first.group if first.group == last.group else ""
        between = [Slot(layer, group) for layer in range(first.layer + 1, last.layer)]
        for slot in between:
            graph.layers[slot.layer].append(slot)
        backward = ends[edge] != (early, late)
        if spec.edges[edge].label:
            _label_slot(between, for_labels, backward, len(spec.edges[edge].label)).label = edge
        # Twin edges with slots between their ends part there; the others need ports of their own.
        port = backward + 2 * (0 if between else seen[ends[edge]])
        seen[ends[edge]] += 1
        links = [Link(a, b, edge, port) for a, b in pairwise((first, *between, last))]
        graph.routes[edge] = Route(links, backward)
        for link in links:
            graph.steps[link.early.layer].append(link)
    _weigh(spec, graph, order, forward)
    return graph


def _label_slot(between: list[Slot], for_labels: set[int], backward: bool, length: int) -> Slot:
    """Near the edge's source, where a reader looks for it; in a layer of nodes if it is long."""
    nearest = between[::-1] if backward else between
    return next((s for s in nearest if length <= 5 or s.layer not in for_labels), nearest[0])


def _without_cycles(spec: Flow, ends: list[tuple[int, int]]) -> list[int]:
    """An order in which only the edges that close a cycle point backward."""
    onward: list[list[int]] = [[] for _ in spec.nodes]
    for source, target in ends:
        onward[source].append(target)
    entered = {target for source, target in ends if source != target}
    finished: list[int] = []
    seen: set[int] = set()

    def visit(node: int) -> None:
        if node not in seen:
            seen.add(node)
            for target in onward[node]:
                visit(target)
            finished.append(node)

    # Authors list the start first, even when something leads back to it.
    for node in (0, *sorted(range(len(spec.nodes)), key=entered.__contains__)):
        visit(node)
    return finished[::-1]


def _ranks(
    spec: Flow, order: list[int], edges: list[tuple[int, int]], widest: int | None
) -> list[int]:
    before: list[list[int]] = [[] for _ in order]
    after: list[list[int]] = [[] for _ in order]
    for early, late in edges:
        before[late].append(early)
        after[early].append(late)
    ranks = [0] * len(order)

    def settle() -> None:
        for node in order:
            ranks[node] = max([ranks[node], *(ranks[early] + 1 for early in before[node])])

    settle()
    # A node that feeds more than feeds it moves up to what it feeds, which shortens its edges.
    for node in reversed(order):
        if len(after[node]) > len(before[node]):
            ranks[node] = min(ranks[late] for late in after[node]) - 1
    for node, record in enumerate(spec.nodes):
        if record.group and not before[node] and not after[node]:
            peers = [n for n in order if spec.nodes[n].group == record.group]
            ranks[node] = min((ranks[n] for n in peers if before[n] or after[n]), default=0)
    rank = 0
    while widest and rank <= max(ranks):
        crowd = [node for node, at in enumerate(ranks) if at == rank]
        # Every other one moves on, so that its edge can pass between those that stay.
        for node in (crowd[1::2] + crowd[::2])[: len(crowd) // 2 if len(crowd) > widest else 0]:
            ranks[node] += 1
        settle()
        rank += sum(at == rank for at in ranks) <= widest
    used = sorted(set(ranks))
    return [used.index(rank) for rank in ranks]


def _weigh(spec: Flow, graph: Graph, order: list[int], forward: dict[int, tuple[int, int]]) -> None:
    """Heavier links are kept straighter: long edges, and the main line through a decision."""
    onward: dict[int, list[int]] = {node: [] for node in order}
    arriving: Counter[int] = Counter()
    for edge, (early, late) in forward.items():
        if not graph.routes[edge].backward:
            onward[early].append(edge)
            arriving[late] += 1
    depth: dict[int, int] = {}
    for node in reversed(order):
        depth[node] = max((depth[forward[edge][1]] + 1 for edge in onward[node]), default=0)
    tree = max(arriving.values(), default=0) <= 1
    for node, edges in onward.items():
        depths = sorted(depth[forward[edge][1]] for edge in edges)
        chooses = spec.nodes[node].shape == "decision" or not tree
        for edge in edges:
            links, target = graph.routes[edge].links, forward[edge][1]
            main = len(edges) == 1 or (chooses and depth[target] == depths[-1] > depths[-2])
            for link in links:
                link.weight = 8 if main else 2
            # A bend belongs where edges part or meet, so that a label lines up with its own node.
            links[0 if arriving[target] > 1 and len(edges) == 1 else -1].weight += len(links) > 1
    for route in graph.routes.values():
        for link in route.links[1:-1]:
            link.weight = 16
