"""The files that a command's text names. Nothing is parsed, so it serves any shell or script."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice

_SEPARATORS = str.maketrans(dict.fromkeys("'\"`;&|<>(),={}", " "))
_LONGEST_NAME = 300
# A script can have thousands of words, and each one costs a `stat` in each folder.
_MOST_PATHS, _MOST_PLAIN_WORDS, _MOST_FOLDERS, _MOST_GLOBS = 1000, 100, 6, 20
_MOST_FILES = 500
_GENERATED = {".git", "node_modules", "__pycache__", ".venv", "venv", ".tox", ".nox", ".cache"}
_GENERATED |= {".next", ".mypy_cache", ".pytest_cache", ".ruff_cache", "build", "dist", "target"}


def files_named(command: str, cwd: str) -> Iterator[str]:
    """Existing files, from the command's own folder and from the folders that it names."""
    words = _words(command)
    paths = [word for word in words if "." in word or "/" in word][:_MOST_PATHS]
    plain = [word for word in words if not ("." in word or "/" in word)][:_MOST_PLAIN_WORDS]
    names = [os.path.expanduser(word) for word in (*paths, *plain)]
    places = [os.path.normpath(os.path.join(cwd, name)) for name in names]
    folders = dict.fromkeys([cwd, *islice(filter(os.path.isdir, places), _MOST_FOLDERS)])
    globs = [name for name in names if "*" in name or "?" in name][:_MOST_GLOBS]
    for folder in folders:
        candidates = [*names, *_matches(globs, folder)]
        yield from filter(
            os.path.isfile, (os.path.normpath(os.path.join(folder, c)) for c in candidates)
        )


def files_under(folder: str) -> Iterator[str]:
    """For a folder that is being removed. What tools generate can be made again."""
    if os.path.basename(folder) in _GENERATED or os.path.islink(folder):
        return
    for count, (parent, folders, names) in enumerate(os.walk(folder)):
        folders[:] = [] if count >= _MOST_FILES else sorted(set(folders) - _GENERATED)
        yield from (os.path.join(parent, name) for name in sorted(names))


def _words(command: str) -> list[str]:
    """Bare words, and whatever stands between two quotes, which may have spaces."""
    escaped = command.replace("\\ ", "\0")
    bare = [word.replace("\0", " ") for word in escaped.translate(_SEPARATORS).split()]
    quoted = [part for quote in "'\"" for part in command.split(quote)[1:-1] if "\n" not in part]
    words = (word.rstrip("\\").replace("\\", "/") for word in (*bare, *quoted))
    return [word for word in dict.fromkeys(words) if 0 < len(word) <= _LONGEST_NAME]


def _matches(globs: Iterable[str], folder: str) -> Iterator[str]:
    for pattern in globs:
        from glob import iglob

        yield from islice(iglob(pattern, root_dir=folder), _MOST_FILES)
