"""A plugin that uses every part of the SDK, and misbehaves on request. Its file names it."""

import os
import signal
import sys
import threading
import time
from pathlib import Path

from host_sdk import (
    Ask,
    Deny,
    Model,
    Picture,
    Plugin,
    Remind,
    Replace,
    Steer,
    TextArt,
    Tool,
    ToolError,
    run_cli,
)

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
    if order.do == "notify":
        ctx.notify({"en": "PROBE-NOTICE", "zh": "探针通知"})
    if order.do == "lines":
        return Report(pid=0, word='one "1"\n  two', conversation="", cwd="")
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
        if "NOTIFY" in (change.after or ""):
            ctx.notify("PROBE-NOTICE")
        if "RAISE" in (change.after or ""):
            raise RuntimeError("PROBE-BUG")
    return None


def note_start(call, ctx):
    if "PAIR" in (call.command or ""):
        with ctx.state() as state:
            state[call.id] = call.command


def remind(outcome, ctx):
    if outcome.image:
        return Replace(f"PROBE-IMAGE {Path(outcome.image).stat().st_size} bytes")
    if "swap-me" in outcome.text:
        return Replace("PROBE-REPLACED")
    with ctx.state() as state:
        calls, started = state.get("calls"), state.pop(outcome.call.id, None)
    if started:
        return Remind(f"PROBE-PAIRED {started}")
    return Remind(f"PROBE-REMINDER {calls}") if outcome.call.name == f"{NAME}_act" else None


def read_message(message, ctx):
    sizes = [Path(image).stat().st_size for image in message.images]
    host = f"sees {ctx.host.sees_images}, read-only {ctx.host.read_only}"
    return Remind(f"PROBE-MESSAGE {message.text[-12:]!r} {sizes}, {host}")


def show(fence, ctx):
    if "plain" in fence.source:
        return None
    if ctx.host.shows_fences == "text" or "art" in fence.source:
        return TextArt(f"[{fence.source.upper()}]")
    shape = '<circle cx="300" cy="250" r="200" fill="teal"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="600" height="500">{shape}</svg>'
    return Picture(svg, f"{NAME} {fence.source}")


plugin = Plugin(
    NAME,
    settings=Settings,
    tools=[Tool(f"{NAME}_act", "Act.", Order, act, concurrency_safe=True, read_only=True)],
    guidance=lambda ctx: f"PROBE-GUIDANCE {{{{{ctx.settings.word}}}}}",
    user_message=read_message,
    reads_images=True,
    before_tool=note_start,
    before_write=check,
    fences={NAME: show},
    after_tool=remind,
    turn_end=lambda end, ctx: (
        Steer(f"PROBE-STEER after {end.text}") if "AGAIN" in end.text else None
    ),
)

if __name__ == "__main__":
    sys.exit(run_cli(plugin))
