"""The words of one host's hook protocol. The defaults are Claude Code's, which the others copy."""

import os
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from ...changes import Writer
from ...context import Capabilities, Session
from ...hooks import Ask, Decision, Deny, ToolCall
from ...host import Host

Json = dict[str, Any]

SESSION_ARGUMENT = "_session"
"""Added to a call of the plugin's own tool, to give its MCP server the conversation and folder."""


class Dialect:
    name: str
    capabilities = Capabilities()
    writers: Mapping[str, Writer]
    shells: tuple[str, ...]
    """The writers that must stay usable when a guard is broken."""
    workspace_variable = ""
    folder_moves = False
    """The model's current folder can change within a session."""
    session_start = "SessionStart"
    before_tool = "PreToolUse"
    after_tool = "PostToolUse"
    after_failed_tool: str | None = None
    turn_end = "Stop"
    answer_field = "last_assistant_message"
    arguments_field: str | None = "updatedInput"
    """How a hook rewrites a call's arguments, where the MCP server needs that."""

    @property
    def file_tools(self) -> list[str]:
        return [tool for tool in self.writers if tool not in self.shells]

    def workspace(self, cwd: str, tool: str | None = None) -> str:
        return os.environ.get(self.workspace_variable) or cwd

    def tool_prefix(self, plugin: str) -> str:
        """What the host puts before the names of a plugin's MCP tools."""
        return f"mcp__{plugin}__"

    def decide(self, host: Host, call: ToolCall, session: Session, payload: Json) -> Decision:
        return host.before_tool(call, session)

    def objection(self, decision: Deny | Ask) -> Json:
        # There is no "allow" anywhere: it would skip the user's own permission prompt.
        return self.output(
            self.before_tool,
            permissionDecision="ask" if isinstance(decision, Ask) else "deny",
            permissionDecisionReason=decision.reason,
        )

    def output(self, event: str, **fields: object) -> Json:
        return {"hookSpecificOutput": {"hookEventName": event, **fields}}


def dialect_of(host: str) -> Dialect:
    dialect: Dialect = import_module(f"...{host.replace('-', '_')}", __name__).DIALECT
    return dialect
