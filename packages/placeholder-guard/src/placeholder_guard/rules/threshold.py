"""How much a remark's wording has to prove, given what was lost where it stands."""

import re
from functools import cached_property

from placeholder_guard.diff.change import NOTABLE_LOSS, Change
from placeholder_guard.diff.loss import Loss
from placeholder_guard.syntax.code_lines import is_code, is_stub, name_parts
from placeholder_guard.wording.grades import Grade
from placeholder_guard.wording.lexicon import tag
from placeholder_guard.wording.marks import (
    is_framed,
)
from placeholder_guard.wording.reading import Reading
from placeholder_guard.wording.remarks import Kind, Remark, is_aside
from placeholder_guard.wording.roles import Role
from placeholder_guard.wording.words import words_of

_NEVER = Grade.UNMISTAKABLE + 1
_SPREAD = r"(?<![\w.*])(?:\.\.\.?|\*\*)[^\W\d]"
# A splat, the tail of a list, the base class's version, or an arm that returns what it matched.
_HANDS_ON = r", \*\w+ =|\[\w+(?::|\.\.)\]|\.(?:drop|skip|slice)\(\d\)|\bsuper\b|^(\w+) [=-]> \1,?$"
_CATCH_ALL = r"\W*(?:default|else|otherwise)\b|(?:case |\| )?[a-z_]+ ?(?:=>|->)|case _|\*\)"
_BRANCH = r"\W*(?:if|elif|else|unless|guard|case|when|default)\b"
_DEFAULT = r"default ?(?::|->)|case _\b|(?:\| )?_ [=-]>|\*\)|except(?: Exception)?:"
_EXIT = r"\b(?:return|break|continue|next)\b"
_WILDCARD = r"(?<![\w.])_(?![a-z_(.])|/\*|\*\.\w"
_EMPTY_BODY = r"\{ *+\}[;,)]*+$"
_LONGEST_LOOK = 1000


class Place:
    """A remark among the added lines of one hunk."""

    def __init__(self, change: Change, added: range, remark: Remark, loss: Loss) -> None:
        self._change, self._added, self._remark, self._loss = change, added, remark, loss
        self._text = remark.text
        self._has_words = any(map(str.isalpha, self._text))
        self._may_be_data = (
            remark.kind in (Kind.QUOTED, Kind.VALUE, Kind.PROSE) or change.is_fixture
        )

    def threshold(self) -> int:
        """The grade of wording that makes the remark a finding."""
        if self._loss.is_real:
            return max(self._for_the_loss() + self._doubt(), self._for_the_kind())
        if self._may_be_data:
            return _NEVER
        return Grade.CLEAR if self._has_words and self._has_other_loss() else Grade.UNMISTAKABLE

    @cached_property
    def _reading(self) -> Reading:
        return Reading(self._text, self._loss)

    def _for_the_loss(self) -> int:
        loss, written = self._loss, len(self._loss.written)
        if self._explains_a_new_default():
            return Grade.UNMISTAKABLE
        if code := self._code_explained():
            if self._carries_the_rest_over(code) and not is_framed(self._text):
                return Grade.UNMISTAKABLE
            if loss.is_a_void and not written:
                # "Unchanged until the return" names that old line only as the gap's end.
                return Grade.FAINT if self._reading.has_verdict else Grade.LIKELY
            if self._is_a_new_catch_all(code) or self._reading.may_describe_a_step:
                return Grade.CLEAR
            is_gutted = loss.lost >= max(6, 3 * written)
            return Grade.LIKELY if is_gutted or self._cuts_a_list(code) else Grade.CLEAR
        if self._explains_a_new_exit():
            return Grade.CLEAR
        if loss.net >= 2 and written <= max(3, loss.lost / 4) and not self._explains_a_return():
            return Grade.TRACE if loss.is_a_void and not self._may_be_data else Grade.FAINT
        return Grade.LIKELY if written <= 20 else Grade.CLEAR

    def _doubt(self) -> int:
        return self._may_be_data and not is_framed(self._text)

    def _for_the_kind(self) -> int:
        """Whatever is lost, text that could be code or data has more to prove than a comment."""
        kind, loss, in_prose = self._remark.kind, self._loss, self._change.syntax.prose
        if self._may_be_data and loss.net < 1:
            return _NEVER
        if not self._has_words and kind != Kind.COMMENT and loss.net < 2 and loss.has_new_code:
            return _NEVER
        if not self._has_words and kind == Kind.VALUE and self._code_explained():
            return _NEVER
        if kind in (Kind.BARE, Kind.QUOTED) and self._change.syntax.is_a_statement(self._text):
            return _NEVER
        if kind == Kind.QUOTED and in_prose:
            return Grade.UNMISTAKABLE  # abbreviating is what examples do
        if kind == Kind.QUOTED and not loss.was_quoted:
            return Grade.UNMISTAKABLE  # a new string has lost nothing
        if kind == Kind.BARE and loss.net < 2 and not is_framed(self._text):
            return Grade.UNMISTAKABLE  # an edit may start inside a comment
        if kind in (Kind.COMMENT, Kind.INLINE) or (
            kind == Kind.BARE and is_aside(self._text) and not in_prose
        ):
            return Grade.TRACE
        if loss.is_a_void and kind == Kind.BARE and is_set_off(self._change, self._text):
            return Grade.TRACE
        if loss.is_a_void and kind == Kind.DOCSTRING:
            return Grade.FAINT
        return Grade.CLEAR if kind == Kind.VALUE else Grade.LIKELY

    def _has_other_loss(self) -> bool:
        """Whether it may stand for lost comments, or for code that was lost somewhere else."""
        is_loose = is_framed(self._text) or not self._code_explained()
        return (
            (self._change.net_loss >= NOTABLE_LOSS and is_loose)
            or self._loss.lost_comments >= 2
            or self._reading.has(Role.NAME)
        )

    def _code_explained(self) -> str:
        """The code beside or below that the remark may be about; empty if it stands alone."""
        code, at, kind = self._change.new.layers.code, self._remark.last, self._remark.kind
        beside = code[at][:_LONGEST_LOOK] if kind in (Kind.COMMENT, Kind.INLINE, Kind.VALUE) else ""
        if kind != Kind.COMMENT:
            beside = beside.replace(self._text, "")
        if beside == "{}":
            beside = ""  # how JSX holds a comment
        if beside and (is_stub(beside) or re.search(_EMPTY_BODY, beside)):
            return ""
        if is_code(beside):
            is_old = self._loss.had_line_like(beside) or self._loss.only_edits_its_start
            return "" if is_old else beside
        below = code[at + 1][:_LONGEST_LOOK] if at + 1 < len(code) else ""
        if not is_code(below) or is_stub(below):
            return ""
        follows_new_code = self._loss.has_new_code and not self._loss.only_edits_its_start
        is_new = at + 1 in self._added or follows_new_code
        return below if is_new or self._mentions(below) else ""

    def _carries_the_rest_over(self, code: str) -> bool:
        """Of such code, "everything else stays the same" is simply true."""
        is_new = code in self._loss.written and not self._loss.had_line_like(code)
        return bool(re.search(_SPREAD, code) or (is_new and re.search(_HANDS_ON, code)))

    def _is_a_new_catch_all(self, code: str) -> bool:
        """Such a branch exists to deal with "all other keys"."""
        branch = re.match(_CATCH_ALL, code) if code in self._loss.written else None
        return branch is not None and not is_stub(code[branch.end() :] or code)

    def _cuts_a_list(self, code: str) -> bool:
        """`# other imports` above a new import is about the old ones, not the new one."""
        reading = self._reading
        return (
            self._loss.net > 0
            and self._loss.had_siblings_of(code)
            and (reading.points or (reading.has(Role.SAME) and reading.echoes > 0))
            and not (self._mentions(code) or re.search(f"{_WILDCARD}|{_EXIT}", code))
        )

    def _explains_a_return(self) -> bool:
        """`return None` keeps a body's place, but it can also be all that is left to do."""
        nearby = filter(self._added.__contains__, (self._remark.last, self._remark.last + 1))
        return any(self._change.new.lines[at].startswith("return") for at in nearby)

    def _explains_a_new_exit(self) -> bool:
        """By the `return` of a new `if`, "nothing changed" says when the branch is taken."""
        code, last = self._change.new.layers.code, self._remark.last
        return (
            any(re.match(_BRANCH, head) for head in self._new_heads)
            and any(re.search(_EXIT, line) for line in code[last : last + 2])
            and not self._reading.recalls_the_past
        )

    def _explains_a_new_default(self) -> bool:
        """Inside that branch, "the rest is unchanged" is about values, and true."""
        if not any(re.match(_DEFAULT, head) for head in self._new_heads):
            return False
        return self._reading.has(Role.REST, Role.MORE) and not self._reading.framed

    @cached_property
    def _new_heads(self) -> list[str]:
        """The added lines that could open a branch around the remark."""
        code, first = self._change.new.layers.code, self._remark.first
        return [code[at] for at in (first - 1, first) if at in self._added]

    def _mentions(self, code: str) -> bool:
        tagged = tag(words_of(self._text[:200]))
        spoken = {word for word, role in tagged if role != Role.FILLER and len(word) > 3}
        return not spoken.isdisjoint(name_parts([code]))


def is_set_off(change: Change, text: str) -> bool:
    """Whether a line is framed in a way that the file's code is not, as Lisp's or HTML's is."""
    return is_framed(text) and text[0] not in change.old_openings
