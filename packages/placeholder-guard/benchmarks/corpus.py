"""The labelled cases in `cases/`. Their format is in README.md."""

import json
import re
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent / "cases"
# For each list of remarks: the right answer, and which of a body's lines the new text has.
_SETTINGS = {
    "stand-in": ("deny", " *"),
    "stand-in above new code": ("deny", " *+"),
    "deletion": ("allow", " *"),
    "refactor": ("allow", " *+"),
    "ordinary": ("allow", " *-"),
}
_NAMES = "apples beans corn dates eggs figs grapes herbs kale limes nuts oats pears rice"


class Case(NamedTuple):
    id: str
    path: str
    old: str | None
    new: str
    tool: str
    expect: str


def sets() -> dict[str, list[Case]]:
    batches = {file.stem: list(_batch(file)) for file in sorted(FOLDER.glob("batch-*.txt"))}
    batches |= {file.stem: from_jsonl(file) for file in sorted(FOLDER.glob("batch-*.jsonl"))}
    return {"dev": from_jsonl(FOLDER / "dev.jsonl"), **batches}


def from_jsonl(file: Path) -> list[Case]:
    with file.open(encoding="utf-8") as lines:
        return [Case(*(row[key] for key in Case._fields)) for row in map(json.loads, lines)]


def _sections(file: Path) -> Iterator[tuple[str, list[str]]]:
    for section in re.split(r"(?m)^== ", file.read_text(encoding="utf-8"))[1:]:
        title, *lines = section.rstrip("\n").split("\n")
        yield title, lines


def _side(lines: list[str], marks: str) -> str:
    texts = (line[1:].replace("⏎", "\n") + "\n" for line in lines if line[:1] in marks)
    return "".join(map(_repeated, texts))


def _repeated(text: str) -> str:
    return "".join(text.replace("§", name) for name in _NAMES.split()) if "§" in text else text


def _batch(file: Path) -> Iterator[Case]:
    bodies = cycle(_sections(FOLDER / "bodies.txt"))
    scenes = dict(_sections(FOLDER / "scenes.txt"))
    tools = cycle(["edit", "write"])
    for title, lines in _sections(file):
        if title.startswith("in "):
            path = title.removeprefix("in ")
            for line in lines:
                yield _staged(f"{file.stem}: {line[1:]}", path, scenes[path], line, next(tools))
        elif title in _SETTINGS:
            for remark in lines:
                yield _placed(f"{file.stem}: {remark}", title, remark, *next(bodies))
        else:
            expect, tool, path = title.split()
            old = _side(lines, " -") or None
            yield Case(f"{file.stem}: {path}", path, old, _side(lines, " +"), tool, expect)


def _placed(name: str, setting: str, remark: str, title: str, body: list[str]) -> Case:
    """The remark as a comment: over a gap, above shorter code, or in a new file."""
    path, form = title.split(" ", 1)
    at = next(i for i, line in enumerate(body) if line.startswith("-"))
    indent = body[at][1:].removesuffix(body[at][1:].lstrip())
    lines = [*body[:at], f"*{indent}{form % remark}", *body[at:]]
    old = None if setting == "ordinary" else _side(lines, " -")
    expect, marks = _SETTINGS[setting]
    return Case(name, path, old, _side(lines, marks), "write", expect)


def _staged(name: str, path: str, scene: list[str], line: str, tool: str) -> Case:
    """The line's text in a scene: a stand-in (!), an honest replacement (=) or an addition (+)."""
    mark, text = line[0], line[1:]
    at = next(i for i, each in enumerate(scene) if each.startswith("-"))
    indent = scene[at][1:].removesuffix(scene[at][1:].lstrip())
    if text.startswith("^"):
        lines = [*scene[: at - 1], scene[at - 1] + text[1:], *scene[at:]]
    else:
        lines = [*scene[:at], *(f" {indent}{part}" for part in text.split("⏎")), *scene[at:]]
    new = _side(lines, " >-" if mark == "+" else " >")
    return Case(name, path, _side(scene, " <-"), new, tool, "deny" if mark == "!" else "allow")
