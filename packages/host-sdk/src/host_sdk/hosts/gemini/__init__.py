"""Gemini CLI. Without a terminal it hangs on "ask", so here nobody can be asked."""

import os
from collections.abc import Mapping
from typing import Any

from ...changes import FileChange, Writer, edit_tool, shell_tool, write_tool
from ...hooks import Ask, Deny
from ..command_hooks.dialect import Dialect, Json


def _with_its_paths(writer: Writer) -> Writer:
    """Its file tools drop the `@` of a mention, and decode `%20`, before they open a file."""

    def changes(arguments: Mapping[str, Any], cwd: str) -> list[FileChange]:
        if not isinstance(path := arguments.get("file_path"), str):
            return writer(arguments, cwd)
        path = path.replace("\0", "")
        if path.startswith("@") and not os.path.exists(os.path.join(cwd, path.split("/")[0])):
            path = path[1:].lstrip("/\\")
        if "%" in path:
            from urllib.parse import unquote

            path = unquote(path)
        return writer({**arguments, "file_path": path}, cwd)

    return changes


_WRITERS = {
    "write_file": _with_its_paths(write_tool("file_path")),
    "replace": _with_its_paths(edit_tool("file_path", every="allow_multiple")),
    "run_shell_command": shell_tool(folder="dir_path"),
}


class _Gemini(Dialect):
    name = "gemini"
    writers = _WRITERS
    shells = ("run_shell_command",)
    workspace_variable = "GEMINI_PROJECT_DIR"
    before_tool = "BeforeTool"
    after_tool = "AfterTool"
    turn_end = "AfterAgent"
    answer_field = "prompt_response"
    arguments_field = "tool_input"

    def tool_prefix(self, plugin: str) -> str:
        return f"mcp_{plugin}_"

    def objection(self, decision: Deny | Ask) -> Json:
        return {"decision": "deny", "reason": decision.reason}


DIALECT = _Gemini()
