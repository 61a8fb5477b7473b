"""The placeholder rule: the more code is lost where a remark stands, the less it has to prove."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from placeholder_guard.diff.change import Change
from placeholder_guard.diff.loss import Loss
from placeholder_guard.findings import Finding
from placeholder_guard.rules.threshold import NOTABLE_LOSS, Place
from placeholder_guard.wording.grades import (
    CLEAR,
    FAINT,
    LIKELY,
    NONE,
    TRACE,
    grade,
    may_be_clear,
    may_be_unmistakable,
)
from placeholder_guard.wording.reading import DOTS, Reading, is_framed
from placeholder_guard.wording.remarks import (
    BARE,
    COMMENT,
    DOCSTRING,
    INLINE,
    PROSE,
    QUOTED,
    VALUE,
    Remark,
    remarks_in,
)

# What no rewrapping splits: a word in Latin letters, or one letter of another script.
_PIECE = r"[A-Za-z]{2,}|[^\x00-\x7f\s]"


def find_placeholders(change: Change) -> Iterator[Finding]:
    novelty = _Novelty(change)
    for at, strength, remark, loss in _stand_ins(change):
        if novelty.is_new(remark.text) and novelty.is_new(dict(remark.lines)[at]):
            is_elsewhere = not loss.summary[0] and change.net_loss >= NOTABLE_LOSS
            lines, names = change.summary if is_elsewhere else loss.summary
            certain = strength >= CLEAR and loss.lost > 0 and remark.kind not in (QUOTED, VALUE)
            yield Finding("placeholder", at + 1, change.new.lines[at], lines, names, certain)


def _stand_ins(change: Change) -> Iterator[tuple[int, int, Remark, Loss]]:
    """Each added remark that is strong enough for its place: its telling line, and its grade."""
    # "Open the socket..." and later "...and only then send" are one sentence.
    follows_dots = False
    has_loss = change.net_loss >= NOTABLE_LOSS
    for gone, added in change.hunks:
        remarks = remarks_in(change.new, added, thorough=bool(gone)) if added else []
        loss = Loss(change, (gone, added), _in_place_of_code(change, remarks) if gone else ())
        for remark in remarks:
            at, strength = remark.first, NONE
            if loss.is_real or _may_count(remark, near_a_loss=bool(gone) or has_loss):
                at, strength = _strongest(remark, loss, continues=follows_dots)
            follows_dots = strength <= FAINT and remark.lines[-1][1].endswith(DOTS)
            if strength and strength >= Place(change, added, remark, loss).threshold():
                yield at, strength, remark, loss


def _in_place_of_code(change: Change, remarks: list[Remark]) -> Iterator[int]:
    """Lines that the scanner takes for code, though they only talk about it."""
    for remark in remarks:
        if remark.kind in (COMMENT, INLINE, VALUE):
            continue
        is_set_off = remark.kind == BARE and change.is_set_off(remark.text)
        if grade(Reading(remark.text)) > (NONE if is_set_off else FAINT):
            yield remark.first


def _may_count(remark: Remark, *, near_a_loss: bool) -> bool:
    """Spares most comments the full vocabulary, which a hook process would have to load."""
    if near_a_loss:
        return may_be_clear(remark.text)
    has_framed_part = len(remark.lines) > 1 and any(is_framed(line) for _, line in remark.lines)
    return has_framed_part or may_be_unmistakable(remark.text)


def _strongest(remark: Remark, loss: Loss, *, continues: bool) -> tuple[int, int]:
    """The line and grade of the remark as a whole, or of its most telling sentence."""
    sentences = remark.sentences()
    if not sentences or any(loss.is_commented_out(text) for _, text in remark.lines):
        return remark.first, NONE
    whole = Reading(remark.text, loss.vocabulary, continues=continues)
    if remark.kind == PROSE and not (whole.has_verdict or whole.framed):
        return remark.first, NONE  # "Other options" is just a heading
    graded = [
        (at, _grade_of_part(text, remark.kind, whole, loss))
        for at, text in (sentences if len(sentences) > 1 else ())
    ]
    return max([*graded, (sentences[0][0], grade(whole))], key=lambda line: line[1])


def _grade_of_part(text: str, kind: str, whole: Reading, loss: Loss) -> int:
    """One sentence of several may lean on the others, or belong to an example."""
    part = Reading(text, loss.vocabulary)
    strength = grade(part)
    if is_framed(text):
        return min(strength, LIKELY if text in DOTS else CLEAR if kind == DOCSTRING else strength)
    is_a_plain_verdict = strength == LIKELY and part.has_verdict and not part.strangers
    if whole.admits_deletion:
        return NONE
    if strength >= CLEAR or is_a_plain_verdict:
        return max(strength - 1, LIKELY)
    return min(strength, TRACE) if part.has_verdict and not whole.has("elsewhere") else NONE


class _Novelty:
    """Counts remarks rather than look them up: a second copy of an old one can replace code."""

    def __init__(self, change: Change) -> None:
        self._change = change

    def is_new(self, text: str) -> bool:
        return self._has_a_new_letter_or_word(text) or self._gained[_key(text)] > 0

    def _has_a_new_letter_or_word(self, text: str) -> bool:
        """Spares reading the old text for remarks, which is slow where megabytes went."""
        return not self._old_pieces.issuperset(re.findall(_PIECE, text))

    @cached_property
    def _old_pieces(self) -> set[str]:
        lines = self._change.old.lines
        went = (lines[i] for gone, _ in self._change.hunks for i in gone)
        return set(re.findall(_PIECE, "\n".join(went)))

    @cached_property
    def _gained(self) -> Counter[str]:
        change, counts = self._change, Counter[str]()
        for gone, added in change.hunks:
            counts.update(_keys(remarks_in(change.new, added, thorough=True)))
            counts.subtract(_keys(remarks_in(change.old, gone, thorough=True)))
        return counts


def _keys(remarks: list[Remark]) -> Iterator[str]:
    """Whole and line by line, so that neither rewrapping nor a new neighbour makes one new."""
    for remark in remarks:
        yield from {_key(remark.text), *(_key(text) for _, text in remark.lines)}


def _key(text: str) -> str:
    return "".join(text.split())
