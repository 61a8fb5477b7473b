"""Backups in the course of a conversation."""

from collections.abc import Iterable

from host_sdk import Context, describe_error
from placeholder_guard.plugin.backups import Backups, Version
from placeholder_guard.plugin.journal import Journal
from placeholder_guard.plugin.settings import Settings


def keep(
    versions: Iterable[Version], journal: Journal, ctx: Context[Settings], *, flagged: bool
) -> list[str]:
    """Returns the paths of the files that were kept. Raises OSError if one can't be."""
    kept = Backups(ctx.state_dir).save(versions, ctx.workspace, flagged=flagged)
    journal.add(*({"event": "kept", "path": path, "backup": place} for path, place in kept.items()))
    return list(kept)


def keep_routinely(paths: Iterable[str], journal: Journal, ctx: Context[Settings]) -> None:
    """For a change with no finding. Refusing all of those on a full disk would stop all work."""
    try:
        keep(Version.on_disk(paths), journal, ctx, flagged=False)
    except OSError as error:
        ctx.notify(f"changes can't be undone, since no backup can be kept: {describe_error(error)}")
