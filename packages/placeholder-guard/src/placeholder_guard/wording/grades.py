"""How strongly a remark's wording says that it stands in for code.

No list of phrases is involved. A stand-in is a remark that points at code or gives a verdict on
it, and says little else. Each rule's docstring holds examples.
"""

from collections.abc import Callable
from enum import IntEnum

from placeholder_guard.wording.reading import Reading
from placeholder_guard.wording.roles import CODE_NOUNS, NOUNS, POINTERS, VERDICTS, Role


class Grade(IntEnum):
    NONE = 0
    TRACE = 1
    FAINT = 2
    LIKELY = 3
    CLEAR = 4
    UNMISTAKABLE = 5


_CUES = (*POINTERS, *NOUNS, *VERDICTS, Role.KEEP, Role.HERE)


# Unmistakable: nobody writes this except in place of code.


def _says_other_code_is_unchanged(r: Reading) -> bool:
    """The rest of the file is unchanged. ... other fields omitted ..."""
    if r.dots_before and (r.is_about_code or not r.has(Role.IS)):
        return r.points and r.has_verdict and r.unknown_words <= 1
    has_an_object = r.has(Role.CODE) and r.has(Role.DATA) and not r.framed
    return r.points and r.has_verdict and r.is_about_code and not (r.unknown_words or has_an_object)


def _borrows_from_another_version(r: Reading) -> bool:
    """Keep all existing methods from the old class."""
    is_borrowed = r.has(Role.ORIGIN) and (r.pointers > 1 or r.dots_before)
    has_subject = r.has(*CODE_NOUNS) and (r.has(Role.KEEP, Role.HERE, *VERDICTS) or r.framed)
    return is_borrowed and has_subject and r.unknown_words <= 1.5


def _points_at_old_code(r: Reading) -> bool:
    """... existing code ... Original methods go here."""
    if r.between_dots and r.has(Role.PRIOR) and r.has(*NOUNS):
        return r.unknown_words <= 0.5 + 1.5 * r.has(Role.CODE)
    marked = r.dots_before or (r.has(Role.PRIOR) and (r.has(Role.HERE) or r.framed))
    return (
        r.has(Role.REST, Role.PRIOR)
        and r.is_about_code
        and marked
        and r.unknown_words <= 0.5 * r.dotted
    )


def _shortens_code(r: Reading) -> bool:
    """Implementation omitted for brevity. ... imports unchanged ..."""
    marked = (r.has(Role.BRIEF) and r.has(Role.OMIT, Role.GONE, Role.CODE)) or (
        r.dots_before and r.has_verdict
    )
    return marked and r.has(*CODE_NOUNS) and not r.unknown_words


# Clear: about code, not about what the program does.


def _is_only_dots(r: Reading) -> bool:
    return r.dotted and not r.words


def _is_set_off_by_dots(r: Reading) -> bool:
    """... other routes. Any few words between two runs of dots, in any language."""
    if r.between_dots:
        return r.unknown_words <= 5
    cued = r.points or r.has_verdict or r.has(Role.KEEP, *CODE_NOUNS, Role.NAME)
    names_old_code = r.has(Role.REST, Role.PRIOR) and r.has(Role.CODE) and not r.is_statement
    return r.dots_before and cued and r.unknown_words <= 1.25 + r.has_verdict + 2 * names_old_code


def _gives_a_verdict_on_code(r: Reading) -> bool:
    """Validation logic stays the same. (other fields as before)"""
    has_subject = (
        r.is_about_code
        or r.has(Role.NAME)
        or (r.has(Role.SOURCE) and r.has(Role.MORE))
        or (r.framed and (r.has(Role.DATA, *POINTERS) or not r.unknown_words))
    )
    return has_subject and r.has_verdict and r.unknown_words <= (1 if r.points or r.framed else 0.5)


def _keeps_code(r: Reading) -> bool:
    """Keep parse and main. Other methods go here."""
    has_subject = r.has(Role.NAME) or (r.points and (r.has(Role.CODE) or r.framed))
    return has_subject and r.has(Role.KEEP, Role.HERE) and r.unknown_words <= 0.5


def _omits_the_rest(r: Reading) -> bool:
    """Remaining fields not shown. But a program may see to it that "the rest is truncated"."""
    return r.points and r.has(Role.OMIT) and not (r.unknown_words or r.has(Role.IS))


def _keeps_the_rest(r: Reading) -> bool:
    """Keep the rest as is. Everything else unchanged."""
    return r.has(Role.REST) and r.has(Role.SAME) and not (r.unknown_words or r.has(Role.DATA))


def _names_old_code(r: Reading) -> bool:
    """Existing validation logic. Other methods..."""
    if r.framed:
        is_named = (r.points and r.has(*CODE_NOUNS)) or (r.has(Role.PRIOR) and r.has(Role.DATA))
    else:
        is_named = (r.has(Role.REST, Role.PRIOR) and r.has(Role.CODE)) or (
            r.has(Role.ORIGIN) and r.has(*NOUNS)
        )
    return is_named and r.unknown_words <= 0.5


def _pleads_brevity(r: Reading) -> bool:
    """To keep this short I left out the parts that don't change."""
    return r.has(Role.BRIEF) and r.has(Role.OMIT, Role.GONE, Role.SAME) and r.unknown_words <= 1


# Likely: could also describe what the next line does.


def _is_a_bare_verdict(r: Reading) -> bool:
    """Unchanged. Everything else as before. Rest of the tokenizer omitted."""
    return r.has_verdict and r.unknown_words <= 1 + (
        (r.points or r.framed) and r.has(*CODE_NOUNS, Role.NAME)
    )


def _is_a_bare_pointer(r: Reading) -> bool:
    """Other fields. Keep the rest. Remaining cases..."""
    if r.has(Role.REST, Role.PRIOR) and r.words > 2 and r.is_phrase and r.opens_with_pointer:
        return r.unknown_words <= 1.5
    return r.points and (r.has(Role.KEEP, Role.HERE, *NOUNS) or r.dotted) and r.unknown_words <= 0.5


# Faint: enough only where code vanished and nothing else took its place.


def _has_a_verdict(r: Reading) -> bool:
    """The drawing code is long, so it isn't repeated in this answer."""
    is_supported = (
        r.points or r.framed or r.has(Role.BRIEF, Role.KEEP, Role.HERE, Role.CODE, Role.NAME)
    )
    return r.has_verdict and r.unknown_words <= (
        5 if is_supported else 3 if r.has(Role.SAME) else 1.5
    )


def _has_some_cues(r: Reading) -> bool:
    """Copy the other definitions over from the old file. Each cue excuses a word or two."""
    cues = r.points + r.has(Role.KEEP) + r.has(Role.HERE) + r.dotted
    if r.has(Role.NOT) or (r.is_statement and cues == r.points):
        return False
    cues += r.bracketed + r.has(*CODE_NOUNS, Role.NAME)
    if cues == 1:
        return (
            not (r.bracketed or r.has(*CODE_NOUNS, Role.NAME))
            and r.unknown_words <= 1 + 0.5 * r.is_phrase
        )
    is_the_old = r.has(Role.REST, Role.PRIOR) and (
        r.has(Role.CODE) or (r.has(Role.KEEP) and r.has(*NOUNS))
    )
    return cues > 1 and r.unknown_words <= cues + 1.5 * is_the_old


def _only_lists_what_was_lost(r: Reading) -> bool:
    """parse, render and main"""
    is_a_list = r.has(Role.CODE) or (r.has(Role.NAME) and r.words > 1)  # one name may be a heading
    return is_a_list and not r.has(Role.DATA, Role.NUMBER) and not r.unknown_words


def _is_an_aside_on_the_text(r: Reading) -> bool:
    """14 more lines. [Read 200 of 900 lines; ask for the next page]"""
    return r.has(Role.DATA, Role.SOURCE) and (
        (r.has(Role.NUMBER) and not r.unknown_words) or (r.bracketed and r.words > 3)
    )


def _is_a_few_words_with_dots(r: Reading) -> bool:
    """Needs no vocabulary, so it holds in every language."""
    return r.dotted and r.words <= 6


# A trace: enough only where a block vanished and the remark is all that is left of it. An honest
# remark there says what became of the code; these only name it, or talk as if it were still there.


def _implies_it_is_still_there(r: Reading) -> bool:
    """Discounts, tax and charging work the way they did. Processing continues as normal."""
    if r.has(Role.SAME, Role.BRIEF):
        return r.unknown_words <= 7
    has_subject = (
        r.points
        or r.has(*CODE_NOUNS, Role.NAME, Role.ECHO)
        or (r.has(Role.DATA) and not r.has(Role.IS))
    )
    return (
        r.has(Role.KEEP, Role.OMIT) and has_subject and r.loose_words <= 1 and not r.has(Role.NOT)
    )


def _only_labels_the_gap(r: Reading) -> bool:
    """Your training code. The five handlers from earlier."""
    is_a_label = r.is_edged_by_pointer or r.has(Role.CODE) or (r.bracketed and r.names_a_thing)
    return is_a_label and r.loose_words <= r.is_phrase and not r.has(Role.NOT, Role.KEEP)


def _marks_the_spot(r: Reading) -> bool:
    """Error handling would go here. ... (the part we wrote yesterday is perfect)"""
    is_placed = r.has(Role.HERE) and r.names_a_thing and r.loose_words <= 2
    return r.dots_before or (is_placed and not r.has(Role.NOT, Role.IS))


def _retells_what_was_lost(r: Reading) -> bool:
    """Coupons, tax, stock and payment. applyCoupons through logAudit."""
    is_enough = r.echoes >= 2 or (r.echoes and r.has(Role.DATA, *CODE_NOUNS))
    return (
        bool(is_enough)
        and r.echoes > 3 * r.loose_words
        and not r.has(Role.IS, Role.NOT, Role.NUMBER)
    )


_RULES: dict[int, tuple[Callable[[Reading], bool], ...]] = {
    Grade.UNMISTAKABLE: (
        _says_other_code_is_unchanged,
        _borrows_from_another_version,
        _points_at_old_code,
        _shortens_code,
    ),
    Grade.CLEAR: (
        _is_only_dots,
        _is_set_off_by_dots,
        _gives_a_verdict_on_code,
        _omits_the_rest,
        _keeps_code,
        _keeps_the_rest,
        _names_old_code,
        _pleads_brevity,
    ),
    Grade.LIKELY: (_is_a_bare_verdict, _is_a_bare_pointer),
    Grade.FAINT: (
        _has_a_verdict,
        _has_some_cues,
        _only_lists_what_was_lost,
        _is_an_aside_on_the_text,
        _is_a_few_words_with_dots,
    ),
    Grade.TRACE: (
        _implies_it_is_still_there,
        _only_labels_the_gap,
        _marks_the_spot,
        _retells_what_was_lost,
    ),
}


def grade(reading: Reading) -> int:
    """The strongest grade whose rules the remark meets, less what speaks against it."""
    if reading.admits_deletion or not (reading.framed or reading.echoes or reading.has(*_CUES)):
        return Grade.NONE
    met = next(
        (g for g, rules in _RULES.items() if any(rule(reading) for rule in rules)), Grade.NONE
    )
    if reading.has(Role.TODO):
        return min(met, Grade.LIKELY) if reading.has(Role.PRIOR, Role.SAME) else Grade.NONE
    if reading.has(Role.ELSEWHERE):
        is_said_of_code = reading.framed or (met == Grade.LIKELY and reading.points)
        holds = met >= Grade.CLEAR or (is_said_of_code and reading.has(Role.SAME))
        # "Handled exactly like before" names no new home for the code.
        return min(met, Grade.CLEAR if holds else Grade.TRACE * reading.recalls_the_past)
    if reading.has(Role.CONDITION):
        weak = (
            Grade.FAINT
            if reading.has_verdict
            else Grade.TRACE * (reading.has(Role.PRIOR) > reading.loose_words)
        )
        return min(met, Grade.CLEAR if reading.between_dots else weak)
    return met
