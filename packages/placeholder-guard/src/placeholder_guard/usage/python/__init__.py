"""Python: read with its own parser, so a file that doesn't parse reports nothing."""

import ast
import builtins
import os
from collections.abc import Iterator
from itertools import chain

from placeholder_guard.usage.files import File, read_today
from placeholder_guard.usage.loss import DanglingUse, Loss
from placeholder_guard.usage.python import classes, modules, scopes
from placeholder_guard.usage.workspace import Workspace

_BUILT_IN = {*dir(builtins), "__file__", "__path__", "__all__", "_"}
# With any of these, a module can have names that its text doesn't show.
_HIDDEN_NAMES = {"*", "__getattr__"}
_MAKES_NAMES = ("globals().update", "globals()[", "locals().update", "sys.modules[__name__]")


class PythonLoss(Loss):
    extensions = readers = (".py",)

    def __init__(self, old: File, workspace: Workspace) -> None:
        super().__init__(old, workspace)
        self._module = modules.module_of(old.path)
        self._exports: set[str] = set()
        self._own_uses: list[DanglingUse] = []
        self._member_uses: list[DanglingUse] = []
        # A module that became a package, or the reverse, is still the same module.
        today = read_today(
            old.path if os.path.exists(old.path) else modules.file_of(self._module) or old.path
        )
        if today and (before := scopes.parse(old)) and (after := scopes.parse(today)):
            self._compare(before, after, today)

    def _compare(self, before: ast.Module, after: ast.Module, today: File) -> None:
        for owner, node in classes.lost_members(before, after):
            self._member_uses.append(self._use(f"{owner}.{node.attr}", today, node.lineno))
            self.words.add(owner)
        kept = scopes.top_level(after)
        if kept & _HIDDEN_NAMES or any(code in today.text for code in _MAKES_NAMES):
            return
        known = scopes.top_level(before)
        if undefined := _undefined(after, kept):
            lost = set(chain.from_iterable(map(scopes.bound_by, ast.walk(before))))
            lost -= {node.id for node in _undefined(before, known)}
            self._own_uses = [self._use(n.id, today, n.lineno) for n in undefined if n.id in lost]
        if os.path.exists(self.path) or not modules.hid_a_library(self.path, before):
            self._exports = {name for name in known - kept - {"*"} if not self._is_submodule(name)}
            self.words |= self._exports

    def uses(self) -> Iterator[DanglingUse]:
        yield from self._own_uses
        for use in self._member_uses:
            if not self._is_supplied(*use.name.split(".")):
                yield use
        for file in self._possible_importers(self._module) if self._exports else ():
            if tree := self.workspace.parsed(file, scopes.parse):
                for name, line in self._imported(tree, file.path):
                    if name in self._exports:
                        yield self._use(name, file, line)

    def _is_submodule(self, name: str) -> bool:
        inner = os.path.join(self._module, name)
        return os.path.isdir(inner) or bool(modules.file_of(inner))

    def _is_supplied(self, owner: str, member: str) -> bool:
        for file in self._files_with(owner):
            tree = self.workspace.parsed(file, scopes.parse)
            if tree and classes.may_supply(tree, owner, member):
                return True
        return not self.workspace.saw_everything

    def _imported(self, tree: ast.Module, importer: str) -> Iterator[tuple[str, int]]:
        """Each name that a file takes from the changed module, with its line."""

        def is_the_module(dotted: str) -> bool:
            return modules.means(dotted, importer, self._module, self.workspace)

        prefixes, wildcards = set(), []
        nodes = list(scopes.needed(tree))
        for node, local in nodes:
            if isinstance(node, ast.Import):
                spelt = (a.asname or a.name for a in node.names if is_the_module(a.name))
                prefixes |= {(prefix, prefix.partition(".")[0] in local) for prefix in spelt}
            elif isinstance(node, ast.ImportFrom):
                source = "." * node.level + (node.module or "")
                for alias in node.names:
                    if alias.name == "*":
                        wildcards.append(is_the_module(source))
                    elif is_the_module(source):
                        yield alias.name, alias.lineno
                    elif is_the_module(source + "." * bool(node.module) + alias.name):
                        prefix = alias.asname or alias.name
                        prefixes.add((prefix, prefix in local))
        for node, local in nodes if prefixes else ():
            if isinstance(node, ast.Attribute) and node.attr in self._exports:
                prefix = _dotted(node.value)
                # A local variable hides an import at the top of the file.
                is_local = prefix.partition(".")[0] in local
                if isinstance(node.ctx, ast.Load) and (prefix, is_local) in prefixes:
                    yield node.attr, node.lineno
        if wildcards and all(wildcards):
            yield from ((node.id, node.lineno) for node in _undefined(tree, scopes.top_level(tree)))


def _undefined(tree: ast.Module, top_level: set[str]) -> list[ast.Name]:
    known = top_level | _BUILT_IN
    return [
        node
        for node, local in scopes.needed(tree)
        if isinstance(node, ast.Name) and node.id not in known and node.id not in local
    ]


def _dotted(node: ast.expr) -> str:
    """`a.b.c` as text, and nothing for any other expression."""
    parts: list[str] = []
    while isinstance(node, ast.Attribute):
        parts, node = [node.attr, *parts], node.value
    return ".".join([node.id, *parts]) if isinstance(node, ast.Name) else ""
