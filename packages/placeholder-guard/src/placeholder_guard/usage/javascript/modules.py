"""What a JavaScript or TypeScript module exports, and what it takes from others."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from placeholder_guard.usage.javascript import names
from placeholder_guard.usage.javascript.names import KEYWORD, NAME
from placeholder_guard.usage.javascript.script import Script

DEFAULT = "default"
# Keys of `module.exports` that hide the names they bring: a spread, a computed or a quoted key.
_NOT_NAMES = {"...", "[", '"'}

_EXPORT = re.compile(
    rf"\bexport\s+(?:(?:declare|async|abstract)\s+)*(?:{KEYWORD}|import\s+|\*\s*as\s+)({NAME})"
    rf"|\bexport\s+(default)\b|\bexports\.({NAME})\s*=(?!=)"
)
_EXPORT_LIST = re.compile(r"\bexport\s*(?:type\s*)?\{([^{}]*)\}")
_EXPORT_PATTERN = re.compile(r"\bexport\s+(?:const|let|var)\s*[\[{]")
_EXPORT_OBJECT = re.compile(r"\bmodule\.exports\s*=\s*\{")
_KEY = re.compile(rf"[{{,]\s*+(?:(?:async|get|set)\s+)?\*?({NAME}|\.\.\.|[\[\"])")
_LATER_VARIABLE = re.compile(rf",\s*+({NAME})\s*[=:,;]")
_DEFAULT_NAME = re.compile(rf"\bexport\s+default\s+(?:async\s+)?(?:{KEYWORD})?({NAME})\s*[;(<{{\n]")
_UNLISTED_EXPORTS = re.compile(
    r"\bexport\s*(?:type\s*)?(?:\*\s*from|=)|\bmodule\.exports\s*=\s*+(?!\{)|\bexports\["
    r"|[(,]\s*(?:module\.)?exports\s*[,)]"
)

_FROM = re.compile(
    r"\b(?P<verb>import|export)\b\s*+(?:type\s+(?!from\b))?"
    rf"(?:(?P<default>{NAME})\s*+,?\s*+)?"
    rf"(?:(?P<list>\{{[^{{}}]*\}})|\*\s*as\s+(?P<namespace>{NAME}))?\s*from\s*(?P<path>\"+)"
)
_REQUIRE = re.compile(
    rf"(?:\b(?:const|let|var|import)\s*+(?:(?P<list>\{{[^{{}}]*\}})|(?P<namespace>{NAME}))\s*=\s*)?"
    rf"\b(?:require|await\s+import)\((?P<path>\"+)\)(?:\.(?P<member>{NAME})|(?P<more>[(\[]))?"
)
_LISTED = re.compile(rf"[{{,]\s*+(?:type\s+(?!as\b))?({NAME})(?!\s*=)")


class Import(NamedTuple):
    specifier: str
    name: str
    offset: int


def exports(code: Script) -> set[str]:
    found = {match[match.lastindex or 0] for match in _EXPORT.finditer(code.text)}
    for match in _EXPORT_LIST.finditer(code.text):
        found |= {item.split()[-1] for item in match[1].split(",") if item.strip()}
    for match in _EXPORT_PATTERN.finditer(code.text):
        found |= names.destructured(code, match.end() - 1)
    for match in _EXPORT_OBJECT.finditer(code.text):
        found |= {key[1] for key in code.directly_in(match.end() - 1, _KEY)}
    return found


def lost_exports(before: Script, after: Script) -> set[str]:
    kept = exports(after)
    lost = exports(before) - kept - _NOT_NAMES
    if "module.exports" in after.text:
        lost.discard(DEFAULT)
    if lost and (kept & _NOT_NAMES or _UNLISTED_EXPORTS.search(after.text)):
        return set()
    return lost and lost - {match[1] for match in after.directly_in(None, _LATER_VARIABLE)}


def default_name(code: Script) -> str:
    """What people call the default export."""
    match = _DEFAULT_NAME.search(code.text)
    return match[1] if match and match[1] in names.declared(code) else DEFAULT


def imports(code: Script) -> Iterator[Import]:
    for match in (*_FROM.finditer(code.text), *_REQUIRE.finditer(code.text)):
        specifier, groups = code.string(match, "path"), match.groupdict()
        if groups.get("default"):
            yield Import(specifier, DEFAULT, match.start())
        if groups.get("member"):
            yield Import(specifier, match["member"], match.start("member"))
        elif groups.get("more"):
            continue
        elif match["list"]:
            for item in _LISTED.finditer(code.text, *match.span("list")):
                yield Import(specifier, item[1], item.start(1))
        elif (alias := match["namespace"]) and len(names.bindings(code, alias)) == 1:
            member = rf"(?<![\w$.]){re.escape(alias)}\.({NAME})(?!\s*=[^=])"
            for use in re.finditer(member, code.text):
                yield Import(specifier, use[1], use.start())
