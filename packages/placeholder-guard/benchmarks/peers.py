"""The two rules that other guards use, written again from their descriptions.

The originals are parts of JavaScript programs and can't be called on their own.
"""

import re

_KEYWORD = re.compile(
    r"(?i)\s*(?://|#|/\*|<!--|\{/\*|\[).*"
    r"(?:\b(?:remains?|unchanged|rest|previous|existing|content|same)\b|\.\.\.)"
)
_PHRASE = re.compile(
    r"(?i)\s*(?:(?://|#|/\*|<!--|--|;|\{/\*)\W*"
    r"(?:\.\.\.|(?:existing|rest of the|keep the rest|other)\b)|\.\.\.\s*$)"
)


def keyword_rule(case):
    """A new comment line with a suspicious word, as in Cline and Roo Code."""
    return _adds_a_match(_KEYWORD, case)


def phrase_and_size_rule(case):
    """A new stand-in phrase or dots, or a write that halves a file of 40 lines."""
    before = (case.old or "").count("\n")
    shrinks = case.tool == "write" and before >= 40 and case.new.count("\n") < before / 2
    return shrinks or _adds_a_match(_PHRASE, case)


def _adds_a_match(pattern, case):
    old = set((case.old or "").splitlines())
    return any(pattern.match(line) for line in case.new.splitlines() if line not in old)
