"""What one hunk of a change loses."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from placeholder_guard.change import Change
from placeholder_guard.diff import Hunk

_SURVIVING_SHARE = 0.6
_WORDS_PER_LINE = 12
_CLOSER = r"(?i)\W*(?:end\w*(?: \w+)?|fi|done|esac|(?:</[\w.:-]+>\s*)+)?\W*"
_STUB = (
    r"(?i)\W*(?:pass|return(?: +(?:null|nil|none|undefined|0|false|true))?"
    r"|(?:todo|unimplemented|panic)\b.*"
    r"|(?:raise|throw)\b.*(?:implemented|unsupported| Error\().*)?\W*"
)
_DEFINITION = (
    r"\b(?:def[np]?|defun|class|function|func|fn|fun|sub|struct|enum|interface|trait|type|module"
    r"|subroutine|procedure|TABLE)\s+(?:\([^()]{0,80}\)\s*)?(?:\w+[.:])?([^\W\d][\w-]*)"
    r"|^(?:export )?(?:const|let) (\w+) = (?:async )?(?:\([^()]*\)|\w+) =>"
    r"|^(?!(?:if|for|foreach|while|switch|catch|return|else|using|with|match|new)\b)"
    r"(?:[\w<>\[\]*&:,]+ ){0,6}[*&]?(?:\w+::)?(\w+)\([^;()]*\)[\w :<>,]*\{"
    r"|^(?:[\w<>\[\]*&]+ ){1,6}\*?(\w+)\((?:void|[\w *]+ \*?\w+(?:,[\w *,]+)?)\)$"
)
# Sections, targets, keys and equations: `[tool]`, `build:`, `"scripts": {`, `mean xs =`.
_KEY = r"(?m)^(?:\[|#+ |let )?\"?([\w-]+)(?:\"?: ?[{\[]?$|\]$| ::|\(.*\) ->|(?: \w+)+ = )"


def is_code(line: str) -> bool:
    """Whether a line holds more than the end of a block."""
    return len(line) > 80 or not re.fullmatch(_CLOSER, line)


def is_stub(line: str) -> bool:
    """Whether a line only keeps the place of a body."""
    return len(line) <= 200 and bool(re.fullmatch(_STUB, line))


def words_in(lines: Iterable[str]) -> list[str]:
    return re.findall(r"\w+", "\n".join(lines))


def defined_names(lines: Iterable[str], surviving: Iterable[str]) -> tuple[str, ...]:
    """The functions and types that these lines define and the surviving ones don't."""

    def names(lines: Iterable[str]) -> dict[str, None]:
        found = (pattern.search(line[:200]) for line in dict.fromkeys(lines))
        return {match[match.lastindex or 0]: None for match in found if match}

    pattern = re.compile(_DEFINITION)
    kept = names(surviving)
    return tuple(name for name in names(lines) if name not in kept)


def whole_file_loss(change: Change) -> tuple[int, tuple[str, ...]]:
    """How many old lines are nowhere in the new text, and the definitions among them."""
    missing = {line: -count for line, count in change.surplus.items() if count < 0 and line}
    in_order = filter(missing.__contains__, change.old.lines)
    return sum(missing.values()), defined_names(in_order, change.new.lines)


class Loss:
    """Lines that moved, were reformatted or were lightly edited are not lost."""

    def __init__(self, change: Change, hunk: Hunk, stand_ins: Iterable[int] = ()) -> None:
        self._change = change
        self._gone, self._added = hunk
        self._stand_ins = set(stand_ins)

    @cached_property
    def removed(self) -> list[str]:
        """The hunk's old code, less what is found elsewhere in the new file."""
        old, surplus = self._change.old, self._change.surplus
        missing = (old.layers.code[i] for i in self._gone if surplus[old.lines[i]] < 0)
        return list(filter(is_code, missing))

    @cached_property
    def written(self) -> list[str]:
        """The hunk's new code, without stubs."""
        code = self._change.new.layers.code
        lines = (code[j] for j in self._added if j not in self._stand_ins)
        return [line for line in lines if is_code(line) and not is_stub(line)]

    @cached_property
    def lost(self) -> int:
        """Lines of code with no counterpart in the new text. A very long line counts as many."""
        supply = Counter(words_in(self.written) if self.removed else ())
        count = 0
        for line in self.removed:
            words = words_in([line])
            missing = []
            for word in words:
                supply[word] -= 1
                if supply[word] < 0:
                    missing.append(word)
            survives = len("".join(missing)) <= (1 - _SURVIVING_SHARE) * len("".join(words))
            count += max(not survives, len(missing) // _WORDS_PER_LINE)
        return count

    def had_line_like(self, line: str) -> bool:
        """Whether this is an old line, edited at most after its opening words."""
        opening = tuple(words_in([line[:200]])[:2])
        return opening[:1] != ("return",) and not self._openings.isdisjoint([opening, opening[:1]])

    def had_siblings_of(self, line: str) -> bool:
        """Whether this is one more member of a list whose other members went."""
        return self._shapes[_shape(line)] >= 2

    @cached_property
    def _openings(self) -> set[tuple[str, ...]]:
        return {words[:2] for words in self._old_words}

    @cached_property
    def _shapes(self) -> Counter[str]:
        return Counter(map(_shape, self.removed))

    def is_commented_out(self, text: str) -> bool:
        """Whether a comment is just one of the old lines."""
        return tuple(words_in([text])) in self._old_words

    @cached_property
    def _old_words(self) -> set[tuple[str, ...]]:
        code = (
            self._change.old.layers.code[self._gone.start : self._gone.stop] if self._gone else ()
        )
        return {tuple(words_in([line])) for line in code} - {()}

    @property
    def net(self) -> int:
        """Lines lost beyond those written."""
        return max(len(self.removed), self.lost) - len(self.written)

    @property
    def has_new_code(self) -> bool:
        """Whether more was written than light edits of the old lines."""
        return len(self.written) > len(self.removed) - self.lost

    @cached_property
    def lost_comments(self) -> int:
        old, new = self._change.old.layers.comments, self._change.new.layers.comments
        return sum(i in old for i in self._gone) - sum(j in new for j in self._added)

    @cached_property
    def vocabulary(self) -> dict[str, str]:
        """The words of the lost code: a "name" if it defines them, otherwise an "echo"."""
        if not self.removed:
            return {}
        keys = re.findall(_KEY, "\n".join(line[:80] for line in self.removed))
        names = name_parts([*self.summary[1], *keys], split=False) - name_parts(self.written)
        return dict.fromkeys(name_parts(self.removed), "echo") | dict.fromkeys(names, "name")

    @cached_property
    def summary(self) -> tuple[int, tuple[str, ...]]:
        """For the refusal: how many lines would go, and which definitions."""
        if not self._gone:
            return 0, ()
        old, surplus = self._change.old.lines, self._change.surplus
        missing = sum(bool(old[i]) and surplus[old[i]] < 0 for i in self._gone)
        edited = max(0, len(self.removed) - self.lost)
        return missing - edited, defined_names(self.removed, self.written)


def _shape(line: str) -> str:
    """The punctuation that a line opens with: alike for keys, fields, imports and cases."""
    return re.sub(r"[\w-]+", "w", line[:200])[:5]


def name_parts(lines: Iterable[str], *, split: bool = True) -> set[str]:
    """Identifiers in lower case, whole and in parts: `addline`, `add`, `line`."""
    names = set(words_in(lines))
    parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", " ".join(names)) if split else ()
    return {name.lower() for name in (*names, *parts)}
