"""Codex keeps hooks in hooks.json and MCP servers in config.toml."""

import os
import tomllib
from pathlib import Path

from ...errors import UserError
from ...files import UserDirs
from ...install import Plan, Target
from ..command_hooks.dialect import Json
from ..command_hooks.install import HookInstaller

_TRUST = (
    "Codex skips hooks that you have not trusted, without a word. Start codex, trust the project"
    " if it asks, then open /hooks and trust this plugin's entries: one set only, if it is"
    " installed for both the project and the user."
)
_SERVER_OPTIONS = {
    "omit_tools_from": ["deferred"],  # shown to the model, not hidden behind tool search
    # Codex clears a server's environment, and the server must find the same files as the hooks.
    "env_vars": [f"XDG_{kind.upper()}_HOME" for kind in UserDirs._fields],
}


class CodexInstaller(HookInstaller):
    host = program = "codex"
    note = _TRUST

    def supported(self) -> str:
        return ">=0.170,<1"

    def standing_note(self) -> str:
        return _TRUST

    def hooks_file(self, target: Target) -> Path:
        home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex").absolute()
        return (home if target.user else target.project / ".codex") / "hooks.json"

    def servers_file(self, target: Target) -> Path:
        return self.hooks_file(target).with_name("config.toml")

    def server(self, plan: Plan, target: Target) -> Json | None:
        path = self.servers_file(target)
        try:
            config = tomllib.loads((plan.read(path) or b"").decode("utf-8-sig"))
            server: Json | None = config.get("mcp_servers", {}).get(self.plugin.name)
        except (ValueError, AttributeError) as error:
            raise UserError(
                f"{path} is not a valid config ({error}). Repair it and try again;"
                " nothing was changed"
            ) from error
        return server

    def set_server(self, plan: Plan, target: Target, server: Json | None) -> None:
        from .toml_file import with_table

        path, present = self.servers_file(target), self.server(plan, target) or {}
        wanted = server and _SERVER_OPTIONS | present | server
        if wanted != present:
            text = with_table(
                (plan.read(path) or b"").decode(), "mcp_servers", self.plugin.name, wanted
            )
            plan.put(path, text.encode() if text or path.is_symlink() else None)
