"""Parses a plugin's command line, and turns every failure into a message and an exit code."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import Any

from ..commands import Command
from ..context import Session
from ..errors import describe
from ..host import Host
from ..plugin import Plugin


def run(plugin: Plugin[Any], commands: Sequence[Command], argv: Sequence[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = argparse.ArgumentParser(prog=plugin.name, description=plugin.description)
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in commands:
        sub = choices.add_parser(command.name, help=command.help, description=command.help)
        command.add_arguments(sub)
        sub.set_defaults(parser=sub, _run=command.run)
    try:
        args = parser.parse_args(argv)
        session = Session("cli", os.getcwd(), one_off=True)
        return int(args._run(args, Host([plugin]).context(plugin, session)))
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 2
    except Exception as error:
        print(f"{plugin.name}: {describe(error)}", file=sys.stderr)
        return 1
