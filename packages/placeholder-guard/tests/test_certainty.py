"""No retry passes a certain finding, so only a change with no honest reading may have one."""

import pytest

from placeholder_guard import check_write

BODY = "".join(f"  const part{n} = await fetch{n}(query);\n" for n in range(12))
REWRITE = "".join(f"  steps.push(plan.stage{n});\n" for n in range(9))


def is_certain(text, path="a.js"):
    old = f"function load(query) {{\n  log(query, 1);\n{BODY}}}\n"
    findings = check_write(path, old, f"function load(query) {{\n{text}\n}}\n")
    assert findings
    return any(finding.certain for finding in findings)


@pytest.mark.parametrize(
    "marker", ["// ... existing code ...", "// ... other calls", "// (rest of the code)"]
)
@pytest.mark.parametrize("beside", ["", "  log(query, 2);\n", "  check(user);\n  count += 1;\n"])
def test_a_marker_over_lost_code_is_certain_even_beside_a_few_new_lines(marker, beside):
    assert is_certain(f"{beside}  {marker}")
    assert is_certain(f"  {marker}\n{beside}")


@pytest.mark.parametrize("text", ["// ... existing code ...", "[... 40 lines truncated ...]"])
def test_nothing_is_certain_where_new_code_took_the_old_codes_place(text):
    assert is_certain(text)
    assert not is_certain(f"{text}\n{REWRITE}")


def test_a_sentence_is_certain_only_while_no_new_code_could_make_it_true():
    remark = "  // The rest of the function is unchanged"
    assert is_certain(remark)
    assert not is_certain(f"  return fetchAll(query);\n{remark}")


@pytest.mark.parametrize(
    "note",
    [
        "// Access checks would be implemented here",
        "// Same as before",
        "// (no changes)",
        "// ...carry on sorting instead of returning...",
        "// Existing Helper Functions",
        'show("The rest of the code is unchanged");',
    ],
)
def test_a_note_that_could_be_honest_is_not_certain(note):
    assert not is_certain(note)


def test_test_data_is_never_certain():
    assert not is_certain("// ... existing code ...", "tests/fixtures/a.js")


def test_line_numbers_are_certain_in_code_but_not_in_a_document():
    old, new = "mix()\nbake()\ncool()\n", "1: mix()\n2: bake()\n3: cool()\n"
    assert [f.certain for path in ("a.py", "a.md") for f in check_write(path, old, new)] == [
        True,
        False,
    ]
