"""A plugin that uses every part of the SDK, and misbehaves on request. Its file names it."""

import os
import signal
import sys
import threading
import time
from pathlib import Path

from host_sdk import Ask, Deny, Model, Plugin, Remind, Steer, Tool, ToolError, run_cli

NAME = Path(__file__).stem
meeting = threading.Barrier(3)


class Settings(Model):
    word: str = "usual"


class Order(Model):
    do: str = "report"


class Report(Model):
    pid: int
    word: str
    conversation: str
    cwd: str


def act(order, ctx):
    print("a stray print")
    if order.do == "fail":
        raise ToolError("PROBE-FAILURE")
    if order.do == "crash":
        os._exit(3)
    if order.do == "freeze":
        os.kill(os.getpid(), signal.SIGSTOP)
        time.sleep(60)  # the signal may reach this thread late
    if order.do == "meet":
        meeting.wait(20)
    if order.do in ("wait", "ignore"):
        Path(ctx.workspace, "started").write_text(str(os.getpid()))
        while order.do == "ignore" or not ctx.cancelled():
            time.sleep(0.02)
        Path(ctx.workspace, "cancelled").touch()
    with ctx.state() as state:
        state["calls"] = state.get("calls", 0) + 1
    return Report(
        pid=os.getpid(), word=ctx.settings.word, conversation=ctx.conversation, cwd=ctx.cwd
    )


def check(changes, ctx):
    for change in changes:
        seen = f"{Path(change.path).relative_to(ctx.workspace)} {change.kind} {change.before!r}"
        for word, decision in ((f"{NAME}-DENY", Deny), (f"{NAME}-ASK", Ask)):
            if word in (change.after or ""):
                return decision(f"PROBE-SAW {seen}")
        if "RAISE" in (change.after or ""):
            raise RuntimeError("PROBE-BUG")
    return None


def remind(outcome, ctx):
    with ctx.state() as state:
        calls = state.get("calls")
    return Remind(f"PROBE-REMINDER {calls}") if outcome.call.name == f"{NAME}_act" else None


plugin = Plugin(
    NAME,
    settings=Settings,
    tools=[Tool(f"{NAME}_act", "Act.", Order, act, concurrency_safe=True, read_only=True)],
    guidance=lambda ctx: f"PROBE-GUIDANCE {{{{{ctx.settings.word}}}}}",
    before_write=check,
    after_tool=remind,
    turn_end=lambda end, ctx: (
        Steer(f"PROBE-STEER after {end.text}") if "AGAIN" in end.text else None
    ),
)

if __name__ == "__main__":
    sys.exit(run_cli(plugin))
