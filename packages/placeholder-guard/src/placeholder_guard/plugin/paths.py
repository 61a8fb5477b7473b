"""What a file is to the guard: its own settings, one to skip, or one to name to people."""

import os

from host_sdk import WORKSPACE_FILE, Context
from placeholder_guard.plugin.settings import Settings


def is_settings_file(path: str, ctx: Context[Settings]) -> bool:
    """Under any of its names. A workspace file counts in every folder: an agent may start there."""
    real = os.path.realpath(path).casefold()
    names = {os.path.basename(path).casefold(), os.path.basename(real)}
    return WORKSPACE_FILE in names or any(
        os.path.realpath(file).casefold() == real for file in ctx.settings_files
    )


def is_ignored(path: str, ctx: Context[Settings]) -> bool:
    if not ctx.settings.ignore:
        return False
    from placeholder_guard.plugin.globs import matches

    return any(
        matches(path if pattern.startswith(ctx.workspace) else short_path(path, ctx), pattern)
        for pattern in ctx.settings.ignore
    )


def short_path(path: str, ctx: Context[Settings]) -> str:
    """Relative to the workspace, for a file inside it."""
    return path.removeprefix(os.path.join(ctx.workspace, ""))
