"""Registers a plugin's hooks and MCP server in a host's settings, and only those that it needs."""

import json
import re
import shlex
import subprocess
import sys
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ...compat import check_extra, find_program
from ...errors import UserError
from ...files import UserDirs
from ...install import Installation, Installer, JsonFile, Plan, Target, git, own_program
from ...install.program import ask_program
from . import updates
from .dialect import Json, dialect_of
from .hook import HOST_TIMEOUT_SECONDS


class Hook(NamedTuple):
    event: str
    matcher: str | None = None
    fails_closed: bool = False


class HookInstaller(Installer):
    label_field = "statusMessage"
    """The field of a hook that holds the plugin's name, by which we know our own."""
    timeout_unit = 1
    closed_fields: Json = {}  # noqa: RUF012 (never changed)
    """What makes the host refuse a call whose hook has failed."""
    server_fields: Json = {}  # noqa: RUF012 (never changed)
    note = "A running session needs a restart."
    standing_note = ""
    """What `doctor` can't check for itself."""

    @abstractmethod
    def hooks_file(self, target: Target) -> Path: ...

    @abstractmethod
    def servers_file(self, target: Target) -> Path: ...

    @abstractmethod
    def hooks_switch(self, target: Target) -> str | None:
        """The setting that turns hooks off there, if one does."""

    def outer_projects(self, folder: Path) -> list[Path]:
        """Other folders whose settings apply in this one, the nearest first."""
        top = git.work_tree(folder)
        return [parent for parent in folder.parents if top and parent.is_relative_to(top)]

    def locate(self, target: Target) -> Target:
        if target.user:
            return target
        nearby = (Target(p) for p in (target.project, *self.outer_projects(target.project)))
        return next((t for t in nearby if self._hooks_in(t)), target)

    def servers_keys(self, target: Target) -> list[str]:
        return ["mcpServers"]

    def server(self, plan: Plan, target: Target) -> Json | None:
        """The plugin's MCP server as it is registered."""
        file = JsonFile(plan, self.servers_file(target))
        return file.get([*self.servers_keys(target), self.plugin.name], dict) or None

    def set_server(self, plan: Plan, target: Target, server: Json | None) -> None:
        file = JsonFile(plan, self.servers_file(target), private=True)
        keys = [*self.servers_keys(target), self.plugin.name]
        if server is None:
            file.remove(keys)
        for key, value in (server or {}).items():  # key by key, to keep what the user has added
            file.set([*keys, key], value)

    def place(self, target: Target) -> Path:
        return self.hooks_file(target)

    def install(self, plan: Plan, target: Target) -> None:
        program = own_program(self.plugin.name)
        if self.plugin.tools:
            check_extra(self.plugin.name, self.host)
            if (other := self.server(plan, target)) and not is_our_server(other, self.host):
                raise UserError(
                    f"{self.servers_file(target)} has another MCP server called"
                    f" {self.plugin.name}. Rename or remove it first; nothing was changed"
                )
            arguments = [*program[1:], "mcp", "--host", self.host]
            server = {"command": program[0], "args": arguments, **self.server_fields}
            self.set_server(plan, target, server)
        wanted = [(hook, self._entry(hook, program)) for hook in self._needed_hooks()]
        file = JsonFile(plan, self.hooks_file(target))
        present = [
            (keys[1], group.get("matcher"), entry) for keys, group, entry in self._ours(file)
        ]
        # An entry that is left in its place keeps the trust that the user gave it.
        if sorted(map(repr, present)) != sorted(repr((*hook[:2], e)) for hook, e in wanted):
            self._remove_hooks(file)
            for hook, entry in wanted:
                matcher = {"matcher": hook.matcher} if hook.matcher else {}
                file.append(["hooks", hook.event], {**matcher, "hooks": [entry]})
        git.keep_out(plan, target.project, self._project_files(target))
        plan.notes += filter(None, [self.note, self._switched_off(target)])

    def installed(self) -> None:
        updates.remember(
            self.plugin.name, self.host, find_program(self.program), UserDirs.default()
        )

    def uninstall(self, plan: Plan, target: Target) -> None:
        self._remove_hooks(JsonFile(plan, self.hooks_file(target)))
        if self._server_in(target):
            self.set_server(plan, target, None)
        git.forget(plan, target.project, self._project_files(target))

    def installations(self, project: Path) -> Iterator[Installation]:
        targets = self.locate(Target(project)), Target(project, user=True)
        for path, target in {self.hooks_file(target): target for target in targets}.items():
            if self._hooks_in(target) or self._server_in(target):
                probe = partial(self._probe, target)
                options = "--user" if target.user else ""
                yield Installation(str(path), options, probe, note=self.standing_note)

    def _hooks_in(self, target: Target) -> list[Json]:
        return [entry for _, _, entry in self._ours(JsonFile(Plan(), self.hooks_file(target)))]

    def _server_in(self, target: Target) -> Json | None:
        server = self.server(Plan(), target) if self.plugin.tools else None
        return server if is_our_server(server, self.host) else None

    def _switched_off(self, target: Target) -> str | None:
        switch = self.hooks_switch(target) or self.hooks_switch(target._replace(user=True))
        return switch and f"Its hooks won't run until you change {switch}"

    def _needed_hooks(self) -> Iterator[Hook]:
        plugin, dialect = self.plugin, dialect_of(self.host)
        if plugin.guidance:
            yield Hook(dialect.session_start)
        if plugin.guards:
            yield Hook(dialect.before_tool, _any_of(dialect.file_tools), fails_closed=True)
        if plugin.before_tool:
            yield Hook(dialect.before_tool, _all_but(dialect.file_tools))
        else:
            if plugin.before_write:
                yield Hook(dialect.before_tool, _any_of(dialect.shells))
            shares_state = plugin.before_write or plugin.after_tool or plugin.turn_end
            if plugin.tools and dialect.arguments_field and (shares_state or dialect.folder_moves):
                yield Hook(dialect.before_tool, f"^{dialect.tool_prefix(plugin.name)}.*")
        if plugin.after_tool:
            yield from map(Hook, filter(None, [dialect.after_tool, dialect.after_failed_tool]))
        if plugin.turn_end:
            yield Hook(dialect.turn_end)

    def _entry(self, hook: Hook, program: list[str]) -> Json:
        return {
            "type": "command",
            "command": self._command(hook, [*program, "hook", self.host]),
            "timeout": HOST_TIMEOUT_SECONDS * self.timeout_unit,
            self.label_field: self.plugin.name,
            **(self.closed_fields if hook.fails_closed else {}),
        }

    def _command(self, hook: Hook, argv: list[str]) -> str:
        """The shell command. Its second half speaks when the program is broken or gone."""
        if sys.platform == "win32":
            return subprocess.list2cmdline(argument.replace("\\", "/") for argument in argv)
        # The same text for the project and the user, so that a host with both runs it once.
        files = " or ".join(str(self.hooks_file(Target(Path(), user))) for user in (False, True))
        repair = f"{self.plugin.name} cannot run. Reinstall it, or remove its hooks from {files}"
        fallback = (
            f"{{ printf '%s\\n' {_quote(f'The file was not changed: {repair}')} >&2; exit 2; }}"
            if hook.fails_closed
            else f"printf '%s\\n' {_quote(json.dumps({'systemMessage': repair}))}"
        )
        return f"{' '.join(map(_quote, argv))} || {fallback}"

    def _ours(self, file: JsonFile) -> Iterator[tuple[list[str | int], Json, Json]]:
        """The keys, the group and the entry of each of this plugin's hooks."""
        for event, groups in file.get(["hooks"], dict).items():
            for index, group in enumerate(groups if isinstance(groups, list) else ()):
                entries = group.get("hooks") if isinstance(group, dict) else None
                for place, entry in enumerate(entries if isinstance(entries, list) else ()):
                    if isinstance(entry, dict) and entry.get(self.label_field) == self.plugin.name:
                        yield ["hooks", event, index, "hooks", place], group, entry

    def _remove_hooks(self, file: JsonFile) -> None:
        while found := next(self._ours(file), None):
            keys, group, _ = found
            file.remove(keys if group["hooks"][1:] else keys[:3])

    def _project_files(self, target: Target) -> list[Path]:
        files = dict.fromkeys([self.hooks_file(target), self.servers_file(target)])
        own = self.hooks_file(target).parent
        return [] if target.user else [file for file in files if file.parent == own]

    def _probe(self, target: Target) -> None:
        hooks, server = self._hooks_in(target), self._server_in(target)
        if switched_off := self._switched_off(target):
            raise UserError(switched_off)
        if len(hooks) != len(list(self._needed_hooks())) or bool(server) != bool(self.plugin.tools):
            raise UserError("some of its entries are missing")
        for entry in hooks[:1]:
            # Without the fallback, whose words would hide the cause.
            command = re.split(r" \|\| (?:\{ )?printf ", entry["command"])[0]
            reply = json.loads(ask_program(command, {"hook_event_name": "doctor"}))
            if "systemMessage" in reply:
                raise UserError(reply["systemMessage"])
        if server:
            ask_program([server["command"], *server["args"]])


def is_our_server(server: object, host: str) -> bool:
    """Whether `install` wrote this entry, for any plugin."""
    return isinstance(server, dict) and server.get("args", [])[-3:] == ["mcp", "--host", host]


def _any_of(names: Iterable[str]) -> str:
    return f"^({'|'.join(names)})$"


def _quote(text: str) -> str:
    # Gemini CLI expands $NAME in its settings before any shell sees them, quoted or not.
    return shlex.quote(text).replace("$", "$''")


def _all_but(names: list[str]) -> str:
    """A pattern for every other tool. Codex's regular expressions have no look-ahead."""
    prefixes = sorted({name[:length] for name in names for length in range(len(name) + 1)})
    branches = []
    for prefix in prefixes:
        following = {name[len(prefix) :][:1] for name in names if name.startswith(prefix)}
        other = f"[^{''.join(sorted(following))}]" if following - {""} else "."
        branches.append(f"{re.escape(prefix)}({other}.*){'' if prefix in names else '?'}")
    return f"^({'|'.join(branches)})$"
