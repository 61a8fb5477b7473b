"""A plugin's DSH child process, spoken to as the bundle does."""

import json
import subprocess
from contextlib import contextmanager


@contextmanager
def bridge(machine, plugin):
    """Yields a function that sends one request and returns the result. It has the child's `pid`."""
    profile = machine.home / ".dsh/profiles/web"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    session = {"conversation": "one", "workspace": str(machine.workspace), "canAsk": False}
    with subprocess.Popen([plugin, "bridge", profile], env=machine.env, **pipes) as child:

        def request(method, tool, arguments, **more):
            params = session | {"tool": tool, "arguments": arguments} | more
            request.count += 1
            line = json.dumps(
                {"id": request.count, "format": 2, "method": method, "params": params}
            )
            child.stdin.write(f"{line}\n".encode())
            child.stdin.flush()
            reply = json.loads(child.stdout.readline())
            assert "error" not in reply, reply
            return reply["result"]

        request.pid, request.count = child.pid, 0
        yield request
