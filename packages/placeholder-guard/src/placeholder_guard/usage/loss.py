"""What each language must be able to say about a changed file."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from placeholder_guard.usage.workspace import File, Workspace


class DanglingUse(NamedTuple):
    name: str
    """The dropped definition. A method is written `Class.method`."""
    defined_in: str
    """The absolute path of the file that lost it."""
    used_in: str
    """The absolute path of a file that still uses or imports it."""
    line: int
    """From 1."""


class Loss(ABC):
    """The definitions that one file lost. Making one reads only that file."""

    extensions: ClassVar[tuple[str, ...]]
    """Of the files whose definitions this class can find."""
    readers: ClassVar[tuple[str, ...]]
    """The extensions of the files that can use those definitions."""

    def __init__(self, old: File, workspace: Workspace) -> None:
        self.path = old.path
        self.workspace = workspace
        self.words: set[str] = set()
        """Another file matters only if it holds one of these. With none, nothing is searched."""

    @abstractmethod
    def uses(self) -> Iterator[DanglingUse]:
        """The uses that are left, once the workspace has been searched for `words`."""

    def _others(self) -> Iterator[File]:
        for file in self.workspace.while_there_is_time(self.workspace.found):
            is_reader = file.path.endswith(self.readers) and file.path != self.path
            if is_reader and any(word in file.text for word in self.words):
                yield file

    def _use(self, name: str, file: File, line: int) -> DanglingUse:
        return DanglingUse(name, self.path, file.path, line)
