"""One adapter a host. Each translates, installs, and declares what its host can do."""

from typing import TYPE_CHECKING, Any

from ..plugin import Plugin

if TYPE_CHECKING:
    from ..install import Installer

INSTALLERS = {
    "dsh": "dsh.install:DshInstaller",
    "claude-code": "claude_code.install:ClaudeCodeInstaller",
    "codex": "codex.install:CodexInstaller",
    "gemini": "gemini.install:GeminiInstaller",
}
HOOK_HOSTS = ("claude-code", "codex", "gemini")
"""Hosts with command hooks. Each one's package has a `DIALECT`."""


def installer_for(host: str, plugin: Plugin[Any]) -> "Installer":
    from pkgutil import resolve_name

    installer: Installer = resolve_name(f"{__name__}.{INSTALLERS[host]}")(plugin)
    return installer
