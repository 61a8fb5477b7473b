"""Lists the workspace's own files: not the ignored, hidden or vendored ones."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from pathspec import GitIgnoreSpec
from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

from placeholder_guard.usage.files import folders_above, read

_VENDORED = {"node_modules", "bower_components", "vendor", "third_party", "site-packages", "venv"}
_SKIPPED_FOLDERS = {*_VENDORED, "__pycache__", "dist", "testdata"}

_Ignores = tuple[tuple[str, GitIgnoreSpec], ...]
"""Each .gitignore that applies, with its folder, the innermost first."""


def walk(root: str, near: Iterable[str]) -> Iterator[tuple[os.DirEntry[str], _Ignores]]:
    """Goes first down the folders that lead to the `near` files, in case time runs out.

    Matching a file against patterns costs more than reading it, so that is left to the caller.
    """
    leads = {folder for path in near for folder in folders_above(path)}
    pending: list[tuple[str, _Ignores]] = [(root, ())]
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
                is_skipped = is_skipped or is_ignored(entry.path + os.sep, ignores)
                if entry.path in leads or not is_skipped:
                    inner.append(entry.path)
        inner.sort(key=lambda path: path not in leads)
        pending += [(path, ignores) for path in reversed(inner)]


def is_ignored(path: str, ignores: _Ignores) -> bool:
    verdicts = (spec.check_file(path[len(folder) :]).include for folder, spec in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)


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
        with suppress(ValueError, re.error):
            patterns.append(GitIgnoreSpecPattern(line))
    return GitIgnoreSpec(patterns)
