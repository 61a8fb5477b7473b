"""The guard as a plugin: its declaration, its settings and the hook on every write."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from host_sdk import Ask, Context, Deny, FileChange, LeanSettings, Plugin, UserError
from host_sdk.errors import describe
from host_sdk.settings import WORKSPACE_FILE
from placeholder_guard import MIN_LINES_FOR_SHRINK, SHRINK_RATIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from placeholder_guard.findings import Finding


class Settings(NamedTuple):
    """The settings in force. `schema.py` validates and documents them."""

    mode: str = "deny"
    shrink_ratio: float = SHRINK_RATIO
    min_lines_for_shrink: int = MIN_LINES_FOR_SHRINK
    allow_identical_retry: bool = True
    extra_patterns: Sequence[str] = ()
    ignore: Sequence[str] = ()


def before_write(changes: Sequence[FileChange], ctx: Context[Settings]) -> Deny | Ask | None:
    flagged = [(change, found) for change in changes if (found := _objections(change, ctx))]
    if not flagged:
        return None
    from placeholder_guard.plugin.decision import decide

    return decide(changes, flagged, ctx)


def findings_in(change: FileChange, ctx: Context[Settings]) -> "list[Finding]":
    """What the rules find in one change, under the user's settings."""
    settings = ctx.settings
    if change.after is None or change.kind == "append" or _is_ignored(change.path, ctx):
        return []
    from placeholder_guard.checks import check_write

    return check_write(
        change.path,
        change.before,
        change.after,
        shrink_ratio=settings.shrink_ratio if change.whole_file else 0,
        min_lines_for_shrink=settings.min_lines_for_shrink,
        extra_patterns=settings.extra_patterns,
    )


def _objections(change: FileChange, ctx: Context[Settings]) -> "list[Finding]":
    if _is_settings_file(change.path, ctx):
        from placeholder_guard.findings import Finding

        return [Finding("settings", 1, "holds placeholder-guard's own settings")]
    try:
        return findings_in(change, ctx)
    except Exception as error:
        from placeholder_guard.findings import Finding

        ctx.notify(f"could not check {change.path}: {describe(error)}")
        return [Finding("error", 1, f"could not be checked: {describe(error)}")]


def _is_settings_file(path: str, ctx: Context[Settings]) -> bool:
    """Under any of its names. A workspace file counts in every folder: an agent may start there."""
    real = os.path.realpath(path).casefold()
    names = {os.path.basename(path).casefold(), os.path.basename(real)}
    return WORKSPACE_FILE in names or any(
        os.path.realpath(file).casefold() == real for file in ctx.settings_files
    )


def _is_ignored(path: str, ctx: Context[Settings]) -> bool:
    if not ctx.settings.ignore:
        return False
    from placeholder_guard.globs import matches

    return any(
        matches(path if pattern.startswith(ctx.workspace) else short_path(path, ctx), pattern)
        for pattern in ctx.settings.ignore
    )


def short_path(path: str, ctx: Context[Settings]) -> str:
    """Relative to the workspace, for a file inside it."""
    return path.removeprefix(os.path.join(ctx.workspace, ""))


def _self_check(ctx: Context[Settings]) -> str:
    from placeholder_guard.checks import check_edit

    code = "total = price * count\nprint(total)\n"
    if not check_edit("a.py", code, "# ... existing code ...\n") or check_edit("a.py", "", code):
        raise UserError("the detector gives wrong answers. Reinstall placeholder-guard")
    if not os.access(ctx.state_dir, os.W_OK):
        raise UserError(f"no backups can be kept in {ctx.state_dir}. Make it writable")
    return "refused a placeholder, passed real code, and can keep backups"


plugin = Plugin(
    "placeholder-guard",
    description="Refuses edits that replace real code with a placeholder or drop most of a file.",
    settings=LeanSettings(Settings, "placeholder_guard.plugin.schema:SettingsSchema"),
    before_write=before_write,
    self_check=_self_check,
)
