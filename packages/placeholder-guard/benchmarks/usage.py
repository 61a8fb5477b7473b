"""Replays agents' commits as turns, and prints the dropped definitions that are still used.

python benchmarks/usage.py REPOSITORY...            a sample of each one's agent commits
python benchmarks/usage.py REPOSITORY --commit ID   these commits only
python benchmarks/usage.py --files 100000           the time taken in a large workspace
"""

import argparse
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from placeholder_guard.usage import DanglingUse, find_dangling_uses

_AGENT = re.compile(
    r"co-authored-by: (claude|copilot|codex|cursor|amp|aider|openhands)|generated with .claude"
    r"|\(aider\)|gpt-engineer-app|copilot-swe-agent",
    re.I,
)
_SOURCE = re.compile(r"\.(py|go|[cm]?[jt]sx?)$")
_NEEDED = re.compile(
    rf"{_SOURCE.pattern}|\.(vue|svelte|astro|html|pyi|pyx)$"
    r"|(\.gitignore|go\.mod|package\.json|config(\.app)?\.json|pyvenv\.cfg)$"
)
_CHANGE = re.compile(r":\d+ (\d+) (\w+) (\w+) (\w)\0([^\0]+)\0")


class Checkout:
    """Only the files that the engine reads, since a partial clone lacks the large ones."""

    def __init__(self, repository: str, folder: str) -> None:
        self.repository, self.folder = repository, Path(folder)
        self._at = self.git("hash-object", "-t", "tree", os.devnull).strip()

    def git(self, *arguments: str) -> str:
        output = subprocess.check_output(["git", "-C", self.repository, *arguments])
        return output.decode(errors="replace")

    def agent_commits(self, most: int) -> list[str]:
        """Oldest first. Hash order is a fair sample."""
        log = self.git(
            "log", "--reverse", "--no-merges", "--min-parents=1", "-z", "--format=%H %an %B"
        )
        commits = [entry[:40] for entry in log.split("\0") if _AGENT.search(entry)]
        sample = set(sorted(commits)[:most])
        return [commit for commit in commits if commit in sample]

    def old_texts(self, commit: str) -> dict[str, str]:
        changes = self._changes(f"{commit}^", commit)
        blobs = {path: old for _, old, _, kind, path in changes if kind in "MD"}
        texts = self._read({path: blob for path, blob in blobs.items() if _SOURCE.search(path)})
        return {str(self.folder / path): data.decode(errors="replace") for path, data in texts}

    def move_to(self, commit: str) -> None:
        changes = [each for each in self._changes(self._at, commit) if _NEEDED.search(each[-1])]
        for *_, path in changes:
            if (file := self.folder / path).is_file():
                file.unlink()
                while (file := file.parent) != self.folder and not any(file.iterdir()):
                    file.rmdir()
        blobs = {path: new for mode, _, new, _, path in changes if mode.startswith("100")}
        for path, data in self._read(blobs):
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_bytes(data)
        self._at = commit

    def _changes(self, old: str, new: str) -> list[tuple[str, ...]]:
        return _CHANGE.findall(self.git("diff-tree", "-r", "-z", old, new))

    def _read(self, blobs: dict[str, str]) -> Iterator[tuple[str, bytes]]:
        command = ["git", "-C", self.repository, "cat-file", "--batch"]
        replies = subprocess.check_output(command, input="\n".join(blobs.values()).encode())
        end = 0
        for path in blobs:
            start = replies.index(b"\n", end) + 1
            size = replies[end:start].split()[-1]
            end = start if size == b"missing" else start + int(size) + 1
            yield path, replies[start : end - 1]


def timed(workspace: str, old_texts: dict[str, str]) -> tuple[list[DanglingUse], float]:
    started = time.perf_counter()
    return find_dangling_uses(workspace, old_texts), time.perf_counter() - started


def replay(repository: str, commits: list[str], most: int) -> None:
    times, firings = [], 0
    with tempfile.TemporaryDirectory() as folder:
        checkout = Checkout(repository, folder)
        for commit in commits or checkout.agent_commits(most):
            if old_texts := checkout.old_texts(commit):
                checkout.move_to(commit)
                uses, seconds = timed(folder, old_texts)
                times.append(seconds)
                firings += bool(uses)
                for name, defined_in, used_in, line in uses:
                    text = Path(used_in).read_bytes().splitlines()[line - 1].strip()[:100]
                    lost, using = (os.path.relpath(path, folder) for path in (defined_in, used_in))
                    print(commit[:10], name, lost, f"{using}:{line}", text.decode(errors="replace"))
    median, longest = statistics.median(times or [0]), max(times, default=0)
    print(f"# {repository}: fired on {firings} of {len(times)} commits", end="; ")
    print(f"median {median * 1000:.0f} ms, longest {longest * 1000:.0f} ms", flush=True)


def large_workspace(count: int) -> None:
    """Every file is source, and the one importer is the last that the search reaches."""
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            file = Path(folder, f"part{number // 2000}", f"unit{number // 20}", f"m{number}.py")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("def other(value):\n    return value + 1\n" * 100, encoding="utf-8")
        Path(folder, "z").mkdir()
        Path(folder, "z", "main.py").write_text("from tools import helper\n", encoding="utf-8")
        Path(folder, "tools.py").write_text("kept = 1\n", encoding="utf-8")
        for label, old in ("nothing dropped", "kept = 0\n"), ("one dropped", "helper = 0\n"):
            uses, seconds = timed(folder, {os.path.join(folder, "tools.py"): old})
            print(f"{count} files, {label}: {len(uses)} found in {seconds * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("repositories", nargs="*")
    parser.add_argument("--commit", action="append", default=[])
    parser.add_argument("--most", type=int, default=400, help="commits from each repository")
    parser.add_argument("--files", type=int)
    options = parser.parse_args()
    for repository in options.repositories:
        replay(repository, options.commit, options.most)
    if options.files:
        large_workspace(options.files)


if __name__ == "__main__":
    main()
