import os
import subprocess
import sys

import pytest

from guard_samples import CLI, LONG
from host_sdk.testing import FakeAgent
from placeholder_guard.cli import main
from placeholder_guard.plugin import plugin

_GIT_ROLES, _GIT_FIELDS = ("AUTHOR", "COMMITTER"), ("NAME", "EMAIL")


@pytest.fixture
def agent(tmp_path):
    return FakeAgent(plugin, tmp_path)


@pytest.fixture
def command(agent, monkeypatch, capsys):
    """Runs `placeholder-guard` in the agent's workspace: gives the exit code, stdout and stderr."""
    monkeypatch.chdir(agent.workspace)
    for name, value in agent.environment.items():
        monkeypatch.setenv(name, value)

    def run(*arguments):
        return main(list(arguments)), *capsys.readouterr()

    return run


@pytest.fixture
def shell(agent):
    """Really runs a command between its two hooks. Gives the refusal, or what it is told after."""

    def run(script):
        if refusal := agent.before_tool("shell", command=script):
            return refusal
        environment = {"PATH": os.pathsep.join([os.path.dirname(sys.executable), os.defpath])}
        environment |= {f"GIT_{who}_{what}": "test" for who in _GIT_ROLES for what in _GIT_FIELDS}
        environment |= agent.environment
        subprocess.run(["bash", "-ec", script], cwd=agent.workspace, env=environment, check=True)
        return agent.after_tool("shell", command=script)

    return run


@pytest.fixture
def files(agent):
    (agent.workspace / "cli.py").write_text(CLI)
    (agent.workspace / "steps.py").write_text(LONG)
