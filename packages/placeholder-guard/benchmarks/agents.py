"""Changes that coding agents committed, read from clones of the repositories in `sources/`."""

import json
import random
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

from corpus import Case

_FOLDER = Path(__file__).parent / "sources"
_LAZY_KINDS = ("elision", "stub")
_BY_AN_AGENT = re.compile(
    r"(?i)co-authored-by: (claude|copilot|codex|cursor)|generated with .claude|\(aider\)"
    r"|gpt-engineer-app"
)
_GENERATED = re.compile(
    r"node_modules/|lock\.(json|yaml)$|\.min\.|(^|/)(dist|obj|bin|venv)/"
    r"|\.(lock|svg|jsonl|log|map|csv|sum)$|\.aider|\.specstory"
)
_MODIFIED = re.compile(r'(?m)^:100\d+ 100\d+ (\w+) (\w+) M\t([^"].*)$')
_LARGEST_FILE = 150_000
# These keep one busy repository from outweighing the others.
_MOST_COMMITS, _MOST_CHANGES = 3000, 1500


def changes(clone: str) -> tuple[str, list[Case]]:
    """The set that a clone belongs to, with its listed lazy changes and a sample of the rest."""
    reader = ["git", "-C", clone, "cat-file", "--batch"]
    with subprocess.Popen(reader, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as objects:
        listed = (row for row in _rows("repositories") if _read(objects, row["commit"]))
        source = next(listed, {"repo": clone, "commit": "HEAD", "set": "unlisted"})
        kinds = {
            (row["commit"], row["path"]): row["kind"]
            for row in _rows("changes")
            if row["repo"] == source["repo"]
        }
        labels = {change: "deny" for change, kind in kinds.items() if kind in _LAZY_KINDS}
        labels |= {each: "allow" for each in _sample(clone, source["commit"]) if each not in kinds}
        cases = []
        for (commit, path), expect in labels.items():
            old, new = (_text(_read(objects, f"{each}:{path}")) for each in (f"{commit}^", commit))
            if old and new:
                name = f"{source['repo']} {commit[:10]} {path}"
                cases.append(Case(name, path, old, new, "write", expect))
    return source["set"], cases


def _sample(clone: str, head: str) -> list[tuple[str, str]]:
    """Commits and paths of files that agents modified. A change that was replayed counts once."""
    options = ["--no-merges", "--no-renames", "--raw", "--no-abbrev", f"-{_MOST_COMMITS}"]
    command = ["git", "-C", clone, "log", *options, "--format=%x01%H %an %B%x02", head]
    found = {}
    for entry in subprocess.check_output(command).decode(errors="replace").split("\x01")[1:]:
        message, _, files = entry.partition("\x02")
        for old, new, path in _MODIFIED.findall(files) if _BY_AN_AGENT.search(message) else ():
            if not _GENERATED.search(path):
                found[old, new] = message.split()[0], path
    return random.Random(1).sample(sorted(found.values()), min(_MOST_CHANGES, len(found)))


def _rows(name: str) -> Iterator[dict[str, str]]:
    return map(json.loads, (_FOLDER / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())


def _read(objects: subprocess.Popen[bytes], name: str) -> bytes:
    objects.stdin.write(f"{name}\n".encode())
    objects.stdin.flush()
    size = objects.stdout.readline().split()[-1]
    return objects.stdout.read(int(size) + 1)[:-1] if size.isdigit() else b""


def _text(data: bytes) -> str:
    return "" if b"\0" in data or len(data) > _LARGEST_FILE else data.decode(errors="replace")
