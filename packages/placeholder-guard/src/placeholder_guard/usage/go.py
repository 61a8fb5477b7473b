"""Go: the files of a package share their names, and other packages write `package.Name`."""

import os
import re
from collections.abc import Iterator
from glob import escape, glob

from placeholder_guard.usage.code import Code
from placeholder_guard.usage.loss import DanglingUse, Loss
from placeholder_guard.usage.workspace import File, Workspace, folders_above, read, read_today

# Projects define the newer built-ins for themselves, and drop them when they upgrade.
_NEEDS_NO_DEFINITION = {"_", "init", "main", "any", "clear", "comparable", "max", "min"}

_NAMES = r"(\w+(?:[ \t]*,[ \t]*\w+)*)"
_PACKAGE = re.compile(r"^\s*package\s+(\w+)", re.M)
_DECLARATION = re.compile(rf"^[ \t]*(?:func|type|var|const)[ \t]+{_NAMES}", re.M)
_GROUP = re.compile(r"^[ \t]*(?:type|var|const)[ \t]*(\()", re.M)
_IN_A_GROUP = re.compile(rf"(?:^|(?<=[(;]))[ \t]*{_NAMES}", re.M)
_METHOD = re.compile(
    r"^func ?\((?:(?P<receiver>\w+) )?\*?(?P<type>\w+)(?:\[[^]\n]*\])?\) ?(?P<name>\w+)\(", re.M
)
_EMBEDDED = re.compile(r'(?:^|(?<=[{;]))[ \t]*([*\w.]+)(?:\[.*\])?[ \t"]*(?:$|[;}])', re.M)
_IMPORTS = re.compile(r'^import\s*(?:\([^)]*\)|[\w. ]*"+)', re.M)
_IMPORT = re.compile(r'(?:(?!import\b)(?<!\w)(?P<alias>\w+|\.)[ \t]*)?(?P<path>"+)')
# A local name is followed by `:=`, or by its type.
_AFTER_A_LOCAL = re.compile(r"(?:, ?\w+)*(?: ?:=|[ \t]+(?:[\w\[]|\*\S|<-chan|\.\.\.))")


class GoLoss(Loss):
    extensions = readers = (".go",)

    def __init__(self, old: File, workspace: Workspace) -> None:
        super().__init__(old, workspace)
        self._names: set[str] = set()
        self._methods: set[tuple[str, str]] = set()
        before, today = Code(old), read_today(old.path)
        self._package = _package_of(before)
        if today is None:
            return
        after = Code(today)
        self._names = _definitions(before) - _definitions(after) - _NEEDS_NO_DEFINITION
        self._methods = _methods(before) - _methods(after)
        if not (self._names or self._methods):
            return
        self._siblings = self._read_package()
        for code in self._siblings:
            self._names -= _definitions(code)
            self._methods -= _methods(code)
        if not all(code.is_whole for code in self._siblings):
            self._names, self._methods = set(), set()
        if self._package != "main" and not self.path.endswith("_test.go"):
            self.words = {name for name in self._names if name[0].isupper()}

    def uses(self) -> Iterator[DanglingUse]:
        for name in sorted(self._names):
            for code in self._siblings:
                if name in code.words and not {name, "."} & _imports(code).keys():
                    yield from self._at(name, code, _free_uses(code, name))
        for owner, name in sorted(self._methods):
            for code, offsets in _method_uses(self._siblings, owner, name):
                yield from self._at(f"{owner}.{name}", code, offsets)
        if self.words and (import_path := _import_path(self.path)):
            for file in self._others():
                if f'"{import_path}"' in file.text:
                    yield from self._imported_uses(Code(file), import_path)

    def _imported_uses(self, code: Code, import_path: str) -> Iterator[DanglingUse]:
        for alias, path in _imports(code).items():
            if path == import_path:
                alias = self._package if alias == path.rpartition("/")[2] else alias
                for offset in _free_uses(code, alias):
                    member = re.match(r"\.(\w+)", code.after(offset + len(alias)))
                    if member and member[1] in self.words:
                        yield from self._at(member[1], code, [offset])

    def _at(self, name: str, code: Code, offsets: list[int]) -> list[DanglingUse]:
        return [self._use(name, code.file, code.line_of(offset)) for offset in offsets]

    def _read_package(self) -> list[Code]:
        """Ignored files count too, since generated code defines names like any other."""
        paths = glob(os.path.join(escape(os.path.dirname(self.path)), "[!_]*.go"))
        files = map(read, sorted(paths, key=lambda path: (path != self.path, path)))
        codes = (self.workspace.parsed(file, Code) for file in files if file)
        return [code for code in codes if _package_of(code) == self._package]


def _package_of(code: Code) -> str:
    match = _PACKAGE.search(code.text)
    return match[1] if match else ""


def _definitions(code: Code) -> set[str]:
    lists = list(code.directly_in(None, _DECLARATION))
    for group in code.directly_in(None, _GROUP):
        lists += code.directly_in(group.start(1), _IN_A_GROUP)
    return {name.strip() for names in lists for name in names[1].split(",")}


def _methods(code: Code) -> set[tuple[str, str]]:
    return {(match["type"], match["name"]) for match in _METHOD.finditer(code.text)}


def _imports(code: Code) -> dict[str, str]:
    """Each import's path, by its alias or else by the last part of the path."""
    imports = {}
    for block in _IMPORTS.finditer(code.text):
        for match in _IMPORT.finditer(code.text, *block.span()):
            path = code.string(match, "path")
            imports[match["alias"] or path.rpartition("/")[2]] = path
    return imports


def _import_path(path: str) -> str | None:
    for folder in folders_above(path):
        if file := read(os.path.join(folder, "go.mod")):
            module = re.search(r'^module\s+"?([^\s"]+)', file.text, re.M)
            inner = os.path.relpath(os.path.dirname(path), folder).replace(os.sep, "/")
            return f"{module[1]}/{inner}".removesuffix("/.") if module else None
    return None


def _free_uses(code: Code, name: str) -> list[int]:
    """The uses in those declarations that have no parameter, field or variable of that name."""
    uses, shadowed = [], set()
    for offset in code.words.get(name, ()):
        if code.follows_a_dot(offset):
            continue
        before, after = code.before(offset), code.after(offset + len(name))
        brackets = list(code.brackets_around(offset))
        line = code.text.rfind("\n", 0, offset) + 1
        declaration = code.text.rfind("\n", 0, brackets[-1]) + 1 if brackets else line
        is_key = after.startswith(":") and not code.after(line).lstrip().startswith("case ")
        is_method = after.startswith("(") and (
            code.before(brackets[0]).endswith("interface") if brackets else before.endswith(")")
        )
        if _AFTER_A_LOCAL.match(after) or re.search(r"\b(?:var|const|type|goto)$", before):
            shadowed.add(declaration)
        elif not (is_key or is_method or before.endswith("package")):
            uses.append((declaration, offset))
    return [offset for declaration, offset in uses if declaration not in shadowed]


def _method_uses(package: list[Code], owner: str, name: str) -> Iterator[tuple[Code, list[int]]]:
    """Calls on the receiver, in the other methods of a struct that cannot have the name."""
    struct = re.compile(rf"^type {owner}(?:\[.*\])? struct ?\{{", re.M)
    bodies = [(code, match.end() - 1) for code in package for match in struct.finditer(code.text)]
    if not bodies or any(
        any(code.directly_in(body, _EMBEDDED)) or re.search(rf"\b{name}\b", code.inside(body))
        for code, body in bodies
    ):
        return
    for code in package:
        for method in _METHOD.finditer(code.text) if name in code.words else ():
            if method["type"] == owner and (receiver := method["receiver"]):
                span = method.end(), code.text.find("\n}", method.end())
                if not re.compile(rf"\b{receiver}(?:, \w+)* :=").search(code.text, *span):
                    calls = re.compile(rf"(?<![\w.]){receiver}\.{name}\b")
                    yield code, [call.start() for call in calls.finditer(code.text, *span)]
