"""Reads and searches the user's files, within a time limit."""

import os
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple, Self, TypeVar, cast

from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

# Each stage stops this long after the start, so that the later ones always get some time.
COMPARE_SECONDS = 1.5
_SEARCH_SECONDS = 2.0
_TOTAL_SECONDS = 2.5
# Larger source files are generated or bundled.
_LARGEST_FILE = 2_000_000
_VENDORED = {"node_modules", "bower_components", "vendor", "third_party", "site-packages", "venv"}
_SKIPPED_FOLDERS = {*_VENDORED, "__pycache__", "dist", "testdata"}

_Item = TypeVar("_Item")
_Ignores = tuple[tuple[str, GitIgnoreSpec], ...]
"""Each .gitignore that applies, with its folder, the innermost first."""


class File(NamedTuple):
    path: str
    text: str

    @classmethod
    def of(cls, path: str, text: str) -> Self:
        text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        return cls(os.path.normpath(path), text)


def read(path: str) -> File | None:
    """None if the file is missing, unreadable, binary or too large."""
    return _decode(path, _bytes_of(path)) if os.path.isfile(path) else None


def read_today(path: str) -> File | None:
    """Like `read`, but a deleted file is empty: it is known to define nothing."""
    return read(path) if os.path.lexists(path) else File(path, "")


def folders_above(path: str) -> Iterator[str]:
    """The nearest first."""
    while (folder := os.path.dirname(path)) != path:
        yield (path := folder)


class Workspace:
    def __init__(self, root: str) -> None:
        self.root = os.path.abspath(root)
        self.found: list[File] = []
        """What the search found, the nearest to the changed files first."""
        self._started = time.monotonic()
        self.saw_everything = True
        """Whether time never ran out. Only then does finding no definition prove there is none."""
        self._parsed: dict[tuple[File, object], Any] = {}

    def folders_above(self, path: str) -> Iterator[str]:
        """The nearest first, up to the workspace's own."""
        for folder in folders_above(path):
            yield folder
            if folder == self.root:
                return

    def parsed(self, file: File, parse: Callable[[File], _Item]) -> _Item:
        """A file is parsed once, however many changed files it is checked against."""
        if (file, parse) not in self._parsed:
            self._parsed[file, parse] = parse(file)
        return cast(_Item, self._parsed[file, parse])

    def while_there_is_time(
        self, items: Iterable[_Item], seconds: float = _TOTAL_SECONDS
    ) -> Iterator[_Item]:
        for item in items:
            if time.monotonic() - self._started > seconds:
                self.saw_everything = False
                return
            yield item

    def search(self, words: set[str], extensions: tuple[str, ...], near: Iterable[str]) -> None:
        """Fills `found` with the files that hold any of the words."""
        needles = [word.encode() for word in words]
        leads = {folder for path in near for folder in folders_above(path)}
        for entry, ignores in self.while_there_is_time(self._walk(leads), _SEARCH_SECONDS):
            if entry.name.endswith(extensions) and entry.is_file(follow_symlinks=False):
                data = _bytes_of(entry.path)
                is_wanted = data and any(map(data.__contains__, needles))
                if is_wanted and not _is_ignored(entry.path, ignores):
                    self.found += filter(None, [_decode(entry.path, data)])

    def _walk(self, leads: Collection[str]) -> Iterator[tuple[os.DirEntry[str], _Ignores]]:
        """Goes first down the folders that lead to a changed file, in case time runs out."""
        pending: list[tuple[str, _Ignores]] = [(self.root, ())]
        while pending:
            folder, ignores = pending.pop()
            entries = _entries_of(folder)
            if "pyvenv.cfg" in entries and folder not in leads:
                continue
            if ".gitignore" in entries:
                ignores = ((folder, _patterns_of(entries[".gitignore"].path)), *ignores)
            inner = []
            for name, entry in entries.items():
                yield entry, ignores
                if entry.is_dir(follow_symlinks=False):
                    is_skipped = name.startswith(".") or name in _SKIPPED_FOLDERS
                    is_skipped = is_skipped or _is_ignored(entry.path + os.sep, ignores)
                    if entry.path in leads or not is_skipped:
                        inner.append(entry.path)
            inner.sort(key=lambda path: path not in leads)
            pending += [(path, ignores) for path in reversed(inner)]


def _entries_of(folder: str) -> dict[str, os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return {entry.name: entry for entry in sorted(entries, key=lambda entry: entry.name)}
    except OSError:
        return {}


def _patterns_of(path: str) -> GitIgnoreSpec:
    file = read(path)
    patterns: list[GitIgnoreSpecPattern] = []
    for line in file.text.split("\n") if file else ():
        # Git passes over a malformed line, where pathspec refuses the whole file.
        with suppress(ValueError):
            patterns.append(GitIgnoreSpecPattern(line))
    return GitIgnoreSpec(patterns)


def _is_ignored(path: str, ignores: _Ignores) -> bool:
    verdicts = (spec.check_file(path[len(folder) :]).include for folder, spec in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _bytes_of(path: str) -> bytes | None:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.readall() if os.fstat(file.fileno()).st_size <= _LARGEST_FILE else None
    except OSError:
        return None


def _decode(path: str, data: bytes | None) -> File | None:
    return None if data is None or b"\0" in data else File.of(path, data.decode(errors="replace"))
