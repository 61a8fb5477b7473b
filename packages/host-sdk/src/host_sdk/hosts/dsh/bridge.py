"""The Python child of the bundle: one line of JSON for each request, and one for its reply.

A request is `{id, method, params}`; a reply is `{id, notices, result}` or `{id, notices, error}`.
`ping` and `cancel` are answered at once, and the rest on threads.
"""

import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from ...context import Session
from ...errors import ToolError, describe
from ...hooks import Ask, ToolCall, ToolOutcome
from ...host import Host
from ...install import gate
from ...plugin import Plugin
from ...steers import TurnEnd
from ..streams import private_stdout
from . import CAPABILITIES, WRITERS
from .install import DshInstaller
from .package import describe_plugin, scripts
from .profile import Profile

_THREADS = 64
_EXIT_GRACE_SECONDS = 3


def serve(plugin: Plugin[Any], profile: Profile) -> None:
    """Answer on this process's standard streams until the input ends."""
    with open(os.dup(0), "rb") as requests, private_stdout() as replies:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # a started program must not eat requests
        with ThreadPoolExecutor(_THREADS) as pool:
            Bridge(plugin, profile, replies).run(requests, pool)
            # A stuck call must not keep the process alive once DSH has gone.
            last_resort = threading.Timer(_EXIT_GRACE_SECONDS, os._exit, [1])
            last_resort.daemon = True
            last_resort.start()


class Bridge:
    def __init__(self, plugin: Plugin[Any], profile: Profile, replies: IO[bytes]) -> None:
        self._plugin = plugin
        self._profile = profile
        self._replies = replies
        self._writing = threading.Lock()
        self._running: dict[int, threading.Event] = {}
        self._request = threading.local()
        self._host = Host(
            [plugin],
            capabilities=CAPABILITIES._replace(can_ask=not profile.is_unattended()),
            writers=WRITERS,
            notify=self._notify,
            host_files=[str(file) for file in profile.patch_files],
        )

    def run(self, requests: IO[bytes], pool: ThreadPoolExecutor) -> None:
        for line in requests:
            request = json.loads(line)
            if request["method"] == "ping":
                self._send({})
            elif request["method"] == "cancel":
                self._running.get(request["id"], threading.Event()).set()
            else:
                self._running[request["id"]] = threading.Event()
                pool.submit(self._answer, request)
        for cancelled in list(self._running.values()):
            cancelled.set()

    def _answer(self, request: dict[str, Any]) -> None:
        self._request.notices = []
        reply = {"id": request["id"], "notices": self._request.notices}
        try:
            cancelled = self._running[request["id"]]
            self._send(
                reply | {"result": self._run(request["method"], request["params"], cancelled)}
            )
        except BaseException as error:  # a panic in native code is no Exception
            self._send(reply | {"error": describe(error)})
        finally:
            del self._running[request["id"]]

    def _run(self, method: str, params: dict[str, Any], cancelled: threading.Event) -> object:
        if method == "describe":
            return self._describe(params.get("version"))
        session = self._session(params, cancelled)
        arguments = params.get("arguments")
        call = ToolCall(params.get("tool", ""), arguments if isinstance(arguments, dict) else {})
        match method:
            case "guidance":
                return self._host.guidance(session)
            case "call":
                result = self._host.call(call.name, arguments, session)
                if result.is_error:
                    raise ToolError(result.text)
                return result.value
            case "beforeTool":
                decision = self._host.before_tool(call, session)
                kind = "ask" if isinstance(decision, Ask) else "deny"
                return decision and {"kind": kind, "reason": decision.reason}
            case "afterTool":
                reminder = self._host.after_tool(ToolOutcome(call, params["isError"]), session)
                return reminder and reminder.text
            case "turnEnd":
                steer = self._host.turn_end(TurnEnd(params["text"]), session)
                return steer and steer.text
        raise ValueError(f"unknown method {method}")

    def _describe(self, version: str | None) -> dict[str, Any]:
        name = self._plugin.name
        if version and (warning := gate.warning(DshInstaller(self._plugin), version)):
            self._notify(warning)
        for file, content in scripts(self._plugin).items():
            installed = self._profile.folder / "node_modules" / name / file
            if not installed.is_file() or installed.read_bytes() != content:
                self._notify(
                    f"{name} has changed since it was installed. To update its settings page,"
                    f" run: {name} install dsh --profile {self._profile.folder.name}"
                )
                break
        return describe_plugin(self._plugin)

    def _session(self, params: dict[str, Any], cancelled: threading.Event) -> Session:
        name, settings = self._plugin.name, params.get("settings") or {}
        if not isinstance(settings, dict):
            self._notify(f"{name}: its `config` in cordis.patch.yml needs `name: value` lines")
            settings = {}
        usual = self._host.capabilities
        return Session(
            params["conversation"],
            params["workspace"],
            params.get("cwd"),
            {name: settings},
            cancelled.is_set,
            capabilities=usual._replace(can_ask=usual.can_ask and params["canAsk"]),
        )

    def _notify(self, notice: str) -> None:
        if hasattr(self._request, "notices"):
            self._request.notices.append(notice)
        else:  # one of the plugin's own threads
            print(notice, file=sys.stderr)

    def _send(self, reply: dict[str, Any]) -> None:
        line = f"{json.dumps(reply, allow_nan=False)}\n".encode()
        with self._writing:
            self._replies.write(line)
            self._replies.flush()
