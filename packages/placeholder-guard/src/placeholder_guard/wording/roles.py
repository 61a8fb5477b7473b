"""The parts that a word can play in a remark. docs/vocabulary.md has examples of each."""

from enum import StrEnum, auto


class Role(StrEnum):
    """In the vocabulary, a role is written in lower case."""

    # These point at other content.
    REST = auto()
    MORE = auto()
    PRIOR = auto()
    ORIGIN = auto()

    # These give a verdict on it, or place it.
    SAME = auto()
    OMIT = auto()
    BRIEF = auto()
    KEEP = auto()
    HERE = auto()

    # These say that code has yet to be written.
    STUB = auto()
    WRITE = auto()

    # These nouns mean source text nearly always, often and seldom.
    CODE = auto()
    SOURCE = auto()
    DATA = auto()

    # These speak against a stand-in.
    GONE = auto()
    ELSEWHERE = auto()
    CONDITION = auto()
    TODO = auto()

    # The grammar turns these into other roles, according to their neighbours.
    NOT = auto()
    ONLY = auto()
    CHANGE = auto()
    SHOW = auto()
    NEED = auto()
    LIKE = auto()
    SEE = auto()
    AND = auto()

    # These say little or nothing.
    IS = auto()
    MINOR = auto()
    FILLER = auto()
    UNKNOWN = auto()

    # These come from the text, and have no entries in the vocabulary.
    NUMBER = auto()
    NAME = auto()
    """A name that the lost code defined."""
    ECHO = auto()
    """Any other word of the lost code."""
    COMPARED = auto()
    """Follows a verdict that was worded as a comparison."""


POINTERS = frozenset({Role.REST, Role.MORE, Role.PRIOR, Role.ORIGIN})
VERDICTS = frozenset({Role.SAME, Role.OMIT, Role.BRIEF})
CODE_NOUNS = frozenset({Role.CODE, Role.SOURCE})
NOUNS = CODE_NOUNS | {Role.DATA, Role.NAME}
