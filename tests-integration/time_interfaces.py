"""Times each plugin through each interface, and prints the tables of docs/performance.md."""

import asyncio
import json
import os
import random
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from mcp import Client, StdioServerParameters
from PIL import Image

from host_sdk import Host, Session, ToolCall, UserDirs, load_plugins
from host_sdk.changes import write_tool
from rig.bridge import bridge
from rig.dsh import Dsh
from rig.machine import BIN, PLUGINS, Machine
from rig.model import ScriptedModel
from rig.samples import SCREENSHOT


async def medians(jobs, rounds):
    """Milliseconds for each job. They take turns, so that a slow moment costs all alike."""
    times = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name in random.sample(list(jobs), len(jobs)):
            started = time.perf_counter()
            if asyncio.iscoroutine(result := jobs[name]()):
                await result
            times[name].append(1000 * (time.perf_counter() - started))
    return {name: statistics.median(values[1:]) for name, values in times.items()}


def table(title, rows):
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    print(f"\n| {title} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name, row in rows.items():
        cells = (f"{row[c]:,.{2 if row[c] < 10 else 0}f}" if c in row else "" for c in columns)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def flow(size):
    nodes = [{"id": f"n{n}", "label": f"Stage {n} of the job"} for n in range(size)]
    edges = [{"from": f"n{(n - 1) * 2 // 3}", "to": f"n{n}"} for n in range(1, size)]
    return {"alt": "Flow", "spec": {"kind": "flow", "title": "Job", "nodes": nodes, "edges": edges}}


def screenshots(machine, count):
    with Image.open(SCREENSHOT) as one:
        stack = Image.new("RGB", (one.width, one.height * count))
        for n in range(count):
            stack.paste(one, (0, one.height * n))
    stack.save(path := machine.workspace / f"{count}.png")
    return {"imagePath": str(path)}


def rewrite(machine, lines):
    code = Path(asyncio.__file__).with_name("base_events.py").read_text("utf-8").splitlines(True)
    old = (code * 2)[:lines]
    new = [
        *old[: lines // 2],
        "        # Close it first.\n        self.close()\n",
        *old[lines // 2 + 1 :],
    ]
    return {"file_path": str(machine.put(f"{lines}.py", "".join(old))), "content": "".join(new)}


async def time_tool(machine, host, plugin, tool, arguments, rounds):
    session = Session("python", str(machine.workspace))
    server = StdioServerParameters(
        command=str(BIN / plugin), args=["mcp"], env=machine.env, cwd=machine.workspace
    )
    async with AsyncExitStack() as stack:
        request = stack.enter_context(bridge(machine, plugin))
        client = await stack.enter_async_context(Client(server))
        jobs = {
            "Python": lambda: host.call(tool, arguments, session),
            "DSH bridge": lambda: request("call", tool, arguments),
            "MCP": lambda: client.call_tool(tool, arguments),
        }
        warm = await medians(jobs, rounds)
    cold = {"New process": lambda: machine.run(plugin, "call", tool, json.dumps(arguments))}
    return warm | await medians(cold, 5)


async def time_guard(machine, host, arguments):
    session, call = Session("python", str(machine.workspace)), ToolCall("write", arguments)
    assert host.before_tool(call, session) is None
    event = {"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": arguments}
    hook = ("placeholder-guard", "hook", "claude-code")
    with bridge(machine, "placeholder-guard") as request:
        jobs = {
            "Python": lambda: host.before_tool(call, session),
            "DSH bridge": lambda: request("beforeTool", "write", arguments),
        }
        warm = await medians(jobs, 200)
    cold = {"New process": lambda: machine.run(*hook, stdin=json.dumps(event))}
    return warm | await medians(cold, 30)


async def time_calls(machine):
    dirs = UserDirs(*[str(machine.home)] * 3)
    host, rows = Host(load_plugins(), writers={"write": write_tool("file_path")}, dirs=dirs), {}
    for name, *job in [
        (
            "A missing image, so only the interface",
            "vision-ocr",
            "ocr_image",
            {"imagePath": "none"},
            500,
        ),
        ("Draw and store a flow of 4 nodes", "inline-figures", "draw_figure", flow(4), 60),
        ("Draw and store a flow of 40 nodes", "inline-figures", "draw_figure", flow(40), 20),
        ("Read a screenshot of 12 lines", "vision-ocr", "ocr_image", screenshots(machine, 1), 20),
        ("Read one 10 times as long", "vision-ocr", "ocr_image", screenshots(machine, 10), 5),
    ]:
        rows[name] = await time_tool(machine, host, *job)
    for lines in (300, 3000):
        rows[f"Check and back up a write of {lines:,} lines"] = await time_guard(
            machine, host, rewrite(machine, lines)
        )
    table("One call, ms", rows)


async def time_starts(machine):
    event = json.dumps({"hook_event_name": "PostToolUse", "tool_name": "Read"})
    jobs = {
        "`python -c pass`": lambda: machine.run(BIN / "python", "-c", "pass"),
        **{f"`{p} --help`": lambda p=p: machine.run(p, "--help") for p in PLUGINS},
        "`inline-figures hook`, after a tool": lambda: machine.run(
            "inline-figures", "hook", "codex", stdin=event
        ),
    }
    times = await medians(jobs, 40)
    bare = times["`python -c pass`"]
    table("Start-up", {name: {"ms": ms, "Times bare": ms / bare} for name, ms in times.items()})


async def time_dsh(root, model):
    hosts = {}
    for name, plugins in {"No plugin": (), "All three": PLUGINS}.items():
        (root / name).mkdir()
        hosts[name] = Dsh(Machine(root / name, model))
        hosts[name].install(*plugins)
    times = await medians({name: dsh.run for name, dsh in hosts.items()}, 12)
    table(
        "DSH",
        {
            "Start, one turn and exit, ms": times
            | {"Added": times["All three"] - times["No plugin"]}
        },
    )


async def main():
    with tempfile.TemporaryDirectory() as folder, ScriptedModel() as model:
        machine = Machine(Path(folder), model)
        os.environ["HOME"] = str(machine.home)
        await time_calls(machine)
        await time_starts(machine)
        await time_dsh(Path(folder), model)
        model.shutdown()


if __name__ == "__main__":
    asyncio.run(main())
