"""Keeps this machine's paths out of commits, without touching the shared .gitignore."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .plan import Plan


def keep_out(plan: Plan, project: Path, files: Sequence[Path]) -> None:
    """Exclude the files that the plan creates, and warn about those that are shared already."""
    changed = plan.changed()
    for file in files:
        if file not in changed or _git(project, "check-ignore", str(file)):
            continue
        if not (found := _exclusion(project, file)):
            return
        exclude, line = found
        if changed[file][0] is None or ".local." in file.name:
            text = plan.read(exclude) or b""
            plan.put(exclude, text + (b"\n" if text.rpartition(b"\n")[2] else b"") + line)
        else:
            plan.notes.append(
                f"{file} now holds a path of this machine, and this host has no private project"
                " settings. Don't commit that part, or uninstall and use --user."
            )


def forget(plan: Plan, project: Path, files: Sequence[Path]) -> None:
    """Undo `keep_out` for the files that the plan removes."""
    if "\n" in _git(project, "worktree", "list"):
        return  # worktrees share their exclusions, and another may need them
    for file in files:
        if file in plan.changed() and plan.read(file) is None:
            exclude, line = _exclusion(project, file) or (None, b"")
            if exclude and (text := plan.read(exclude)):
                plan.put(exclude, text.replace(line, b""))


def work_tree(folder: Path) -> Path | None:
    top = _git(folder, "rev-parse", "--show-toplevel")
    return Path(top) if top else None


def main_tree(folder: Path) -> Path | None:
    """The same as `work_tree`, except in a linked worktree."""
    common = Path(_git(folder, "rev-parse", "--path-format=absolute", "--git-common-dir"))
    return common.parent if common.name == ".git" else work_tree(folder)


def _exclusion(project: Path, file: Path) -> tuple[Path, bytes] | None:
    """The repository's private ignore file, and the lines that would name this file in it."""
    if not (exclude := _git(project, "rev-parse", "--git-path", "info/exclude")):
        return None
    path = _git(project, "rev-parse", "--show-prefix") + file.relative_to(project).as_posix()
    pattern = re.sub(r"[\\*?\[]", r"\\\g<0>", path)
    return project / exclude, os.fsencode(f"# agent-plugins\n/{pattern}\n")


def _git(folder: Path, *arguments: str) -> str:
    """What git prints: nothing when it fails, or isn't installed."""
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True)
    except FileNotFoundError:
        return ""
    return "" if done.returncode else os.fsdecode(done.stdout).removesuffix("\n")
