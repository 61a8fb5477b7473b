"""Write an agent plugin once in Python; run it in the agent that the user already has."""

from typing import TYPE_CHECKING

from .changes import FileChange
from .commands import Command, run_cli
from .context import Capabilities, Context, Session
from .errors import IncompatibleVersion, ToolError, UserError
from .files import UserDirs, decode_text, write_atomically
from .hooks import Ask, Deny, Remind, ToolCall, ToolOutcome
from .host import Host
from .plugin import Plugin, load_plugins
from .settings import LeanSettings
from .steers import Steer, TurnEnd
from .tools import Tool, ToolResult

if TYPE_CHECKING:
    from .models import Model, UserOnly
else:

    def __getattr__(name):
        # These bring in pydantic, which a hook process can't afford.
        if name in ("Model", "UserOnly"):
            from . import models

            return getattr(models, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Ask",
    "Capabilities",
    "Command",
    "Context",
    "Deny",
    "FileChange",
    "Host",
    "IncompatibleVersion",
    "LeanSettings",
    "Model",
    "Plugin",
    "Remind",
    "Session",
    "Steer",
    "Tool",
    "ToolCall",
    "ToolError",
    "ToolOutcome",
    "ToolResult",
    "TurnEnd",
    "UserDirs",
    "UserError",
    "UserOnly",
    "decode_text",
    "load_plugins",
    "run_cli",
    "write_atomically",
]
