"""What programs print, and what they do to files."""

import os
import re

from ...files import nearest_folder_with
from .disk import FILE, FOLDER, GAP, Answer
from .expansion import as_path
from .output import echo
from .redirects import read_file, write_file
from .scope import BRIEF, Scope
from .values import Value, as_name, as_text, is_known


def _names(text: str) -> set[str]:
    return set(text.split())


_FILTERS = _names("awk base64 cut fmt grep head jq nl paste rg sed sort tac tail tr uniq xxd yq")
_LISTERS = _names("cat curl diff env find ls printenv seq tree wget")
_BRIEF = _names(
    "basename bc command date dirname expr hostname id md5sum mktemp nproc openssl readlink"
    " realpath sha1sum sha256sum shasum stat tput type uname uuidgen wc which whoami"
)
_BRIEF_IN_GIT = _names("branch config describe remote rev-list rev-parse symbolic-ref")
# A Makefile in an unquoted here-document has these where the shell looks for a program.
_MAKE_FUNCTIONS = _names(
    "abspath addprefix addsuffix call dir filter filter-out foreach notdir patsubst shell subst"
    " wildcard"
)
_SILENT = _names("chmod chown hash shopt sleep sync trap umask wait")
_MAKE_NO_FILES = (_FILTERS | _LISTERS | _BRIEF | _SILENT) - {"curl", "mktemp", "openssl", "wget"}
_READ_ONLY_IN_GIT = _BRIEF_IN_GIT | _names("add commit diff grep log push show status")


def run_program(words: list[Value], scope: Scope) -> Answer:
    program, *arguments = map(as_name, words)
    disk = scope.disk
    if [program, *arguments[:1]] == ["git", "mv"]:
        return run_program(words[1:], scope)
    operands = [w for w, a in zip(words[1:], arguments, strict=True) if not a.startswith("-")]
    flags = "".join(a for a in arguments if a.startswith("-") and not a.startswith("--"))
    paths = (path for word in operands if (path := as_path(word, scope)))
    match name := os.path.basename(program):
        case ":" | "true" | "false":
            return name != "false"
        case "echo":
            scope.print(echo([as_text(word) for word in words[1:]]))
            return True
        case "cat" if not flags.strip("-"):
            sources = [as_path(w, scope) if w != ("-",) else "/dev/stdin" for w in words[1:]]
            text = "".join(read_file(path, scope) for path in sources or ["/dev/stdin"])
            scope.print(text)
            return GAP not in text or None
        case "tee":
            text = scope.streams["0"].read()
            for path in paths:
                append = "a" in flags or "--append" in arguments
                write_file(path, scope.budget.copy(text), append, scope)
            scope.print(scope.budget.copy(text))
            return True
        case "mkdir" | "touch":
            return _create(name, operands, "p" in flags or "--parents" in arguments, scope)
        case "rm" | "rmdir":
            for path in paths:
                if name == "rmdir":  # which fails unless the folder is empty
                    disk.doubt(path)
                elif (
                    "r" in flags.lower()
                    or "--recursive" in arguments
                    or not disk.seems_a_folder(path)
                ):
                    disk.remove(path)
            return "f" in flags or None
        case "ls" | "stat" if len(operands) == 1 and exists(operands[0], scope, FILE):
            scope.print(BRIEF)
            return True
        case "mv" | "cp" | "ln" | "install":
            keeps = name != "ln" and ("n" in flags or "--no-clobber" in arguments)
            if not (keeps and operands and exists(operands[-1], scope, FILE)):
                _transfer(name, [as_path(word, scope) for word in operands], scope)
            return None
        case "apply_patch" | "applypatch":
            patch = as_text(operands[0]) if operands else scope.streams["0"].read()
            disk.patch(patch.replace(BRIEF, GAP), scope.cwd)
        case "sed" | "perl" if any(re.match(r"-[a-zE0]*i|--in-place", a) for a in arguments):
            for path in filter(os.path.isfile, paths):
                disk.draft.unseen(path)
            return None
        case "git" if arguments == ["rev-parse", "--show-toplevel"]:
            top = nearest_folder_with(scope.cwd, ".git")
            scope.print(f"{top}\n" if top else BRIEF)
            return None
    is_read_only = name == "git" and not _READ_ONLY_IN_GIT.isdisjoint(arguments[:1])
    disk.has_unseen_files |= not (is_read_only or name in _MAKE_NO_FILES)
    if name not in _SILENT:
        scope.print(BRIEF if _prints_little(program, arguments, operands, scope) else GAP)
    return None


def exists(word: Value, scope: Scope, *kinds: str) -> Answer:
    return scope.disk.is_a(as_path(word, scope), *kinds)


def _prints_little(program: str, arguments: list[str], operands: list[Value], scope: Scope) -> bool:
    """Whether `$(program arguments)` is a few words, or could be much of a file."""
    name = os.path.basename(program)
    if name in _BRIEF or arguments in (["--version"], ["-v"], ["-V"], ["version"]):
        return True
    if name in _FILTERS:
        text = scope.streams["0"].read()
        if name in ("head", "tail") and "".join(arguments).startswith(("-1", "-n1")):
            return {"1", "-1", "-n1"}.intersection(arguments) != set()
        reads_a_file = any(exists(word, scope, FILE) for word in operands)
        is_short = GAP not in text and text.count("\n") <= 1
        return (is_short and not reads_a_file) or (scope.in_backticks and not arguments)
    if scope.in_backticks:  # Nearly always Markdown or JavaScript, and not meant to be run.
        return not (name in _LISTERS and arguments)
    if name == "git":
        return not _BRIEF_IN_GIT.isdisjoint(arguments[:1]) or "-1" in arguments
    if scope.streams["0"] is not scope.terminal:  # It is fed a text, and may pass all of it on.
        return False
    # Such as Make's `$(CC)` and jQuery's `$(this)` or `$("#a", b)`, which name no program.
    is_a_name = name[:1].isalnum() and name not in _MAKE_FUNCTIONS
    return not (name in _LISTERS or program != name or (is_a_name and arguments) or GAP in name)


def _create(program: str, operands: list[Value], parents: bool, scope: Scope) -> Answer:
    disk, succeeds = scope.disk, True
    for word in operands:
        path = as_path(word, scope)
        if not path or not is_known(word):
            disk.has_unseen_files, succeeds = True, False
        elif disk.is_a(path, FILE, FOLDER):
            succeeds &= program == "touch" or (parents and disk.seems_a_folder(path))
        elif program == "touch" or not (parents or disk.is_a(os.path.dirname(path), FOLDER)):
            disk.doubt(path)
            succeeds = False
        else:
            succeeds &= parents or disk.is_a(path, FILE, FOLDER) is False
            disk.make_folder(path)
    return succeeds or None


def _transfer(program: str, paths: list[str | None], scope: Scope) -> None:
    if len(paths) < 2 or not (destination := paths[-1]):
        scope.disk.has_unseen_files = True
        return
    for source in paths[:-1]:
        scope.disk.transfer(source, destination, move=program == "mv")
