"""Before a command: which files to copy, within bounds that keep every command quick."""

from collections.abc import Iterator
from itertools import chain, islice

from host_sdk import MAX_FILE_BYTES, Context, ToolCall, decode_text, describe_error
from placeholder_guard.plugin.journal import Journal
from placeholder_guard.plugin.paths import read_file
from placeholder_guard.plugin.settings import Settings
from placeholder_guard.plugin.shell.names import files_named, files_under
from placeholder_guard.plugin.shell.snapshots import Copy, Snapshots

MOST_FILES = 500
MOST_EARLIER_FILES = 100
LARGEST_BYSTANDER = 4 * 1024 * 1024
"""For a file that is only named or was written earlier. One that is seen to change may be 64 MB."""
MOST_BYSTANDER_BYTES = 16 * 1024 * 1024

_READERS = {"cat", "cd", "diff", "echo", "grep", "head", "ls", "nl", "pwd", "stat", "tail", "wc"}
_READERS |= {"rg", "which", "git status", "git log", "git show", "git diff", "git blame"}
_BETWEEN_COMMANDS = str.maketrans(dict.fromkeys(";&|(`{", "\n"))


def watch(call: ToolCall, journal: Journal, ctx: Context[Settings]) -> None:
    if not call.changes and _only_reads(call.command or ""):
        return
    try:
        if copies := list(islice(_copies(call, journal, ctx), MOST_FILES)):
            Snapshots(ctx.state_dir).take(journal.name, call.id, copies, ctx.workspace)
    except OSError as error:
        ctx.notify(
            f"commands can't be undone, since no backup can be kept: {describe_error(error)}"
        )


def _copies(call: ToolCall, journal: Journal, ctx: Context[Settings]) -> Iterator[Copy]:
    """The files most likely to change come first."""
    foreseen = {
        change.path: change.after for change in call.changes if change.kind in ("write", "edit")
    }
    targets = [change.path for change in call.changes if change.kind != "append"]
    removed = (change.path for change in call.changes if change.kind == "delete")
    inside = (islice(files_under(path), MOST_FILES) for path in removed)
    bystanders = chain(
        islice(files_named(call.command or "", ctx.cwd), MOST_FILES - MOST_EARLIER_FILES),
        journal.paths()[:MOST_EARLIER_FILES],
    )
    seen = set()
    for paths, largest, room in (
        (chain(targets, *inside), MAX_FILE_BYTES, MAX_FILE_BYTES),
        (bystanders, LARGEST_BYSTANDER, MOST_BYSTANDER_BYTES),
    ):
        for path in paths:
            found = path not in seen and read_file(path, min(largest, room))
            seen.add(path)
            if found and (paths is not bystanders or decode_text(found[0][:8192]) is not None):
                room -= len(found[0])
                yield Copy(path, *found, Copy.checksum(foreseen.get(path)))


def _only_reads(command: str) -> bool:
    """Most commands only look around, and then no secret is copied and no time is spent."""
    for harmless in ("2>&1", "2>/dev/null"):
        command = command.replace(harmless, "")
    if ">" in command or "--output" in command:
        return False
    starts = (part.split()[:2] for part in command.translate(_BETWEEN_COMMANDS).splitlines())
    return all(words[0] in _READERS or " ".join(words) in _READERS for words in starts if words)
