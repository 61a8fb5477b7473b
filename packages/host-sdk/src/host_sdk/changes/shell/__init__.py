"""What a POSIX shell command would write, as far as its text shows. Nothing is ever run.

`parser` and `words` make a `tree`, and `walker` follows it. `expansion` gives words their values,
and `builtins` and `programs` stand in for commands. `cursor`, `values`, `disk`, `state` and
`branches` belong to no one language, so the PowerShell reader uses them too.
"""

from ..draft import Draft

__all__ = ["read_script"]

# Without a redirect, these are the only commands that are seen to write or to change folder.
_WRITERS = {"apply_patch", "applypatch", "cp", "install", "ln", "mv", "perl", "rm", "sed", "tee"}
_MOVERS = {".", "cd", "eval", "popd", "pushd", "source"}
_HARMLESS_REDIRECTS = ("2>&1", ">/dev/null", "> /dev/null")
_TO_WORDS = str.maketrans(";&|()<{}`=$-", " " * 12, "'\"\\")


def read_script(draft: Draft, script: str, cwd: str) -> str:
    """Add a script's writes to the draft. Returns the folder that it most likely ends in."""
    if not _could_matter(script):  # Most commands can't, and loading the parser takes time.
        return cwd
    from .walker import follow

    return follow(draft, script, cwd)


def _could_matter(script: str) -> bool:
    if script.count(">") > sum(map(script.count, _HARMLESS_REDIRECTS)):
        return True
    words = {word.rpartition("/")[2] for word in script.translate(_TO_WORDS).split()}
    return not words.isdisjoint(_WRITERS | _MOVERS)
