"""Follows a script's commands, and records in a draft what they would do to files.

Every branch counts as taken. Text is known where the script spells it out, and None elsewhere.
"""

import os
import re

from ..draft import Draft, resolve
from .output import echo, printf
from .syntax import Command, Expansion, Redirect, Word, parse

_ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=")
_IN_PLACE = re.compile(r"-[a-zE0]*i|--in-place")
_PREFIXES = {"sudo", "env", "command", "builtin", "exec", "time", "nohup", "export", "!"}
_BRANCHING = {"for", "while", "until", "if", "case"}
_KEYWORDS = {"{", "then", "elif", "else", "do", *_BRANCHING}
_GROUP_ENDS = {"}", "done", "fi", "esac"}
_SHELLS = {"sh", "bash", "zsh", "dash"}
_SILENT = {":", "true", "mkdir", "touch", "chmod", "set"}
_MAX_DEPTH = 8
_MAX_PATH_CHARS = 4096
_MAX_VARIABLE_CHARS = 1024 * 1024

Text = str | None


def read_script(draft: Draft, script: str, cwd: str) -> None:
    if "\0" not in script:  # no shell can be given one
        _Shell(draft, cwd, depth=0).run(script)


class _Shell:
    def __init__(self, draft: Draft, cwd: Text, depth: int) -> None:
        self._draft = draft
        self._cwd = cwd
        self._depth = depth
        self._variables = {"HOME": os.path.expanduser("~")}
        self._pushed: list[Text] = []
        self._expanded = 0

    def run(self, script: str) -> Text:
        """Returns what the script prints."""
        # One entry for each open group: what it has printed, and the folder to go back to.
        groups: list[tuple[list[Text], Text]] = [([], self._cwd)]
        piped: Text = None
        closed: list[Text] = []  # the output of a subshell that has just ended
        for command in parse(script):
            words = list(command.words)
            while (keyword := _keyword(words)) in _KEYWORDS:
                del words[0]
                if keyword == "{" or keyword in _BRANCHING:
                    groups.append(([] if keyword == "{" else [None], self._cwd))
                if keyword in ("for", "case"):
                    self._variables.pop(self._spell(words[0]) if words else "", None)
                    words = []
            if keyword in _GROUP_ENDS and groups[1:]:
                output = _join(groups.pop()[0])
            elif closed and not words:
                output = closed[0]
            else:
                output = self._execute(words, self._stdin(command, piped))
            closed = []
            for redirect in command.redirects:
                output = self._redirect(redirect, output)
            if command.ended_by in ("|", "|&"):
                piped = output
                continue
            if words or command.ended_by != "\n":  # a pipe may go on after a line break
                piped = None
            groups[-1][0].append(output)
            if command.ended_by == "(":
                groups.append(([], self._cwd))
            elif command.ended_by == ")" and groups[1:]:
                printed, self._cwd = groups.pop()
                closed.append(_join(printed))
        return _join(groups[0][0])

    def _execute(self, words: list[Word], stdin: Text) -> Text:
        words = self._skip_prefixes(words)
        if not words:
            return ""
        program = os.path.basename(self._spell(words[0]))
        arguments = [self._spell(word) for word in words[1:]]
        operands = [w for w, a in zip(words[1:], arguments, strict=True) if not a.startswith("-")]
        paths = [self._path(word) for word in operands]
        flags = "".join(a for a in arguments if a.startswith("-") and not a.startswith("--"))
        match program:
            case "echo" | "printf":
                if not all(self._is_legible(word) for word in words[1:]):
                    return None
                return echo(arguments) if program == "echo" else printf(arguments)
            case "cat":
                return None if operands or flags.strip("-") else stdin
            case "tee":
                for path in paths:
                    self._put(path, stdin, append="a" in flags or "--append" in arguments)
                return stdin
            case "popd":
                self._cwd = self._pushed.pop() if self._pushed else None
                return ""
            case "cd" | "pushd":
                if program == "pushd":
                    self._pushed.append(self._cwd)
                home = self._variables.get("HOME") if program == "cd" and not arguments else None
                self._cwd = paths[0] if paths else home
                return ""
            case "apply_patch" | "applypatch":
                from ..patch import read_patch

                if (patch := arguments[0] if operands else stdin) and self._cwd:
                    read_patch(self._draft, patch, self._cwd)
            case "mv" | "cp" | "ln" | "install":
                self._transfer(program, paths)
            case "rm":
                for path in filter(None, paths):
                    self._draft.delete(path)
            case "sed" | "perl" if any(map(_IN_PLACE.match, arguments)):
                for path in filter(None, paths):
                    if os.path.isfile(path):
                        self._draft.unseen(path)
            case _ if program in _SHELLS and self._depth < _MAX_DEPTH:
                script = None if operands else stdin
                if "c" in flags and operands:
                    script = self._spell(operands[0])
                return script and _Shell(self._draft, self._cwd, self._depth + 1).run(script)
        return "" if program in _SILENT else None

    def _skip_prefixes(self, words: list[Word]) -> list[Word]:
        """Drop `sudo` and its kind, and note the assignments that come before a program."""
        for index, word in enumerate(words):
            first = word[0] if word and isinstance(word[0], str) else ""
            if assignment := _ASSIGNMENT.match(first):
                value = self._exact([first[assignment.end() :], *word[1:]])
                self._variables.pop(assignment[1], None)
                if value is not None:
                    self._variables[assignment[1]] = value
            elif first not in _PREFIXES and not (index and first.startswith("-")):
                return words[index:]
        return []

    def _transfer(self, program: str, paths: list[Text]) -> None:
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

    def _stdin(self, command: Command, piped: Text) -> Text:
        for redirect in command.redirects:
            if redirect.operator.startswith("<<"):
                text = self._spell(redirect.target) if self._is_legible(redirect.target) else None
                piped = _join([text, "\n" if redirect.operator == "<<<" else ""])
            elif redirect.operator == "<":
                piped = None
        return piped

    def _redirect(self, redirect: Redirect, output: Text) -> Text:
        """Send the output to a file. Returns what is left for the next reader."""
        if redirect.operator not in (">", ">|", ">>"):
            return output
        is_stdout = redirect.stream in ("", "1")
        self._put(
            self._path(redirect.target), output if is_stdout else None, redirect.operator == ">>"
        )
        return "" if is_stdout else output

    def _put(self, path: Text, text: Text, append: bool) -> None:
        if path is None or path.startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/")):
            return
        if text is None:
            self._draft.unseen(path)
        elif append:
            self._draft.append(path, text)
        else:
            self._draft.write(path, text)

    def _path(self, word: Word) -> Text:
        name = self._exact(word)
        if not name or "\0" in name or not (self._cwd or os.path.isabs(name)):
            return None
        path = resolve(self._cwd or "", name)
        return path if len(path) <= _MAX_PATH_CHARS else None

    def _value(self, part: str | Expansion) -> Text:
        if isinstance(part, str):
            return part
        value = self._cwd if part.variable == "PWD" else self._variables.get(part.variable or "")
        self._expanded += len(value or "")  # `a=$a$a` doubles each time
        return value if self._expanded <= _MAX_VARIABLE_CHARS else None

    def _exact(self, word: Word) -> Text:
        return _join([self._value(part) for part in word])

    def _spell(self, word: Word) -> str:
        """A word's text, with what can't be worked out left as it is written."""
        values = ((part, self._value(part)) for part in word)
        return "".join(part[0] if value is None else value for part, value in values)

    def _is_legible(self, word: Word) -> bool:
        """False if a whole line is an unknown expansion, which may stand for any amount of text."""
        outline = "".join("\0" if (value := self._value(p)) is None else value for p in word)
        return not any(line and not line.strip("\0") for line in outline.splitlines())


def _keyword(words: list[Word]) -> str | Expansion:
    return words[0][0] if words and len(words[0]) == 1 else ""


def _join(parts: list[Text]) -> Text:
    return None if None in parts else "".join(filter(None, parts))
