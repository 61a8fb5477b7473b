"""Warnings about a spec that is valid, but probably not what a reader needs."""

import re
from collections.abc import Iterator

from inline_figures.spec.fields import Record, quoted
from inline_figures.spec.kinds import Chart, Spec
from inline_figures.text.characters import CJK

MOST_WORDS = 6

_PHASE = re.compile(r"(.+?)[\s:：,，·-]*(?:\b(before|after)|(?:之|修|改动|优化)([前后]))", re.I)


def advice(spec: Spec) -> list[str]:
    warnings = [
        f"{place}: {length}; use at most {MOST_WORDS} words or {2 * MOST_WORDS} CJK characters, "
        "and move detail to a note or the prose"
        for place, label in _labels(spec, "spec")
        if (length := _excess(label))
    ]
    if len(warnings) > 3:
        others = ", ".join(warning.partition(":")[0] for warning in warnings[3:])
        warnings[3:] = [f"{others}: also too long"]
    return [*warnings, *_about_chart(spec)] if isinstance(spec, Chart) else warnings


def _labels(record: Record, place: str) -> Iterator[tuple[str, str]]:
    for name, value in vars(record).items():
        if name == "label":
            yield f"{place}.label", value
        elif isinstance(value, tuple):
            for index, item in enumerate(value):
                if isinstance(item, Record):
                    yield from _labels(item, f"{place}.{name}[{index}]")
        elif not isinstance(value, str) and isinstance(value, Record):
            yield from _labels(value, f"{place}.{name}")


def _excess(label: str) -> str:
    rest, ideographs = CJK.subn(" ", label)
    words = sum(any(map(str.isalnum, word)) for word in rest.split())
    if words + ideographs / 2 <= MOST_WORDS:
        return ""
    return f"{len(label)} characters" if ideographs else f"{words} words"


def _about_chart(chart: Chart) -> Iterator[str]:
    count = len(chart.series)
    if count > 1 and not chart.series_names:
        yield f"spec.seriesNames: missing, so the {count} series are only numbered; name them"
    for index, datum in enumerate(chart.data):
        if (given := len(datum.numbers)) < (wanted := max(count, len(chart.series_names))):
            yield f"spec.data[{index}]: {given} of {wanted} values; give one for each series"
            break
    if chart.chart_type != "bar" and (chart.stacked or chart.horizontal):
        yield "spec.chartType: stacked and horizontal apply to bar only, and were ignored"
    phases = [(found[1], found[0]) for d in chart.data if (found := _PHASE.fullmatch(d.label))]
    subjects = [subject for subject, _ in phases]
    for subject, label in phases:
        if count == 1 and subjects.count(subject) == 1:
            yield (
                f"spec.data: {quoted(label)} has no before/after partner; "
                "give each item values: [before, after], with seriesNames"
            )
