"""What happens to a flagged call: refuse it, ask a person, or accept a retry."""

import hashlib
import json
import os
from collections.abc import Sequence

from host_sdk import Ask, Context, Deny, FileChange, UserError, describe_error
from placeholder_guard.findings import Finding
from placeholder_guard.message import list_findings, printable, repair
from placeholder_guard.plugin.backups import Backups
from placeholder_guard.plugin.paths import short_path
from placeholder_guard.plugin.question import question
from placeholder_guard.plugin.settings import Settings

Flagged = Sequence[tuple[FileChange, list[Finding]]]

_REMEMBERED_REFUSALS = 500
_RESTORE = "placeholder-guard restore"
_REFUSED = "placeholder-guard refused this call; nothing was written."
_ASKING = "placeholder-guard stopped this call for a person to approve."
_RETRY = "If this is what you mean, send the identical call again to confirm it."


def decide(
    changes: Sequence[FileChange], flagged: Flagged, ctx: Context[Settings]
) -> Deny | Ask | None:
    findings = [finding for _, found in flagged for finding in found]
    listing = "\n".join(
        list_findings(short_path(change.path, ctx), found, in_fragment=change.kind == "fragment")
        for change, found in flagged
    )
    advice = repair(findings)
    paths = [change.path for change, _ in flagged]
    try:
        if ctx.settings.mode == "ask":
            # No hook runs between an approval and the write, so the backup comes first.
            can_undo = ctx.host.can_ask and bool(_back_up(paths, ctx))
            files = [(short_path(change.path, ctx), found) for change, found in flagged]
            return Ask(f"{_ASKING}\n\n{listing}\n\n{advice}", question(files, can_undo=can_undo))
        if _may_retry(findings, ctx.settings):
            if _confirms_a_refusal(changes, paths, ctx):
                return None
            if not any(finding.certain for finding in findings):
                advice += f"\n{_RETRY}"
    except (OSError, UserError) as error:
        problem = (
            f"no backup can be kept, so a flagged change can't go through: {describe_error(error)}"
        )
        ctx.notify(problem)
        advice += f"\nTell the user that {problem}"
    return Deny(f"{_REFUSED}\n\n{listing}\n\n{advice}")


def _may_retry(findings: Sequence[Finding], settings: Settings) -> bool:
    rules = {finding.rule for finding in findings}
    # A fault of ours must not lock a file for good.
    return rules == {"error"} or (settings.allow_identical_retry and "settings" not in rules)


def _confirms_a_refusal(
    changes: Sequence[FileChange], paths: Sequence[str], ctx: Context[Settings]
) -> bool:
    """True once for a call that was refused before. Otherwise it is remembered as refused."""
    key = _fingerprint(changes, paths)
    with ctx.state() as state:
        refused = state.get("refused", [])
        if key not in refused:
            state["refused"] = [*refused, key][-_REMEMBERED_REFUSALS:]
            return False
        saved = _back_up(paths, ctx)
        refused.remove(key)
    for path in saved:
        name = printable(short_path(path, ctx))
        ctx.notify(
            {
                "en": f"a flagged change to {name} was confirmed; `{_RESTORE}` can undo it",
                "zh": f"对 {name} 的可疑改动已被确认；可用 `{_RESTORE}` 撤销",
            }
        )
    return True


def _fingerprint(changes: Sequence[FileChange], paths: Sequence[str]) -> str:
    """Covers the call and the files' bytes, of which an edit may show only a part."""
    digest = hashlib.sha256(json.dumps(changes).encode())
    for path in filter(os.path.isfile, paths):
        with open(path, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:32]


def _back_up(paths: Sequence[str], ctx: Context[Settings]) -> list[str]:
    existing = list(filter(os.path.isfile, dict.fromkeys(paths)))
    Backups(ctx.state_dir).save(*existing)
    return existing
