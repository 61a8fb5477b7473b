"""The npm package that stands for one plugin in a profile: the shared scripts and its data."""

import json
from pathlib import Path

from packaging.version import Version

from ...compat import installed_version
from ...host import Host
from ...install import Plan
from ...wording import in_language, joined
from ..bridge.protocol import parts_of
from .profile import Profile

DATA_FILE = "plugin.json"
_HERE = Path(__file__).parent
_PAGE = """\
window.__ModuleLoader__.load({{ id: {name}, factory(require) {{
const PLUGIN = {data}
{scripts}
return {{ inject, apply }}
}} }})
"""


def package_files(host: Host, profile: Profile, program: list[str]) -> dict[str, bytes]:
    """In an order that is safe to write in: a file comes after those that it loads."""
    [plugin] = host.plugins
    parts = parts_of(host)
    libraries = [*(_HERE.parent / "bridge" / "js").glob("*.js"), *_HERE.glob("bundle/lib/*.js")]
    files = {f"lib/{file.name}": file.read_bytes() for file in sorted(libraries)}
    documents = {
        DATA_FILE: {"name": plugin.name, "program": program, "parts": parts},
        **{
            f"locale/{language}.json": {"meta": {"description": description}}
            for language, description in joined("", plugin.description).items()
            if description
        },
        "cordis.patch.yml": [{"insert": [{"id": plugin.name, "name": plugin.name}]}],
        "package.json": _manifest(plugin.name, in_language(plugin.description)),
    }
    files |= {name: f"{json.dumps(data, indent=2)}\n".encode() for name, data in documents.items()}

    # The browser's half is served as one file, so it is joined here and carries its data inside.
    data = {"name": plugin.name, "profile": profile.folder.name, "fences": parts["fences"]}
    scripts = "\n".join(file.read_text("utf-8") for file in sorted(_HERE.glob("page/*.js")))
    page = _PAGE.format(name=json.dumps(plugin.name), data=json.dumps(data), scripts=scripts)
    return files | {
        "client.js": page.encode(),
        "index.js": (_HERE / "bundle/index.js").read_bytes(),
    }


def installed_program(plugin: str, profile: Profile) -> list[str]:
    data = json.loads((profile.package_folders(plugin)[-1] / DATA_FILE).read_bytes())
    return list(data["program"])


def refresh(plan: Plan, host: Host, profile: Profile) -> None:
    """Bring an installed package up to this release. Nothing in it is the user's own."""
    name = host.plugins[0].name
    files = package_files(host, profile, installed_program(name, profile))
    for folder in profile.package_folders(name):
        for file, content in files.items():
            plan.put(folder / file, content)


def _manifest(name: str, description: str) -> dict[str, object]:
    version = Version(installed_version(name) or "0")
    # No `engines` or peers: DSH would skip the bundle after an update, and so run unguarded.
    return {
        "name": name,
        "version": f"{version.major}.{version.minor}.{version.micro}",
        "description": description,
        "private": True,
        "type": "module",
        "main": "index.js",
        "exports": {
            ".": "./index.js",
            "./client": "./client.js",
            "./package.json": "./package.json",
            "./locale/*.json": "./locale/*.json",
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
