"""What the readers say that a call would write, beside what the real program writes."""

import json
import random
import subprocess

import pytest

from host_sdk.changes import patch_tool
from rig.clients import Codex
from rig.machine import need
from test_patch import UPDATES, update
from test_powershell import OLD, WRITES, lay_out

LINES = ["a = 1", "    b = 2", "b = 2", "", " ", "c = 3  ", "}", "\treturn 0", "@@ x", "a\fb"]
LINES += ["# it’s — “fine”", '# it\'s - "fine"', "x\u00a0−\u20091", "*** End of File"]
TO_ASCII = str.maketrans("’—“”\u00a0−\u2009", '\'-"" - ')
BLURS = [str, str, str, str.strip, str.rstrip, lambda line: line.translate(TO_ASCII)]


@pytest.fixture(scope="module")
def apply_patch(tmp_path_factory):
    """Codex's own binary, without the Node launcher that would take most of the time."""
    need(Codex.program)
    binaries = (Codex.program.parents[1] / "@openai").glob("codex-*/vendor/*/bin/codex")
    command = [next(binaries), "--codex-run-as-apply-patch"]
    env = {"HOME": str(tmp_path_factory.mktemp("home"))}

    def run(patch, folder):
        done = subprocess.run([*command, patch], cwd=folder, env=env, capture_output=True)
        return done.returncode == 0

    return run


def random_update(rng):
    lines = rng.choices(LINES, k=rng.randint(0, 9))
    ends = rng.choice([["\n"], ["\n"], ["\r\n"], ["\n", "\r\n", "\r"]])
    text = "".join(line + rng.choice(ends) for line in lines)
    body, done = [], 0
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(done, len(lines))
        done = rng.randint(start, min(len(lines), start + 3))
        blur = rng.choice(BLURS)
        hunk = [rng.choice(" -") + blur(line) for line in lines[start:done]]
        for _ in range(rng.randint(not hunk, 2)):
            hunk.insert(rng.randint(0, len(hunk)), rng.choice(["+new", "+", f"+{done}"]))
        body += [f"@@ {blur(lines[start - 1])}" if start and rng.random() < 0.3 else "@@", *hunk]
        body += rng.choice([[""], ["*** End of File"], ["*** End of File", ""], *[[]] * 12])
    patch = update(body).replace("\n", rng.choice(["\n", "\n", "\r\n"]))
    return rng.choice([text, text.rstrip("\r\n")]), patch


@pytest.mark.parametrize(("old", "lines", "new"), UPDATES.values(), ids=UPDATES)
def test_codex_writes_what_the_unit_tests_expect(apply_patch, tmp_path, old, lines, new):
    (tmp_path / "f").write_bytes(old.encode())
    assert apply_patch(update(lines), tmp_path)
    assert (tmp_path / "f").read_bytes().decode() == new


def test_random_patches_are_read_as_codex_applies_them(apply_patch, tmp_path):
    rng, file, applied = random.Random(0), tmp_path / "f", 0
    for _ in range(400):
        old, patch = random_update(rng)
        file.write_bytes(old.encode())
        change, *_ = patch_tool()({"patch": patch}, str(tmp_path))
        if apply_patch(patch, tmp_path):
            applied += 1
            assert change[1:] == (old, file.read_bytes().decode(), "edit"), patch
        else:
            assert change.kind == "fragment", (old, patch)
    assert applied > 200


# Each script gets a scope and a folder of its own, for the session and for .NET.
RUN_EACH = """
$root = $PWD.Path; $number = 0
foreach ($script in Get-Content scripts.json -Raw | ConvertFrom-Json) {
    Set-Location (Join-Path $root ($number++)); [IO.Directory]::SetCurrentDirectory($PWD.Path)
    & ([scriptblock]::Create($script))
}
"""


def test_powershell_writes_what_the_unit_tests_expect(machine, tmp_path):
    machine.add_powershell()
    command = [machine.bin / "pwsh", "-NoProfile", "-NonInteractive", "-Command", RUN_EACH]
    folders = {script: tmp_path / str(number) for number, script in enumerate(WRITES)}
    for folder in folders.values():
        lay_out(folder)
    (tmp_path / "scripts.json").write_text(json.dumps(list(WRITES)), "utf-8")
    subprocess.run(command, cwd=tmp_path, env=machine.env, capture_output=True, timeout=120)
    assert {script: differences(folder) for script, folder in folders.items()} == WRITES


def differences(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    texts = {file.relative_to(folder).as_posix(): file.read_bytes().decode() for file in files}
    return {name: texts.get(name) for name in texts | OLD if texts.get(name) != OLD.get(name)}
