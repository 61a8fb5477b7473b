"""The one dispatcher. Every adapter goes through it, and so can your own agent loop."""

import os
import sys
from _thread import allocate_lock
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from .changes import FileChange, Writer
from .context import Capabilities, Context, Session
from .errors import ToolError, UserError, describe
from .files import UserDirs
from .hooks import Ask, Decision, Deny, Remind, ToolCall, ToolOutcome
from .plugin import Plugin
from .settings import Resolved, Resolver, settings_files
from .steers import Steer, TurnEnd
from .tools import Tool, ToolResult

T = TypeVar("T")

_FAILURES = (Exception, SystemExit)  # a plugin may wrap a library that calls sys.exit
_NOBODY_TO_ASK = "This needs a person's approval, and nobody can be asked here."


def _to_stderr(notice: str) -> None:
    print(notice, file=sys.stderr)


class Host:
    """Runs plugins with their settings and state, and keeps one's failure from the others.

    `writers` says which of the host's own tools change files, and how. `notify` gets messages
    for the person. `host_files` are the host's own files that can hold plugin settings.
    Every method is safe to call from several threads.
    """

    def __init__(
        self,
        plugins: Iterable[Plugin[Any]],
        *,
        capabilities: Capabilities = Capabilities(),  # noqa: B008 (immutable)
        writers: Mapping[str, Writer] | None = None,
        notify: Callable[[str], None] = _to_stderr,
        dirs: UserDirs | None = None,
        host_files: Sequence[str] = (),
    ) -> None:
        self.plugins = list(plugins)
        self.capabilities = capabilities
        self.dirs = dirs or UserDirs.default()
        self._writers = writers or {}
        self._notify = notify
        self._host_files = host_files
        self._resolvers = {p.name: Resolver(p.name, p.settings, self.dirs) for p in self.plugins}
        self._reported: dict[str, tuple[str, Sequence[str]]] = {}
        self._one_at_a_time = allocate_lock()

    def tools(self) -> list[Tool[Any]]:
        """Every plugin's tools, to offer to the model."""
        return [tool for _, tool in self._tools().values()]

    def guidance(self, session: Session) -> str:
        """The text to add to the system prompt."""

        def of(plugin: Plugin[Any], ctx: Context[Any]) -> str:
            return plugin.guidance(ctx) if callable(plugin.guidance) else plugin.guidance

        return self._gather(session, lambda plugin: plugin.guidance, of)

    def call(self, name: str, arguments: object, session: Session) -> ToolResult:
        """Run a plugin's tool. Any failure is a result that names the cause."""
        tools = self._tools()
        if name not in tools:
            from .models import suggest

            return ToolResult({"error": f"unknown tool {name}; {suggest(name, tools)}"}, True)
        plugin, tool = tools[name]
        try:
            ctx = self.context(plugin, session)
            parsed = _parse(tool, arguments)
            if tool.concurrency_safe:
                result = tool.run(parsed, ctx)
            else:
                with self._one_at_a_time:
                    result = tool.run(parsed, ctx)
            return ToolResult(result.model_dump(mode="json", by_alias=True), images=ctx.images)
        except _FAILURES as error:
            if tool.on_error:
                result = tool.on_error(describe(error))
                return ToolResult(result.model_dump(mode="json", by_alias=True))
            return ToolResult({"error": describe(error)}, True)

    def before_tool(self, call: ToolCall, session: Session) -> Decision:
        """Deny beats ask beats no objection. A hook that fails refuses file changes only."""
        guards = [plugin for plugin in self.plugins if plugin.guards]
        try:
            changes = self._changes(call, session) if guards else []
        except _FAILURES as error:
            names = ", ".join(plugin.name for plugin in guards)
            return Deny(f"{names} can't check this call, so it was not run: {describe(error)}")
        decisions = [d for p in guards for d in self._decide(p, call, changes, session) if d]
        if denials := [d.reason for d in decisions if isinstance(d, Deny)]:
            return Deny("\n\n".join(denials))
        if not decisions:
            return None
        reason = "\n\n".join(decision.reason for decision in decisions)
        can_ask = (session.capabilities or self.capabilities).can_ask
        return Ask(reason) if can_ask else Deny(f"{reason}\n\n{_NOBODY_TO_ASK}")

    def after_tool(self, outcome: ToolOutcome, session: Session) -> Remind | None:
        """A note to show the model with this call's result."""
        text = self._advice(session, lambda plugin: plugin.after_tool, outcome)
        return Remind(text) if text else None

    def turn_end(self, end: TurnEnd, session: Session) -> Steer | None:
        """A message for one more model step. Call this once a turn, not again after a steer."""
        text = self._advice(session, lambda plugin: plugin.turn_end, end)
        return Steer(text) if text else None

    def settings(self, plugin: Plugin[Any], session: Session) -> Resolved:
        """A plugin's settings as they are now, with their origins and what had to be ignored."""
        from_host = session.settings.get(plugin.name, {})
        return self._resolvers[plugin.name].resolve(session.workspace, from_host)

    def context(self, plugin: Plugin[T], session: Session) -> Context[T]:
        """What a plugin is handed for one call."""

        def notify(notice: str) -> None:
            self._notify(f"{plugin.name}: {notice}")

        resolved = self.settings(plugin, session)
        report = session.conversation, resolved.problems
        if self._reported.get(plugin.name) != report:
            self._reported[plugin.name] = report
            for problem in resolved.problems:
                notify(problem)
        files = (*settings_files(self.dirs, session.workspace), *self._host_files)
        host = session.capabilities or self.capabilities
        return Context(plugin.name, resolved.values, files, session, host, self.dirs, notify)

    def _tools(self) -> dict[str, tuple[Plugin[Any], Tool[Any]]]:
        found: dict[str, tuple[Plugin[Any], Tool[Any]]] = {}
        for plugin in self.plugins:
            try:
                tools = plugin.tools
            except _FAILURES as error:
                self._notify(f"{plugin.name}: its tools can't be loaded: {describe(error)}")
                continue
            for tool in tools:
                if tool.name in found:
                    owners = f"{found[tool.name][0].name} and {plugin.name}"
                    raise UserError(f"{owners} both have a tool {tool.name}; load one of them")
                found[tool.name] = plugin, tool
        return found

    def _changes(self, call: ToolCall, session: Session) -> list[FileChange]:
        writer = self._writers.get(call.name)
        cwd = os.path.abspath(session.cwd or session.workspace)
        return writer(call.arguments, cwd) if writer else []

    def _decide(
        self, plugin: Plugin[Any], call: ToolCall, changes: list[FileChange], session: Session
    ) -> list[Decision]:
        if not (plugin.before_tool or changes):
            return []
        try:
            ctx = self.context(plugin, session)
            decisions = [
                plugin.before_tool(call, ctx) if plugin.before_tool else None,
                plugin.before_write(changes, ctx) if plugin.before_write and changes else None,
            ]
            if not all(isinstance(decision, Deny | Ask | None) for decision in decisions):
                raise TypeError("a hook must return Deny, Ask or None")
        except _FAILURES as error:
            failure = f"{plugin.name} failed: {describe(error)}"
            self._notify(failure)
            # A command such as `pip install x > log` must stay usable, to repair the plugin.
            if any(change.kind != "unseen" for change in changes):
                return [Deny(f"{failure}\nThe change was not made, since it could not be checked.")]
            return []
        return decisions

    def _advice(
        self,
        session: Session,
        hook_of: Callable[[Plugin[Any]], Callable[[T, Context[Any]], Remind | Steer | None] | None],
        event: T,
    ) -> str:
        def of(plugin: Plugin[Any], ctx: Context[Any]) -> str:
            advice = (hook := hook_of(plugin)) and hook(event, ctx)
            return advice.text if advice else ""

        return self._gather(session, hook_of, of)

    def _gather(
        self,
        session: Session,
        wanted: Callable[[Plugin[Any]], object],
        text_of: Callable[[Plugin[Any], Context[Any]], str],
    ) -> str:
        """Join the plugins' texts. These are advice, so a plugin that fails is passed over."""
        texts = []
        for plugin in filter(wanted, self.plugins):
            try:
                texts.append(text_of(plugin, self.context(plugin, session)))
            except _FAILURES as error:
                self._notify(f"{plugin.name} failed: {describe(error)}")
        return "\n\n".join(filter(None, texts))


def _parse(tool: Tool[Any], arguments: object) -> Any:
    from pydantic import ValidationError

    from .models import explain

    try:
        return tool.arguments.model_validate({} if arguments is None else arguments)
    except ValidationError as error:
        faults = "\n".join(explain(error, tool.arguments))
        raise ToolError(f"bad arguments for {tool.name}:\n{faults}") from error
