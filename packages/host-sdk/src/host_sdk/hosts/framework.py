"""What the adapters for Python agent frameworks share."""

import os
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from ..changes import Writer
from ..compat import SDK, check_extra
from ..context import Capabilities, Session
from ..errors import UserError
from ..host import Host
from ..plugin import Plugin, load_plugins


@contextmanager
def needs_extra(framework: str) -> Iterator[None]:
    """Around a framework's imports: if one fails, say what to install."""
    try:
        yield
    except ImportError:
        try:
            check_extra(SDK, framework)
        except UserError as cause:
            raise ImportError(str(cause)) from None
        raise


class Embedding:
    """Plugins inside the user's own process."""

    def __init__(
        self,
        framework: str,
        plugins: Sequence[str | Plugin[Any]],
        writers: Mapping[str, Writer] | None,
        workspace: str | os.PathLike[str] | None,
        settings: Mapping[str, Mapping[str, Any]] | None,
        capabilities: Capabilities | None,
    ) -> None:
        loaded = [
            load_plugins(p)[0] if isinstance(p, str) else p for p in plugins
        ] or load_plugins()
        for plugin in loaded:
            check_extra(plugin.name, framework)
        self.host = Host(loaded, capabilities=capabilities or Capabilities(), writers=writers)
        self._session = Session(
            f"{framework}-{uuid.uuid4()}",
            os.path.abspath(workspace or "."),
            settings=settings or {},
        )

    def session(self, conversation: object) -> Session:
        """With no id from the framework, everything is one conversation."""
        return self._session._replace(conversation=str(conversation or self._session.conversation))
