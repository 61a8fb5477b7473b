"""How strongly a remark's wording says that it stands in for code.

No list of phrases is involved. Words have roles (see `vocabulary/`), and a stand-in is a remark
that points at code or gives a verdict on it, and says little else.
"""

from collections.abc import Callable, Mapping

from placeholder_guard.lexicon import STRANGER, may_include, tag, words_of

NONE, FAINT, LIKELY, CLEAR, UNMISTAKABLE = range(5)

_MOST_WORDS = 40
_LONGEST_UNMISTAKABLE = 120
_POINTERS = frozenset({"rest", "more", "prior"})
_SOURCE = frozenset({"code", "source"})
_NOUNS = _SOURCE | {"data", "name"}
_VERDICTS = frozenset({"same", "omit", "brief"})
_NEGATED = {"change": "same", "show": "omit", "need": "gone"}
_OFF_TOPIC = frozenset({STRANGER, "echo", "elsewhere", "logic"})
# A function that is called `update` or `load` is still a name.
_PLAIN = frozenset({"data", "elsewhere", "filler", *_NEGATED})
_OPENING, _CLOSING = "([<{（【［「《〈*_", ")]>}）】］」》〉*_"
_RULERS = " \t-=~*#/_|!+—–─━═"
DOTS = ("...", "…", "⋯", ". . .", "。。。", "・・・", "···", "⋮", "．．．")


class Reading:
    """What one remark is made of."""

    __slots__ = (
        "bracketed",
        "dots_after",
        "dots_before",
        "is_phrase",
        "roles",
        "strangers",
        "words",
    )

    def __init__(
        self, text: str, names: Mapping[str, str] = {}, *, continues: bool = False
    ) -> None:
        text = text.strip(_RULERS)
        inner = text.lstrip(_OPENING + " ").rstrip(_CLOSING + " ,;")
        self.dots_before = inner.startswith(DOTS) and not (continues and not inner.endswith(DOTS))
        self.dots_after = inner.endswith(DOTS)
        self.bracketed = is_bracketed(text)
        words = _words(text)
        self.words = len(words)
        roles = _roles(tag(words), names) if 0 < self.words <= _MOST_WORDS else [STRANGER]
        self.roles = frozenset(roles)
        self.is_phrase = _is_noun_phrase(roles)
        self.strangers = _count_strangers(roles) if words else 0
        """How much it says besides: roughly the number of words with no part in a stand-in."""

    def has(self, *roles: str) -> bool:
        return not self.roles.isdisjoint(roles)

    @property
    def points(self) -> bool:
        return self.has(*_POINTERS)

    @property
    def has_verdict(self) -> bool:
        return self.has(*_VERDICTS)

    @property
    def dotted(self) -> bool:
        return self.dots_before or self.dots_after

    @property
    def framed(self) -> bool:
        return self.dotted or self.bracketed

    @property
    def is_about_code(self) -> bool:
        """Programs handle files and documents too, so those words need more to go on."""
        return self.has("code") or (self.has("source") and (self.has("rest") or self.framed))

    @property
    def between_dots(self) -> bool:
        return self.dots_before and self.dots_after

    @property
    def admits_deletion(self) -> bool:
        """Says that the code is gone for good. "Removed for brevity" does not."""
        return self.has("gone") and not (self.has("brief") or self.between_dots)


def is_bracketed(text: str) -> bool:
    return len(text) > 2 and text[0] in _OPENING and text.rstrip(".。,")[-1:] in _CLOSING


def _words(text: str) -> list[str]:
    """`KEEP_EXISTING_CODE` is three words, but `keep_existing_code` is a name."""
    return words_of(text.replace("_", " ") if text.isupper() else text)


def _roles(tagged: list[tuple[str, str]], names: Mapping[str, str]) -> list[str]:
    roles = [
        names.get(word, role)
        if role == STRANGER or (role in _PLAIN and names.get(word) == "name")
        else role
        for word, role in tagged
    ]
    negated = next((role for role in _NEGATED if role in roles), "") if "not" in roles else ""
    if negated:
        meaning = {"not": "filler", "need": "filler"} | {negated: _NEGATED[negated]}
        roles = [meaning.get(role, role) for role in roles]
    return [STRANGER if role == "not" or role in _NEGATED else role for role in roles]


def _count_strangers(roles: list[str]) -> float:
    """A word that only qualifies a noun counts half; an opening verb counts extra."""
    count = 0.0
    for at, role in enumerate(roles):
        if role not in _OFF_TOPIC:
            continue
        before, after = roles[max(0, at - 2) : at], roles[at + 1 : at + 3]
        qualifies = (
            role == "echo"
            or not _NOUNS.isdisjoint(after[:1])
            or (after[:1] == [STRANGER] and not _SOURCE.isdisjoint(after))
            or (after[:1] == ["prior"] and not _SOURCE.isdisjoint(before))
        )
        is_verb = at == 0 and bool(after) and after[0] in ("filler", *_POINTERS)
        count += 1.5 if is_verb else 0.5 if qualifies else 1
    return count


def _is_noun_phrase(roles: list[str]) -> bool:
    """Whether the unknown words could all be the name of a thing, with no verb among them."""
    if STRANGER not in roles:
        return True
    first = roles.index(STRANGER)
    return "filler" not in roles[first:] and _NOUNS.isdisjoint(roles[:first])


# Unmistakable: nobody writes this except in place of code.


def _says_other_code_is_unchanged(r: Reading) -> bool:
    """The rest of the file is unchanged. ... other fields omitted ..."""
    if r.dots_before:
        return r.points and r.has_verdict and r.strangers <= 1
    return r.points and r.has_verdict and r.is_about_code and not r.strangers


def _points_at_old_code(r: Reading) -> bool:
    """... existing code ... Original methods go here."""
    marked = r.dots_before or (r.has("prior") and (r.has("here") or r.dots_after or r.bracketed))
    return r.has("rest", "prior") and r.is_about_code and marked and r.strangers <= 0.5 * r.dotted


def _shortens_code(r: Reading) -> bool:
    """Implementation omitted for brevity. ... imports unchanged ..."""
    marked = r.has("brief") or (r.dots_before and r.has_verdict)
    return marked and r.has(*_SOURCE) and not r.strangers


def may_be_unmistakable(text: str) -> bool:
    """A quick test of what those rules have in common, which most comments fail."""
    if len(text) > _LONGEST_UNMISTAKABLE:
        return False
    words, text = _words(text), text.strip(_RULERS)
    if text.lstrip(_OPENING + " ").startswith(DOTS):
        return True
    return (
        may_include(words, "code", "source")
        and may_include(words, "brief", "more", "prior", "rest")
        and (
            is_bracketed(text)
            or text.endswith(DOTS)
            or may_include(words, "brief", "change", "here", "omit", "same", "show")
        )
    )


# Clear: about code, not about what the program does.


def _is_only_dots(r: Reading) -> bool:
    return r.dotted and not r.words


def _is_set_off_by_dots(r: Reading) -> bool:
    """... other routes. Any few words between two runs of dots, in any language."""
    if r.between_dots:
        return r.strangers <= 5
    cued = r.points or r.has_verdict or r.has("keep", *_SOURCE, "name")
    return r.dots_before and cued and r.strangers <= 1.25 + r.has_verdict


def _gives_a_verdict_on_code(r: Reading) -> bool:
    """Validation logic stays the same. (other fields as before)"""
    has_subject = (
        r.is_about_code
        or r.has("name")
        or (r.has("source") and r.has("more"))
        or (r.framed and (r.has("data", *_POINTERS) or not r.strangers))
    )
    return has_subject and r.has_verdict and r.strangers <= 1


def _keeps_code(r: Reading) -> bool:
    """Keep parse and main. Other methods go here."""
    has_subject = r.has("name") or (r.points and (r.has("code") or r.framed))
    return has_subject and r.has("keep", "here") and r.strangers <= 0.5


def _gives_a_verdict_on_what_was_there(r: Reading) -> bool:
    """Remaining fields not shown. Existing entries stay the same."""
    is_said = (r.points and r.has("omit")) or (r.has("prior") and r.has("same") and r.has("data"))
    return is_said and not r.strangers


def _names_old_code(r: Reading) -> bool:
    """Existing validation logic. Other methods..."""
    if r.framed:
        is_named = (r.points and r.has(*_SOURCE)) or (r.has("prior") and r.has("data"))
    else:
        is_named = r.has("rest", "prior") and r.has("code")
    return is_named and r.strangers <= 0.5


def _pleads_brevity(r: Reading) -> bool:
    """To keep this short I left out the parts that don't change."""
    return r.has("brief") and r.has("omit", "gone", "same") and r.strangers <= 1


# Likely: could also describe what the next line does.


def _is_a_bare_verdict(r: Reading) -> bool:
    """Unchanged. Everything else as before. Rest of the tokenizer omitted."""
    return r.has_verdict and r.strangers <= 1 + (r.points and r.has(*_SOURCE, "name"))


def _is_a_bare_pointer(r: Reading) -> bool:
    """Other fields. Keep the rest. Remaining cases..."""
    if r.bracketed and r.has("rest") and r.words > 2:
        return r.strangers <= 1
    return r.points and (r.has("keep", "here", *_NOUNS) or r.dotted) and r.strangers <= 0.5


# Faint: enough only where code vanished and nothing else took its place.


def _has_a_verdict(r: Reading) -> bool:
    return r.has_verdict and r.strangers <= 4 + 3 * (r.points or r.has("brief"))


def _has_some_cues(r: Reading) -> bool:
    """Each kind of cue excuses a few other words."""
    cues = r.points + r.has("keep") + r.has("here") + r.dotted
    support = r.bracketed + r.has(*_SOURCE, "name")
    if cues + support == 1:
        return bool(cues) and r.strangers <= (1.5 + r.points if r.is_phrase else 1)
    return cues + support > 1 and r.strangers <= 2 * (cues + support) - 0.5


def _only_lists_what_was_lost(r: Reading) -> bool:
    """parse, render and main"""
    return r.has("name", *_SOURCE) and not r.has("data", "number") and not r.strangers


def _is_a_few_words_with_dots(r: Reading) -> bool:
    """Needs no vocabulary, so it holds in every language."""
    return r.dotted and r.words <= 6


_RULES: dict[int, tuple[Callable[[Reading], bool], ...]] = {
    UNMISTAKABLE: (_says_other_code_is_unchanged, _points_at_old_code, _shortens_code),
    CLEAR: (
        _is_only_dots,
        _is_set_off_by_dots,
        _gives_a_verdict_on_code,
        _gives_a_verdict_on_what_was_there,
        _keeps_code,
        _names_old_code,
        _pleads_brevity,
    ),
    LIKELY: (_is_a_bare_verdict, _is_a_bare_pointer),
    FAINT: (_has_a_verdict, _has_some_cues, _only_lists_what_was_lost, _is_a_few_words_with_dots),
}


def grade(reading: Reading) -> int:
    """The strongest grade whose rules the remark meets, less what speaks against it."""
    if reading.admits_deletion:
        return NONE
    met = next((g for g, rules in _RULES.items() if any(rule(reading) for rule in rules)), NONE)
    if reading.has("todo"):
        return min(met, LIKELY) if reading.has("prior", "same") else NONE
    if reading.has("elsewhere"):
        holds = met >= CLEAR or (met == LIKELY and reading.points and reading.has("same"))
        return min(met, CLEAR) * holds
    if reading.has("logic"):
        return min(met, CLEAR if reading.between_dots else FAINT * reading.has_verdict)
    return met
