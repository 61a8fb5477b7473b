"""One hook process: a payload on stdin, a reply on stdout. It must import next to nothing."""

import gc
import json
import os
import sys
from typing import Any

from ...context import Session
from ...errors import UserError, describe
from ...hooks import Deny, ToolCall, ToolOutcome
from ...host import Host
from ...plugin import Plugin
from ...steers import TurnEnd
from ..streams import private_stdout
from . import updates
from .dialect import SESSION_ARGUMENT, Dialect, Json

HOST_TIMEOUT_SECONDS = 60
_OWN_TIMEOUT_SECONDS = 20


def run_hook(plugin: Plugin[Any], dialect: Dialect) -> int:
    try:
        payload = json.loads(sys.stdin.buffer.read())
        if not isinstance(payload, dict) or "hook_event_name" not in payload:
            raise ValueError("it has no hook_event_name")
    except (ValueError, RecursionError) as error:
        print(
            f"{plugin.name}: stdin is not a {dialect.name} hook payload: {error}", file=sys.stderr
        )
        return 2 if plugin.guards else 1  # 2 refuses the call
    with private_stdout() as replies:
        _set_alarm(_OWN_TIMEOUT_SECONDS)
        reply = answer(plugin, dialect, payload)
        _set_alarm(0)
        replies.write(f"{json.dumps(reply)}\n".encode())
    gc.freeze()  # the process ends here, so spare it a last collection
    return 0


def answer(plugin: Plugin[Any], dialect: Dialect, payload: Json) -> Json:
    """The reply to a payload. Hosts let a write through when a hook crashes, so this never does."""
    notices: list[str] = []
    try:
        host = Host(
            [plugin],
            capabilities=dialect.capabilities,
            writers=dialect.writers,
            notify=notices.append,
        )
        notices += updates.warnings(plugin, dialect.name, host.dirs)
        reply = _dispatch(host, dialect, payload)
    except Exception as error:
        notices.append(failure := f"{plugin.name} failed: {describe(error)}")
        writes = payload.get("tool_name") in dialect.file_tools
        refuse = plugin.guards and writes and payload["hook_event_name"] == dialect.before_tool
        reply = dialect.objection(Deny(f"{failure}\nThe change was not made.")) if refuse else {}
    return reply | {"systemMessage": "\n".join(notices)} if notices else reply


def _dispatch(host: Host, dialect: Dialect, payload: Json) -> Json:
    event, cwd = payload["hook_event_name"], payload.get("cwd") or os.getcwd()
    workspace = dialect.workspace(cwd, payload.get("tool_name"))
    session = Session(str(payload.get("session_id", "")), workspace, cwd)
    if event == dialect.session_start:
        guidance = host.guidance(session)
        return dialect.output(event, additionalContext=guidance) if guidance else {}
    if event == dialect.turn_end:
        end = TurnEnd(payload.get(dialect.answer_field) or "")
        steer = None if payload.get("stop_hook_active") else host.turn_end(end, session)
        return {"decision": "block", "reason": steer.text} if steer else {}
    if event not in (dialect.before_tool, dialect.after_tool, dialect.after_failed_tool):
        return {}

    name, arguments = payload["tool_name"], payload.get("tool_input")
    plain_name = name.removeprefix(dialect.tool_prefix(host.plugins[0].name))
    call = ToolCall(plain_name, arguments if isinstance(arguments, dict) else {})
    if event != dialect.before_tool:
        response = payload.get("tool_response")
        failed = isinstance(response, dict) and (response.get("error") or response.get("isError"))
        outcome = ToolOutcome(call, bool(failed) or event == dialect.after_failed_tool)
        reminder = host.after_tool(outcome, session)
        return dialect.output(event, additionalContext=reminder.text) if reminder else {}
    if decision := dialect.decide(host, call, session, payload):
        return dialect.objection(decision)
    if plain_name != name and dialect.arguments_field:
        tagged = {**call.arguments, SESSION_ARGUMENT: {"id": session.conversation, "cwd": cwd}}
        return dialect.output(event, **{dialect.arguments_field: tagged})
    return {}


def _set_alarm(seconds: int) -> None:
    """Fail before the host's timeout does, since that one lets the write through."""
    if sys.platform == "win32":
        return
    import signal

    def expire(*_: object) -> None:
        raise UserError(f"the check took over {_OWN_TIMEOUT_SECONDS} s")

    signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, seconds, 1)  # repeats, in case a plugin catches it
