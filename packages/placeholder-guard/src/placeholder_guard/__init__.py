"""Refuses edits that replace real code with a placeholder or drop most of a file."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from placeholder_guard.checks import check_edit, check_write
    from placeholder_guard.findings import Finding

__all__ = ["Finding", "check_edit", "check_write"]

SHRINK_RATIO = 0.5
MIN_LINES_FOR_SHRINK = 40


def __getattr__(name: str) -> object:
    # Loaded on first use: most hook calls are shell commands that write nothing.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from placeholder_guard import checks

    return getattr(checks, name)
