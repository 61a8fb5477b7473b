"""Runs a plugin's blocking code for an asynchronous host."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from ..context import Session

T = TypeVar("T")


async def off_loop(job: Callable[[Session], T], session: Session) -> T:
    """Run a job on a thread. If the task is cancelled, the job sees it in `ctx.cancelled()`."""
    cancelled = threading.Event()
    try:
        return await asyncio.to_thread(job, session._replace(cancelled=cancelled.is_set))
    except asyncio.CancelledError:
        cancelled.set()
        raise
