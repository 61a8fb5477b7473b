"""A place in a script's text, for a parser to move along."""

import re
from typing import Self

MAX_NESTING = 40


class TooDeepError(Exception):
    """The script nests further than Python's stack should be asked to follow."""


class Cursor:
    """`with cursor:` goes one level of nesting deeper."""

    def __init__(self, text: str, depth: int = 0) -> None:
        self.text, self.at, self.depth = text, 0, depth
        self.is_valid = True

    def __enter__(self) -> Self:
        if self.depth >= MAX_NESTING:
            raise TooDeepError
        self.depth += 1
        return self

    def __exit__(self, *_: object) -> None:
        self.depth -= 1

    def peek(self, count: int = 1) -> str:
        return self.text[self.at : self.at + count]

    def skip(self, mark: str) -> bool:
        found = self.text.startswith(mark, self.at)
        self.at += len(mark) * found
        return found

    def expect(self, mark: str) -> None:
        self.is_valid &= self.skip(mark)

    def take(self, pattern: str) -> str:
        """A pattern is compiled on first use, since a hook has no time for those it won't need."""
        match = re.compile(pattern).match(self.text, self.at)
        if not match:
            return ""
        self.at = match.end()
        return match[0]

    def take_until(self, mark: str) -> str:
        """The text up to a mark, which is skipped, or else up to the end."""
        start, end = self.at, self.text.find(mark, self.at)
        self.at = len(self.text) if end < 0 else end
        taken = self.text[start : self.at]
        self.expect(mark)
        return taken

    def take_line(self) -> str:
        start, self.at = self.at, self.text.find("\n", self.at) + 1 or len(self.text)
        return self.text[start : self.at]

    def since(self, start: int) -> str:
        return self.text[start : self.at]
