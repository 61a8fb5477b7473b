"""Changes that people made, in which every refusal is a false alarm."""

import difflib
import subprocess
import sysconfig
from collections.abc import Iterator
from pathlib import Path

from corpus import Case
from placeholder_guard.plugin import git

_BEFORE_AGENTS = "2022-01-01T00:00:00Z"
_LARGEST_FILE = 400_000


def standard_library() -> list[Case]:
    """Each module as a new file."""
    root = Path(sysconfig.get_path("stdlib"))
    files = (file for file in sorted(root.rglob("*.py")) if "site-packages" not in file.parts)
    texts = ((str(file.relative_to(root)), _text(file.read_bytes())) for file in files)
    return [Case(name, name, None, text, "write", "allow") for name, text in texts if text]


def writes(repository: str, most_commits: int) -> Iterator[Case]:
    """Each changed file of some commits, as a whole-file write. Hash order is a fair sample."""
    listing = ["git", "rev-list", "--no-merges", "--min-parents=1", f"--until={_BEFORE_AGENTS}"]
    commits = subprocess.check_output([*listing, "HEAD"], cwd=repository, text=True).split()
    for commit in sorted(commits)[:most_commits]:
        try:
            revisions = list(git.in_range(repository, f"{commit}^..{commit}"))
        except git.GitError:  # a partial clone lacks large files
            continue
        for path, old, new in revisions:
            before, after = old and _text(old), _text(new)
            if after is not None and old != new and (before or not old):
                yield Case(f"{commit[:10]}:{path}", path, before or None, after, "write", "allow")


def edits(write: Case) -> Iterator[Case]:
    """The same change as an edit for each hunk, with a line of context."""
    old, new = (write.old or "").splitlines(True), write.new.splitlines(True)
    for group in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes(1) if old else ():
        before, after = old[group[0][1] : group[-1][2]], new[group[0][3] : group[-1][4]]
        yield write._replace(old="".join(before), new="".join(after), tool="edit")


def _text(data: bytes) -> str | None:
    try:
        return data.decode() if len(data) <= _LARGEST_FILE and b"\0" not in data else None
    except UnicodeDecodeError:
        return None
