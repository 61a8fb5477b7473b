"""Codex. It ignores "ask" and writes the file, so here nobody can be asked."""

from contextlib import suppress

from ...changes import patch_tool, shell_tool
from ...context import Session
from ...errors import UserError
from ...hooks import Decision, ToolCall
from ...host import Host
from ..command_hooks.dialect import Dialect, Json

_WRITERS = {"apply_patch": patch_tool("command"), "Bash": shell_tool(folder="workdir")}


class _Codex(Dialect):
    name = "codex"
    writers = _WRITERS
    shell = "Bash"
    arguments_field = None  # its MCP calls carry the conversation's id

    def tool_prefix(self, plugin: str) -> str:
        return f"mcp__{plugin.replace('-', '_')}__"

    def decide(self, host: Host, call: ToolCall, session: Session, payload: Json) -> Decision:
        """Judge a patch that is sent through the shell once, though Codex reports it twice.

        A second judgement would refuse what the first had let through as a confirmed retry.
        """
        parent = payload.get("parent_tool_use_id") if call.name == "apply_patch" else None
        wraps_patch = call.name == "Bash" and "apply_patch" in str(call.arguments.get("command"))
        if not (parent or wraps_patch):
            return host.before_tool(call, session)

        from hashlib import sha256

        changes = _WRITERS[call.name](call.arguments, session.cwd or session.workspace)
        sighting = sha256(
            ascii((parent or payload.get("tool_use_id"), changes)).encode()
        ).hexdigest()
        own_record = session._replace(conversation=f"patches of {session.conversation}")
        ctx = host.context(host.plugins[0], own_record)
        # With no state to be had, judging twice is still safe.
        with suppress(OSError, UserError), ctx.state() as passed:
            if parent and passed.pop(sighting, False):
                return None
        decision = host.before_tool(call, session)
        if wraps_patch and decision is None:
            with suppress(OSError, UserError), ctx.state() as passed:
                passed[sighting] = True
                for old in list(passed)[:-20]:
                    del passed[old]
        return decision


DIALECT = _Codex()
