"""Where Claude Code keeps the settings that are not committed."""

import os
from pathlib import Path

from ...install import JsonFile, Plan, Target, git
from ..command_hooks.install import HookInstaller


class ClaudeCodeInstaller(HookInstaller):
    host = "claude-code"
    program = "claude"
    closed_fields = {"onFailure": "block"}  # noqa: RUF012 (never changed)
    # Otherwise a turn starts without the tools of a server that is slow to start.
    server_fields = {"alwaysLoad": True}  # noqa: RUF012 (never changed)

    def supported(self) -> str:
        return ">=2.1,<3"

    def hooks_file(self, target: Target) -> Path:
        if target.user:
            return (_chosen_folder() or Path.home() / ".claude") / "settings.json"
        return target.project / ".claude" / "settings.local.json"

    def hooks_switch(self, target: Target) -> str | None:
        path = self.hooks_file(target)
        for file in (path, path.with_name("settings.json")):
            if JsonFile(Plan(), file).get([], dict).get("disableAllHooks"):
                return f"disableAllHooks in {file}"
        return None

    def outer_projects(self, folder: Path) -> list[Path]:
        # A linked worktree shares the private settings of the main one.
        return [*super().outer_projects(folder), *filter(None, [git.main_tree(folder)])]

    def servers_file(self, target: Target) -> Path:
        # Not the project's .mcp.json, which is meant to be committed.
        return (_chosen_folder() or Path.home()) / ".claude.json"

    def servers_keys(self, target: Target) -> list[str]:
        if target.user:
            return ["mcpServers"]
        project = git.main_tree(target.project) or target.project
        return ["projects", project.as_posix(), "mcpServers"]


def _chosen_folder() -> Path | None:
    folder = os.environ.get("CLAUDE_CONFIG_DIR")
    return Path(folder).absolute() if folder else None
