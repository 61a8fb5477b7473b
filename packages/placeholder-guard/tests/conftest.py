import pytest

from host_sdk.testing import FakeAgent
from placeholder_guard.cli import main
from placeholder_guard.plugin import plugin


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
