"""Compares our shell parser with tree-sitter-bash: time in a new process, and errors.

Give it folders to search for scripts, or it
searches /usr. A script counts as valid when `bash -n` takes it.
"""

import compileall
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import tree_sitter
import tree_sitter_bash

import host_sdk
from host_sdk.changes.draft import Draft
from host_sdk.changes.shell import read_script
from host_sdk.changes.shell.parser import parse

ROUNDS = 60
BUDGET = 3  # times a bare interpreter, for a whole hook
COMMAND = "cd src && cat > a.py <<'EOF'\nprint(1)\nEOF\npytest -q \"$TESTS\" 2>&1 | tail -5"
READ = "from host_sdk.changes.shell import read_script; read_script(Draft(), {!r}, '/')"
JOBS = {
    "Our parser": f"from host_sdk.changes.shell.parser import parse; parse({COMMAND!r})",
    "tree-sitter-bash": "import tree_sitter as t, tree_sitter_bash as b;"
    f"t.Parser(t.Language(b.language())).parse({COMMAND.encode()!r})",
    "Our whole reader": READ.format(COMMAND),
    "Our whole reader, on a command that can't write": READ.format("git status 2>&1 | tail"),
}
# The clock starts once the modules that every hook needs are loaded.
TIMED = """
import time, host_sdk.hosts.hook.process
from host_sdk.changes.draft import Draft
started = time.perf_counter()
{}
print(1000 * (time.perf_counter() - started))
"""
FORMS = {
    "two here-documents on a line": "cat <<A >f; cat <<B >g\none\nA\ntwo\nB\n",
    "a here-document, then `;`": "cat > f <<EOF; echo done\ntext\nEOF\n",
    "a here-document, then a pipe that goes on below": "cat <<EOF |\ntext\nEOF\ntee f\n",
    "a JavaScript template in a here-document": "cat > f <<EOF\na = `<b>${c.d}</b>`;\nEOF\n",
    "a here-document in `$(...)`": "git commit -m \"$(cat <<'EOF'\nit's (1)\nEOF\n)\"\n",
}


def python(code):
    return subprocess.run([sys.executable, "-c", code], check=True, capture_output=True).stdout


def start_up():
    compileall.compile_dir(Path(host_sdk.__file__).parent, quiet=1)  # as an install does
    times = {name: [] for name in ("bare", *JOBS)}
    for _ in range(ROUNDS):
        started = time.perf_counter()
        python("pass")
        times["bare"].append(1000 * (time.perf_counter() - started))
        for name in random.sample(list(JOBS), len(JOBS)):
            times[name].append(float(python(TIMED.format(JOBS[name]))))
    budget = BUDGET * statistics.median(times.pop("bare"))
    print(f"| Import and first parse | ms | Share of {budget:.0f} ms |\n|---|--:|--:|")
    for name, values in times.items():
        median = statistics.median(values)
        print(f"| {name} | {median:.2f} | {median / budget:.1%} |")


def valid_scripts(folders):
    found = set()
    files = (Path(top, n) for folder in folders for top, _, names in os.walk(folder) for n in names)
    for file in files:
        is_named = file.suffix in (".sh", ".bash") or "bash-completion" in file.parts
        if file.is_file() and os.access(file, os.R_OK) and (is_named or not file.suffix):
            with file.open("rb") as stream:
                first = stream.readline(80)
                if is_named or (first[:2] == b"#!" and {b"sh", b"bash"} & set(words_in(first))):
                    found.add(first + stream.read())
    check = ["bash", "-n", "-O", "extglob"]
    return [s for s in found if not subprocess.run(check, input=s, capture_output=True).returncode]


def words_in(line):
    return line.replace(b"/", b" ").split()


def errors(scripts):
    theirs = tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))
    fails = {
        "Our parser": lambda script: not parse(script.decode(errors="replace"))[1],
        "tree-sitter-bash": lambda script: theirs.parse(script).root_node.has_error,
    }
    size = sum(map(len, scripts)) / 1e6
    print(f"\n| {len(scripts)} valid scripts, {size:.1f} MB | With errors | s | Fails on |")
    print("|---|--:|--:|---|")
    for name, has_error in fails.items():
        started = time.perf_counter()
        count = sum(map(has_error, scripts))
        seconds = time.perf_counter() - started
        forms = [form for form, script in FORMS.items() if has_error(script.encode())]
        print(f"| {name} | {count} | {seconds:.2f} | {'; '.join(forms)} |")


def reading(scripts):
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for script in scripts:
            started = time.perf_counter()
            read_script(Draft(), script.decode(errors="replace"), folder)
            times.append(1000 * (time.perf_counter() - started))
    print(f"\nThe whole reader: median {statistics.median(times):.1f} ms, most {max(times):.0f} ms")


if __name__ == "__main__":
    print(*(f"{name} {version(name)}" for name in ("tree-sitter", "tree-sitter-bash")), "\n")
    start_up()
    scripts = valid_scripts(sys.argv[1:] or ["/usr"])
    errors(scripts)
    reading(scripts)
