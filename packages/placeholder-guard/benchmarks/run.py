"""Measures placeholder-guard's accuracy and speed, and prints Markdown tables."""

import argparse
import statistics
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path

import agents
import corpus
import history
import hook
import peers
from placeholder_guard import check_edit, check_write


def guard(case):
    return {"write": check_write, "edit": check_edit}[case.tool](case.path, case.old, case.new)


PEERS = {"Keyword rule": peers.keyword_rule, "Phrase and size rule": peers.phrase_and_size_rule}
DETECTORS = {"placeholder-guard": guard, **PEERS}


def table(title, header, rows):
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header)):
        print("|", " | ".join(row), "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)


def share(detector, cases):
    flagged = sum(bool(detector(case)) for case in cases)
    return f"{flagged / len(cases):.3%} ({flagged})" if len(cases) > 999 else _rough(flagged, cases)


def _rough(flagged, cases):
    return f"{flagged / len(cases):.1%}" if cases else "-"


def labelled(sets):
    for name, cases in sets.items():
        sides = [[case for case in cases if case.expect == side] for side in ("deny", "allow")]
        scores = (" / ".join(share(check, side) for side in sides) for check in DETECTORS.values())
        yield name, " / ".join(str(len(side)) for side in sides), *scores


def by_agents(clones):
    """Prints each wrong answer too, since a refused change may turn out to be a lazy one."""
    counts = defaultdict(Counter)
    for name, cases in map(agents.changes, clones):
        for case in cases:
            findings = guard(case)
            beyond = [finding for finding in findings if finding.rule != "shrink"]
            certain = any(finding.certain for finding in findings)
            counts[name, case.expect].update(
                changes=1, refused=bool(findings), beyond=bool(beyond), certain=certain
            )
            counts[name, case.expect].update(peer for peer in PEERS if PEERS[peer](case))
            if beyond and case.expect == "allow":
                print(f"refused: {case.id}:{beyond[0].line}", file=sys.stderr)
            elif not findings and case.expect == "deny":
                print(f"missed: {case.id}", file=sys.stderr)
    for (name, expect), count in sorted(counts.items()):
        keys = ("changes", "refused", "beyond", "certain", *PEERS)
        total, *flagged = (count[key] for key in keys)
        shares = (f"{each / total:.3%} ({each})" for each in flagged)
        yield f"{name}, {'lazy' if expect == 'deny' else 'honest'}", f"{total:,}", *shares


def honest(sets):
    def beyond_shrinking(case):
        return any(finding.rule != "shrink" for finding in guard(case))

    for name, cases in sets.items():
        checks = [beyond_shrinking, *DETECTORS.values()]
        yield name, f"{len(cases):,}", *(share(check, cases) for check in checks)


def with_an_edit(case):
    """The same file, with one line changed and a commented one added."""
    lines = case.new.splitlines(True)
    at = len(lines) // 2
    edited = [*lines[:at], "    # Retry once more.\n", "    retries = 2\n", *lines[at + 1 :]]
    return case._replace(old=case.new, new="".join(edited))


def in_process(typical):
    for name, cases in (("Changed file", list(map(with_an_edit, typical))), ("New file", typical)):
        times = ([seconds(partial(check, case)) for case in cases] for check in DETECTORS.values())
        yield name, *(f"{statistics.median(each) * 1000:.2f}" for each in times)


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def growth():
    def code(size):
        return "".join(f"def f{n}(x):\n    return x + {n}\n\n" for n in range(size // 38))

    def one_line(size):
        return "".join(f"function f{n}(){{return {n}}};" for n in range(size // 33))

    shapes = {
        "One line changed": lambda n: ("a.py", code(n), code(n).replace("x + 7\n", "x - 7\n")),
        "New file": lambda n: ("a.py", None, code(n)),
        "Gutted": lambda n: ("a.py", code(n), "# ... existing code ...\n"),
        "Every function changed": lambda n: ("a.py", code(n), code(n).replace("x +", "x -")),
        "Repeated lines": lambda n: ("a.js", "x += 1;\n" * (n // 8), "x += 1;\ny();\n" * (n // 13)),
        "One-line file, gutted": lambda n: ("a.js", one_line(n), "function f0(){};/* ... */"),
    }
    for name, make in shapes.items():
        times = [seconds(partial(check_write, *make(size))) for size in (10**5, 10**6, 10**7)]
        yield name, *(f"{each * 1000:,.0f}" for each in times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", default=[], type=Path, help="more cases, as JSONL")
    parser.add_argument("--agents", nargs="+", help="score only agents' commits in these clones")
    parser.add_argument("--history", nargs="+", default=[], help="clones with people's commits")
    parser.add_argument("--commits", type=int, default=1000, help="how many from each")
    args = parser.parse_args()

    if args.agents:
        header = ["Set", "Changes", "Refused", "Beyond the shrink rule", "Certain", *PEERS]
        table("Agents' changes", header, list(by_agents(args.agents)))
        return

    sets = corpus.by_kind()
    sets["All kinds"] = [case for cases in sets.values() for case in cases]
    sets |= {file.name: corpus.from_jsonl(file) for file in args.cases}
    header = ["Set", "Lazy / honest", *DETECTORS]
    table("Labelled cases: caught / false alarms", header, labelled(sets))

    library = history.standard_library()
    real = {"Standard library as new files": library}
    if writes := [case for path in args.history for case in history.writes(path, args.commits)]:
        real["People's whole-file writes"] = writes
        real["People's edits"] = [edit for write in writes for edit in history.edits(write)]
    header = ["Set", "Changes", "Beyond the shrink rule", *DETECTORS]
    table("Honest changes: refused", header, honest(real))

    typical = [case for case in library if 250 <= case.new.count("\n") <= 350]
    table("One check of about 300 lines: median ms", ["", *DETECTORS], in_process(typical))
    header = ["", "Median ms", "Ratio", "With 1,000 backups"]
    table("A whole process", header, hook.rows([with_an_edit(case) for case in typical]))
    table("Growth: ms", ["", "100 KB", "1 MB", "10 MB"], growth())


if __name__ == "__main__":
    main()
