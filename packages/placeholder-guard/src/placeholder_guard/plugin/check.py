"""The command `check`."""

import json
import os
from argparse import Namespace
from collections.abc import Iterable

from host_sdk import MAX_FILE_BYTES, Context, FileChange, Host, Session, UserError, decode_text
from placeholder_guard.findings import Finding
from placeholder_guard.message import describe, printable
from placeholder_guard.plugin import git, plugin
from placeholder_guard.plugin.judging import findings_in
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
        print(
            json.dumps([_as_json(path, finding, args.explain) for path, finding in found], indent=2)
        )
    else:
        for path, finding in found:
            print(f"{printable(path)}:{finding.line}: {describe(finding)}")
            if args.explain:
                print(f"  {finding.explanation}")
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
    found, revisions = [], list(revisions)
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
        others = (decode_text(other.new) for other in revisions if other.path != path)
        found += [(path, finding) for finding in findings_in(change, ctx, filter(None, others))]
    return found


def _as_json(path: str, finding: Finding, explain: bool) -> dict[str, object]:
    return {
        "path": path,
        "line": finding.line,
        "rule": finding.rule,
        "text": finding.text,
        "lostLines": finding.lost_lines,
        "lostNames": finding.lost_names,
        "certain": finding.certain,
        "message": describe(finding),
        **({"explanation": finding.explanation} if explain else {}),
    }


def _read(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()
