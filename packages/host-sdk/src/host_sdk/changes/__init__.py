"""Every way that a host writes a file, read into `FileChange` without touching the disk."""

from .change import FileChange, Kind
from .writers import (
    Writer,
    edit_tool,
    editor_tool,
    notebook_tool,
    patch_tool,
    shell_tool,
    write_tool,
)

__all__ = [
    "FileChange",
    "Kind",
    "Writer",
    "edit_tool",
    "editor_tool",
    "notebook_tool",
    "patch_tool",
    "shell_tool",
    "write_tool",
]
