"""What a host's installer provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..compat import find_program, program_version
from ..plugin import Plugin
from .plan import Plan


class Target(NamedTuple):
    """Where to install: the command line's options."""

    project: Path
    user: bool = False
    profile: str | None = None


class Installation(NamedTuple):
    """A place where a plugin is installed."""

    where: str
    options: str
    """What `install HOST` needs to reach the same place."""
    probe: Callable[[], object]
    """Starts the installed command as the host would. Raises `UserError` if it doesn't answer."""
    settings: Mapping[str, Any] = {}
    """Values set in the host."""
    note: str = ""


class Installer(ABC):
    """One plugin and one host."""

    host: str
    program: str
    """The host's own command."""
    has_profiles = False

    def __init__(self, plugin: Plugin[Any]) -> None:
        self.plugin = plugin

    @abstractmethod
    def supported(self) -> str:
        """The range of host versions."""

    @abstractmethod
    def place(self, target: Target) -> Path:
        """The file or folder to name to the user."""

    @abstractmethod
    def install(self, plan: Plan, target: Target) -> None: ...

    @abstractmethod
    def uninstall(self, plan: Plan, target: Target) -> None: ...

    @abstractmethod
    def installations(self, project: Path) -> Iterator[Installation]: ...

    def locate(self, target: Target) -> Target:
        """The place that the user means: in a subfolder, where the plugin already is."""
        return target

    def installed(self) -> None:  # noqa: B027 (optional)
        """Called once the plan of `install` has been applied."""

    def version(self) -> str | None:
        """The version of the host that would run, if it can be found."""
        program = find_program(self.program)
        return program and program_version(program)
