"""Particular figures: the choices that a layout makes, and the files that come of it."""

import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from itertools import pairwise

import pytest
from lxml import etree

from figure_specs import scene_of
from inline_figures import draw_figure
from inline_figures.geometry import Box
from inline_figures.layout.chart.numbers import Scale
from inline_figures.review import faults
from inline_figures.scene import Line, Scene, Shape, Text


def chain(count, **fields):
    nodes = [f"Stage {number}" for number in range(count)]
    edges = [{"from": a, "to": b} for a, b in pairwise(nodes)]
    return {"kind": "flow", "title": "Chain", "nodes": nodes, "edges": edges, **fields}


def bars(labels, **fields):
    data = [{"label": label, "value": 7 * number - 5} for number, label in enumerate(labels)]
    return {"kind": "chart", "chartType": "bar", "title": "Bars", "data": data, **fields}


def nodes_of(spec):
    return [i.box for i in scene_of(spec).items if isinstance(i, Shape) and i.role == "node"]


ACTORS = [f"Service {number}" for number in range(8)]
LAYER = {"label": "Layer", "nodes": [{"label": "Gateway", "note": "managed"}] * 6}
CARD = {"label": "Continuous delivery", "note": "Each merge goes out behind a canary"}
AT_THE_LIMITS = [
    chain(40),
    chain(21) | {"edges": [{"from": "Stage 0", "to": f"Stage {n}"} for n in range(1, 21)]},
    chain(40) | {"edges": []},
    bars([f"Authentication {number}" for number in range(12)]),
    {"kind": "timeline", "title": "T", "steps": [CARD] * 10},
    {"kind": "compare", "title": "T", "rows": [{"left": CARD, "right": CARD}] * 6},
    {"kind": "architecture", "title": "T", "layers": [LAYER] * 6},
    {
        "kind": "sequence",
        "title": "T",
        "actors": ACTORS,
        "messages": [
            {"from": ACTORS[n % 8], "to": ACTORS[(n * 3 + 1) % 8], "label": "Call"}
            for n in range(24)
        ],
    },
]


@pytest.mark.parametrize("spec", AT_THE_LIMITS, ids=lambda spec: spec["kind"])
def test_the_most_that_a_kind_takes_is_legible_in_the_chat_box(spec):
    figure = draw_figure(spec)
    width, height = struct.unpack(">II", figure.to_png()[16:24])
    assert (figure.warnings, faults(scene_of(spec))) == ([], [])
    assert width == 1280
    assert height <= 720


def test_a_long_timeline_goes_in_two_columns():
    for count, columns in ((6, 1), (7, 2)):
        boxes = nodes_of({"kind": "timeline", "title": "T", "steps": ["Step"] * count})
        assert len({box.x for box in boxes}) == columns


def test_a_short_flow_runs_sideways_and_a_long_one_folds():
    assert len({box.cy for box in nodes_of(chain(4))}) == 1
    assert len({box.cy for box in nodes_of(chain(12))}) > 1


@pytest.mark.parametrize(
    ("direction", "step"), [("right", (1, 0)), ("down", (0, 1)), ("left", (-1, 0)), ("up", (0, -1))]
)
def test_a_flow_runs_the_way_it_is_asked_to(direction, step):
    first, *_, last = nodes_of(chain(3, direction=direction))
    moves = (last.cx - first.cx, last.cy - first.cy)
    assert tuple((move > 0) - (move < 0) for move in moves) == step


def test_a_parent_is_centred_over_its_children():
    edges = [{"from": "Stage 0", "to": f"Stage {number}"} for number in range(1, 5)]
    parent, *children = nodes_of(chain(5) | {"edges": edges})
    assert parent.cx == pytest.approx(sum(child.cx for child in children) / 4)


def test_a_branch_that_comes_straight_back_returns_to_the_tip_of_its_decision():
    spec = chain(4)
    spec["nodes"] = [*spec["nodes"], "Fix"]
    spec["nodes"][1] = {"id": "Stage 1", "shape": "decision"}
    spec["edges"] += [
        {"from": "Stage 1", "to": "Fix", "label": "no"},
        {"from": "Fix", "to": "Stage 1"},
    ]
    items = {item.key: item for item in scene_of(spec).items if not isinstance(item, Text)}
    assert items["edges[4]"].points[-1] in items["nodes[1]"].outline


def test_what_cannot_fit_is_drawn_whole_with_advice_and_fits_on_a_page():
    spec = {
        "kind": "timeline",
        "title": "T",
        "steps": [{"label": "Step", "note": "word " * 32}] * 10,
    }
    spec["footnote"] = "note " * 64
    figure = draw_figure(spec)
    assert figure.svg.count("word") == 320
    assert "split the steps between two figures" in figure.warnings[0]
    assert draw_figure(spec, page=True).warnings == []


def test_a_figure_is_laid_out_for_the_box_it_is_given():
    scene = scene_of(chain(6), (360, 640))
    assert (scene.width, faults(scene)) == (360, [])


def test_category_labels_rotate_only_when_they_do_not_fit():
    assert "rotate(" not in draw_figure(bars(["Authentication"] * 4)).svg
    assert draw_figure(bars(["Authentication"] * 12)).svg.count("rotate(") == 12


def test_bars_carry_their_values():
    strings = {text.string for text in scene_of(bars("abc", unit="%")).texts if text.key != "axis"}
    assert {"−5%", "2%", "9%"} <= strings


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ("0 3", "0 1 2 3"),
        ("-12 64", "−20 0 20 40 60 80"),
        ("0 0.31", "0 0.1 0.2 0.3 0.4"),
        ("0 2400000", "0 0.5M 1M 1.5M 2M 2.5M"),
        ("99.91 99.99", "99.90 99.92 99.94 99.96 99.98 100.00"),
        ("0 1.7e308", "0 5e307 1e308 1.5e308 2e308"),
        ("0 3e-12", "0 1e−12 2e−12 3e−12"),
        ("0 0", "0 1"),
    ],
)
def test_ticks_are_round_at_any_magnitude(values, labels):
    assert Scale.covering([Decimal(v) for v in values.split()], 5).labels("") == labels.split()


def test_the_svg_keeps_text_as_text_and_follows_the_colour_scheme():
    title = '<script>alert("R&D")</script> ]]>'
    root = etree.fromstring(draw_figure(chain(2, title=title)).svg)
    assert root.findtext("{*}title") == title
    assert [text.text for text in root.iter("{*}text")] == [title, "Stage 0", "Stage 1"]
    assert "@media (prefers-color-scheme:dark)" in root.findtext("{*}style")


def test_the_two_themes_give_different_pictures():
    figure = draw_figure(chain(2))
    assert figure.to_png("dark") != figure.to_png() == figure.to_png("light")


def test_parallel_threads_give_the_same_bytes_as_one():
    specs = [AT_THE_LIMITS[1] | {"title": str(number)} for number in range(24)]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            drawn = [figure.svg for figure in pool.map(draw_figure, specs)]
    finally:
        sys.setswitchinterval(interval)
    assert drawn == [draw_figure(spec).svg for spec in specs]


def test_another_process_gives_the_same_bytes():
    spec = chain(9, title="流程 Бб")
    spec["edges"] += [{"from": f"Stage {n}", "to": f"Stage {n * 5 % 9}"} for n in range(9)]
    code = (
        "import sys, inline_figures; "
        f"sys.stdout.buffer.write(inline_figures.draw_figure({spec!a}).to_png())"
    )
    environment = {"PYTHONHASHSEED": "7", "LC_ALL": "sr_RS.UTF-8"}
    other = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)
    assert (other.stdout, other.stderr) == (draw_figure(spec).to_png(), b"")


def test_the_review_notices_each_sort_of_fault():
    node = Shape(Box(10, 10, 40, 20), "panel", role="node", key="node")
    items = [
        node,
        Text("wide", 12, 20, 60, 10, 400, "ink", key="node", within=node),
        Text("over", 60, 24, 60, 10, 400, "ink", key="other"),
        Line([(30, 0), (30, 50)], "line", role="edge", key="edge"),
    ]
    found = "\n".join(faults(Scene("", 100, 50, items)))
    for fault in ("overlaps", "leaves its box", "leaves the canvas", "edge crosses node"):
        assert fault in found
