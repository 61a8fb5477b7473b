"""How a host starts the plugin."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig

from ..errors import UserError


def own_program(plugin: str) -> list[str]:
    """The plugin's command by absolute path, since hosts have another PATH than this shell."""
    invoked = os.path.abspath(sys.argv[0])
    for folder in (os.path.dirname(invoked), sysconfig.get_path("scripts")):
        script = shutil.which(plugin, path=folder)
        if script and os.path.isabs(script):
            return [script]
    if module := getattr(sys.modules["__main__"], "__spec__", None):
        # -P keeps the workspace, where hosts start us, off the import path.
        return [sys.executable, "-P", "-m", module.name.removesuffix(".__main__")]
    if os.path.isfile(invoked):
        return [sys.executable, invoked]
    raise UserError(f"can't find the command {plugin}; run `install` through it")


def ask_program(command: list[str] | str, message: object = None) -> str:
    """Start an installed command, send it one line of JSON and return what it prints."""
    done = subprocess.run(
        command,
        shell=isinstance(command, str),
        input=b"" if message is None else f"{json.dumps(message)}\n".encode(),
        capture_output=True,
        timeout=60,
    )
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise UserError(f"its command ended with code {done.returncode}: {last_words}")
    return done.stdout.decode(errors="replace")
