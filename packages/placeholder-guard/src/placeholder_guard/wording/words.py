"""Splits a remark into words, and reads the vocabulary's files."""

import os
import re
from functools import cache

_PUNCTUATION = bytes(c if chr(c).isalnum() or c == ord("_") else 32 for c in range(128)).ljust(256)
# Thai, kana and Han, which are written without spaces.
UNSPACED = "\u0e00-\u0e7f\u3041-\u30fa\u30fc\u3400-\u9fff"
# `\w` leaves out the vowel signs of Indic scripts.
_WORD = f"[{UNSPACED}]+|[a-z0-9_]+|(?:[^\\W_a-z0-9{UNSPACED}]|[\u0900-\u0963\u0970-\u0dff])+"
_ACCENTS = "[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]"
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ı": "i", "đ": "d", "ø": "o", "æ": "ae", "’": "'"})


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


def spoken_words(text: str) -> list[str]:
    """`KEEP_EXISTING_CODE` is three words, but `keep_existing_code` is a name."""
    return words_of(text.replace("_", " ") if text.isupper() else text.strip("_"))


@cache
def vocabulary_lines(name: str) -> list[str]:
    with open(os.path.join(os.path.dirname(__file__), "vocabulary", f"{name}.txt"), "rb") as file:
        return file.read().decode().splitlines()
