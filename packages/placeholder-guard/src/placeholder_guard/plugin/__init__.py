"""The guard as a plugin: its declaration, and the hook on every write."""

import os
from collections.abc import Sequence

from host_sdk import Ask, Context, Deny, FileChange, Plugin, UserError, describe_error
from placeholder_guard.plugin.paths import is_ignored, is_settings_file
from placeholder_guard.plugin.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from placeholder_guard.findings import Finding


def before_write(changes: Sequence[FileChange], ctx: Context[Settings]) -> Deny | Ask | None:
    flagged = [(change, found) for change in changes if (found := _objections(change, ctx))]
    if not flagged:
        return None
    from placeholder_guard.plugin.decision import decide

    return decide(changes, flagged, ctx)


def findings_in(change: FileChange, ctx: Context[Settings]) -> "list[Finding]":
    """What the rules find in one change, under the user's settings."""
    settings = ctx.settings
    if change.after is None or change.kind == "append" or is_ignored(change.path, ctx):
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
    if is_settings_file(change.path, ctx):
        from placeholder_guard.findings import Finding

        return [Finding("settings", 1, "holds placeholder-guard's own settings")]
    try:
        return findings_in(change, ctx)
    except Exception as error:
        from placeholder_guard.findings import Finding

        ctx.notify(f"could not check {change.path}: {describe_error(error)}")
        return [Finding("error", 1, f"could not be checked: {describe_error(error)}")]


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
    description={
        "en": "Refuses edits that replace real code with a placeholder or drop most of a file.",
        "zh": "拒绝用占位符取代真实代码、或删掉文件大部分内容的改动。",
    },
    settings=Settings,
    before_write=before_write,
    self_check=_self_check,
)
