"""Splits a script into simple commands. Forgiving: any text gives some answer, in linear time."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

_OPERATOR = re.compile(r"(\d*)(<<<|<<-|<<|>>|>\||>&|<&|<>|>|<)|&>>?|&&|\|\||\|&|;;|[;&|()\n]")
_BLANK = re.compile(r"(?:[ \t\r]|\\\n)*(?:#[^\n]*)?")
_COMPARISON = re.compile(r"\[\[ [^\]<>\n]{0,200}[<>].*?(?: \]\]|$)", re.MULTILINE)  # not a redirect
_PLAIN = re.compile(r"[^ \t\r\n;&|()<>'\"\\$`]+")
_GLOB = re.compile(r"[^=*{]*+(?:\*|\{\d+\.\.\d+\})")
_QUOTED_PLAIN = re.compile(r'[^"\\$`]+')
_VARIABLE = re.compile(r"\$(?:([A-Za-z_]\w*|[\d@*#?$!-])|\{([A-Za-z_]\w*)\})")
_ANSI_STRING = re.compile(r"\$'((?:[^'\\]|\\.)*+)'?", re.DOTALL)
_BACKTICKS = re.compile(r"`(?:[^`\\]|\\.)*+`?", re.DOTALL)
_CAT_HEREDOC = re.compile(r"\$\(\s*cat\s*<<-?\s*(['\"]?)(\w+)\1[ \t]*\n")
_NESTING = re.compile(r"""\\.|'[^']*'|"(?:[^"\\]|\\.)*+"|[(){}]""", re.DOTALL)
_ESCAPE = re.compile(r"\\(0?[0-7]{1,3}|x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|.)", re.DOTALL)
_LETTERS = {"n": "\n", "t": "\t", "r": "\r", "e": "\x1b", "\\": "\\", "'": "'", '"': '"'}


class Expansion(NamedTuple):
    """A part of a word that only the shell can work out."""

    source: str
    variable: str | None = None


Word = list[str | Expansion]


class Redirect:
    def __init__(self, stream: str, operator: str, target: Word) -> None:
        self.stream = stream
        self.operator = operator
        self.target = target
        """A file name, or the text of a here-document or here-string."""


class Command(NamedTuple):
    words: list[Word]
    redirects: list[Redirect]
    ended_by: str


def parse(script: str) -> list[Command]:
    return list(_Parser(script).commands())


def unescape(text: str) -> str:
    """Apply the backslash escapes of `$'...'`, `printf` and `echo -e`."""

    def character(match: re.Match[str]) -> str:
        code = match[1]
        if code[0] in "01234567":
            return chr(int(code, 8))
        return chr(int(code[1:], 16)) if len(code) > 1 else _LETTERS.get(code, match[0])

    return _ESCAPE.sub(character, text)


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0

    def commands(self) -> Iterator[Command]:
        words: list[Word] = []
        redirects: list[Redirect] = []
        heredocs: list[tuple[Redirect, bool]] = []
        while self._take(_BLANK) and self._at < len(self._text):
            if self._text.startswith(("<(", ">(", "(("), self._at):
                words.append([self._nested(self._at + (self._text[self._at] != "("))])
            elif test := self._take(_COMPARISON):
                words.append([Expansion(test[0])])
            elif not (operator := self._take(_OPERATOR)):
                words.append(self._word())
            elif operator[2] or operator[0].startswith("&>"):
                self._take(_BLANK)
                start = self._at
                redirect = Redirect(operator[1] or "", operator[2] or operator[0][1:], self._word())
                redirects.append(redirect)
                if redirect.operator in ("<<", "<<-"):
                    quoted = any(mark in self._text[start : self._at] for mark in "'\"\\")
                    heredocs.append((redirect, quoted))
            else:
                if operator[0] == "\n":
                    for redirect, quoted in heredocs:
                        self._fill_heredoc(redirect, quoted)
                    heredocs = []
                yield Command(words, redirects, operator[0])
                words, redirects = [], []
        for redirect, _ in heredocs:
            redirect.target = []
        yield Command(words, redirects, "\n")

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _word(self) -> Word:
        word: Word = []
        if self._text.startswith("~/", self._at):
            word.append(os.path.expanduser("~"))
            self._at += 1
        while mark := self._text[self._at : self._at + 1]:
            if plain := self._take(_PLAIN):
                word.append(Expansion(plain[0]) if _GLOB.match(plain[0]) else plain[0])
            elif mark == "'":
                end = self._text.find("'", self._at + 1)
                end = len(self._text) if end < 0 else end
                word.append(self._text[self._at + 1 : end])
                self._at = min(end + 1, len(self._text))
            elif mark == '"':
                self._at += 1
                word += self._expanding_text(closer='"')
            elif mark == "\\":
                word.append(self._text[self._at + 1 : self._at + 2].strip("\n"))
                self._at = min(self._at + 2, len(self._text))
            elif ansi := self._take(_ANSI_STRING):
                word.append(unescape(ansi[1]))
            elif mark in "$`":
                word.append(self._expansion())
            else:
                break
        return word

    def _expanding_text(self, closer: str) -> Word:
        """The inside of double quotes, or with no closer, of an unquoted here-document."""
        word: Word = []
        while mark := self._text[self._at : self._at + 1]:
            following = self._text[self._at + 1 : self._at + 2]
            if plain := self._take(_QUOTED_PLAIN):
                word.append(plain[0])
            elif mark in "$`":
                word.append(self._expansion())
            elif mark == "\\" and following and following in f"$`\\\n{closer}":
                word.append(following.strip("\n"))
                self._at += 2
            else:
                self._at += 1
                if mark == closer:
                    break
                word.append(mark)
        return word

    def _expansion(self) -> str | Expansion:
        if variable := self._take(_VARIABLE):
            return Expansion(variable[0], variable[1] or variable[2])
        if heredoc := self._take(_CAT_HEREDOC):  # "$(cat <<'EOF' ...)" is how models quote text
            body = self._lines_until(heredoc[2], "<<-" in heredoc[0], in_brackets=True)
            self._at = self._text.find(")", self._at) + 1 or len(self._text)
            return body.rstrip("\n")
        if self._text.startswith(("$(", "${"), self._at):
            return self._nested(self._at + 1)
        if backticks := self._take(_BACKTICKS):
            return Expansion(backticks[0])
        self._at += 1
        return "$"

    def _nested(self, bracket: int) -> Expansion:
        """Skip to the partner of the bracket at this offset."""
        start, depth, self._at = self._at, 0, len(self._text)
        opener = self._text[bracket]
        closer = ")" if opener == "(" else "}"
        for match in _NESTING.finditer(self._text, bracket):
            depth += (match[0] == opener) - (match[0] == closer)
            if depth == 0:
                self._at = match.end()
                break
        return Expansion(self._text[start : self._at])

    def _fill_heredoc(self, redirect: Redirect, quoted: bool) -> None:
        marker = "".join(p if isinstance(p, str) else p.source for p in redirect.target)
        body = self._lines_until(marker, strip_tabs=redirect.operator == "<<-")
        redirect.target = [body] if quoted else _Parser(body)._expanding_text(closer="")

    def _lines_until(self, marker: str, strip_tabs: bool, in_brackets: bool = False) -> str:
        lines = []
        while self._at < len(self._text):
            end = self._text.find("\n", self._at) + 1 or len(self._text)
            line, self._at = self._text[self._at : end], end
            line = line.lstrip("\t") if strip_tabs else line
            if line.rstrip("\r\n") == marker:
                break
            if in_brackets and line.startswith(f"{marker})"):
                self._at -= len(line) - len(marker)
                break
            lines.append(line)
        return "".join(lines)
