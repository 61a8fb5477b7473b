"""What `echo` and `printf` print."""

import re

from .disk import GAP
from .state import Budget

_ESCAPE = r"(?s)\\(0?[0-7]{1,3}|x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|.)"
_LETTERS = dict(zip("abefnrtv\\", "\a\b\x1b\f\n\r\t\v\\", strict=True))
_DIRECTIVE = r"(%%|%[-+ #0-9.]*+[a-zA-Z])"


def unescape(text: str, quotes: bool = False) -> str:
    """Apply backslash escapes. `$'...'` and the template of `printf` have them for quotes too."""

    def character(match: re.Match[str]) -> str:
        code = match[1]
        if code[0] in "01234567":
            return chr(int(code, 8))
        if len(code) > 1:
            return chr(int(code[1:], 16))
        return code if quotes and code in "'\"" else _LETTERS.get(code, match[0])

    return re.sub(_ESCAPE, character, text) if "\\" in text else text


def echo(arguments: list[str]) -> str:
    is_flag = [a[:1] == "-" and a[1:] != "" and not a[1:].strip("neE") for a in arguments]
    count = [*is_flag, False].index(False)
    flags, text = "".join(arguments[:count]), " ".join(arguments[count:])
    return (unescape(text) if "e" in flags else text) + ("" if "n" in flags else "\n")


def printf(arguments: list[str], budget: Budget) -> str:
    template, *values = arguments or [""]
    pieces = re.split(_DIRECTIVE, template) if "%" in template else [template]
    pieces[::2] = [unescape(piece, quotes=True) for piece in pieces[::2]]
    slots = sum(directive != "%%" for directive in pieces[1::2])
    # The template repeats until the values run out.
    rounds = max(1, -(-len(values) // slots)) if slots else 1
    if not budget.allows(rounds * len(template)):
        return GAP
    unused = iter(values)

    def fill(directive: str) -> str:
        if directive == "%%":
            return "%"
        value = next(unused, "")
        return unescape(value) if directive.endswith("b") else value

    return "".join(
        fill(piece) if index % 2 else piece
        for _ in range(rounds)
        for index, piece in enumerate(pieces)
    )
