"""When a job has to stop."""

import math
import time
from collections.abc import Callable


class Budget:
    """A time limit that starts now, and the caller's wish to cancel."""

    def __init__(
        self, timeout_ms: int | None = None, cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        self._end = math.inf if timeout_ms is None else time.monotonic() + timeout_ms / 1000
        self.cancelled = cancelled

    def spent(self) -> bool:
        return time.monotonic() >= self._end or self.cancelled()
