"""Installs into a profile as `dsh plugin add file:...` would, with no pnpm."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ...compat import extra_requirements, find_program, program_version
from ...errors import UserError
from ...install import Installation, Installer, JsonFile, Plan, Target, own_program
from ...install.program import ask_program
from .package import DATA_FILE, package_files
from .profile import BUNDLES, Profile, dsh_home

_RESTART = "A running DSH needs a restart."


class DshInstaller(Installer):
    host = program = "dsh"
    has_profiles = True

    def supported(self) -> str:
        requirements = extra_requirements(self.plugin.name, self.host)
        return ",".join(str(r.specifier) for r in requirements if r.name == "deepseek-harness-sdk")

    def version(self) -> str | None:
        program = find_program(self.program)
        # The launcher from PyPI won't even print its version without a home.
        return program and program_version(program, {"DSH_HOME": str(dsh_home())})

    def place(self, target: Target) -> Path:
        return Profile.named(target.profile).folder

    def install(self, plan: Plan, target: Target) -> None:
        name, profile = self.plugin.name, Profile.named(target.profile)
        if plan.read(profile.manifest_file) is None:
            profile.create(plan)
        manifest = JsonFile(plan, profile.manifest_file)
        if (other := manifest.get(["dependencies"], dict).get(name, self._spec)) != self._spec:
            raise UserError(
                f"this profile has another package called {name} ({other}). Remove it first:"
                f" dsh plugin --profile {profile.folder.name} remove {name}"
            )
        files = package_files(self.plugin, own_program(name))
        for folder in self._folders(profile):
            self._fill(plan, folder, files)
        manifest.set(["dependencies", name], self._spec)
        if name not in manifest.get(BUNDLES, list):
            manifest.append(BUNDLES, name)
        plan.notes.append(_RESTART)

    def uninstall(self, plan: Plan, target: Target) -> None:
        name, profile = self.plugin.name, Profile.named(target.profile)
        manifest = JsonFile(plan, profile.manifest_file)
        dependencies = manifest.get(["dependencies"], dict)
        if dependencies.get(name, self._spec) != self._spec:
            return
        if name in dependencies:
            manifest.remove(["dependencies", name], keep=1)
        while name in (bundles := manifest.get(BUNDLES, list)):
            manifest.remove([*BUNDLES, bundles.index(name)], keep=len(BUNDLES))
        for folder in self._folders(profile):
            self._fill(plan, folder, {})
            plan.prune(folder.parent)
        if plan.changed():
            plan.notes.append(f"{_RESTART} Your settings in cordis.patch.yml are kept.")

    def installations(self, project: Path) -> Iterator[Installation]:
        for profile in Profile.existing():
            if any((folder / DATA_FILE).exists() for folder in self._folders(profile)):
                config = profile.row(self.plugin.name).get("config")
                yield Installation(
                    str(profile.folder),
                    f"--profile {profile.folder.name}",
                    partial(self._probe, profile),
                    config if isinstance(config, dict) else {},
                )

    @property
    def _spec(self) -> str:
        return f"file:agent-plugins/{self.plugin.name}"

    def _folders(self, profile: Profile) -> list[Path]:
        """DSH loads the second. A later pnpm run rebuilds it from the first."""
        return [
            profile.folder / top / self.plugin.name for top in ("agent-plugins", "node_modules")
        ]

    @staticmethod
    def _fill(plan: Plan, folder: Path, files: dict[str, bytes]) -> None:
        for name in sorted({*files, *(file.name for file in folder.glob("*") if file.is_file())}):
            plan.put(folder / name, files.get(name))

    def _probe(self, profile: Profile) -> None:
        name = self.plugin.name
        if name not in JsonFile(Plan(), profile.manifest_file).get(BUNDLES, list):
            raise UserError("it is switched off in the profile's package.json")
        if profile.row(name).get("disabled") is True:
            raise UserError("its row in cordis.patch.yml has `disabled: true`; remove that")
        program = json.loads((self._folders(profile)[1] / DATA_FILE).read_bytes())["program"]
        request = {"id": 1, "method": "describe", "params": {}}
        reply = json.loads(ask_program([*program, "bridge", str(profile.folder)], request))
        if faults := ([reply["error"]] if "error" in reply else reply["notices"]):
            raise UserError("; ".join(faults))
