"""The `ignore` setting, whose patterns are those of a .gitignore."""

from collections.abc import Iterable

from pathspec import GitIgnoreSpec


def spec_of(patterns: Iterable[str], workspace: str = "") -> GitIgnoreSpec:
    """People also write `./docs`, `docs\\api` and the workspace's own path. Raises ValueError."""
    top, lines = workspace.replace("\\", "/"), []
    for pattern in map(str.strip, patterns):
        negation = "!" * pattern.startswith("!")
        rest = pattern.removeprefix(negation).replace("\\", "/")
        start = next((s for s in (top, ".") if s and rest.startswith(f"{s}/")), "")
        lines.append(negation + rest.removeprefix(start))
    return GitIgnoreSpec.from_lines(lines)
