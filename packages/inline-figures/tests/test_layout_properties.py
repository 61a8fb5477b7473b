"""What every layout promises, for any valid spec."""

import math
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lxml import etree

from figure_specs import PRESETS, charts, flows, scene_of
from inline_figures import draw_figure
from inline_figures.geometry import Box, overlap
from inline_figures.review import faults
from inline_figures.scene import Line, Shape, Wedge
from inline_figures.spec import parse_spec
from inline_figures.spec.fields import Record

quick = settings(max_examples=30, deadline=None, suppress_health_check=list(HealthCheck))


def written(value, key=""):
    """Every string of a parsed spec that a reader should see."""
    if isinstance(value, Record):
        for name, field in vars(value).items():
            yield from written(field, name)
    elif isinstance(value, tuple):
        for item in value:
            yield from written(item, key)
    elif key in ("title", "footnote", "label", "note", "badge", "column_heads", "actors"):
        yield value


def letters(strings):
    return Counter("".join("".join(strings).split()))


def items(scene, kind, role):
    return [item for item in scene.items if isinstance(item, kind) and item.role == role]


@pytest.mark.parametrize("kind", PRESETS)
@quick
@given(data=st.data())
def test_nothing_overlaps_escapes_or_goes_missing(kind, data):
    spec = data.draw(PRESETS[kind])
    scene = scene_of(spec)
    assert faults(scene) == []
    parsed = parse_spec(spec)[0]
    if parsed.kind == "flow":
        used = {node.group for node in parsed.nodes}
        parsed = parsed.model_copy(
            update={"groups": tuple(g for g in parsed.groups if g.id in used)}
        )
    assert not letters(written(parsed)) - letters(text.string for text in scene.texts)


@quick
@given(st.one_of(*(PRESETS[kind] for kind in PRESETS if kind != "large flow")))
def test_text_shows_at_ten_pixels_or_there_is_a_warning(spec):
    figure = draw_figure(spec)
    root = etree.fromstring(figure.svg)
    scale = min(1, 640 / float(root.get("width")), 360 / float(root.get("height")))
    smallest = min((float(t.get("font-size")) for t in root.iter("{*}text")), default=math.inf)
    assert (smallest * scale < 10) == any("too much" in warning for warning in figure.warnings)


@quick
@given(charts("bar"))
def test_bar_lengths_match_the_data_from_a_true_zero(spec):
    scene = scene_of(spec)
    values = [Decimal(value) for datum in spec["data"] for value in datum["values"]]
    bars = [bar.box for bar in items(scene, Shape, "bar")]
    [((x, y), (other_x, _))] = [i.points for i in scene.items if i.key == "zero"]
    # Each bar's two ends, as distances from the zero line in the positive direction.
    ends = [(b.x - x, b.right - x) if x == other_x else (y - b.bottom, y - b.y) for b in bars]
    longest, largest = max(high - low for low, high in ends), max(map(abs, values)) or 1
    for value, (low, high) in zip(values, ends, strict=True):
        assert high - low == pytest.approx(float(abs(value) / largest) * longest, abs=1e-6)
        nearest = low if value >= 0 else -high
        assert nearest > -1e-6 if spec["stacked"] else nearest == pytest.approx(0, abs=1e-6)
    assert longest > 4 or not any(values)


@quick
@given(charts("pie"))
def test_pie_angles_match_the_data(spec):
    values = [Decimal(datum["values"][0]) for datum in spec["data"]]
    wedges = [item for item in scene_of(spec).items if isinstance(item, Wedge)]
    assert [wedge.start for wedge in wedges] == [0, *(wedge.end for wedge in wedges[:-1])]
    shares = [float(value / sum(values)) for value in values]
    assert [wedge.end - wedge.start for wedge in wedges] == pytest.approx(shares, abs=1e-9)


@quick
@given(flows())
def test_each_edge_joins_its_own_nodes_and_each_group_holds_its_own(spec):
    scene = scene_of(spec)
    nodes = {node.key: node for node in items(scene, Shape, "node")}
    lines = {line.key: line for line in items(scene, Line, "edge")}
    assert len(lines) == len(spec["edges"])
    for index, edge in enumerate(spec["edges"]):
        points = lines[f"edges[{index}]"].points
        for end, point in (("from", points[0]), ("to", points[-1])):
            near = Box.centred(*point, 3, 3).corners
            assert overlap(nodes[f"nodes[{edge[end]}]"].outline, near)
    for index, group in enumerate(spec["groups"]):
        panels = [p.box for p in items(scene, Shape, "decor") if p.key == f"groups[{index}]"]
        for node in spec["nodes"]:
            box = nodes[f"nodes[{node['id']}]"].box
            assert any(map(box.meets, panels)) == (node.get("group") == group["id"])
