"""Turns a remark's words into roles, in whichever language knows most of them."""

import os
import re
from functools import cache, lru_cache

STRANGER = "stranger"
"""The role of a word that the vocabulary doesn't know."""

_LONGEST_PHRASE = 5
_SHORTEST_STEM = 4
_LONGEST_UNSPACED_WORD = 12
_PUNCTUATION = bytes(c if chr(c).isalnum() or c == ord("_") else 32 for c in range(128)).ljust(256)
# Thai, kana and Han, which are written without spaces.
_UNSPACED = "\u0e00-\u0e7f\u3041-\u30fa\u30fc\u3400-\u9fff"
# `\w` leaves out the vowel signs of Indic scripts.
_WORD = f"[{_UNSPACED}]+|[a-z0-9_]+|(?:[^\\W_a-z0-9{_UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+"
_ACCENTS = "[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]"
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ı": "i", "đ": "d", "ø": "o", "æ": "ae", "’": "'"})
# Arabic and Hebrew join articles and prepositions to the next word.
_CLITICS = ("وال", "بال", "لل", "ال", "و", "ب", "ل", "וה", "שה", "ה", "ו", "ב", "ל", "ש")

Senses = dict[str, str]
"""A word's role in each language that has the word."""


def fold(text: str) -> str:
    """Lower case without accents, since people and models often leave them off."""
    if text.isascii():
        return text.lower()
    from unicodedata import normalize

    bare = re.sub(_ACCENTS, "", normalize("NFKD", text).casefold())
    return normalize("NFC", bare).translate(_PLAIN_LETTERS)


def words_of(text: str) -> list[str]:
    text = fold(text).replace("n't", " not")
    if text.isascii():
        return text.encode().translate(_PUNCTUATION).decode().split()
    return re.findall(_WORD, text)


def tag(words: list[str]) -> list[tuple[str, str]]:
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


def may_include(words: list[str], *roles: str) -> bool:
    """False only if no word has one of these roles. Far cheaper than loading every language."""
    whole, openings, phrases = _index(roles)
    if not (whole.isdisjoint(words) and openings.isdisjoint([w[:_SHORTEST_STEM] for w in words])):
        return True
    text = "_".join(words)
    return any(map(text.__contains__, phrases if text.isascii() else _fragments(roles)))


@cache
def _index(roles: tuple[str, ...]) -> tuple[set[str], set[str], list[str]]:
    """The words, the stems' first letters and the phrases of the languages in Latin letters."""
    entries = _entries("latin", roles)
    openings = {entry[:_SHORTEST_STEM] for entry in entries if entry[-1] == "*"}
    return set(entries), openings, [entry.rstrip("*") for entry in entries if "_" in entry]


@cache
def _fragments(roles: tuple[str, ...]) -> list[str]:
    return _index(roles)[2] + [entry.rstrip("*") for entry in _entries("world", roles)]


def _entries(name: str, roles: tuple[str, ...]) -> list[str]:
    starts = tuple(f"{role}: " for role in roles)
    lines = [line.partition(" ")[2] for line in _lines(name) if line.startswith(starts)]
    return fold(" ".join(lines)).split()


def _unknown(word: str, language: str) -> str:
    """Numbers, and the short words that hold a sentence together, say nothing by themselves."""
    if word.isdigit():
        return "number"
    is_particle = len(word) <= 2 and word < "\u0e00" and language != "English"
    is_hiragana = "\u3041" <= word[0] <= "\u309f"
    return "filler" if is_particle or is_hiragana else STRANGER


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
            if "\u0e00" <= word[0] <= "\u9fff" and re.match(f"[{_UNSPACED}]", word):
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
def _read(name: str) -> dict[str, dict[str, str]]:
    """Each language's entries, with their roles."""
    languages: dict[str, dict[str, str]] = {}
    for line in _lines(name):
        if line.startswith("["):
            roles = languages[line.strip("[]")] = {}
        elif line and languages:
            role, _, entries = line.partition(": ")
            roles.update(dict.fromkeys(fold(entries).split(), role))
    return languages


@cache
def _lines(name: str) -> list[str]:
    with open(os.path.join(os.path.dirname(__file__), "vocabulary", f"{name}.txt"), "rb") as file:
        return file.read().decode().splitlines()
