"""Where a JavaScript or TypeScript file declares a name, and where it only uses one."""

import re
from collections.abc import Iterator

from placeholder_guard.usage.code import Code

NAME = r"(?!\d)[\w$]++"
KEYWORD = (
    r"(?:const\s+enum|const|let|var|function|class|interface|type|enum|namespace)(?:\s*\*\s*|\s+)"
)
_DECLARED = re.compile(
    rf"(?:^|[;{{])[ \t]*+(?:(?:export|default|async|abstract)\s+)*+{KEYWORD}({NAME})"
    r"(?!\s*(?:[,}]|=\s*(?:require|await import)\())(?=\s*(?:[=:;(<{]|extends|implements))",
    re.M,
)
_DESTRUCTURING = re.compile(r"\b(?:const|let|var)\s*[\[{]")
_DESTRUCTURED = re.compile(rf"[\[{{,:.]\s*+({NAME})(?=\s*[]}},=])")
_CLASS = re.compile(rf"\bclass\s+({NAME})(?P<heritage>[^{{;]{{0,300}})\{{")
_MEMBER = re.compile(rf"^[ \t]*+(?:[a-z]+[ \t]+)*\*?({NAME})\s*[(<=]", re.M)

_BEFORE_A_DECLARATION = re.compile(rf"(?<![\w$.])(?:{KEYWORD}|(?:import|as|infer|using)\s)\Z")
_BEFORE_A_PATTERN = re.compile(r"\b(?:const|let|var|import|import type|import [\w$]+,)\Z")
_CONTROL = re.compile(r"\b(?:if|while|switch|for|with|return|await)\Z")
_BEFORE_A_VALUE = re.compile(
    r"(?:[-=(\[{,;:?!&|+*/<)}]|=>|\.\.\.|\A|\b(?:return|await|new|typeof|extends|throw|default|else))\Z"
)
_AFTER_A_VALUE = re.compile(r"[(\[<]|\??\.[\w$(]|!?\s*(?:[]),;}?&|+*/>-]|[=!]==?|\Z)|[ \t]*\n| \{")


def declared(code: Code) -> set[str]:
    """At any depth. Imports don't count, since a global often takes an import's place."""
    names = {match[1] for match in _DECLARED.finditer(code.text)}
    for match in _DESTRUCTURING.finditer(code.text):
        opener = match.end() - 1
        if not re.match(r"\s*=\s*(?:require|await import)\(", code.after(code.end_of(opener))):
            names |= destructured(code, opener)
    return names


def destructured(code: Code, opener: int) -> set[str]:
    return {match[1] for match in code.directly_in(opener, _DESTRUCTURED)}


def bindings(code: Code, name: str) -> list[int]:
    """Every place that may declare the name. In doubt, it does."""
    return [at for at in _bare(code, name) if _may_bind(code, at, at + len(name))]


def uses(code: Code, name: str) -> list[int]:
    """The places that read the name. Keys, attributes and prose in markup don't."""
    return [at for at in _bare(code, name) if _reads(code, at, at + len(name))]


def classes(code: Code) -> dict[str, re.Match[str]]:
    return {match[1]: match for match in _CLASS.finditer(code.text)}


def members(code: Code, heading: re.Match[str]) -> set[str]:
    return {match[1] for match in code.directly_in(heading.end() - 1, _MEMBER)}


def _bare(code: Code, name: str) -> Iterator[int]:
    return (at for at in code.words.get(name, ()) if not code.follows_a_dot(at))


def _reads(code: Code, start: int, end: int) -> bool:
    before, after = code.before(start), code.after(end)
    if before.endswith("<") and code.text[start - 1] == "<":
        return code.text[start].isupper()
    if after.startswith("("):
        # A method's heading looks like a call, up to its closing bracket.
        is_heading = re.match(r" ?[:{]", code.after(code.end_of(end))) and before[-1:] != "?"
        return (not is_heading and not before.endswith(">")) or before.endswith("=>")
    starts_a_line = code.text[start - 1 : start].isspace() and before[-1:] in ")}"
    return bool(
        _BEFORE_A_VALUE.search(before[-10:])
        and _AFTER_A_VALUE.match(after)
        and not re.match(r"\?\s*[:(]", after)
        and (not starts_a_line or after.startswith("."))
    )


def _may_bind(code: Code, start: int, end: int) -> bool:
    before, after = code.before(start), code.after(end).lstrip()
    if _BEFORE_A_DECLARATION.search(before[-20:] + " ") or after.startswith("=>"):
        return True
    if before.endswith((",", "<")) and re.match(r"=(?!=)|extends\b", after):
        return True
    if (
        not before.endswith(("(", "[", "{", ",", ":", "...", " type"))
        or after[:1] not in ")]},:=?;"
    ):
        return False
    # Only the brackets around it tell a parameter from an argument, or a pattern from a value.
    is_a_type = before.endswith(":")
    for opener in code.brackets_around(start):
        outside, following = code.before(opener), code.after(code.end_of(opener)).lstrip()
        if code.text[opener] == "(":
            is_heading = following.startswith(("=>", "{", ":"))
            return is_heading and not is_a_type and not _CONTROL.search(outside[-10:])
        if _BEFORE_A_PATTERN.search(outside[-80:]):
            return True
        if not outside.endswith(("(", "[", "{", ",", ":", "...")):
            break
        is_a_type = False
    # What is left is a later name in `let a, b;`.
    return before.endswith(",") and bool(re.search(r"\b(?:let|var)\s[^;()]*\Z", before))
