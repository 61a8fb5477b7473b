"""The benchmark's labelled cases and the vocabulary, as regression tests."""

import runpy
from pathlib import Path

import pytest

import placeholder_guard
from placeholder_guard import check_edit, check_write
from placeholder_guard.wording.grades import Grade, grade
from placeholder_guard.wording.reading import Reading
from placeholder_guard.wording.roles import Role
from placeholder_guard.wording.screening import may_be_clear, may_be_faint, may_be_unmistakable

CORPUS = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "corpus.py"))
SETS = CORPUS["by_kind"]()
VOCABULARY = sorted((Path(placeholder_guard.__file__).parent / "wording/vocabulary").glob("*.txt"))


def check(case):
    return {"write": check_write, "edit": check_edit}[case.tool](case.path, case.old, case.new)


def test_no_honest_case_has_a_certain_finding_and_every_finding_is_explained():
    findings = [(case, each) for cases in SETS.values() for case in cases for each in check(case)]
    assert [case.id for case, each in findings if each.certain and case.expect == "allow"] == []
    assert [case.id for case, each in findings if len(each.explanation.splitlines()) != 1] == []


@pytest.mark.parametrize("name", SETS)
def test_only_the_listed_cases_are_misjudged(name):
    known = (CORPUS["FOLDER"] / "misjudged.txt").read_text(encoding="utf-8").splitlines()
    misjudged = {case.id for case in SETS[name] if bool(check(case)) != (case.expect == "deny")}
    assert misjudged == {line for line in known if line.startswith(f"{name}:")}


@pytest.mark.parametrize(
    ("least", "may_be"),
    [
        (Grade.UNMISTAKABLE, may_be_unmistakable),
        (Grade.CLEAR, may_be_clear),
        (Grade.FAINT, may_be_faint),
    ],
)
def test_the_quick_tests_never_hide_strong_wording(least, may_be):
    lines = {line.strip("#/* ") for s in SETS.values() for c in s for line in c.new.splitlines()}
    strong = [line for line in lines if grade(Reading(line)).grade >= least]
    assert len(strong) > 50
    assert [line for line in strong if not may_be(line)] == []


@pytest.mark.parametrize("file", VOCABULARY, ids=lambda file: file.name)
def test_the_vocabulary_keeps_to_its_format(file):
    for section in file.read_text(encoding="utf-8").split("\n[")[1:]:
        title, *lines = section.strip().splitlines()
        roles = dict(line.split(": ") for line in lines)
        entries = " ".join(roles.values()).split()
        assert roles.keys() <= set(Role), title
        assert [entry for entry in entries if entries.count(entry) > 1] == [], title
        if file.stem == "latin":
            assert all(entry.isascii() for entry in entries), title
            assert [e for e in entries if e.endswith("*") and len(e) < 5] == [], title
