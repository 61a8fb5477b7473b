"""Sets a `<text>` element with the bundled fonts, to know where its words fall."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from inline_figures.geometry import Box
from inline_figures.raw.cascade import Style, inherit
from inline_figures.raw.selectors import Element
from inline_figures.raw.values import length
from inline_figures.text.shaping import advance

# How far below the given y the alphabetic baseline lies, in ems.
_BASELINES = {
    "middle": 0.27,
    "central": 0.38,
    "mathematical": 0.5,
    "hanging": 0.8,
    "text-before-edge": 1.07,
    "text-top": 1.07,
    "text-after-edge": -0.29,
    "ideographic": -0.29,
}
_SHIFTS = {"sub": 0.25, "super": -0.45}
_WEIGHTS = {"bold": 700, "bolder": 700, "lighter": 300}


@dataclass(slots=True)
class Run:
    """A stretch of one style, from `x` on the baseline `y`."""

    element: Element
    style: Style
    string: str
    x: float = 0
    y: float = 0
    stretch: float = 1

    @property
    def size(self) -> float:
        return float(self.style["font-size"])

    @property
    def weight(self) -> int:
        weight = self.style.get("font-weight", "")
        return min(max(_WEIGHTS.get(weight) or int(length(weight) // 100) * 100 or 400, 100), 900)

    @property
    def tracking(self) -> float:
        return length(self.style.get("letter-spacing"), self.size)

    @property
    def width(self) -> float:
        natural = advance(self.string, self.weight) * self.size + self.tracking * len(self.string)
        return natural * self.stretch

    @property
    def box(self) -> Box:
        return Box(self.x, self.y - self.size * 0.78, self.width, self.size * 0.95)


def typeset(
    text: Element, style: Style, own: dict[Element, Style], canvas: Box
) -> list[Run] | None:
    """The runs, or None for text on a path, down a column or placed letter by letter."""
    placed = [e.get(name, "").strip() for e in text.iter() for name in ("x", "y", "dx", "dy")]
    if (
        any(re.search(r"[\s,]", value) for value in placed)
        or any(part.tag == "textPath" or part.get("rotate") for part in text.iter())
        or style.get("writing-mode", "").startswith(("tb", "vertical"))
    ):
        return None
    chunks: list[list[Run]] = []
    moves: dict[str, float] = {}
    x = y = 0.0
    for run, opens in _without_extra_space(list(_runs(text, style, own))):
        for name in ("x", "y", "dx", "dy") if opens else ():
            if given := run.element.get(name):
                moves[name] = length(given, run.size, canvas.w if "x" in name else canvas.h)
        if run.string:
            if not chunks or "x" in moves or "y" in moves:
                chunks.append([])
            x, y = moves.get("x", x) + moves.get("dx", 0), moves.get("y", y) + moves.get("dy", 0)
            baseline = run.style.get("dominant-baseline") or run.style.get("alignment-baseline", "")
            drop = _BASELINES.get(baseline, 0) + _SHIFTS.get(run.style.get("baseline-shift", ""), 0)
            run.x, run.y, moves = x, y + drop * run.size, {}
            x += run.width
            chunks[-1].append(run)
    for chunk in chunks:
        _anchor(chunk, length(text.get("textLength")) if len(chunks) == 1 else 0)
    return [run for chunk in chunks for run in chunk if run.string.strip()]


def _runs(element: Element, style: Style, own: dict[Element, Style]) -> Iterator[tuple[Run, bool]]:
    """Each stretch of characters, and whether it is the first of its element."""
    if element.tag in ("text", "tspan") and style.get("display") != "none":
        yield Run(element, style, element.text or ""), True
        for child in element:
            yield from _runs(child, inherit(style, own[child]), own)
            yield Run(element, style, child.tail or ""), False


def _without_extra_space(runs: list[tuple[Run, bool]]) -> list[tuple[Run, bool]]:
    previous = None
    for run, _ in runs:
        run.string = re.sub(r"[ \t\r\n]+", " ", run.string)
        if run.style.get("text-transform") == "uppercase":
            run.string = run.string.upper()
        if not previous or previous.string.endswith(" "):
            run.string = run.string.lstrip(" ")
        previous = run if run.string else previous
    if previous:
        previous.string = previous.string.rstrip(" ")
    return runs


def _anchor(chunk: list[Run], wanted: float) -> None:
    first, last = chunk[0], chunk[-1]
    start, width = first.x, last.x + last.width - first.x
    stretch = wanted / width if wanted > 0 and width > 1e-6 else 1
    share = {"middle": 0.5, "end": 1}.get(first.style.get("text-anchor", ""), 0)
    if first.style.get("direction") == "rtl":
        share = 1 - share
    for run in chunk:
        run.x, run.stretch = start + (run.x - start - width * share) * stretch, stretch
