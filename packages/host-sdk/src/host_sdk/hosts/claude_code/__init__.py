"""Claude Code."""

from ...changes import edit_tool, notebook_tool, shell_tool, write_tool
from ...context import Capabilities
from ..command_hooks import Dialect

_WRITERS = {
    "Write": write_tool("file_path"),
    "Edit": edit_tool("file_path"),
    "NotebookEdit": notebook_tool(),
    "Bash": shell_tool(),
    "Monitor": shell_tool(),
}


class _ClaudeCode(Dialect):
    name = "claude-code"
    # With nobody to ask it refuses, and still shows the model the reason.
    capabilities = Capabilities(can_ask=True)
    writers = _WRITERS
    shells = ("Bash", "Monitor")
    folder_moves = True
    after_failed_tool = "PostToolUseFailure"
    workspace_variable = "CLAUDE_PROJECT_DIR"


DIALECT = _ClaudeCode()
