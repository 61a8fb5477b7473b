import json

import pytest

from guard_samples import CLI, LAZY
from placeholder_guard import Finding, check_edit, check_write

BODY = "  const rows = await fetchRows(query);\n  rows.sort(byName);\n  cache.put(query, rows);\n"


def replaced_by(text, path="a.js"):
    return check_write(path, f"function load() {{\n{BODY}}}\n", f"function load() {{\n{text}\n}}\n")


def test_a_finding_names_the_line_and_what_would_go():
    explanation = (
        'the wording rule "marks where old code goes" grades it unmistakable;'
        " the threshold is faint, since code is lost here and little took its place"
    )
    text, names = "# ... existing code ...", ("parse_args", "main")
    assert check_write("cli.py", CLI, LAZY) == [
        Finding("placeholder", 4, text, 8, names, True, explanation)
    ]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.js", "// ... existing code ..."),
        ("a.py", "# rest of the file unchanged"),
        ("a.c", "/* ... */"),
        ("a.ts", "// keep the rest as is"),
        ("a.java", "// ... other methods"),
        ("a.jsx", "{/* ... */}"),
        ("a.go", "..."),
        ("a.html", "<!-- same as before -->"),
        ("a.sql", "-- remaining columns omitted"),
        ("a.el", "; rest unchanged"),
        ("a.unheard-of", "-- rest unchanged"),
        ("a.py", "// ... existing code ..."),
        ("a.js", "EXISTING_CODE_HERE"),
        ("a.js", "// ... gainerako kodea ..."),
    ],
)
def test_a_stand_in_for_code_is_found(path, text):
    assert [finding.line for finding in replaced_by(text, path)] == [2]


@pytest.mark.parametrize("path", ["a.py", "a.pyi", "a.md", "a.lua", "A.PYI", "dir.js/a.rst"])
def test_lone_dots_pass_where_they_have_a_meaning(path):
    assert not replaced_by("...", path)


def test_the_more_is_lost_the_less_the_wording_has_to_prove():
    remark = "// other options"
    assert replaced_by(remark)
    assert not replaced_by(f"{remark}\n  return cache.sorted(query);")
    assert not replaced_by(f"{remark}\n{BODY}")


def test_only_unmistakable_wording_counts_in_a_new_file():
    assert check_write("a.js", None, "start();\n// ... existing code ...\n")
    assert not check_write("a.js", None, "start();\n// ... other methods\n")
    assert not check_write("a.js", None, "try { start(); } catch {\n  // ...\n}\n")


def test_a_stand_in_counts_away_from_the_lost_code():
    new = "import sys\n\n\ndef main():\n    options = parse_args(sys.argv[1:])\n"
    old = new.replace("def main", "".join(f"LIMIT_{n} = {n}\n" for n in range(8)) + "def main")
    [finding] = check_write("a.py", old, f"{new}\n# ... other definitions\n")
    assert (finding.lost_lines, finding.certain) == (8, False)


def test_an_old_placeholder_passes_and_a_second_copy_does_not():
    note = "// ... existing code ...\n"
    assert not check_edit("a.js", f"{BODY}{note}", f"  {note}")
    assert not check_edit("a.js", f"{note}a();\n{note}", f"// Setup\n{note}b();\n{note}x();")
    assert check_edit("a.js", f"{BODY}done();\n{note}", f"{note}done();\n{note}")


def test_commenting_code_out_is_no_placeholder():
    assert not check_edit(
        "a.py", "keep(existing)\nrest = old\n", "# keep(existing)\n# rest = old\n"
    )


def test_fixtures_may_hold_placeholders_but_not_lose_code_to_them():
    assert not check_write("tests/fixtures/lazy.py", None, LAZY)
    assert check_write("tests/fixtures/cli.py", CLI, LAZY)


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_line_endings_and_a_bom_change_nothing(newline):
    def saved(text):
        return "\ufeff" + text.replace("\n", newline)

    assert not check_write("cli.py", CLI, saved(CLI))
    assert check_write("cli.py", saved(CLI), saved(LAZY)) == check_write("cli.py", CLI, LAZY)


def test_a_binary_file_passes():
    assert not check_write("a.py", f"\0{CLI}", LAZY)


def test_extra_patterns_match_added_lines_only():
    assert not check_edit("a.py", "a()  # SNAP", "a()  # SNAP\nb()", extra_patterns=["SNAP"])
    [finding] = check_edit("a.py", "a()", "a()\nb()  # SNAP", extra_patterns=["SNAP$"])
    assert (finding.rule, finding.line) == ("pattern", 2)


def notebook(source, outputs=(), kind="code", indent=1):
    cell = {"cell_type": kind, "outputs": list(outputs), "source": source.splitlines(True)}
    return json.dumps({"cells": [cell]}, indent=indent)


@pytest.mark.parametrize("indent", [1, None])
def test_a_notebook_is_judged_by_its_cells(indent):
    new = notebook(LAZY, indent=indent)
    [finding] = check_write("a.ipynb", notebook(CLI, indent=indent), new)
    assert finding.lost_names == ("parse_args", "main")
    assert "existing code" in new.splitlines()[finding.line - 1]


def test_a_notebooks_outputs_are_its_own_business():
    outputs = [f"row {n}" for n in range(200)]
    assert not check_write("a.ipynb", notebook(CLI, outputs), notebook(CLI))
    assert not check_write("a.ipynb", notebook(CLI), notebook(CLI, ["[9 lines truncated]"]))


def test_a_markdown_cell_may_quote_a_placeholder():
    text = "Never write:\n```\n# ... existing code ...\n```"
    assert not check_write("a.ipynb", None, notebook(text, kind="markdown"))


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("A.java", "void f(\nint a,\nint b,\nint c) {\n", "void f(\nList<T>... others) {\n"),
        ("deps.json", '[\n"a/b",\n"c/d",\n"e/f"\n]\n', '[\n"./..."\n]\n'),
    ],
)
def test_dots_in_a_type_or_a_path_pass(path, old, new):
    assert not check_edit(path, old, new)


@pytest.mark.parametrize("end", ["...);", "...) {", "...\n);"])
def test_dots_that_end_a_parameter_list_pass(end):
    old = "int say(char *f, int a);\nint say2(char *f, int a, int b);\n"
    assert not check_edit("a.c", old, f"int say(char *f,\n{end}\n")


def test_dots_count_in_an_old_string_but_not_in_a_new_one():
    new = "const help = `usage:\n  ...\n`\n"
    assert check_edit("a.go", "const help = `usage:\n  cp A B\n  mv A B\n  rm A\n`\n", new)
    assert not check_edit("a.go", 'func help() {\n\tp("cp")\n\tp("mv")\n\tp("rm")\n}\n', new)


@pytest.mark.parametrize(
    "note",
    [
        "// Sorting would be implemented here",
        "// Placeholder for the row lookup",
        "// In a real app, this would ask the server",
        "// Add your query here\n// Make sure to pass the user's locale",
        "// Aquí iría la consulta",
    ],
)
def test_a_promise_of_code_counts_only_where_working_code_is_lost(note):
    assert replaced_by(note)
    assert replaced_by(f"{note}\n  show('Coming soon');")
    assert not replaced_by(f"{note}\n{BODY}")
    assert not check_write("a.js", None, f"{note}\n")


SECTIONS = "".join(f"## Stop {n}\n\nBoats leave pier {n} hourly.\n\n" for n in range(4))


@pytest.mark.parametrize("stand_in", ["// existing content ...", "// ...", "/* rest unchanged */"])
def test_a_programs_comment_counts_in_a_document_but_not_in_its_examples(stand_in):
    assert check_write("a.md", f"{SECTIONS}## Pets\n", f"{stand_in}\n\n## Pets\n")
    assert not check_write("a.md", f"{SECTIONS}## Pets\n", f"```\n{stand_in}\n```\n## Pets\n")
    assert not check_write("a.md", SECTIONS, f"{SECTIONS}{stand_in}\n")


def test_an_old_stand_in_counts_again_when_more_is_lost_beside_it():
    top = "<!-- ... existing content ... -->\n\n"
    [finding] = check_write("a.md", top + SECTIONS, f"{top}## Pets\n")
    assert (finding.line, finding.certain) == (1, False)
    assert not check_write("a.md", f"{top}## Pets\n{SECTIONS}", f"{top}## Pets\n")


@pytest.mark.parametrize(
    "code",
    [
        'fatal("the list is already full");',
        'run("INSERT INTO rows (a, b) VALUES (?, ?)");',
        "hits.push(`...${context}...`);",
        'log(query.slice(0, 80) + "...");',
        'warn(\n"Nothing was saved, so look at "\n"the other files"\n);',
        "const note = skips\n? `skipped`\n: 'the same';",
        "rows = [...existing.rows, row];",
        'label.textContent = "Loading code...";',
    ],
)
def test_the_arguments_of_real_code_pass(code):
    assert not replaced_by(code)


@pytest.mark.parametrize("heading", ["// --- Main logic ---\n", "// Other Settings\n  apply();"])
def test_a_heading_over_simplified_code_passes(heading):
    assert not check_write(
        "a.js", f"{BODY}{BODY.replace('rows', 'tabs')}done();\n", f"{heading}\ndone();\n"
    )


def test_a_template_is_read_as_the_kind_of_file_that_it_makes():
    assert not check_write("a.md.tmpl", SECTIONS, "```\n# ... other flags\n```\n")
    assert check_write("a.sh.tmpl", SECTIONS, "# ... other flags\n")


def test_a_promise_in_a_rewrite_may_be_of_something_new():
    rewrite = "".join(f"  steps.push(plan.stage{n});\n" for n in range(4))
    assert not replaced_by(f"  // In a real app, this would bill the user\n{rewrite}")


def test_a_reworded_heading_is_no_verdict_on_the_code_that_went():
    lost = f"{BODY}{BODY.replace('rows', 'tabs')}"
    new = "// Line changes only\ndraw(lines);\n"
    assert not check_edit("a.js", f"{lost}// Line changes, in colour\n", new)
    assert check_edit("a.js", lost, new)
