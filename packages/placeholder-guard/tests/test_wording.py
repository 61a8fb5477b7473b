"""The stages that grade a remark: words, roles, a reading, and the rule that it meets."""

import pytest

from placeholder_guard.wording.grades import Grade, grade
from placeholder_guard.wording.grammar import roles_of
from placeholder_guard.wording.reading import Reading
from placeholder_guard.wording.roles import Role
from placeholder_guard.wording.words import words_of


@pytest.mark.parametrize("text", ["Rest unchanged", "REST UNVERÄNDERT", "其余不变"])
def test_words_have_the_same_roles_in_any_language(text):
    assert roles_of(words_of(text), None) == [Role.REST, Role.SAME]


def test_a_negated_verb_is_a_verdict():
    assert Reading("helpers not modified").has(Role.SAME)
    assert not Reading("helpers modified").has_verdict


def test_a_word_that_only_qualifies_a_noun_counts_half():
    assert Reading("existing billing code").unknown_words == 0.5
    assert Reading("existing code crashes").unknown_words == 1


@pytest.mark.parametrize(
    ("text", "expected", "rule"),
    [
        ("The rest of the file is unchanged", Grade.UNMISTAKABLE, "says old code is unchanged"),
        ("Original methods go here", Grade.UNMISTAKABLE, "marks where old code goes"),
        ("... other routes", Grade.CLEAR, "is set off by dots"),
        ("Validation logic stays the same", Grade.CLEAR, "gives a verdict on code"),
        ("Existing validation logic", Grade.CLEAR, "names old code"),
        ("Add your build command here", Grade.LIKELY, "promises code"),
        ("Same as before", Grade.LIKELY, "is a bare verdict"),
        ("Other fields", Grade.LIKELY, "is a bare pointer"),
        ("The drawing code is long, so it isn't repeated", Grade.FAINT, "has a verdict"),
        ("Download and unpack...", Grade.FAINT, "has some cues"),
        ("14 lines", Grade.FAINT, "only lists what was lost"),
    ],
)
def test_each_rule_has_wording_of_its_own(text, expected, rule):
    assert grade(Reading(text)) == (expected, rule)


@pytest.mark.parametrize(
    "text",
    [
        "The other methods moved to utils.py",
        "TODO: add the checks here",
        "Rows will be inserted here",
        "Get the text before the cursor",
        "(no tests skipped)",
    ],
)
def test_a_deletion_a_plan_or_a_step_has_no_grade(text):
    assert grade(Reading(text)).grade == Grade.NONE
