"""Turns a remark's words into roles, in whichever language knows most of them."""

import re
from functools import cache, lru_cache

from placeholder_guard.wording.roles import Role
from placeholder_guard.wording.words import UNSPACED, fold, vocabulary_lines

_LONGEST_PHRASE = 5
_LONGEST_UNSPACED_WORD = 12
# Arabic and Hebrew join articles and prepositions to the next word.
_CLITICS = ("وال", "بال", "لل", "ال", "و", "ب", "ل", "וה", "שה", "ה", "ו", "ב", "ל", "ש")

Senses = dict[str, Role]
"""A word's role in each language that has the word."""


def tag(words: list[str]) -> list[tuple[str, Role]]:
    """Each word or set phrase, with its role. English terms count in any language."""
    files = ("latin",) if all(map(str.isascii, words)) else ("latin", "world")
    lexicon = _lexicon(files)
    terms = lexicon.segment(words)
    votes = {"English": 0}
    # English terms count anyway, so they must not outvote another script.
    for term, senses in [each for each in terms if each[1] and not each[0].isascii()] or terms:
        for language in senses:
            votes[language] = votes.get(language, 0) + (
                len(term) if term > "\u0e00" else 1 + term.count("_")
            )
    language = max(votes, key=votes.__getitem__)
    return [
        (term, senses.get(language) or senses.get("English") or _unknown(term, language))
        for term, senses in lexicon.segment(words, language)
    ]


def _unknown(word: str, language: str) -> Role:
    """Numbers, and the short words that hold a sentence together, say nothing by themselves."""
    if word.isdigit():
        return Role.NUMBER
    is_particle = len(word) <= 2 and word < "\u0e00" and language != "English"
    is_hiragana = "\u3041" <= word[0] <= "\u309f"
    return Role.FILLER if is_particle or is_hiragana else Role.UNKNOWN


class _Lexicon:
    def __init__(self, files: tuple[str, ...]) -> None:
        self.languages = {name: words for file in files for name, words in _read(file).items()}
        self.entries: set[str] = set().union(*self.languages.values())
        self.phrase_starts = {entry.partition("_")[0] for entry in self.entries if "_" in entry}
        self.senses = lru_cache(maxsize=8192)(self._senses)

    def segment(self, words: list[str], language: str = "") -> list[tuple[str, Senses]]:
        """Longest match first, among the entries of `language` and English, or of all."""
        terms = []
        at = 0
        while at < len(words):
            word = words[at]
            if "\u0e00" <= word[0] <= "\u9fff" and re.match(f"[{UNSPACED}]", word):
                terms += self._split_unspaced(word, language)
                at += 1
                continue
            size = 1
            if word in self.phrase_starts:
                size = self._longest(words[at : at + _LONGEST_PHRASE], "_", language) or 1
                word = "_".join(words[at : at + size])
            terms.append((word, self.senses(word)))
            at += size
        return terms

    def _longest(self, parts: list[str], joint: str, language: str) -> int:
        for size in range(len(parts), 0, -1):
            term = joint.join(parts[:size])
            senses = self.senses(term) if joint or term in self.entries else None
            if senses and (not language or language in senses or "English" in senses):
                return size
        return 0

    def _split_unspaced(self, run: str, language: str) -> list[tuple[str, Senses]]:
        terms: list[tuple[str, Senses]] = []
        at = 0
        while at < len(run):
            size = self._longest(list(run[at : at + _LONGEST_UNSPACED_WORD]), "", language)
            if size:
                terms.append((run[at : at + size], self.senses(run[at : at + size])))
            elif terms and not terms[-1][1] and _continues(terms[-1][0], run[at]):
                terms[-1] = (terms[-1][0] + run[at], {})
            else:
                terms.append((run[at], {}))
            at += size or 1
        return terms

    def _senses(self, term: str) -> Senses:
        forms = [term]
        if not term.isascii():
            forms += [term[len(clitic) :] for clitic in _CLITICS if term.startswith(clitic)]
        # A stem covers the rest of the last word only.
        last_word = term.rfind("_") + 1
        stems = [f"{form[:end]}*" for form in forms for end in range(len(form), last_word, -1)]
        senses: Senses = {}
        for entry in filter(self.entries.__contains__, forms + stems):
            for language, roles in self.languages.items():
                if entry in roles:
                    senses.setdefault(language, roles[entry])
        return senses


def _continues(word: str, letter: str) -> bool:
    """Whether an unknown letter extends an unknown word: same script, and two Han at most."""
    script = [(c >= "\u3041") + (c >= "\u30a0") + (c >= "\u3400") for c in (word[-1], letter)]
    return script[0] == script[1] and (letter < "\u3400" or len(word) < 2)


@cache
def _lexicon(files: tuple[str, ...]) -> _Lexicon:
    return _Lexicon(files)


@cache
def _read(name: str) -> dict[str, dict[str, Role]]:
    """Each language's entries, with their roles."""
    languages: dict[str, dict[str, Role]] = {}
    for line in vocabulary_lines(name):
        if line.startswith("["):
            roles = languages[line.strip("[]")] = {}
        elif line and languages:
            role, _, entries = line.partition(": ")
            roles.update(dict.fromkeys(fold(entries).split(), Role(role)))
    return languages
