"""Grades a whole remark, which may run to several sentences."""

from placeholder_guard.diff.loss import Loss
from placeholder_guard.wording.grades import Grade, Wording, grade
from placeholder_guard.wording.marks import DOTS, is_framed
from placeholder_guard.wording.reading import Reading
from placeholder_guard.wording.remarks import Kind, Remark


def strongest_part(remark: Remark, loss: Loss, *, continues: bool) -> tuple[int, Wording]:
    """The line and the wording of the remark as a whole, or of its most telling sentence."""
    sentences = remark.sentences()
    if not sentences or any(loss.is_commented_out(text) for _, text in remark.lines):
        return remark.first, Wording()
    whole = Reading(remark.text, loss, continues=continues)
    if remark.kind == Kind.PROSE and not (whole.has_verdict or whole.framed):
        return remark.first, Wording()  # "Other options" is just a heading.
    parts = sentences if len(sentences) > 1 else ()
    graded = [(at, _grade_of_part(text, remark.kind, whole, loss)) for at, text in parts]
    return max([*graded, (sentences[0][0], grade(whole))], key=lambda part: part[1].grade)


def _grade_of_part(text: str, kind: Kind, whole: Reading, loss: Loss) -> Wording:
    """One sentence of several may lean on the others, or belong to an example."""
    part = Reading(text, loss)
    wording = grade(part)
    if text in DOTS:
        return wording.at_most(Grade.LIKELY)
    if is_framed(text):
        return wording.at_most(Grade.CLEAR) if kind == Kind.DOCSTRING else wording
    is_a_plain_verdict = part.has_verdict and not part.unknown_words
    if whole.admits_deletion or not (wording.grade >= Grade.CLEAR or is_a_plain_verdict):
        return Wording()
    return wording.at_most(Grade.CLEAR if wording.grade == Grade.UNMISTAKABLE else Grade.LIKELY)
