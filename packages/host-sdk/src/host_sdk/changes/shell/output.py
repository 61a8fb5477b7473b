"""What `echo` and `printf` print."""

import re

from .scope import GAP
from .syntax import unescape

_ECHO_FLAGS = re.compile(r"-[neE]+")
_DIRECTIVE = re.compile(r"%%|%[-+ #0-9.]*+[a-zA-Z]")
_MAX_CHARS = 16 * 1024 * 1024


def echo(arguments: list[str]) -> str:
    count = next((i for i, a in enumerate(arguments) if not _ECHO_FLAGS.fullmatch(a)), None)
    count = len(arguments) if count is None else count
    flags, text = "".join(arguments[:count]), " ".join(arguments[count:])
    return (unescape(text) if "e" in flags else text) + ("" if "n" in flags else "\n")


def printf(arguments: list[str]) -> str:
    if arguments[:1] == ["--"]:
        arguments = arguments[1:]
    if not arguments or arguments[0] == "-v":
        return ""
    template, values = unescape(arguments[0]), iter(arguments[1:])
    slots = sum(directive != "%%" for directive in _DIRECTIVE.findall(template))
    # The template repeats until the values run out.
    rounds = max(1, -(-(len(arguments) - 1) // slots)) if slots else 1
    if rounds * len(template) > _MAX_CHARS:
        return GAP

    def fill(directive: re.Match[str]) -> str:
        if directive[0] == "%%":
            return "%"
        value = next(values, "")
        return unescape(value) if directive[0].endswith("b") else value

    return "".join(_DIRECTIVE.sub(fill, template) for _ in range(rounds))
