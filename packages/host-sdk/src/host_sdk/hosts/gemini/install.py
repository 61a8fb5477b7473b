"""Gemini CLI keeps hooks and MCP servers in one settings.json."""

import os
from pathlib import Path

from ...install import JsonFile, Plan, Target
from ..hook.install import HookInstaller
from ..hook.layout import GroupedHooks


class GeminiInstaller(HookInstaller):
    layout = GroupedHooks("name")
    timeout_unit = 1000
    note = "A running session needs a restart. A project's hooks run only in a trusted folder."

    def hooks_file(self, target: Target) -> Path:
        home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home()).absolute()
        return (home if target.user else target.project) / ".gemini" / "settings.json"

    def hooks_switch(self, target: Target) -> str | None:
        file = self.hooks_file(target)
        switches = JsonFile(Plan(), file).get(["hooksConfig"], dict)
        is_off = switches.get("enabled") is False or self.plugin.name in switches.get(
            "disabled", ()
        )
        return f"hooksConfig in {file}" if is_off else None

    def outer_projects(self, folder: Path) -> list[Path]:
        return []

    def servers_file(self, target: Target) -> Path:
        return self.hooks_file(target)


INSTALLER = GeminiInstaller
