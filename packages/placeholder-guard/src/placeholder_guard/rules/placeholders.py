"""The placeholder rule: the more code is lost where a remark stands, the less it has to prove."""

from collections.abc import Iterator

from placeholder_guard.diff.change import NOTABLE_LOSS, Change
from placeholder_guard.diff.loss import Loss
from placeholder_guard.findings import Finding
from placeholder_guard.rules.candidates import Candidates, may_count
from placeholder_guard.rules.novelty import Novelty
from placeholder_guard.rules.threshold import Place, is_set_off
from placeholder_guard.wording.grades import Grade, grade
from placeholder_guard.wording.marks import (
    DOTS,
    is_framed,
)
from placeholder_guard.wording.reading import Reading
from placeholder_guard.wording.remarks import Kind, Remark
from placeholder_guard.wording.roles import Role


def find_placeholders(change: Change, candidates: Candidates) -> Iterator[Finding]:
    novelty = Novelty(change)
    for at, strength, remark, loss in _stand_ins(change, candidates):
        if novelty.is_new(remark.text) and novelty.is_new(dict(remark.lines)[at]):
            is_elsewhere = not loss.summary[0] and change.net_loss >= NOTABLE_LOSS
            lines, names = change.summary if is_elsewhere else loss.summary
            certain = (
                strength >= Grade.CLEAR
                and loss.lost > 0
                and remark.kind not in (Kind.QUOTED, Kind.VALUE)
            )
            yield Finding("placeholder", at + 1, change.new.lines[at], lines, names, certain)


def _stand_ins(change: Change, candidates: Candidates) -> Iterator[tuple[int, int, Remark, Loss]]:
    """Each added remark that is strong enough for its place: its telling line, and its grade."""
    # "Open the socket..." and later "...and only then send" are one sentence.
    follows_dots = False
    for (gone, added), remarks in candidates:
        loss = Loss(change, (gone, added), _in_place_of_code(change, remarks) if gone else ())
        for remark in remarks:
            at, strength = remark.first, int(Grade.NONE)
            if may_count(change, remark, loss):
                at, strength = _strongest(remark, loss, continues=follows_dots)
            follows_dots = strength <= Grade.FAINT and remark.lines[-1][1].endswith(DOTS)
            if strength and strength >= Place(change, added, remark, loss).threshold():
                yield at, strength, remark, loss


def _in_place_of_code(change: Change, remarks: list[Remark]) -> Iterator[int]:
    """Lines that the scanner takes for code, though they only talk about it."""
    for remark in remarks:
        if not remark.fills_its_line:
            continue
        stands_out = remark.kind == Kind.BARE and is_set_off(change, remark.text)
        if grade(Reading(remark.text)) > (Grade.NONE if stands_out else Grade.FAINT):
            yield remark.first


def _strongest(remark: Remark, loss: Loss, *, continues: bool) -> tuple[int, int]:
    """The line and grade of the remark as a whole, or of its most telling sentence."""
    sentences = remark.sentences()
    if not sentences or any(loss.is_commented_out(text) for _, text in remark.lines):
        return remark.first, Grade.NONE
    whole = Reading(remark.text, loss, continues=continues)
    if remark.kind == Kind.PROSE and not (whole.has_verdict or whole.framed):
        return remark.first, Grade.NONE  # "Other options" is just a heading
    graded = [
        (at, _grade_of_part(text, remark.kind, whole, loss))
        for at, text in (sentences if len(sentences) > 1 else ())
    ]
    return max([*graded, (sentences[0][0], grade(whole))], key=lambda line: line[1])


def _grade_of_part(text: str, kind: Kind, whole: Reading, loss: Loss) -> int:
    """One sentence of several may lean on the others, or belong to an example."""
    part = Reading(text, loss)
    strength = grade(part)
    if is_framed(text):
        return min(
            strength,
            Grade.LIKELY if text in DOTS else Grade.CLEAR if kind == Kind.DOCSTRING else strength,
        )
    is_a_plain_verdict = strength == Grade.LIKELY and part.has_verdict and not part.unknown_words
    if whole.admits_deletion:
        return Grade.NONE
    if strength >= Grade.CLEAR or is_a_plain_verdict:
        return max(strength - 1, Grade.LIKELY)
    return (
        min(strength, Grade.TRACE)
        if part.has_verdict and not whole.has(Role.ELSEWHERE)
        else Grade.NONE
    )
