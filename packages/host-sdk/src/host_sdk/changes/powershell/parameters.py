"""Matches a command's arguments to its parameters, by position or by any prefix of a name."""

from collections.abc import Callable, Iterator

from .session import TRUE, Object, items
from .tokens import Statement, Token

_COMMON = (
    "-force -recurse -whatif -literalpath= -filepath= -inputobject= -encoding= -erroraction="
    " -errorvariable= -warningaction= -outvariable= -filter= -include= -exclude= -width= -stream="
    " -type= -target= -lp= -pspath= -ea="
)
_ALIASES = {
    **dict.fromkeys(["literalpath", "filepath", "lp", "pspath"], "path"),
    **dict.fromkeys(["inputobject", "target"], "value"),
    "type": "itemtype",
}


def bind(
    spec: str, tokens: Statement, evaluate: Callable[[Statement], Object]
) -> dict[str, Object] | None:
    """The value for each parameter, or None when PowerShell would refuse the arguments.

    In `spec`, `a` may go by position, `-b=` only by name, `-c` is a switch, and `...` takes the
    arguments that are left.
    """
    known = {p.strip("-="): p[0] != "-" or p[-1] == "=" for p in f"{spec} {_COMMON}".split()}
    bound: dict[str, Object] = {}
    loose: list[Object] = []
    arguments = group_arguments(tokens)
    for first, *rest in arguments:
        if first.kind != "word" or first.text[0] != "-" or not first.text[1:2].isalpha():
            loose.append(evaluate([first, *rest]))
            continue
        prefix, colon, text = first.text[1:].partition(":")
        prefix = prefix.lower()
        name = prefix if prefix in known else next((n for n in known if n.startswith(prefix)), "")
        value: Object = TRUE
        if colon or known.get(name):
            given = [Token("word", text), *rest] if text else rest
            value = evaluate(given or next(arguments, []))
        bound[name if name in spec.split() else _ALIASES.get(name, name)] = value
    for name in spec.split():
        if name == "..." and loose:
            bound[name], loose = [item for value in loose for item in items(value)], []
        elif loose and name[0] != "-" and name not in bound:
            bound[name] = loose.pop(0)
    return None if loose else bound


def group_arguments(tokens: Statement) -> Iterator[Statement]:
    """An argument ends at a space that has no comma beside it."""
    argument: Statement = []
    for token in tokens:
        if argument and not (token.is_attached or "," in (token.mark, argument[-1].mark)):
            yield argument
            argument = []
        argument.append(token)
    if argument:
        yield argument
