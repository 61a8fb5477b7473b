"""What one Go file defines, imports and uses."""

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property

from placeholder_guard.usage.code import Code

_NAMES = r"(\w+(?:[ \t]*,[ \t]*\w+)*)"
_PACKAGE = re.compile(r"^[ \t]*package\s+(\w+)", re.M)
_TOP_LEVEL = re.compile(r"^(?:func|type|var|const)\b", re.M)
_DECLARATION = re.compile(rf"^(?:func|type|var|const)[ \t]+{_NAMES}", re.M)
_GROUP = re.compile(r"^(?:type|var|const)[ \t]*(\()", re.M)
_IN_A_GROUP = re.compile(rf"(?:^|(?<=[(;]))[ \t]*+{_NAMES}", re.M)
_METHOD = re.compile(
    r"^func ?\((?:(?P<receiver>\w+) )?\*?(?P<type>\w+)(?:\[[^]\n]*\])?\) ?(?P<name>\w+)\(", re.M
)
_STRUCT = re.compile(r"^type (\w+)(?:\[.*\])? struct ?\{", re.M)
_EMBEDDED = re.compile(r'(?:^|(?<=[{;]))[ \t]*+([*\w.]+)(?:\[.*\])?[ \t"]*(?:$|[;}])', re.M)
_IMPORTS = re.compile(r'^import\s*(?:\([^)]*\)|[\w. ]*"+)', re.M)
_IMPORT = re.compile(r'(?:(?!import\b)(?<!\w)(?P<alias>\w+|\.)[ \t]*)?(?P<path>"+)')
_BEFORE_A_LOCAL = re.compile(r"\b(?:var|const|type|goto|break|continue)\Z")
# A local name is followed by `:=`, or by its type.
_AFTER_A_LOCAL = re.compile(r"(?:,\s*\w+)*(?: ?:=|[ \t]+(?:[\w\[]|\*\S|<-chan|\.\.\.))")


class GoSource(Code):
    @cached_property
    def package(self) -> str:
        match = _PACKAGE.search(self.text)
        return match[1] if match else ""

    @cached_property
    def definitions(self) -> set[str]:
        """The names that the package's other files see. A method is `Type.method`."""
        lists = list(_DECLARATION.finditer(self.text))
        for group in _GROUP.finditer(self.text):
            lists += self.directly_in(group.start(1), _IN_A_GROUP)
        methods = {f"{match['type']}.{match['name']}" for match in _METHOD.finditer(self.text)}
        return methods | {name.strip() for names in lists for name in names[1].split(",")}

    @cached_property
    def imports(self) -> list[tuple[str | None, str]]:
        """Each import's alias and path."""
        blocks = _IMPORTS.finditer(self.text)
        matches = (
            match for block in blocks for match in _IMPORT.finditer(self.text, *block.span())
        )
        return [(match["alias"], self.string(match, "path")) for match in matches]

    @cached_property
    def plain_structs(self) -> dict[str, str]:
        """The fields of each struct that embeds nothing, and so inherits no method."""
        bodies = {match[1]: match.end() - 1 for match in _STRUCT.finditer(self.text)}
        return {
            name: self.inside(body)
            for name, body in bodies.items()
            if not any(self.directly_in(body, _EMBEDDED))
        }

    def may_import(self, name: str) -> bool:
        """A package's name is some part of its path, as in `math/rand/v2` or `yaml.v3`."""
        return any(
            alias == "." or (name in re.findall(r"\w+", alias or path) and f"{name}." in self.text)
            for alias, path in self.imports
        )

    def uses(self, name: str) -> list[int]:
        """The uses in those declarations that have no parameter, field or variable of that name."""
        uses, shadowed = [], set()
        for offset in self.bare(name):
            before, after = self.before(offset), self.after(offset + len(name))
            line = self.text[self.text.rfind("\n", 0, offset) + 1 : offset].strip()
            bracket = next(self.brackets_around(offset), None)
            opened_by = "" if bracket is None else self.before(bracket)
            declaration = bisect(self._declarations, offset)
            is_key = after.startswith(":") and not line.startswith("case")
            is_method = after.startswith("(") and (
                before.endswith(")") if bracket is None else opened_by.endswith("interface")
            )
            if _BEFORE_A_LOCAL.search(line or opened_by) or _AFTER_A_LOCAL.match(after):
                shadowed.add(declaration)
            elif declaration and not (is_key or is_method):
                uses.append((declaration, offset))
        return [offset for declaration, offset in uses if declaration not in shadowed]

    def receiver_uses(self, owner: str, name: str) -> Iterator[int]:
        """Where a method of the type calls this one on its own receiver."""
        for method in _METHOD.finditer(self.text) if name in self.text else ():
            if method["type"] == owner and (receiver := method["receiver"]):
                later = self._declarations[bisect(self._declarations, method.start()) :]
                span = method.end(), later[0] if later else len(self.text)
                rebound = re.compile(rf"\b{receiver}{_AFTER_A_LOCAL.pattern}")
                if not rebound.search(self.text, *span):
                    calls = re.compile(rf"(?<![\w.]){receiver}\.{name}\b")
                    yield from (call.start() for call in calls.finditer(self.text, *span))

    @cached_property
    def _declarations(self) -> list[int]:
        return [match.start() for match in _TOP_LEVEL.finditer(self.text)]
