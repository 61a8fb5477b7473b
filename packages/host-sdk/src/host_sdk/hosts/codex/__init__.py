"""Codex. It ignores "ask" and writes the file, so here nobody can be asked."""

from ...changes import patch_tool, shell_tool
from ...context import Session
from ...files import nearest_folder_with
from ...hooks import Decision, ToolCall
from ...host import Host
from ...settings import WORKSPACE_FILE
from ..command_hooks.dialect import Dialect, Json

_WRITERS = {"apply_patch": patch_tool("command"), "Bash": shell_tool()}


class _Codex(Dialect):
    name = "codex"
    writers = _WRITERS
    shells = ("Bash",)
    arguments_field = None  # its MCP calls carry the conversation's id

    def tool_prefix(self, plugin: str) -> str:
        return f"mcp__{plugin.replace('-', '_')}__"

    def workspace(self, cwd: str, tool: str | None = None) -> str:
        # A shell call's `cwd` is its own folder, and nothing else names the project.
        return (tool in _WRITERS and nearest_folder_with(cwd, WORKSPACE_FILE, ".git")) or cwd

    def decide(self, host: Host, call: ToolCall, session: Session, payload: Json) -> Decision:
        """Judge a patch that is sent through the shell once, though Codex reports it twice.

        A second judgement would refuse what the first had let through as a confirmed retry.
        """
        parent = payload.get("parent_tool_use_id") if call.name == "apply_patch" else None
        wraps_patch = call.name == "Bash" and "apply_patch" in str(call.arguments.get("command"))
        if not (parent or wraps_patch):
            return host.before_tool(call, session)

        from ..ledger import Ledger

        changes = _WRITERS[call.name](call.arguments, session.cwd or session.workspace)
        if parent and Ledger(host, session).take(parent, changes):
            return None
        decision = host.before_tool(call, session)
        if wraps_patch and decision is None:
            Ledger(host, session).note(payload.get("tool_use_id"), changes)
        return decision


DIALECT = _Codex()
