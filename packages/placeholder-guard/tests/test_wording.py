"""The stages that grade a remark: words, roles, a reading, and the rule that it meets."""

import re
from pathlib import Path

import pytest

from placeholder_guard.wording.grades import RULES, Grade, grade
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


def test_the_manual_lists_each_rule_with_a_true_example():
    manual = (Path(__file__).parents[1] / "docs/rules.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| (\w+) \| ([a-z ]+) \| `// (.*)` \|$", manual)
    assert [grade(Reading(text)) for _, _, text in rows] == [
        (Grade[name.upper()], rule) for name, rule, _ in rows
    ]
    assert len({rule for _, rule, _ in rows}) == len(RULES)
