"""What the programs that matter print, and what they do to files."""

import os
import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ...errors import ToolError
from ..draft import Draft
from .output import echo, printf
from .scope import GAP, Scope
from .syntax import Word

_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)(\+?)=")
_IN_PLACE = re.compile(r"-[a-zE0]*i|--in-place")
_WRAPPERS = {"sudo", "env", "command", "builtin", "time", "nohup", "nice", "timeout", "export"}
_WRAPPER_OPTION = re.compile(r"-.*|[\d.]+[smhd]?")
_OPTIONS_WITH_A_VALUE = {"-u", "-g", "-s"}
_SHELLS = {"sh", "bash", "zsh", "dash"}
_SILENT = {":", "true", "mkdir", "touch", "chmod"}
_MAX_COPIED_CHARS = 1024 * 1024  # `cat f f > g` doubles each time
_FILE_TESTS = {"-e": os.path.exists, "-f": os.path.isfile, "-d": os.path.isdir}


class Outcome(NamedTuple):
    output: str = GAP
    succeeds: bool | None = None


class Programs:
    def __init__(self, draft: Draft, scope: Scope, run_script: Callable[[str], str]) -> None:
        self._draft = draft
        self._scope = scope
        self._run_script = run_script

    def run(self, words: list[Word], stdin: str) -> Outcome:
        words, wrapped = self._unwrap(words)
        if not words:
            return Outcome(GAP if wrapped else "")  # a bare `env` prints
        scope = self._scope
        program, *arguments = map(scope.spell, words)
        if program == "git" and arguments[:1] == ["mv"]:
            return self.run(words[1:], stdin)
        operands = [w for w, a in zip(words[1:], arguments, strict=True) if not a.startswith("-")]
        flags = "".join(a for a in arguments if a.startswith("-") and not a.startswith("--"))
        paths = (path for word in operands if (path := scope.path(word)))
        match program := os.path.basename(program):
            case "echo" | "printf":
                spoken = [scope.text(word) for word in words[1:]]
                return Outcome(echo(spoken) if program == "echo" else printf(spoken))
            case "cat":
                is_altered = flags.strip("-") or (operands and "-" in arguments)
                texts = (self._content(scope.path(word), stdin) for word in operands)
                return Outcome(GAP if is_altered else "".join(texts) if operands else stdin)
            case "tee":
                for path in paths:
                    self.put(path, stdin, append="a" in flags or "--append" in arguments)
                return Outcome(stdin)
            case "cd" | "pushd" | "popd":
                self._change_folder(program, arguments, next(paths, None))
                return Outcome("", os.path.isdir(scope.cwd) or None)
            case "test" | "[" | "[[":
                return Outcome("", self._test(words[1:]))
            case "read" | "unset" | "mapfile" | "local" | "declare":
                for argument in arguments:
                    scope.assign(argument.partition("=")[0], None)
            case "apply_patch" | "applypatch":
                from ..patch import read_patch

                read_patch(self._draft, arguments[0] if operands else stdin, scope.cwd)
            case "mv" | "cp" | "ln" | "install":
                self._transfer(program, [scope.path(word) for word in operands])
            case "rm":
                for path in paths:
                    self._draft.delete(path)
            case "sed" | "perl" if any(map(_IN_PLACE.match, arguments)):
                for path in filter(os.path.isfile, paths):
                    self._draft.unseen(path)
            case _ if program in _SHELLS:
                scripts = (b for a, b in pairwise(arguments) if re.fullmatch(r"-[a-z]*c[a-z]*", a))
                script = next(scripts, GAP if operands else stdin)
                return Outcome(self._run_script(script.replace(GAP, "$(unknown)")))
        return Outcome("" if program in _SILENT else GAP)

    def put(self, path: str | None, text: str, append: bool) -> None:
        """Send output to a file."""
        if path is None or path.startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/")):
            return
        try:
            if append:
                self._draft.append(path, None if GAP in text else text)
            elif GAP in text:
                self._draft.unseen(path, visible=text.replace(GAP, ""))
            else:
                self._draft.write(path, text)
        except (OSError, ToolError):  # too large, or readable only under sudo
            self._draft.unseen(path, visible=text.replace(GAP, ""))

    def _content(self, path: str | None, stdin: str) -> str:
        """Only text that this script has written is followed."""
        if path == "/dev/stdin":
            return stdin
        text = self._draft.written(path) if path else None
        return GAP if text is None or len(text) > _MAX_COPIED_CHARS else text

    def _unwrap(self, words: list[Word]) -> tuple[list[Word], bool]:
        """Drop `sudo` and its kind, and note the assignments that come before a program."""
        wrapped, previous = False, ""
        for index, word in enumerate(words):
            first = word[0] if word and isinstance(word[0], str) else ""
            if assignment := _ASSIGNMENT.match(first):
                value = None if assignment[2] else [first[assignment.end() :], *word[1:]]
                self._scope.assign(assignment[1], value)
                wrapped = False
            elif first in _WRAPPERS:
                wrapped = True
            elif not wrapped or not (
                _WRAPPER_OPTION.fullmatch(first) or previous in _OPTIONS_WITH_A_VALUE
            ):
                return words[index:], wrapped
            previous = first
        return [], wrapped

    def _change_folder(self, program: str, arguments: list[str], path: str | None) -> None:
        scope = self._scope
        if program == "popd":
            path = scope.pushed.pop() if scope.pushed else None
        elif program == "pushd":
            scope.pushed.append(scope.cwd)
        elif arguments in ([], ["-"]):
            path = scope.variables.get("OLDPWD" if arguments else "HOME")
        scope.enter(path)

    def _test(self, words: list[Word]) -> bool | None:
        """Whether a file exists, which is how scripts avoid overwriting one."""
        match [word for word in words if word not in (["]"], ["]]"])]:
            case [["!"], *rest] if len(rest) == 2:
                return None if (answer := self._test(rest)) is None else not answer
            case [[str(flag)], name] if flag in _FILE_TESTS:
                # What isn't there now may be by then, so only "yes" is certain.
                path = self._scope.path(name)
                if path and not self._draft.touches(path) and _FILE_TESTS[flag](path):
                    return True
        return None

    def _transfer(self, program: str, paths: list[str | None]) -> None:
        if len(paths) < 2 or not (destination := paths[-1]):
            return
        for source in paths[:-1]:
            target = destination
            if os.path.isdir(destination):
                target = os.path.join(destination, os.path.basename(source or ""))
            if source and program == "mv":
                self._draft.move(source, target)
            elif source and program == "cp":
                self._draft.copy(source, target)
            else:
                self._draft.unseen(target)
