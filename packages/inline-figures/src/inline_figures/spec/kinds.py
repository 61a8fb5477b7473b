"""The fields and limits of each kind of figure."""

from typing import Annotated, Any, ClassVar

from pydantic import Field, PlainValidator, ValidationInfo, field_validator

from inline_figures.spec.fields import (
    Flag,
    Footnote,
    Label,
    Name,
    Note,
    Number,
    Record,
    choice,
    declared,
    declares,
    many,
    quoted,
    refers_to,
    suggestion,
    text,
    unpacked,
)

Tone = Annotated[
    str,
    choice(
        *("default", "danger", "ok", "muted", "warn", "accent"),
        error="danger",
        success="ok",
        warning="warn",
        neutral="default",
    ),
]


class Spec(Record):
    tolerates_unknown_keys = True

    decorations: ClassVar[tuple[str, ...]] = ()
    """Fields that dsh-inline-figures ignores: a bad value costs a warning, not the figure."""

    kind: str


class Preset(Spec):
    """A figure that the engine lays out."""

    title: Label
    footnote: Footnote = ""


class Card(Record):
    label: Label
    note: Note = ""


class TonedCard(Card):
    tone: Tone = "default"


class Layer(TonedCard):
    label: Annotated[Label, declares("layer", unique=False)]
    badge: Annotated[str, text(4)] = ""
    nodes: Annotated[tuple[Card, ...], many(1, 6, "nodes")]


def _layer_index(value: Any, info: ValidationInfo) -> int:
    assert isinstance(info.context, dict)
    count, labels = info.context["layers"], declared(info, "layer")
    word = str(value).strip().removesuffix(".0")
    if word in map(str, range(count)):
        return int(word)
    if labels.count(word) == 1:
        return labels.index(word)
    hint = f" ({suggestion(word, labels)})" if word[:1].isalpha() and labels else ""
    raise ValueError(f"got {quoted(value)}; use a layer's index, 0 to {max(count - 1, 1)}{hint}")


class LayerEdge(Record):
    tolerates_unknown_keys = True

    source: Annotated[int, PlainValidator(_layer_index)] = Field(alias="from")
    target: Annotated[int, PlainValidator(_layer_index)] = Field(alias="to")
    label: Annotated[str, text(40)] = ""

    @field_validator("target")
    @classmethod
    def _differs(cls, target: int, info: ValidationInfo) -> int:
        if target == info.data.get("source"):
            raise ValueError("same as from; join two different layers")
        return target


class Architecture(Preset):
    layers: Annotated[tuple[Layer, ...], many(2, 6, "layers")]
    edges: Annotated[tuple[LayerEdge, ...], many(0, 8, "edges")] | None = None

    @field_validator("layers", mode="before")
    @classmethod
    def _count(cls, layers: Any, info: ValidationInfo) -> Any:
        assert isinstance(info.context, dict)
        if isinstance(items := unpacked(layers), list | tuple):
            info.context["layers"] = len(items)
        return layers


class Row(Record):
    left: TonedCard
    right: TonedCard


class Compare(Preset):
    column_heads: Annotated[tuple[Name, ...], many(2, 2, "heads")] = ()
    rows: Annotated[tuple[Row, ...], many(1, 6, "rows")]


class Step(Card):
    state: Annotated[str, choice("", "done", "active", "todo")] = ""


class Timeline(Preset):
    decorations = ("footnote",)

    steps: Annotated[tuple[Step, ...], many(2, 10, "steps")]


class Datum(Record):
    label: Name
    values: Annotated[tuple[Number | None, ...], many(1, 6, "numbers")] = ()
    value: Number | None = Field(default=None, validate_default=True)

    @classmethod
    def prepared(cls, given: dict[str, Any]) -> dict[str, Any]:
        values = unpacked(given.get("values"))
        if "value" in given and not (isinstance(values, list) and values):
            given.pop("values", None)
            if isinstance(unpacked(given["value"]), list):
                given["values"] = given.pop("value")
        return given

    @field_validator("value")
    @classmethod
    def _one_of_two(cls, value: float | None, info: ValidationInfo) -> float | None:
        if "values" in info.data and (value is None) == (not info.data["values"]):
            raise ValueError("give either value, or values with one number for each series")
        return value

    @property
    def numbers(self) -> tuple[float | None, ...]:
        return self.values or (self.value,)


class Chart(Preset):
    decorations = ("footnote", "horizontal", "stacked")

    chart_type: Annotated[str, choice("bar", "line", "pie", column="bar")]
    unit: Annotated[str, text(20)] = ""
    series_names: Annotated[tuple[Name, ...], many(0, 6, "names")] = ()
    data: Annotated[tuple[Datum, ...], many(1, 12, "items")]
    horizontal: Flag | None = None
    stacked: Flag = False

    @classmethod
    def prepared(cls, given: dict[str, Any]) -> dict[str, Any]:
        orientation = str(given.get("orientation")).lower()
        if orientation in ("horizontal", "vertical"):
            del given["orientation"]
            given.setdefault("horizontal", orientation == "horizontal")
        return given

    @field_validator("data")
    @classmethod
    def _suits_the_chart(cls, data: tuple[Datum, ...], info: ValidationInfo) -> tuple[Datum, ...]:
        names = info.data.get("series_names")
        for index, datum in enumerate(data):
            if names and datum.values and len(datum.values) != len(names):
                raise ValueError(
                    f"item {index} has {len(datum.values)} values for {len(names)} seriesNames; "
                    "give one for each, with null for a gap"
                )
        if info.data.get("chart_type") == "pie":
            if any(len(datum.numbers) > 1 for datum in data):
                raise ValueError("a pie has one value a slice; use a bar chart for several series")
            numbers = [datum.numbers[0] or 0 for datum in data]
            if min(numbers) < 0 or max(numbers) == 0:
                raise ValueError("a pie needs a positive sum and no negatives; use a bar chart")
        return data

    @property
    def series(self) -> list[list[float | None]]:
        """The numbers by series, then by item, with None for a gap."""
        rows = [datum.numbers for datum in self.data]
        count = max(map(len, rows))
        return [[row[i] if i < len(row) else None for row in rows] for i in range(count)]


class Identified(Record):
    """A record whose id and label each default to the other."""

    @classmethod
    def prepared(cls, given: dict[str, Any]) -> dict[str, Any]:
        name = given.get("id", given.get("label"))
        return given if name is None else {"id": name, "label": name, **given}


class Group(Identified):
    id: Annotated[Label, declares("group")]
    label: Note


class Node(Identified):
    id: Annotated[Label, declares("node")]
    label: Label
    note: Note = ""
    shape: Annotated[
        str,
        choice(
            *("box", "decision", "terminal", "store"),
            process="box",
            diamond="decision",
            database="store",
            cylinder="store",
            start="terminal",
            end="terminal",
        ),
    ] = "box"
    tone: Tone = "default"
    group: Annotated[str, refers_to("group", optional=True)] = ""


class Edge(Record):
    source: Annotated[str, refers_to("node")] = Field(alias="from")
    target: Annotated[str, refers_to("node")] = Field(alias="to")
    label: Note = ""


class Flow(Preset):
    groups: Annotated[tuple[Group, ...], many(0, 12, "groups")] = ()
    nodes: Annotated[tuple[Node, ...], many(1, 40, "nodes")]
    edges: Annotated[tuple[Edge, ...], many(0, 80, "edges")] = ()
    direction: Annotated[
        str,
        choice(
            *("auto", "right", "down", "left", "up"),
            lr="right",
            tb="down",
            td="down",
            rl="left",
            bt="up",
            **{"horizontal": "right", "vertical": "down", "left-to-right": "right"},
            **{"top-down": "down", "top-to-bottom": "down"},
        ),
    ] = "auto"

    @classmethod
    def prepared(cls, given: dict[str, Any]) -> dict[str, Any]:
        # With no list of groups, the names that the nodes use are the groups.
        if not given.get("groups") and isinstance(nodes := unpacked(given.get("nodes")), list):
            used = (node.get("group") for node in nodes if isinstance(node, dict))
            names = dict.fromkeys(str(name) for name in used if name not in (None, ""))
            given["groups"] = [{"id": name} for name in names]
        return given


class Message(Record):
    source: Annotated[str, refers_to("actor")] = Field(alias="from")
    target: Annotated[str, refers_to("actor")] = Field(alias="to")
    label: Note = ""
    reply: Flag = False


class Sequence(Preset):
    actors: Annotated[tuple[Annotated[Label, declares("actor")], ...], many(1, 8, "actors")]
    messages: Annotated[tuple[Message, ...], many(1, 24, "messages")]


def _markup(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError(f"got {quoted(value)}; send one <svg> element as a string")
    return value


class RawSvg(Spec):
    decorations = ("title",)

    svg: Annotated[str, PlainValidator(_markup)]
    title: Note = ""


KINDS: dict[str, type[Spec]] = {
    "flow": Flow,
    "sequence": Sequence,
    "architecture": Architecture,
    "compare": Compare,
    "timeline": Timeline,
    "chart": Chart,
    "raw_svg": RawSvg,
}
