"""The `*** Begin Patch` format of the `apply_patch` tool."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from .draft import Draft, resolve

_FILE_HEADER = re.compile(r"^[ \t]*\*\*\* (Add|Update|Delete) File: (.*)\n?", re.MULTILINE)
_END = re.compile(r"^[ \t]*\*\*\* End Patch[ \t]*$", re.MULTILINE)
_MOVE = "*** Move to: "
# The tool tries an exact match first, then ignores white space at the ends of lines.
_LOOSENINGS: tuple[Callable[[str], str], ...] = (str, str.rstrip, str.strip)


class _Hunk(NamedTuple):
    anchors: list[str]
    """Lines after `@@`, which come somewhere above the change."""
    old: list[str]
    new: list[str]
    at_end: bool = False


def read_patch(draft: Draft, patch: str, cwd: str) -> None:
    parts = _FILE_HEADER.split(patch.replace("\r\n", "\n"))
    for action, name, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        path = resolve(cwd, name.strip())
        lines = _END.split(body)[0].removesuffix("\n").split("\n")
        if action == "Add":
            draft.write(path, "".join(f"{line[1:]}\n" for line in lines if line.startswith("+")))
        elif action == "Delete":
            draft.delete(path)
        else:
            target = lines.pop(0).removeprefix(_MOVE) if lines[0].startswith(_MOVE) else None
            _update(draft, path, list(_hunks(lines)))
            if target and (moved := resolve(cwd, target.strip())) != path:
                draft.move(path, moved)


def _hunks(lines: list[str]) -> Iterator[_Hunk]:
    hunk = _Hunk([], [], [])
    for line in lines:
        if line.startswith("@@"):
            if hunk.old or hunk.new:
                yield hunk
                hunk = _Hunk([], [], [])
            if anchor := line[2:].strip():
                hunk.anchors.append(anchor)
        elif line.strip() == "*** End of File":
            hunk = hunk._replace(at_end=True)
        else:
            if not line.startswith("+"):
                hunk.old.append(line[1:])
            if not line.startswith("-"):
                hunk.new.append(line[1:])
    if hunk.old or hunk.new:
        yield hunk


def _update(draft: Draft, path: str, hunks: list[_Hunk]) -> None:
    before = draft.read(path)
    after = None if before is None else _apply(before, hunks)
    if before is not None and after is not None:
        draft.edit(path, before, after)
    else:
        for hunk in hunks:
            draft.fragment(path, "\n".join(hunk.old), "\n".join(hunk.new))


def _apply(text: str, hunks: list[_Hunk]) -> str | None:
    newline = "\r\n" if "\r\n" in text else "\n"
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []
    finder = _Finder(lines)
    result: list[str] = []
    appended: list[str] = []
    done = 0
    for anchors, old, new, at_end in hunks:
        start: int | None = done
        for anchor in anchors:
            if start is not None and (start := finder.find([anchor], start)) is not None:
                start += 1
        if start is None:
            return None
        if not old:
            appended += new
            continue
        if at_end:
            start = max(start, len(lines) - len(old))
        found = finder.find(old, start)
        if found is None and len(old) > 1 and not old[-1]:  # a blank line between hunks
            old, new = old[:-1], new[:-1] if new and not new[-1] else new
            found = finder.find(old, start)
        if found is None:
            return None
        result += lines[done:found] + new
        done = found + len(old)
    return "".join(line + newline for line in result + lines[done:] + appended)


class _Finder:
    """Finds runs of lines with the string search, so repeated lines cost no more than others."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._views: dict[Callable[[str], str], tuple[str, list[int]]] = {}

    def find(self, wanted: list[str], start: int) -> int | None:
        for loosen in _LOOSENINGS:
            text, offsets = self._view(loosen)
            needle = "".join(f"\n{loosen(line)}" for line in wanted) + "\n"
            if (at := text.find(needle, offsets[start])) >= 0:
                return bisect_left(offsets, at)
        return None

    def _view(self, loosen: Callable[[str], str]) -> tuple[str, list[int]]:
        if loosen not in self._views:
            parts = [f"\n{loosen(line)}" for line in self._lines]
            self._views[loosen] = "".join(parts) + "\n", [0, *accumulate(map(len, parts))]
        return self._views[loosen]
