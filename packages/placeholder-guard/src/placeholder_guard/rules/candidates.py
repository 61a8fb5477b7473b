"""The remarks of a change that could be stand-ins, found without grading their wording."""

from placeholder_guard.diff.change import NOTABLE_LOSS, Change
from placeholder_guard.diff.hunks import Hunk
from placeholder_guard.diff.loss import Loss
from placeholder_guard.wording.marks import is_framed
from placeholder_guard.wording.remarks import Remark, remarks_in
from placeholder_guard.wording.screening import may_be_clear, may_be_unmistakable

Candidates = list[tuple[Hunk, list[Remark]]]


def candidates_in(change: Change) -> Candidates:
    """Each hunk with its remarks; empty if none of them could count."""
    candidates = [
        ((gone, added), remarks_in(change.new, added, thorough=bool(gone)))
        for gone, added in change.hunks
        if added
    ]
    for hunk, remarks in candidates:
        greatest_loss = Loss(change, hunk, (r.first for r in remarks if r.fills_its_line))
        if any(may_count(change, remark, greatest_loss) for remark in remarks):
            return candidates
    return []


def may_count(change: Change, remark: Remark, loss: Loss) -> bool:
    """False only if the wording can't reach the lowest threshold that its place could have."""
    if loss.is_real:
        return True
    if loss.gone or change.net_loss >= NOTABLE_LOSS:
        return may_be_clear(remark.text)
    has_framed_part = len(remark.lines) > 1 and any(is_framed(line) for _, line in remark.lines)
    return has_framed_part or may_be_unmistakable(remark.text)
