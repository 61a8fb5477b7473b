"""Gemini CLI keeps hooks and MCP servers in one settings.json."""

import os
from pathlib import Path

from ...install import Target
from ..command_hooks.install import HookInstaller


class GeminiInstaller(HookInstaller):
    host = program = "gemini"
    label_field = "name"
    timeout_unit = 1000
    note = "A running session needs a restart. A project's hooks run only in a trusted folder."

    def supported(self) -> str:
        return ">=0.60,<1"

    def hooks_file(self, target: Target) -> Path:
        home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home()).absolute()
        return (home if target.user else target.project) / ".gemini" / "settings.json"

    def servers_file(self, target: Target) -> Path:
        return self.hooks_file(target)
