"""What an adapter has to remember between two events, which may come to different processes."""

from contextlib import suppress
from hashlib import sha256

from ..context import Session
from ..errors import UserError
from ..host import Host

_MOST_ENTRIES = 200


class Ledger:
    """Without a place for state it forgets, so use it only where forgetting is the safe side."""

    def __init__(self, host: Host, session: Session) -> None:
        own = session._replace(conversation=f"ledger of {session.conversation}")
        self._ctx = host.context(host.plugins[0], own)

    def note(self, *entry: object) -> None:
        with suppress(OSError, UserError), self._ctx.state() as entries:
            entries[_digest(entry)] = True
            for old in list(entries)[:-_MOST_ENTRIES]:
                del entries[old]

    def take(self, *entry: object) -> bool:
        """True once for an entry that was noted."""
        with suppress(OSError, UserError), self._ctx.state() as entries:
            return bool(entries.pop(_digest(entry), False))
        return False


def _digest(entry: object) -> str:
    return sha256(ascii(entry).encode()).hexdigest()[:32]
