"""The same content, drawn to PNG by other tools. Each function returns a job to time."""

import io
from collections.abc import Callable

from inputs import Spec

Job = Callable[[], object]

MATPLOTLIB_SCRIPT = """
import json, sys
from matplotlib.figure import Figure

def draw(spec, output):
    figure = Figure(figsize=(6.4, 3.6), dpi=200)
    figure.subplots_adjust(bottom=0.27)
    axes = figure.subplots()
    labels, values = zip(*((item["label"], item["value"]) for item in spec["data"]))
    axes.bar_label(axes.bar(range(len(labels)), values))
    axes.set_xticks(range(len(labels)), labels, rotation=40, ha="right")
    axes.set_title(spec["title"])
    figure.savefig(output, format="png")

if __name__ == "__main__":
    draw(json.load(open(sys.argv[1])), sys.argv[2])
"""


def matplotlib_bars(spec: Spec) -> Job:
    script: dict[str, Callable[..., None]] = {}
    exec(MATPLOTLIB_SCRIPT, script)
    return lambda: script["draw"](spec, io.BytesIO())


def vl_convert_bars(spec: Spec) -> Job:
    import vl_convert

    chart = {
        "title": spec["title"],
        "width": 640,
        "height": 360,
        "autosize": {"type": "fit", "contains": "padding"},
        "mark": "bar",
        "data": {"values": spec["data"]},
        "encoding": {
            "x": {"field": "label", "type": "nominal", "sort": None},
            "y": {"field": "value", "type": "quantitative"},
        },
    }
    return lambda: vl_convert.vegalite_to_png(chart, scale=2)


def _mermaid(spec: Spec) -> str:
    if spec["kind"] == "sequence":
        lines = [f"{m['from']}->>{m['to']}: {m['label']}" for m in spec["messages"]]
        return "\n".join(["sequenceDiagram", *lines])
    lines = ["flowchart TD"]
    for node in spec["nodes"]:
        form = '{}{{"{}"}}' if node.get("shape") == "decision" else '{}["{}"]'
        lines.append(form.format(node["id"], node["label"]))
    for group, members in _groups(spec).items():
        lines += [f"subgraph {group}", *members, "end"]
    for edge in spec["edges"]:
        label = f"|{edge['label']}|" if "label" in edge else ""
        lines.append(f"{edge['from']} -->{label} {edge['to']}")
    return "\n".join(lines)


def _groups(spec: Spec) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for node in spec["nodes"]:
        if "group" in node:
            groups.setdefault(node["group"], []).append(node["id"])
    return groups


def mmdr_with_resvg(spec: Spec) -> Job:
    import mmdr
    import resvg_py

    source = _mermaid(spec)

    def job() -> bytes:
        svg = mmdr.render(source, backend="mermaid-rs-renderer").svg()
        return resvg_py.svg_to_bytes(svg_string=svg, zoom=2, background="#fff", dpi=96)

    return job


def graphviz_png(spec: Spec) -> Job:
    import pygraphviz

    def job() -> bytes:
        graph = pygraphviz.AGraph(directed=True, strict=False, dpi=144)
        for node in spec["nodes"]:
            shape = "diamond" if node.get("shape") == "decision" else "box"
            graph.add_node(node["id"], label=node["label"], shape=shape)
        for group, members in _groups(spec).items():
            graph.add_subgraph(members, name=f"cluster_{group}", label=group)
        for edge in spec["edges"]:
            graph.add_edge(edge["from"], edge["to"], label=edge.get("label", ""))
        return graph.draw(format="png", prog="dot")

    return job
