"""Gemini CLI. Without a terminal it hangs on "ask", so here nobody can be asked."""

from ...changes import edit_tool, shell_tool, write_tool
from ...hooks import Ask, Deny
from ..command_hooks.dialect import Dialect, Json

_WRITERS = {
    "write_file": write_tool("file_path"),
    "replace": edit_tool("file_path", every="allow_multiple"),
    "run_shell_command": shell_tool(folder="dir_path"),
}


class _Gemini(Dialect):
    name = "gemini"
    writers = _WRITERS
    shell = "run_shell_command"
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
