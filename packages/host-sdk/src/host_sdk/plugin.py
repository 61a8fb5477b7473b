"""The declaration of a plugin."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Generic

from .context import Context, S
from .errors import UserError
from .hooks import AfterTool, BeforeTool, BeforeWrite
from .settings import LeanSettings
from .steers import AtTurnEnd
from .tools import Tool


class Plugin(Generic[S]):
    """Everything that a plugin adds to a host. Adapters register only the parts that are given.

    `name` is also the name of its distribution, its command and its section in the settings.
    `settings` is a pydantic model whose fields all have defaults, or a `LeanSettings`.
    `tools` may be a function, so that hook processes need not import the tools' models.
    `before_tool` sees every call; `before_write` sees the file changes of a call that has some.
    `self_check` does the main job once for `doctor`, and says what worked or raises `UserError`.
    """

    def __init__(
        self,
        name: str,
        *,
        description: str = "",
        settings: type[S] | LeanSettings[S] | None = None,
        tools: Sequence[Tool[Any]] | Callable[[], Sequence[Tool[Any]]] = (),
        guidance: str | Callable[[Context[S]], str] = "",
        before_tool: BeforeTool[S] | None = None,
        before_write: BeforeWrite[S] | None = None,
        after_tool: AfterTool[S] | None = None,
        turn_end: AtTurnEnd[S] | None = None,
        self_check: Callable[[Context[S]], str] | None = None,
    ) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9-]*", name):
            raise ValueError(f"plugin name {name!r}: use lower-case letters, digits and hyphens")
        self.name = name
        self.description = description
        self.settings = settings
        self.guidance = guidance
        self.before_tool = before_tool
        self.before_write = before_write
        self.after_tool = after_tool
        self.turn_end = turn_end
        self.self_check = self_check
        self._tools = tools

    @cached_property
    def tools(self) -> Sequence[Tool[Any]]:
        return self._tools() if callable(self._tools) else self._tools

    @property
    def guards(self) -> bool:
        """Whether it can refuse calls. If such a plugin can't answer, file writes are refused."""
        return bool(self.before_tool or self.before_write)


def load_plugins(*names: str) -> list[Plugin[Any]]:
    """Installed plugins by name, or all of them, from the entry-point group `host_sdk.plugins`."""
    from importlib.metadata import entry_points

    from .compat import check_sdk

    installed = {entry.name: entry for entry in entry_points(group="host_sdk.plugins")}
    plugins = []
    for name in names or sorted(installed):
        if name not in installed:
            others = ", ".join(sorted(installed)) or "none"
            raise UserError(f"the plugin {name} is not installed here (installed: {others})")
        check_sdk(name)
        plugins.append(installed[name].load())
    return plugins
