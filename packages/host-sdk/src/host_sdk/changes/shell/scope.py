"""What a shell knows as it goes, its folder and variables, and so what its words stand for."""

import os
import re

from ...files import nearest_folder_with
from ..draft import resolve
from .syntax import Expansion, Word

GAP = "\0"
"""Stands in a text for any amount that the script doesn't show. No script can contain it."""

_MAX_PATH_CHARS = 4096
_MAX_EXPANDED_CHARS = 1024 * 1024
_ASK_FOR_TOP = ["git", "rev-parse", "--show-toplevel"]
_SUBSTITUTION = re.compile(r"\$\((.*)\)|`(.*)`", re.DOTALL)


class Scope:
    """A path that can't be worked out keeps its spelling, `$DIR/a.py`, and so is a new file."""

    def __init__(self, cwd: str) -> None:
        self.variables = {"HOME": os.path.expanduser("~"), "PWD": cwd}
        self.pushed: list[str] = []
        self._expanded = 0

    @property
    def cwd(self) -> str:
        return self.variables["PWD"]

    def enter(self, folder: str | None) -> None:
        self.variables |= {"OLDPWD": self.cwd, "PWD": folder or os.path.join(os.sep, "$PWD")}

    def assign(self, name: str, word: Word | None) -> None:
        """Set a variable, or with None, note that it could now be anything."""
        if name != "PWD":
            self.variables[name] = GAP if word is None else self.text(word)

    def text(self, word: Word) -> str:
        """A word as a file's content. An outside variable is taken to be short, and kept as is."""
        alone = all(isinstance(part, Expansion) or not part.strip() for part in word)
        pieces = []
        for index, part in enumerate(word):
            value = self._value(part)
            if value is None and isinstance(part, Expansion):
                is_short = part.variable and not (alone or _fills_a_line(word, index))
                value = part.source if is_short else GAP
            pieces.append(value or "")
        return "".join(pieces)

    def spell(self, word: Word) -> str:
        """A word as a name or an option."""
        return "".join(part if isinstance(part, str) else self._name(part) for part in word)

    def path(self, word: Word) -> str | None:
        name = self.spell(word)
        joined = os.path.join(self.cwd, name)
        if not name or GAP in name or len(joined) > _MAX_PATH_CHARS:
            return None
        # The parent of an unknown folder is unknown too, not the folder before it.
        return None if re.search(r"[$`].*/\.\.(/|$)", joined) else resolve(self.cwd, name)

    def _name(self, part: Expansion) -> str:
        value = self._value(part)
        if value is None and part.variable:
            value = os.environ.get(part.variable)  # the host's, which its shell inherits
        return part.source if value is None or GAP in value else value

    def _value(self, part: str | Expansion) -> str | None:
        if isinstance(part, str):
            return part
        if substitution := _SUBSTITUTION.fullmatch(part.source):
            return self._output_of((substitution[1] or substitution[2] or "").split())
        value = self.variables.get(part.variable or "")
        self._expanded += len(value or "")  # `a=$a$a` doubles each time
        return value if self._expanded <= _MAX_EXPANDED_CHARS else GAP

    def _output_of(self, command: list[str]) -> str | None:
        if command == ["pwd"]:
            return self.cwd
        return nearest_folder_with(self.cwd, ".git") if command == _ASK_FOR_TOP else None


def _fills_a_line(word: Word, index: int) -> bool:
    before = word[index - 1] if index else "\n"
    after = word[index + 1] if index + 1 < len(word) else "\n"
    return (
        isinstance(before, str)
        and isinstance(after, str)
        and before.rstrip(" \t").endswith(("\n", "\\n"))
        and after.lstrip(" \t").startswith(("\n", "\r", "\\n"))
    )
