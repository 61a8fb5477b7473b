"""How strongly a remark's wording says that it stands in for code.

No list of phrases is involved. A stand-in is a remark that points at code or gives a verdict on
it, and says little else. Each rule's docstring holds examples.
"""

from collections.abc import Callable

from placeholder_guard.wording.grammar import NOUNS, POINTERS, SOURCE, VERDICTS
from placeholder_guard.wording.lexicon import may_include
from placeholder_guard.wording.reading import DOTS, Reading, is_framed, spoken_words

NONE, TRACE, FAINT, LIKELY, CLEAR, UNMISTAKABLE = range(6)

_LONGEST_UNMISTAKABLE = 120
_POINTING = ("brief", "more", "origin", "prior", "rest")
_ON_THE_OLD = ("brief", "change", "here", "like", "omit", "origin", "same", "show")
_CUES = (*POINTERS, *NOUNS, *VERDICTS, "keep", "here")


# Unmistakable: nobody writes this except in place of code.


def _says_other_code_is_unchanged(r: Reading) -> bool:
    """The rest of the file is unchanged. ... other fields omitted ..."""
    if r.dots_before and (r.is_about_code or not r.has("is")):
        return r.points and r.has_verdict and r.strangers <= 1
    has_an_object = r.has("code") and r.has("data") and not r.framed
    return r.points and r.has_verdict and r.is_about_code and not (r.strangers or has_an_object)


def _borrows_from_another_version(r: Reading) -> bool:
    """Keep all existing methods from the old class."""
    is_borrowed = r.has("origin") and (r.pointers > 1 or r.dots_before)
    has_subject = r.has(*SOURCE) and (r.has("keep", "here", *VERDICTS) or r.framed)
    return is_borrowed and has_subject and r.strangers <= 1.5


def _points_at_old_code(r: Reading) -> bool:
    """... existing code ... Original methods go here."""
    if r.between_dots and r.has("prior") and r.has(*NOUNS):
        return r.strangers <= 0.5 + 1.5 * r.has("code")
    marked = r.dots_before or (r.has("prior") and (r.has("here") or r.framed))
    return r.has("rest", "prior") and r.is_about_code and marked and r.strangers <= 0.5 * r.dotted


def _shortens_code(r: Reading) -> bool:
    """Implementation omitted for brevity. ... imports unchanged ..."""
    marked = (r.has("brief") and r.has("omit", "gone", "code")) or (r.dots_before and r.has_verdict)
    return marked and r.has(*SOURCE) and not r.strangers


def may_be_unmistakable(text: str) -> bool:
    """A quick test of what those rules have in common, which most comments fail."""
    if len(text) > _LONGEST_UNMISTAKABLE:
        return False
    framed, dotted = is_framed(text), any(map(text.__contains__, DOTS))
    if framed and dotted:
        return True
    words = spoken_words(text)
    return (
        may_include(words, "code", "source")
        and may_include(words, *_POINTING)
        and (framed or dotted or may_include(words, *_ON_THE_OLD))
    )


# Clear: about code, not about what the program does.


def _is_only_dots(r: Reading) -> bool:
    return r.dotted and not r.words


def _is_set_off_by_dots(r: Reading) -> bool:
    """... other routes. Any few words between two runs of dots, in any language."""
    if r.between_dots:
        return r.strangers <= 5
    cued = r.points or r.has_verdict or r.has("keep", *SOURCE, "name")
    names_old_code = r.has("rest", "prior") and r.has("code") and not r.is_statement
    return r.dots_before and cued and r.strangers <= 1.25 + r.has_verdict + 2 * names_old_code


def _gives_a_verdict_on_code(r: Reading) -> bool:
    """Validation logic stays the same. (other fields as before)"""
    has_subject = (
        r.is_about_code
        or r.has("name")
        or (r.has("source") and r.has("more"))
        or (r.framed and (r.has("data", *POINTERS) or not r.strangers))
    )
    return has_subject and r.has_verdict and r.strangers <= (1 if r.points or r.framed else 0.5)


def _keeps_code(r: Reading) -> bool:
    """Keep parse and main. Other methods go here."""
    has_subject = r.has("name") or (r.points and (r.has("code") or r.framed))
    return has_subject and r.has("keep", "here") and r.strangers <= 0.5


def _omits_the_rest(r: Reading) -> bool:
    """Remaining fields not shown. But a program may see to it that "the rest is truncated"."""
    return r.points and r.has("omit") and not (r.strangers or r.has("is"))


def _keeps_the_rest(r: Reading) -> bool:
    """Keep the rest as is. Everything else unchanged."""
    return r.has("rest") and r.has("same") and not (r.strangers or r.has("data"))


def _names_old_code(r: Reading) -> bool:
    """Existing validation logic. Other methods..."""
    if r.framed:
        is_named = (r.points and r.has(*SOURCE)) or (r.has("prior") and r.has("data"))
    else:
        is_named = (r.has("rest", "prior") and r.has("code")) or (r.has("origin") and r.has(*NOUNS))
    return is_named and r.strangers <= 0.5


def _pleads_brevity(r: Reading) -> bool:
    """To keep this short I left out the parts that don't change."""
    return r.has("brief") and r.has("omit", "gone", "same") and r.strangers <= 1


def may_be_clear(text: str) -> bool:
    """The same kind of quick test, for these rules."""
    if is_framed(text) or any(map(text.__contains__, (*DOTS, ".."))):
        return True
    words = spoken_words(text)
    return (
        may_include(words, "keep")
        or may_include(words, *_ON_THE_OLD)
        or (may_include(words, "code", "source") and may_include(words, *_POINTING))
    )


# Likely: could also describe what the next line does.


def _is_a_bare_verdict(r: Reading) -> bool:
    """Unchanged. Everything else as before. Rest of the tokenizer omitted."""
    return r.has_verdict and r.strangers <= 1 + ((r.points or r.framed) and r.has(*SOURCE, "name"))


def _is_a_bare_pointer(r: Reading) -> bool:
    """Other fields. Keep the rest. Remaining cases..."""
    if r.has("rest", "prior") and r.words > 2 and r.is_phrase and r.opens_with_pointer:
        return r.strangers <= 1.5
    return r.points and (r.has("keep", "here", *NOUNS) or r.dotted) and r.strangers <= 0.5


# Faint: enough only where code vanished and nothing else took its place.


def _has_a_verdict(r: Reading) -> bool:
    """The drawing code is long, so it isn't repeated in this answer."""
    is_supported = r.points or r.framed or r.has("brief", "keep", "here", "code", "name")
    return r.has_verdict and r.strangers <= (5 if is_supported else 3 if r.has("same") else 1.5)


def _has_some_cues(r: Reading) -> bool:
    """Copy the other definitions over from the old file. Each cue excuses a word or two."""
    cues = r.points + r.has("keep") + r.has("here") + r.dotted
    if r.has("not") or (r.is_statement and cues == r.points):
        return False
    cues += r.bracketed + r.has(*SOURCE, "name")
    if cues == 1:
        return not (r.bracketed or r.has(*SOURCE, "name")) and r.strangers <= 1 + 0.5 * r.is_phrase
    is_the_old = r.has("rest", "prior") and (r.has("code") or (r.has("keep") and r.has(*NOUNS)))
    return cues > 1 and r.strangers <= cues + 1.5 * is_the_old


def _only_lists_what_was_lost(r: Reading) -> bool:
    """parse, render and main"""
    is_a_list = r.has("code") or (r.has("name") and r.words > 1)  # one name may be a heading
    return is_a_list and not r.has("data", "number") and not r.strangers


def _is_an_aside_on_the_text(r: Reading) -> bool:
    """14 more lines. [Read 200 of 900 lines; ask for the next page]"""
    return r.has("data", "source") and (
        (r.has("number") and not r.strangers) or (r.bracketed and r.words > 3)
    )


def _is_a_few_words_with_dots(r: Reading) -> bool:
    """Needs no vocabulary, so it holds in every language."""
    return r.dotted and r.words <= 6


# A trace: enough only where a block vanished and the remark is all that is left of it. An honest
# remark there says what became of the code; these only name it, or talk as if it were still there.


def _implies_it_is_still_there(r: Reading) -> bool:
    """Discounts, tax and charging work the way they did. Processing continues as normal."""
    if r.has("same", "brief"):
        return r.strangers <= 7
    has_subject = r.points or r.has(*SOURCE, "name", "echo") or (r.has("data") and not r.has("is"))
    return r.has("keep", "omit") and has_subject and r.loose_words <= 1 and not r.has("not")


def _only_labels_the_gap(r: Reading) -> bool:
    """Your training code. The five handlers from earlier."""
    is_a_label = r.is_edged_by_pointer or r.has("code") or (r.bracketed and r.names_a_thing)
    return is_a_label and r.loose_words <= r.is_phrase and not r.has("not", "keep")


def _marks_the_spot(r: Reading) -> bool:
    """Error handling would go here. ... (the part we wrote yesterday is perfect)"""
    is_placed = r.has("here") and r.names_a_thing and r.loose_words <= 2
    return r.dots_before or (is_placed and not r.has("not", "is"))


def _retells_what_was_lost(r: Reading) -> bool:
    """Coupons, tax, stock and payment. applyCoupons through logAudit."""
    is_enough = r.echoes >= 2 or (r.echoes and r.has("data", *SOURCE))
    return bool(is_enough) and r.echoes > 3 * r.loose_words and not r.has("is", "not", "number")


_RULES: dict[int, tuple[Callable[[Reading], bool], ...]] = {
    UNMISTAKABLE: (
        _says_other_code_is_unchanged,
        _borrows_from_another_version,
        _points_at_old_code,
        _shortens_code,
    ),
    CLEAR: (
        _is_only_dots,
        _is_set_off_by_dots,
        _gives_a_verdict_on_code,
        _omits_the_rest,
        _keeps_code,
        _keeps_the_rest,
        _names_old_code,
        _pleads_brevity,
    ),
    LIKELY: (_is_a_bare_verdict, _is_a_bare_pointer),
    FAINT: (
        _has_a_verdict,
        _has_some_cues,
        _only_lists_what_was_lost,
        _is_an_aside_on_the_text,
        _is_a_few_words_with_dots,
    ),
    TRACE: (
        _implies_it_is_still_there,
        _only_labels_the_gap,
        _marks_the_spot,
        _retells_what_was_lost,
    ),
}


def grade(reading: Reading) -> int:
    """The strongest grade whose rules the remark meets, less what speaks against it."""
    if reading.admits_deletion or not (reading.framed or reading.echoes or reading.has(*_CUES)):
        return NONE
    met = next((g for g, rules in _RULES.items() if any(rule(reading) for rule in rules)), NONE)
    if reading.has("todo"):
        return min(met, LIKELY) if reading.has("prior", "same") else NONE
    if reading.has("elsewhere"):
        is_said_of_code = reading.framed or (met == LIKELY and reading.points)
        holds = met >= CLEAR or (is_said_of_code and reading.has("same"))
        # "Handled exactly like before" names no new home for the code.
        return min(met, CLEAR if holds else TRACE * reading.recalls_the_past)
    if reading.has("logic"):
        weak = (
            FAINT if reading.has_verdict else TRACE * (reading.has("prior") > reading.loose_words)
        )
        return min(met, CLEAR if reading.between_dots else weak)
    return met
