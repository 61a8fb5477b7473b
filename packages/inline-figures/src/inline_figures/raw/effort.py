"""A limit on the work that one raw figure may cost the host's own process."""

import time

from inline_figures.errors import SpecError

MOST_SECONDS = 1.0


class Effort:
    """Counts this thread's processor time, so that a busy machine refuses nothing extra."""

    def __init__(self) -> None:
        self._until = time.thread_time() + MOST_SECONDS

    def check(self) -> None:
        if time.thread_time() > self._until:
            raise SpecError("spec.svg: too intricate; use fewer elements, copies and CSS rules")
