"""Tools: functions that the model can call."""

import json
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from .context import Context

if TYPE_CHECKING:
    from pydantic import BaseModel

    A = TypeVar("A", bound=BaseModel)
else:
    A = TypeVar("A")


class Tool(Generic[A]):
    """`run(arguments, ctx)` gets a validated model, and returns a model or raises `ToolError`.

    `concurrency_safe` lets calls overlap, on threads. `schema` replaces the JSON Schema made
    from `arguments`. `on_error` turns the text of any failure, bad arguments included, into an
    ordinary result, for a tool that never fails. `read_only` says that it changes nothing, and
    `own_files_only` that it changes only local files of its own: some hosts then don't prompt.
    """

    def __init__(
        self,
        name: str,
        description: str,
        arguments: type[A],
        run: "Callable[[A, Context[Any]], BaseModel]",
        *,
        concurrency_safe: bool = False,
        read_only: bool = False,
        own_files_only: bool = False,
        schema: dict[str, Any] | None = None,
        on_error: "Callable[[str], BaseModel] | None" = None,
    ) -> None:
        self.name = name
        self.description = description
        self.arguments = arguments
        self.run = run
        self.concurrency_safe = concurrency_safe
        self.read_only = read_only
        self.own_files_only = own_files_only
        self.on_error = on_error
        self._schema = schema

    @property
    def schema(self) -> dict[str, Any]:
        """The JSON Schema that the model sees."""
        from .models import portable_schema

        return self._schema or portable_schema(self.arguments)


class ToolResult(NamedTuple):
    """What a call gave. A failed one has the value `{"error": text}`."""

    value: dict[str, Any]
    is_error: bool = False
    images: Sequence[bytes] = ()
    """PNG files."""

    @property
    def text(self) -> str:
        """What the model reads."""
        if self.is_error:
            return str(self.value["error"])
        return json.dumps(self.value, ensure_ascii=False)
