"""`check` and `restore`."""

import json
import os
import sys
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable

from host_sdk import MAX_FILE_BYTES, Context, FileChange, Host, Session, UserError, decode_text
from placeholder_guard.findings import Finding
from placeholder_guard.message import describe, printable
from placeholder_guard.plugin import findings_in, git, plugin
from placeholder_guard.plugin.backups import Backups
from placeholder_guard.plugin.paths import short_path
from placeholder_guard.plugin.settings import Settings


def check(args: Namespace, ctx: Context[Settings]) -> int:
    if args.old and not args.new:
        args.parser.error("--old needs --new")
    try:
        if args.new:
            old = _read(args.old) if args.old else None
            found = _findings([git.Revision(args.new, old, _read(args.new))], args, ctx)
        else:
            ctx = _at(git.root_of(ctx.cwd), ctx)
            found = _findings(_from_git(args, ctx.workspace), args, ctx)
    except git.GitError as error:
        raise UserError(str(error)) from error
    if args.json:
        print(json.dumps([_as_json(path, finding) for path, finding in found], indent=2))
    else:
        for path, finding in found:
            print(f"{printable(path)}:{finding.line}: {describe(finding)}")
    return int(bool(found))


def _at(root: str, ctx: Context[Settings]) -> Context[Settings]:
    """The repository's root is the workspace, whichever folder the command runs in."""
    if root == ctx.workspace:
        return ctx
    return Host([plugin]).context(plugin, Session(ctx.conversation, root, one_off=True))


def _from_git(args: Namespace, root: str) -> Iterable[git.Revision]:
    if args.diff is not None:
        return git.in_range(root, args.diff)
    return git.staged(root) if args.staged else git.uncommitted(root)


def _findings(
    revisions: Iterable[git.Revision], args: Namespace, ctx: Context[Settings]
) -> list[tuple[str, Finding]]:
    found = []
    for path, old, new in revisions:
        if max(len(old or b""), len(new)) > MAX_FILE_BYTES:
            size = f"{'is' if len(new) > MAX_FILE_BYTES else 'was'} over {MAX_FILE_BYTES >> 20} MB"
            ctx.notify(f"{printable(path)} {size}, so it was not checked")
            continue
        before = None if old is None else decode_text(old)
        if old and before is None:
            continue
        absolute = os.path.normpath(os.path.join(ctx.workspace, path))
        change = FileChange(
            absolute, before, decode_text(new), "edit" if args.no_shrink else "write"
        )
        found += [(path, finding) for finding in findings_in(change, ctx)]
    return found


def _as_json(path: str, finding: Finding) -> dict[str, object]:
    return {
        "path": path,
        "line": finding.line,
        "rule": finding.rule,
        "text": finding.text,
        "lostLines": finding.lost_lines,
        "lostNames": finding.lost_names,
        "certain": finding.certain,
        "message": describe(finding),
    }


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def restore(args: Namespace, ctx: Context[Settings]) -> int:
    store = Backups(*ctx.state_dirs)
    if args.path is None:
        _list_backups(store, ctx)
        return 0
    name, backups = printable(args.path), store.newest_first(args.path or os.curdir)
    if not backups:
        raise UserError(f"there is no backup of {name}. `placeholder-guard restore` lists them")
    if not 1 <= args.number <= len(backups):
        raise UserError(f"{name} has no backup {args.number}; use 1 to {len(backups)}")
    backup = backups[args.number - 1]
    had_content = os.path.exists(backup.path)
    if store.restore(backup):
        undo = " Its last content is now the newest backup." * had_content
        print(f"Restored {name} as it was at {_time(backup.saved_ns)}.{undo}")
    else:
        print(f"{name} already has the content of that backup.")
    return 0


def _list_backups(store: Backups, ctx: Context[Settings]) -> None:
    numbers: Counter[str] = Counter()
    for backup in store.newest_first():
        numbers[backup.path] += 1
        name = printable(short_path(backup.path, ctx))
        print(
            f"{_time(backup.saved_ns)}  {backup.size:>11,} bytes  #{numbers[backup.path]}  {name}"
        )
    if not numbers:
        print("There are no backups.", file=sys.stderr)


def _time(nanoseconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(nanoseconds / 1e9))
