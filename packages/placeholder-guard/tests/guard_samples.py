"""Small files that the tests damage."""

CLI = """\
import sys


def parse_args(argv):
    options = {"verbose": "-v" in argv}
    options["files"] = [arg for arg in argv if not arg.startswith("-")]
    return options


def main():
    options = parse_args(sys.argv[1:])
    for name in options["files"]:
        print(name)
"""
LAZY = "import os\nimport sys\n\n# ... existing code ...\n"
LONG = "".join(f"def step_{n}(job):\n    return job.run({n})\n\n" for n in range(30))
SHORT = "def step_0(job):\n    return job.run(0)\n"
