"""Hooks: see a tool call before it runs and after it has run."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from .changes import FileChange
from .context import Context, S


class ToolCall(NamedTuple):
    """A call that the model made, with the host's own name and arguments."""

    name: str
    arguments: Mapping[str, Any]


class ToolOutcome(NamedTuple):
    """A call that has finished."""

    call: ToolCall
    is_error: bool = False


class Deny(NamedTuple):
    """Refuse the call. The model reads the reason."""

    reason: str


class Ask(NamedTuple):
    """Let a person decide. Where nobody can be asked, the call is refused."""

    reason: str


class Remind(NamedTuple):
    """Add a note to a tool's result, at no cost of a model step."""

    text: str


Decision = Deny | Ask | None
"""None has no objection: the host's own permission rules still apply."""

BeforeTool = Callable[[ToolCall, Context[S]], Decision]
BeforeWrite = Callable[[Sequence[FileChange], Context[S]], Decision]
AfterTool = Callable[[ToolOutcome, Context[S]], Remind | None]
