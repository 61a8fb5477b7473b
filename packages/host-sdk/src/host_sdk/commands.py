"""A plugin's own commands, which stand beside those that every plugin gets."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from .context import Context

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


class Command:
    """`add_arguments(parser)` declares the options; `run(args, ctx)` returns the exit code.

    `run` may raise `UserError` or `OSError` for a failed job (exit code 1), or call
    `args.parser.error(text)` for wrong usage (2). Its context is a one-off in the current folder.
    """

    def __init__(
        self,
        name: str,
        help: str,
        add_arguments: "Callable[[ArgumentParser], object]",
        run: "Callable[[Namespace, Context[Any]], int]",
    ) -> None:
        self.name = name
        self.help = help
        self.add_arguments = add_arguments
        self.run = run
