"""Times the SDK alone: dispatch, state, and reading changes at growing sizes."""

import tempfile
import timeit

from host_sdk import Model, Plugin, Tool
from host_sdk.testing import FakeAgent


class Empty(Model):
    pass


def count(outcome, ctx):
    with ctx.state() as state:
        state["n"] = state.get("n", 0) + 1


def milliseconds(job):
    timer = timeit.Timer(job)
    number, _ = timer.autorange()
    return 1000 * min(timer.repeat(3, number)) / number


def writing_calls(agent, size):
    """Each way to change a file, on a text of this many lines."""
    lines = [f"value_{n} = compute({n})" for n in range(size)]
    text = "\n".join(lines)
    (agent.workspace / "f").write_text(text, encoding="utf-8")
    hunks = "".join(f"@@\n-{line}\n+changed\n" for line in lines[::10])
    return {
        "write": ("write", {"path": "f", "content": text}),
        "edit": ("edit", {"path": "f", "old_string": lines[-1], "new_string": "changed"}),
        "patch of every tenth line": ("patch", {"patch": f"*** Update File: f\n{hunks}"}),
        "shell heredoc": ("shell", {"command": f"cat > f <<'EOF'\n{text}\nEOF"}),
        "shell append of each line": (
            "shell",
            {"command": "\n".join(f"echo '{line}' >> f" for line in lines)},
        ),
    }


def main(folder):
    tool = Tool("nothing", "Does nothing.", Empty, lambda arguments, ctx: arguments)
    plugin = Plugin("idle", tools=[tool], before_write=lambda *_: None, after_tool=count)
    agent = FakeAgent(plugin, folder)
    print("| Dispatch | ms |\n|---|--:|")
    print(f"| A tool call | {milliseconds(lambda: agent.call('nothing')):.3f} |")
    print(f"| A hook that updates its state | {milliseconds(agent.after_tool):.3f} |")

    sizes, rows = (300, 3000, 30000), {}
    for size in sizes:
        for name, (tool, arguments) in writing_calls(agent, size).items():
            time = milliseconds(lambda t=tool, a=arguments: agent.before_tool(t, **a))
            rows.setdefault(name, []).append(f"{time:.2f}")
    print(f"\n| Call to `FileChange`, ms | {' | '.join(f'{size:,} lines' for size in sizes)} |")
    print(f"|---|{'--:|' * len(sizes)}")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
