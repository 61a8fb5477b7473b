"""The shrink rule: a whole-file write must not silently drop most of the file, or its end."""

from placeholder_guard.diff.change import Change
from placeholder_guard.findings import Finding
from placeholder_guard.syntax.source import Source

_VERY_LONG_LINE = 500
_USUAL_LINE = 50
_SHORTEST_LOST_END = 5
_PAIRS = (("{", "}"), ("[", "]"), ("(", ")"), ("<html", "</html"), ("<div", "</div"))


def find_shrinking(change: Change, ratio: float, min_lines: int) -> Finding | None:
    old, new = change.old, change.new
    if not ratio or not any(gone for gone, _ in change.hunks):
        return None
    lines_before, lines_after = _line_count(old), _line_count(new)
    folded = sum(size // _USUAL_LINE for size in map(len, old.lines) if size > _VERY_LONG_LINE)
    if lines_before + folded < min_lines:
        return None
    has_few_lines = lines_after < ratio * lines_before
    if has_few_lines or folded > lines_before:
        size_before, size_after = _size(old), _size(new)
        # Short lines may be the ones that went, so content gets some slack before it acquits.
        limit = min(1.5 * ratio, (1 + ratio) / 2) if folded <= lines_before else ratio
        if size_after < limit * size_before:
            if folded > lines_before:
                what = f"only {size_after:,} of its {size_before:,} characters would be left"
            else:
                what = f"only {lines_after:,} of its {lines_before:,} lines would be left"
            return Finding("shrink", 1, what, *change.summary)
    if _is_cut_off(change):
        what = "the new text stops part-way through the file"
        return Finding("shrink", max(1, lines_after), what, *change.summary)
    return None


def _line_count(source: Source) -> int:
    return len(source.lines) - (not source.lines[-1])


def _size(source: Source) -> int:
    """Characters other than white space, which formatting doesn't change."""
    return sum(map(len, source.text.split()))


def _is_cut_off(change: Change) -> bool:
    """The old ending is gone, and the new text stops inside a line, a bracket or a block."""
    old, new = change.old, change.new
    gone, added = change.hunks[-1]
    went = "\n".join(old.lines[gone.start : gone.stop]).strip()
    came = "\n".join(new.lines[added.start : added.stop]).strip()
    reaches_the_end = not any(len(line) > 4 for line in old.lines[gone.stop :])
    lost = max(went.count("\n") - came.count("\n"), (len(went) - len(came)) // (2 * _USUAL_LINE))
    if not reaches_the_end or lost < _SHORTEST_LOST_END:
        return False
    last = new.text.rstrip().rpartition("\n")[2].strip()
    stops_in_a_line = (
        bool(came)
        and not new.text.endswith("\n")
        and any(line != last and line.startswith(last) for line in went.split("\n")[: len(added)])
    )
    if change.syntax.prose:
        return stops_in_a_line
    opens_a_block = change.syntax.docstrings and new.layers.code[_last_index(new)].endswith(":")
    return stops_in_a_line or opens_a_block or _unclosed(new) > max(0, _unclosed(old))


def _last_index(source: Source) -> int:
    return source.text.rstrip().count("\n")


def _unclosed(source: Source) -> int:
    layers = source.layers
    code = "".join(line for at, line in enumerate(layers.code) if at not in layers.quoted)
    strings = "".join(string for strings in layers.strings.values() for string in strings)

    def depth(text: str) -> int:
        return sum(text.count(opener) - text.count(closer) for opener, closer in _PAIRS)

    return depth(code) - depth(strings)
