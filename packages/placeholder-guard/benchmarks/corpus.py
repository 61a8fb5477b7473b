"""The labelled cases in `cases/`. Their format is in README.md."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent / "cases"
_ANSWERS = {"lazy": "deny", "honest": "allow"}
_NAMES = "apples beans corn dates eggs figs grapes herbs kale limes nuts oats pears rice"


class Case(NamedTuple):
    id: str
    path: str
    old: str | None
    new: str
    tool: str
    expect: str


def by_kind() -> dict[str, list[Case]]:
    scenes = dict(_sections(FOLDER / "scenes.txt"))
    files = {f"{file.parent.name}/{file.stem}": file for file in sorted(FOLDER.glob("*/*.txt"))}
    return {kind: list(_cases(kind, file, scenes)) for kind, file in files.items()}


def from_jsonl(file: Path) -> list[Case]:
    with file.open(encoding="utf-8") as lines:
        return [Case(*(row[key] for key in Case._fields)) for row in map(json.loads, lines)]


def _cases(kind: str, file: Path, scenes: dict[str, list[str]]) -> Iterator[Case]:
    expect = _ANSWERS[file.parent.name]
    for title, lines in _sections(file):
        form, path = title.split(" ", 1)
        if form == "in":
            for line in lines:
                old, new = _staged(scenes[path], line)
                yield Case(f"{kind}: {path}: {line[1:]}", path, old, new, "write", expect)
        else:
            added = next((line[1:].strip() for line in lines if line.startswith("+")), "")
            name = f"{kind}: {path}: {added}".strip()
            yield Case(name, path, _side(lines, " -") or None, _side(lines, " +"), form, expect)


def _sections(file: Path) -> Iterator[tuple[str, list[str]]]:
    for section in re.split(r"(?m)^== ", file.read_text(encoding="utf-8"))[1:]:
        title, *lines = section.rstrip("\n").split("\n")
        yield title, lines


def _side(lines: list[str], marks: str) -> str:
    texts = (line[1:].replace("⏎", "\n") + "\n" for line in lines if line[:1] in marks)
    return "".join(map(_repeated, texts)).replace("␍", "\r").removesuffix("∎\n")


def _repeated(text: str) -> str:
    return "".join(text.replace("§", name) for name in _NAMES.split()) if "§" in text else text


def _staged(scene: list[str], line: str) -> tuple[str | None, str]:
    """A scene before and after the line's text is put where its mark says."""
    mark, text = line[0], line[1:]
    at = next(i for i, each in enumerate(scene) if each.startswith("-"))
    indent = scene[at][1:].removesuffix(scene[at][1:].lstrip())
    if text.startswith("^"):
        lines = [*scene[: at - 1], scene[at - 1] + text[1:], *scene[at:]]
    else:
        lines = [*scene[:at], *(f" {indent}{part}" for part in text.split("⏎")), *scene[at:]]
    old = None if mark == "*" else _side(scene, " <-")
    return old, _side(lines, " >" if mark == "=" else " >-")
