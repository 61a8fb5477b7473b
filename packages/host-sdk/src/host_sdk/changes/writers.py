"""Describes a host's file tools by the names of their arguments.

Arguments of the wrong type give no change: the tool itself will refuse them.
"""

from collections.abc import Callable, Mapping
from typing import Any

from .change import FileChange
from .draft import Draft, resolve

Writer = Callable[[Mapping[str, Any], str], list[FileChange]]
"""From a call's arguments and its current folder to the changes that it would make."""


def write_tool(path: str = "path", content: str = "content") -> Writer:
    """A tool that writes a whole file."""

    def changes(arguments: Mapping[str, Any], cwd: str) -> list[FileChange]:
        draft = Draft()
        match arguments.get(path), arguments.get(content):
            case str(name), str(text):
                draft.write(resolve(cwd, name), text)
        return draft.changes()

    return changes


def edit_tool(
    path: str = "path", old: str = "old_string", new: str = "new_string", every: str = "replace_all"
) -> Writer:
    """A tool that replaces a string in a file: everywhere, when the argument `every` is true."""

    def changes(arguments: Mapping[str, Any], cwd: str) -> list[FileChange]:
        draft = Draft()
        match arguments.get(path), arguments.get(old), arguments.get(new) or "":
            case str(name), str(old_text), str(new_text):
                count = -1 if arguments.get(every) else 1
                _replace(draft, resolve(cwd, name), old_text, new_text, count)
        return draft.changes()

    return changes


def shell_tool(command: str = "command", folder: str = "cwd") -> Writer:
    """A tool that runs a POSIX shell command, in the argument `folder` if it is given."""

    def changes(arguments: Mapping[str, Any], cwd: str) -> list[FileChange]:
        from .shell import read_script

        draft = Draft()
        match arguments.get(command), arguments.get(folder) or "":
            case str(script), str(start):
                read_script(draft, script, resolve(cwd, start))
        return draft.changes()

    return changes


def patch_tool(patch: str = "patch") -> Writer:
    """A tool that applies a `*** Begin Patch` text."""

    def changes(arguments: Mapping[str, Any], cwd: str) -> list[FileChange]:
        from .patch import read_patch

        draft = Draft()
        if isinstance(text := arguments.get(patch), str):
            read_patch(draft, text, cwd)
        return draft.changes()

    return changes


def notebook_tool(
    path: str = "notebook_path",
    cell: str = "cell_id",
    source: str = "new_source",
    mode: str = "edit_mode",
) -> Writer:
    """A tool that can `replace`, `insert` after or `delete` one cell of a Jupyter notebook."""

    def changes(arguments: Mapping[str, Any], cwd: str) -> list[FileChange]:
        from .notebook import edit_cell

        draft = Draft()
        match arguments.get(path), arguments.get(source) or "":
            case str(name), str(text):
                action = arguments.get(mode) or "replace"
                kind = arguments.get("cell_type")
                edit_cell(draft, resolve(cwd, name), arguments.get(cell), action, text, kind)
        return draft.changes()

    return changes


def _replace(draft: Draft, path: str, old: str, new: str, count: int) -> None:
    before = draft.read(path)
    if not old:  # how several hosts create a file with their edit tool
        draft.write(path, new)
        return
    if before is not None and old not in before and "\r\n" in before:
        # Models send LF whatever the file has, and hosts convert it.
        old, new = (text.replace("\r\n", "\n").replace("\n", "\r\n") for text in (old, new))
    if before is not None and old in before:
        draft.edit(path, before, before.replace(old, new, count))
    else:
        draft.fragment(path, old, new)
