"""Compares what was read with the truth. Every figure is a percentage."""

import re
import unicodedata

from rapidfuzz.distance import Levenshtein

_CJK = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_UNORDERED = ("photo", "receipt", "form")


def score(name, truth, text):
    """The figures that apply to an image, whose kind is its name up to the first hyphen."""
    kind = name.partition("-")[0]
    if kind in _UNORDERED:
        return {}
    if kind not in ("code", "terminal"):
        return {"errors": _errors(truth.translate(_STRAIGHT), text.translate(_STRAIGHT))}
    wanted = _lines(truth)
    pairs = _pair(wanted, _lines(text))
    figures = {"exact": sum(_squash(a) == _squash(b) for a, b in pairs)}
    if kind == "code":
        figures["indent"] = sum(_indent(a) == _indent(b) for a, b in pairs)
    shares = {figure: 100 * count / len(wanted) for figure, count in figures.items()}
    return {"errors": _errors(truth, text), **shares}


def _squash(text):
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return re.sub(f"(?<=[{_CJK}]) | (?=[{_CJK}])", "", text)


def _errors(truth, text):
    truth = _squash(truth)
    return min(100, 100 * Levenshtein.distance(truth, _squash(text)) / len(truth))


def _lines(text):
    return [line.expandtabs(4) for line in text.splitlines() if line.strip()]


def _indent(line):
    return len(line) - len(line.lstrip(" "))


def _pair(wanted, got):
    """The lines that match best in order, among those at least half alike."""
    best = [(0, ())] * (len(got) + 1)
    for a in wanted:
        previous, best = best, [best[0]]
        for index, b in enumerate(got):
            options = [best[-1], previous[index + 1]]
            if (alike := Levenshtein.normalized_similarity(_squash(a), _squash(b))) >= 0.5:
                options.append((previous[index][0] + alike, (*previous[index][1], (a, b))))
            best.append(max(options, key=lambda option: option[0]))
    return best[-1][1]
