"""JavaScript and TypeScript: read by pattern, with every doubt settled for silence."""

import os
import re
from collections.abc import Iterator

from placeholder_guard.usage.code import Code
from placeholder_guard.usage.javascript import modules, names, paths
from placeholder_guard.usage.javascript.globals import GLOBALS
from placeholder_guard.usage.loss import DanglingUse, Loss
from placeholder_guard.usage.workspace import File, Workspace, read_today


class JavaScriptLoss(Loss):
    extensions = paths.EXTENSIONS
    readers = (*extensions, ".vue", ".svelte", ".astro", ".html")

    def __init__(self, old: File, workspace: Workspace) -> None:
        super().__init__(old, workspace)
        self._exports: dict[str, str] = {}
        """Each lost export, with the name to report it by."""
        self._own_uses: dict[str, list[int]] = {}
        # A file that changed its extension, or became a folder's index, is still the same module.
        heirs = [] if os.path.exists(old.path) else paths.files_at(paths.module_of(old.path))
        today = read_today(heirs[0] if heirs else old.path)
        if today and today.path.endswith(self.extensions):
            self._today = Code(today)
            if self._today.is_whole:
                self._compare(Code(old), self._today)

    def _compare(self, before: Code, after: Code) -> None:
        for name in names.declared(before) - names.declared(after) - GLOBALS:
            if (offsets := names.uses(after, name)) and not names.bindings(after, name):
                self._own_uses[name] = offsets
        self._own_uses.update(_lost_members(before, after))
        self._exports = {name: name for name in modules.lost_exports(before, after)}
        self.words = {name.partition(".")[0] for name in (*self._own_uses, *self._exports)}
        if modules.DEFAULT in self._exports:
            self._exports[modules.DEFAULT] = modules.default_name(before)
            self.words ^= {modules.DEFAULT, os.path.basename(paths.module_of(self.path))}

    def uses(self) -> Iterator[DanglingUse]:
        today = self._today if self._own_uses or self._exports else None
        if not today:
            return
        for name, offsets in self._own_uses.items():
            if not self._is_supplied(name):
                yield from (self._use(name, today.file, today.line_of(at)) for at in offsets)
        for file in self._others() if self._exports else ():
            code = self.workspace.parsed(file, Code)
            for specifier, name, offset in self.workspace.parsed(file, _imports):
                if name in self._exports and self._is_meant_by(specifier, file.path):
                    yield self._use(self._exports[name], file, code.line_of(offset))

    def _is_meant_by(self, specifier: str, importer: str) -> bool:
        loaded = set(paths.resolve(specifier, importer, self.path, self.workspace))
        return bool(loaded) and loaded <= {self.path, self._today.file.path}

    def _is_supplied(self, name: str) -> bool:
        """Whether another file hands the name to this one, with no import."""
        owner, _, member = name.partition(".")
        owner, member = re.escape(owner), re.escape(member)
        if member:
            gift = rf"\b{owner}\.prototype\b|\bextends {owner}\b(?s:.*)\b{member}\b|\.{member} ="
        else:
            gift = rf"\b(?:window|global|globalThis|self)\b[^.\n]{{0,10}}\.{owner}\s*=(?!=)"
        declaration = re.compile(rf"\b{names.KEYWORD}{owner}(?![\w$])")
        is_script = not modules.is_a_module(self._today)
        for file in (self._today.file, *self._others()):
            if re.search(gift, file.text):
                return True
            if not member and file.path != self._today.file.path and declaration.search(file.text):
                is_ambient = file.path.endswith(".d.ts") or "declare global" in file.text
                if is_script or is_ambient:
                    return True
        return not self.workspace.saw_everything


def _imports(file: File) -> list[modules.Import]:
    return list(modules.imports(Code(file)))


def _lost_members(before: Code, after: Code) -> Iterator[tuple[str, list[int]]]:
    """Each `this.name` in a class that lost the name and has nothing to inherit it from."""
    old_classes = names.classes(before)
    for owner, heading in names.classes(after).items():
        body = heading.end() - 1
        is_open = "extends" in heading["heritage"] or "assign(this" in after.inside(body)
        if owner in old_classes and not is_open:
            for member in names.members(before, old_classes[owner]) - names.members(after, heading):
                offsets = [
                    at for at in after.words.get(member, ()) if body < at < after.end_of(body)
                ]
                if offsets and all(map(after.follows_a_dot, offsets)):
                    own = [at for at in offsets if after.before(at).endswith("this.")]
                    yield from [(f"{owner}.{member}", own)] if own else ()
