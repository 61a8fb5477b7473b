"""Follows a script's pipes, groups and redirects. A branch is taken unless it is sure not to be."""

from ..draft import Draft
from .programs import Outcome, Programs
from .scope import GAP, Scope
from .syntax import Command, Word, parse

_OPENERS = {"{", "if", "for", "while", "until", "case"}
_KEYWORDS = {*_OPENERS, "then", "elif", "else", "do", "!"}
_CLOSERS = {"}", "done", "fi", "esac"}
_MAX_DEPTH = 8


def read_script(draft: Draft, script: str, cwd: str) -> None:
    if GAP not in script:
        _Flow(draft, cwd, depth=0).run(script)


class _Group:
    """An open `{`, `(`, `if` or loop."""

    def __init__(self, runs: bool, cwd: str, output: str = "") -> None:
        self.entered = self.runs = runs
        self.decided = False
        """An earlier branch of this `if` is sure to be taken."""
        self.cwd = cwd
        self.output = [output]


class _Flow:
    def __init__(self, draft: Draft, cwd: str, depth: int) -> None:
        self._draft = draft
        self._depth = depth
        self._scope = Scope(cwd)
        self._programs = Programs(draft, self._scope, self._run_nested)
        self._groups = [_Group(True, cwd)]
        self._succeeded: bool | None = None
        self._cut_short = False
        """`&&` or `||` skips the next pipeline."""

    def run(self, script: str) -> str:
        """Returns what the script prints."""
        piped = GAP
        subshell: _Group | None = None  # one that has just ended
        for command in parse(script):
            words, negated = self._take_keywords(command.words)
            if not (words or command.redirects or subshell) and command.ended_by == "\n":
                continue  # a line may break after `|` or `&&`
            ended = None if words else subshell
            if words and _keyword(words[0]) in _CLOSERS and self._groups[1:]:
                ended = self._groups.pop()
            runs = ended.entered if ended else self._runs()
            outcome = Outcome("".join(ended.output) if ended else "", self._succeeded)
            if runs:
                if not ended:
                    outcome = self._programs.run(words, self._stdin(command, piped))
                outcome = outcome._replace(output=self._redirect(command, outcome.output))
            self._succeeded = None if negated or (ended and runs) else outcome.succeeds
            piped = outcome.output if command.ended_by in ("|", "|&") else GAP
            subshell = self._end(command, outcome.output)
        return "".join(self._groups[0].output)

    def _runs(self) -> bool:
        return self._groups[-1].runs and not self._cut_short

    def _take_keywords(self, words: list[Word]) -> tuple[list[Word], bool]:
        negated = False
        for index, word in enumerate(words):
            if (keyword := _keyword(word)) not in _KEYWORDS:
                return words[index:], negated
            group = self._groups[-1]
            if keyword in _OPENERS:
                self._open("" if keyword == "{" else GAP)
            if keyword in ("for", "case"):
                for name in words[index + 1 : index + 2]:
                    self._scope.assign(self._scope.spell(name), None)
                break
            if keyword == "then":
                group.runs &= self._succeeded is not False
                group.decided |= self._succeeded is True
            elif keyword in ("elif", "else"):
                group.runs = group.entered and not group.decided
            negated = keyword == "!"
        return [], negated

    def _open(self, output: str) -> None:
        self._groups.append(_Group(self._runs(), self._scope.cwd, output))
        self._cut_short = False

    def _end(self, command: Command, output: str) -> _Group | None:
        """Act on what follows a command. Returns the subshell that this closes."""
        if command.ended_by in ("|", "|&"):
            return None
        self._groups[-1].output.append(output)
        if command.ended_by == "(":
            self._open("")
            return None
        self._cut_short = (command.ended_by, self._succeeded) in (("&&", False), ("||", True))
        if command.ended_by == ")" and self._groups[1:]:
            self._scope.enter(self._groups[-1].cwd)
            return self._groups.pop()
        return None

    def _stdin(self, command: Command, piped: str) -> str:
        for redirect in command.redirects:
            if redirect.operator.startswith("<<"):
                piped = self._scope.text(redirect.target) + "\n" * (redirect.operator == "<<<")
            elif redirect.operator == "<":
                piped = GAP
        return piped

    def _redirect(self, command: Command, output: str) -> str:
        """Send the output to files. Returns what is left for the next reader."""
        for redirect in command.redirects:
            if redirect.operator in (">", ">|", ">>"):
                is_stdout = redirect.stream in ("", "1")
                path, append = self._scope.path(redirect.target), redirect.operator == ">>"
                self._programs.put(path, output if is_stdout else GAP, append)
                output = "" if is_stdout else output
        return output

    def _run_nested(self, script: str) -> str:
        if self._depth == _MAX_DEPTH:
            return GAP
        return _Flow(self._draft, self._scope.cwd, self._depth + 1).run(script)


def _keyword(word: Word) -> str:
    return word[0] if len(word) == 1 and isinstance(word[0], str) else ""
