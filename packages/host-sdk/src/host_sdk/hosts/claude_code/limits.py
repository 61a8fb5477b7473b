"""Claude Code's permission rules for files, which it applies only to its own tools."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from ...context import Access, Session
from ...errors import UserError
from ...install import JsonFile, Plan, git
from ...tools import Json
from ..path_rules import PathRules
from .folders import user_folder

_RULE = re.compile(r"(Read|Edit|Write)(?:\((!?)(.*)\))?")
_MANAGED = {
    "darwin": "/Library/Application Support/ClaudeCode",
    "win32": r"C:\Program Files\ClaudeCode",
}
_CONFINEMENT = {
    "read": "blockReadsOutsideWorkingDirectories",
    "write": "blockWritesOutsideWorkingDirectories",
}


class Limits:
    def __init__(self, session: Session) -> None:
        self._project = Path(session.project or session.workspace)
        self._folders = {self._project, Path(session.workspace), Path(session.cwd or self._project)}

    def forbids(self, access: Access, path: str) -> str | None:
        sources = list(self._sources())
        for file, anchor, permissions in sources:
            for rules in self._rules(access, permissions, anchor):
                if rules.match(path):
                    return f"the permissions in {file}"
            if permissions.get(_CONFINEMENT[access]) is True and not any(
                Path(path).resolve().is_relative_to(folder.resolve())
                for folder in self._working_folders([given for *_, given in sources])
            ):
                return f"{_CONFINEMENT[access]} in {file}"
        return None

    def _sources(self) -> Iterator[tuple[Path, Path, Json]]:
        """Each settings file, the folder that its `/path` rules start at, and its permissions."""
        managed = Path(_MANAGED.get(sys.platform, "/etc/claude-code"))
        files = [(user_folder() / "settings.json", user_folder())]
        files += [(f, managed) for f in managed.glob("managed-settings.d/*.json")]
        files += [(managed / "managed-settings.json", managed)]
        files += [
            (self._project / ".claude" / name, folder)
            for name in ("settings.json", "settings.local.json")
            for folder in self._folders
        ]
        # The private settings of a repository apply in its folders and its linked worktrees.
        tops = {git.work_tree(self._project), git.main_tree(self._project)} - {self._project}
        files += [
            (top / ".claude" / "settings.local.json", folder)
            for top in tops
            if top
            for folder in {top, *self._folders}
        ]
        for file, anchor in files:
            try:
                yield file, anchor, JsonFile(Plan(), file).get(["permissions"], dict)
            except (OSError, UserError):
                continue  # Claude Code can't use such a file either

    def _rules(self, access: Access, permissions: Json, anchor: Path) -> Iterator[PathRules]:
        # A tool can't ask, so a file that needs an approval to be read is not read.
        asked = [rule for rule in permissions.get("ask") or () if str(rule).startswith("Read(")]
        patterns: dict[Path, list[str]] = defaultdict(list)
        for rule in [*(permissions.get("deny") or ()), *asked]:
            found = _RULE.fullmatch(str(rule).strip())
            if found and (access == "write" or found[1] == "Read"):
                for folder, pattern in self._anchored(found[3] or "//**/*", anchor):
                    patterns[folder].append(f"{found[2] or ''}{pattern.removesuffix('/**') or '*'}")
        return (PathRules(folder, lines) for folder, lines in patterns.items())

    def _anchored(self, pattern: str, anchor: Path) -> list[tuple[Path, str]]:
        if pattern.startswith("//"):
            drive = re.match(r"//([a-zA-Z])(/.*)", pattern) if sys.platform == "win32" else None
            if drive:
                return [(Path(f"{drive[1]}:/"), drive[2])]
            return [(Path(self._project.anchor), pattern[1:])]
        if pattern.startswith("~/"):
            return [(Path.home(), pattern[1:])]
        if pattern.startswith("/"):
            return [(anchor, pattern)]
        return [(folder, pattern.removeprefix("./")) for folder in self._folders]

    def _working_folders(self, all_permissions: list[Json]) -> list[Path]:
        added = (name for p in all_permissions for name in p.get("additionalDirectories") or ())
        pasted_images = user_folder() / "projects"
        others = (self._project / os.path.expanduser(name) for name in added)
        return [*self._folders, pasted_images, *others]
