"""The work of one process in the parallel test. Child processes import it by name."""

from guard_samples import LONG, SHORT
from host_sdk.testing import FakeAgent
from placeholder_guard.plugin import plugin


def confirm_own_and_shared(folder, number):
    agent = FakeAgent(plugin, folder)
    (agent.workspace / f"{number}.py").write_text(f"# {number}\n{LONG}")
    refused = [bool(agent.write(f"{number}.py", SHORT)) for _ in range(2)]
    return refused, agent.before_tool("write", path="shared.py", content=SHORT) is None
