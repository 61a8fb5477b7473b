"""The `ignore` setting's patterns, which read like those of a .gitignore."""

from fnmatch import fnmatchcase


def matches(path: str, pattern: str) -> bool:
    """Whether the pattern names this file or a folder above it.

    `*` stays within one name and `**` crosses folders. A pattern with no slash, except at its
    end, matches at any depth.
    """
    pattern = pattern.replace("\\", "/").rstrip("/")
    if "/" not in pattern:
        pattern = f"**/{pattern}"
    names = _names(path.replace("\\", "/"))
    reached = {0}
    for step in _names(pattern):
        if step == "**":
            reached = set(range(min(reached, default=len(names) + 1), len(names) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], step)}
    return bool(pattern != "**/" and reached)


def _names(path: str) -> list[str]:
    return [name for name in path.split("/") if name not in ("", ".")]
