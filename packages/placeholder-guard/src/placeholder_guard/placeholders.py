"""The placeholder rule: the more code is lost where a remark stands, the less it has to prove."""

from collections import Counter
from collections.abc import Iterator

from placeholder_guard.change import Change
from placeholder_guard.findings import Finding
from placeholder_guard.loss import Loss, is_code, is_stub, name_parts, whole_file_loss
from placeholder_guard.remarks import (
    BARE,
    COMMENT,
    DOCSTRING,
    INLINE,
    PROSE,
    QUOTED,
    VALUE,
    Remark,
    is_framed,
    remarks_in,
)
from placeholder_guard.wording import (
    CLEAR,
    DOTS,
    FAINT,
    LIKELY,
    NONE,
    UNMISTAKABLE,
    Reading,
    grade,
    may_be_unmistakable,
)

_NEVER = UNMISTAKABLE + 1
_NOTABLE_LOSS = 5
"""In a file that loses this many lines, a stand-in needn't sit right where they were."""
# Whatever is lost, text that could be code or data has more to prove than a comment.
_LEAST = {
    COMMENT: FAINT,
    INLINE: FAINT,
    DOCSTRING: LIKELY,
    BARE: LIKELY,
    QUOTED: LIKELY,
    VALUE: CLEAR,
    PROSE: CLEAR,
}


def find_placeholders(change: Change) -> Iterator[Finding]:
    gained = overall = None
    for at, strength, remark, loss in _stand_ins(change):
        gained = _gained_remarks(change) if gained is None else gained
        if not all(gained[key] > 0 for key in (_key(remark.text), _key(dict(remark.lines)[at]))):
            continue
        lines, names = loss.summary
        if not lines and change.net_loss >= _NOTABLE_LOSS:
            lines, names = overall = overall or whole_file_loss(change)
        certain = strength >= CLEAR and loss.lost > 0 and remark.kind not in (QUOTED, VALUE)
        yield Finding("placeholder", at + 1, change.new.lines[at], lines, names, certain)


def _stand_ins(change: Change) -> Iterator[tuple[int, int, Remark, Loss]]:
    """Each added remark whose wording is strong enough for its place, with its line and grade."""
    # "Open the socket..." and later "...and only then send" are one sentence.
    follows_dots = False
    for gone, added in change.hunks:
        remarks = remarks_in(change.new, added, thorough=bool(gone)) if added else []
        # Words that sit where code belongs are not code written in place of the old.
        unmarked = (remark for remark in remarks if gone and remark.kind in (BARE, QUOTED, PROSE))
        not_code = (remark.first for remark in unmarked if grade(Reading(remark.text)) > FAINT)
        loss = Loss(change, (gone, added), not_code)
        for remark in remarks:
            at, strength = remark.first, NONE
            if gone or change.net_loss >= _NOTABLE_LOSS or _may_count_without_loss(remark):
                at, strength = _strongest(remark, loss, continues=follows_dots)
            follows_dots = strength <= FAINT and remark.lines[-1][1].endswith(DOTS)
            if strength and strength >= _needed(change, added, remark, loss):
                yield at, strength, remark, loss


def _may_count_without_loss(remark: Remark) -> bool:
    text = remark.text
    has_framed_part = len(remark.lines) > 1 and any(is_framed(line) for _, line in remark.lines)
    return has_framed_part or may_be_unmistakable(text)


def _strongest(remark: Remark, loss: Loss, *, continues: bool) -> tuple[int, int]:
    """The line and grade of the remark as a whole, or of its most telling sentence."""
    sentences = remark.sentences()
    if not sentences or any(loss.is_commented_out(text) for _, text in remark.lines):
        return remark.first, NONE
    whole = Reading(remark.text, loss.vocabulary, continues=continues)
    best = sentences[0][0], grade(whole)
    for at, text in sentences if len(sentences) > 1 else ():
        strength = grade(Reading(text, loss.vocabulary))
        if not is_framed(text):
            # It may lean on the sentences around it.
            strength = strength - 1 if strength >= CLEAR and not whole.admits_deletion else NONE
        elif text in DOTS:
            strength = LIKELY
        if strength and strength >= best[1]:
            best = at, strength
    return best


def _needed(change: Change, added: range, remark: Remark, loss: Loss) -> int:
    """The grade of wording that makes this remark a finding."""
    has_words = any(map(str.isalpha, remark.text))
    is_quoted = remark.kind in (QUOTED, VALUE, PROSE) or change.is_fixture
    if not loss.lost or (loss.lost == 1 and loss.net < 1):
        if is_quoted:
            return _NEVER
        is_displaced = change.net_loss >= _NOTABLE_LOSS and (
            is_framed(remark.text) or not _code_explained(change, added, remark, loss)
        )
        return CLEAR if has_words and (is_displaced or loss.lost_comments >= 2) else UNMISTAKABLE
    if is_quoted and loss.net < 1:
        return _NEVER
    if remark.kind == QUOTED and change.syntax.prose:
        return UNMISTAKABLE  # abbreviating is what examples do
    if not has_words and remark.kind != COMMENT and loss.net < 2 and loss.has_new_code:
        return _NEVER
    if remark.kind == BARE and not is_framed(remark.text) and loss.net < 2:
        return UNMISTAKABLE  # an edit may start inside a comment
    needed = _needed_for_loss(change, added, remark, loss)
    if is_quoted and not is_framed(remark.text):
        needed += 1
    return max(needed, _LEAST[remark.kind])


def _needed_for_loss(change: Change, added: range, remark: Remark, loss: Loss) -> int:
    written = len(loss.written)
    if code := _code_explained(change, added, remark, loss):
        is_gutted = loss.lost >= max(6, 3 * written)
        is_list_cut = (
            loss.net >= 1
            and loss.had_siblings_of(code)
            and Reading(remark.text).points
            and not _mentions(remark, code)
        )
        return LIKELY if is_gutted or is_list_cut else CLEAR
    if loss.net >= 2 and written <= max(3, loss.lost / 4):
        return FAINT
    return LIKELY if written <= 20 else CLEAR


def _code_explained(change: Change, added: range, remark: Remark, loss: Loss) -> str:
    """The line of code beside or below that the remark may be about; empty if it stands alone."""
    code, at = change.new.layers.code, remark.last
    beside = "" if remark.kind in (BARE, QUOTED, PROSE) else code[at]
    if remark.kind != COMMENT:
        beside = beside[:1000].replace(remark.text, "")
    if beside and is_stub(beside):
        return ""
    if is_code(beside):
        return "" if loss.had_line_like(beside) else beside
    below = code[at + 1] if at + 1 < len(code) else ""
    if not is_code(below) or is_stub(below):
        return ""
    return below if at + 1 in added or loss.has_new_code or _mentions(remark, below) else ""


def _mentions(remark: Remark, code: str) -> bool:
    spoken = {word for word in name_parts([remark.text]) if len(word) > 3}
    return not spoken.isdisjoint(name_parts([code[:1000]]))


def _gained_remarks(change: Change) -> Counter[str]:
    """Counted, not looked up: a second copy of an old placeholder can replace real code."""
    counts: Counter[str] = Counter()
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
