"""The npm package that stands for one plugin in a profile: the shared bundle and its data."""

import json
from pathlib import Path
from typing import Any

from ...models import portable_schema
from ...plugin import Plugin
from ...settings import model_of
from . import WRITERS

DATA_FILE = "plugin.json"
_SCRIPTS = Path(__file__).with_name("bundle")


def describe_plugin(plugin: Plugin[Any]) -> dict[str, Any]:
    """What the bundle has to register."""
    return {
        "tools": [
            {
                "name": tool.name,
                "description": tool.description,
                "parameters": tool.schema,
                "concurrencySafe": tool.concurrency_safe,
            }
            for tool in plugin.tools
        ],
        "guidance": bool(plugin.guidance),
        "beforeEveryTool": bool(plugin.before_tool),
        "beforeTools": list(WRITERS) if plugin.before_write else [],
        "afterTool": bool(plugin.after_tool),
        "turnEnd": bool(plugin.turn_end),
    }


def scripts(plugin: Plugin[Any]) -> dict[str, bytes]:
    """The JavaScript files. The browser's half is served alone, so it carries its data inside."""
    files = {file.name: file.read_bytes() for file in sorted(_SCRIPTS.glob("*.js"))}
    fields = portable_schema(model_of(plugin.settings))["properties"]
    page = json.dumps({"name": plugin.name, "fields": fields})
    files["client.js"] = files["client.js"].replace(b"__PAGE__", page.encode())
    return files


def package_files(plugin: Plugin[Any], program: list[str]) -> dict[str, bytes]:
    # No `engines` or peers: DSH would skip the bundle after an update, and so run unguarded.
    package = {
        "name": plugin.name,
        "version": _npm_version(plugin.name),
        "description": plugin.description,
        "private": True,
        "type": "module",
        "main": "index.js",
        "exports": {
            ".": "./index.js",
            "./client": "./client.js",
            "./package.json": "./package.json",
        },
        "dsh": {
            "bundle": {"patch": "./cordis.patch.yml"},
            "client": {
                "platform": "web",
                "inject": [
                    "@deepseek-ai/dsh-client-ui-settings",
                    "@deepseek-ai/dsh-client-ui-plugin-manager",
                ],
            },
        },
    }
    documents = {
        "package.json": package,
        "cordis.patch.yml": [{"insert": [{"id": plugin.name, "name": plugin.name}]}],
        DATA_FILE: {"name": plugin.name, "program": program, "parts": describe_plugin(plugin)},
    }
    written = {
        name: f"{json.dumps(value, indent=2)}\n".encode() for name, value in documents.items()
    }
    return scripts(plugin) | written


def _npm_version(plugin: str) -> str:
    from packaging.version import Version

    from ...compat import installed_version

    version = Version(installed_version(plugin) or "0")
    return f"{version.major}.{version.minor}.{version.micro}"
