"""A plugin's command line: its own commands, beside those that every plugin gets."""

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .context import Context
from .hosts import HOOK_HOSTS
from .plugin import Plugin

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


def run_cli(
    plugin: Plugin[Any], commands: Sequence[Command] = (), argv: Sequence[str] | None = None
) -> int:
    """The whole of a plugin's `main`: `return run_cli(plugin, COMMANDS)`. Gives the exit code."""
    argv = sys.argv[1:] if argv is None else argv
    match argv:
        case ["hook", host] if host in HOOK_HOSTS:  # a process for each call, so no argparse
            from .hosts.command_hooks import dialect_of
            from .hosts.command_hooks.hook import run_hook

            return run_hook(plugin, dialect_of(host))

    from .cli import run

    return run(plugin, commands, argv)
