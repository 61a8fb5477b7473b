"""What a word's role becomes in its sentence: "not" with "changed" means the same as before."""

from collections.abc import Mapping

from placeholder_guard.syntax.code_lines import stem_of
from placeholder_guard.wording.lexicon import STRANGER, tag

POINTERS = frozenset({"rest", "more", "prior", "origin"})
SOURCE = frozenset({"code", "source"})
NOUNS = SOURCE | {"data", "name"}
VERDICTS = frozenset({"same", "omit", "brief"})
COMPARED = "compared"
"""Follows a verdict that was worded as a comparison."""

_NEGATED = {"change": "same", "show": "omit", "need": "gone"}
_RESTRICTED = {"only": "filler", "change": "same", "show": "omit"}
_BY_ITSELF = {**dict.fromkeys(_NEGATED, STRANGER), "only": "logic", "like": "filler"}
# A function that is called `update` or `list` is still a name.
_PLAIN = frozenset({"data", "elsewhere", "filler", "see", *_NEGATED})
_LONGEST_SUBJECT = 3
_ARTICLES = frozenset({"the", "a", "an", "its", "their", "these", "them"})
_PRONOUNS = frozenset({"it", "they", "you", "we", "i"})
_SO_FAR = frozenset(
    {"did", "was", "were", "had", "wrote", "stood", "used", "now", "today", "always"}
)


def roles_of(words: list[str], names: Mapping[str, str]) -> list[str]:
    """`names` gives roles to the lost code's own words."""
    tagged, roles = tag(words), []
    for word, role in tagged:
        is_from_code = role == STRANGER or (role in _PLAIN and names.get(word) == "name")
        roles.append(_role_in(names, word, role) if is_from_code else role)
    for at, (word, role) in enumerate(tagged):
        if role == "gone" and _only_names_code(word, roles, at):
            roles[at] = STRANGER
        elif word in _ARTICLES and _is_a_clause(tagged[:at]):
            roles[at - 1] = "elsewhere"
    roles = _with_comparisons([word for word, _ in tagged], _with_verdicts(roles))
    looks_back = not {"here", "prior", "origin", *VERDICTS}.isdisjoint(roles)
    meaning = {**_BY_ITSELF, "see": "filler" if looks_back else "elsewhere"}
    return [meaning.get(role, role) for role in roles]


def _role_in(names: Mapping[str, str], word: str, otherwise: str) -> str:
    """Prose inflects the code's words: `charging` echoes `chargePayment`."""
    return names.get(word) or ("echo" if stem_of(word) in names else otherwise)


def _only_names_code(word: str, roles: list[str], at: int) -> bool:
    """No deletion is admitted by "the deprecated methods are unchanged", or by 删除 in a list."""
    is_a_verb = at == 0 or roles[at - 1] in NOUNS
    qualifies = not is_a_verb and "same" in roles and not NOUNS.isdisjoint(roles[at + 1 : at + 2])
    return qualifies or (word >= "\u3400" and "and" in roles[max(0, at - 1) : at + 2])


def _is_a_clause(opening: list[tuple[str, str]]) -> bool:
    """Before an article, "the layout draws" or "plugins add" says who does the work now."""
    if not 1 < len(opening) <= _LONGEST_SUBJECT + 1:
        return False
    (subject, subject_role), (verb, verb_role) = opening[-2:]
    agrees = subject.endswith("s") != verb.endswith("s")
    return agrees and subject_role in (STRANGER, *NOUNS) and verb_role in (STRANGER, "data")


def _with_verdicts(roles: list[str]) -> list[str]:
    """A negated verb is a verdict. So is showing or changing only one part: on all the others."""
    meaning = {}
    if verb := _negated_verb(roles):
        meaning = {"not": "filler", "need": "filler", verb: _NEGATED[verb]}
    elif "only" in roles and "logic" not in roles and not {"change", "show"}.isdisjoint(roles):
        meaning = _RESTRICTED
    return [meaning.get(role, role) for role in roles]


def _negated_verb(roles: list[str]) -> str | None:
    """Languages put "not" before or after its verb, but seldom with other matter in between."""
    if "not" not in roles:
        return None

    def distance(verb: str) -> int:
        start, stop = sorted((roles.index("not"), roles.index(verb)))
        return roles[start:stop].count(STRANGER)

    verbs = [verb for verb in _NEGATED if verb in roles and distance(verb) <= 1]
    return min(verbs, key=distance, default=None)


def _with_comparisons(words: list[str], roles: list[str]) -> list[str]:
    """Both "like in the old version" and "the way you had it" mean the same as before."""
    if "like" not in roles:
        phrases = (role for word, role in zip(words, roles, strict=True) if "_" in word)
        return [*roles, COMPARED] if "same" in phrases else roles
    at = len(roles) - 1 - roles[::-1].index("like")
    after = roles[at + 1 : at + 5]
    clause = words[at + 1 :]
    if 1 < len(clause) <= 4 and clause[0] in _PRONOUNS and not _SO_FAR.isdisjoint(clause):
        return [*roles[:at], "same", COMPARED]
    if "prior" in after or "origin" in after:
        return [*roles[:at], "same", *roles[at + 1 :]]
    return roles
