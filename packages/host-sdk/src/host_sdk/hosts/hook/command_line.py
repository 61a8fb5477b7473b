"""A hook's command line, for the shell that its host runs it in.

Each line has a second half, which speaks when the program is broken or gone.
"""

import re
import shlex
import shutil
from collections.abc import Sequence

from .process import REFUSED


class PosixShell:
    name = "bash"

    def line(self, argv: Sequence[str], *, refusal: str = "", reply: str = "") -> str:
        """On failure it refuses the call with `refusal`, or else prints `reply`."""
        fallback = f"printf '%s\\n' {self._quote(refusal or reply)}"
        if refusal:
            fallback = f"{{ {fallback} >&2; exit {REFUSED}; }}"
        return f"{' '.join(map(self._quote, argv))} || {fallback}"

    def trial(self, line: str) -> list[str]:
        """How to run a line without its second half, whose words would hide the cause."""
        return [shutil.which("sh") or "/bin/sh", "-c", re.split(r" \|\| (?:\{ )?printf ", line)[0]]

    @staticmethod
    def _quote(text: str) -> str:
        # Gemini CLI expands $NAME in its settings before any shell sees them, quoted or not.
        return shlex.quote(text).replace("$", "$''")


class PowerShell:
    """A quoted path is only a string there, unless `&` comes before it."""

    name = "powershell"
    _CHECK = "; if (-not $?) { throw } } catch { "

    def line(self, argv: Sequence[str], *, refusal: str = "", reply: str = "") -> str:
        stream, text, code = ("Error", refusal, REFUSED) if refusal else ("Out", reply, 0)
        fallback = f"[Console]::{stream}.WriteLine({self._quote(text)}); exit {code}"
        return f"try {{ & {' '.join(map(self._quote, argv))}{self._CHECK}{fallback} }}"

    def trial(self, line: str) -> list[str]:
        program = shutil.which("pwsh") or "powershell"
        command = line.removeprefix("try { ").partition(self._CHECK)[0]
        return [program, "-NoProfile", "-NonInteractive", "-Command", command]

    @staticmethod
    def _quote(text: str) -> str:
        # Curly quotes end a string too. Windows would strip a double quote from the command line.
        quoted = "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text) + "'"
        split = quoted.replace("$", "$'+'").replace('"', "'+[char]34+'")
        return quoted if split == quoted else f"({split})"
