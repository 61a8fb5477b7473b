"""Hypothesis strategies for valid specs, from tidy to as awkward as the limits allow."""

from hypothesis import strategies as st

from inline_figures.layout import lay_out
from inline_figures.spec import parse_spec

WORDS = [
    *("API", "cache", "no", "a", "Retry", "gateway", "WWWWMMMM", "getUserProfileById", "R&D <b>"),
    *("/var/log/app.json", "internationalisation", "数据库", "用户服务层", "こんにちは", "데이터"),
    *("Развёртывание", "مرحبا", "नमस्ते", "→", "🚀", "👨‍👩‍👧", "12.5%", "\n"),
]


def scene_of(spec, box=(640, 360)):
    return lay_out(parse_spec(spec)[0], *box)


def texts(most=160):
    def phrases(words):
        return st.lists(st.sampled_from(WORDS), min_size=1, max_size=words).map(" ".join)

    awkward = st.one_of(phrases(30), st.text(min_size=1), st.just("W" * most))
    choices = st.integers(0, 11).flatmap(lambda n: awkward if n == 11 else phrases(1 + n // 5))
    return choices.map(lambda text: text[:most])


def record(required, **optional):
    return st.fixed_dictionaries(required, optional=optional)


def some(items, least, most):
    return st.integers(least, most).flatmap(lambda n: st.lists(items, min_size=n, max_size=n))


def figure(kind, **fields):
    return record({"kind": st.just(kind), "title": texts(), **fields}, footnote=texts(320))


def card(**optional):
    return record({"label": texts()}, note=texts(), **optional)


TONES = st.sampled_from(["default", "danger", "ok", "muted"])


@st.composite
def architectures(draw):
    layer = record(
        {"label": texts(), "nodes": some(card(), 1, 6)}, note=texts(), tone=TONES, badge=texts(4)
    )
    layers = draw(some(layer, 2, 6))
    pairs = st.permutations(range(len(layers))).map(lambda p: {"from": p[0], "to": p[1]})
    edge = st.builds(dict.__or__, pairs, record({}, label=texts(40)))
    return draw(figure("architecture", layers=st.just(layers), edges=some(edge, 0, 8)))


def compares():
    rows = some(record({"left": card(), "right": card(tone=TONES)}), 1, 6)
    return figure("compare", rows=rows, columnHeads=st.none() | some(texts(40), 2, 2))


def timelines():
    state = st.sampled_from(["done", "active", "todo"])
    return figure("timeline", steps=some(card(state=state), 2, 10))


@st.composite
def charts(draw, chart_type):
    pie = chart_type == "pie"
    number = draw(
        st.sampled_from(
            [
                st.integers(1 if pie else -50, 2000),
                st.floats(1e-3 if pie else -1, 1),
                st.floats(5e-324 if pie else None, allow_nan=False, allow_infinity=False),
            ]
        )
    )
    count = 1 if pie else draw(st.integers(1, 6))
    datum = record({"label": texts(40), "values": some(number, count, count)})
    fields = {
        "chartType": st.just(chart_type),
        "data": some(datum, 1, 12),
        "seriesNames": st.none() | some(texts(40), count, count),
        "unit": st.sampled_from([None, "%", "$"]) | texts(20),
    }
    if chart_type == "bar":
        fields |= {"horizontal": st.none() | st.booleans(), "stacked": st.booleans()}
    return draw(figure("chart", **fields))


@st.composite
def flows(draw, most=14):
    groups = [{"id": f"g{n}", "label": draw(texts())} for n in range(draw(st.integers(0, 3)))]
    shapes = st.sampled_from(["box", "box", "decision", "terminal", "store"])
    within = st.sampled_from([None, *(group["id"] for group in groups)])
    nodes = draw(some(card(shape=shapes, tone=TONES, group=within), 1, most))
    ids = st.integers(0, len(nodes) - 1)
    spine = [{"from": n, "to": n + 1} for n in range(draw(ids))]
    others = draw(some(record({"from": ids, "to": ids}, label=texts()), 0, len(nodes)))
    fields = {
        "nodes": [node | {"id": n} for n, node in enumerate(nodes)],
        "edges": spine + others,
        "groups": groups,
        "direction": draw(st.sampled_from([None, None, "right", "down", "left", "up"])),
    }
    return draw(figure("flow")) | fields


@st.composite
def sequences(draw):
    actors = [f"{n}{name}" for n, name in enumerate(draw(some(texts(150), 1, 8)))]
    ends = {"from": st.sampled_from(actors), "to": st.sampled_from(actors), "label": texts()}
    messages = some(record(ends, reply=st.booleans()), 1, 24)
    return draw(figure("sequence", actors=st.just(actors), messages=messages))


PRESETS = {
    "architecture": architectures(),
    "compare": compares(),
    "timeline": timelines(),
    "bar": charts("bar"),
    "line": charts("line"),
    "pie": charts("pie"),
    "flow": flows(),
    "large flow": flows(40),
    "sequence": sequences(),
}
