import pytest

from guard_samples import CLI
from placeholder_guard import check_edit, check_write

NOTICES = [
    "... [120 lines truncated] ...",
    "[Showing lines 1-50 of 900. Use offset=51 to continue]",
    "(End of file - total 42 lines)",
    "<response clipped>",
    "[truncated]",
    "total = pri…512 tokens truncated…ount",
    "IMPORTANT: The file content has been truncated.",
    "[输出过长，已截断]",
    "--More--",
]


@pytest.mark.parametrize("notice", NOTICES)
@pytest.mark.parametrize("old", [CLI, None])
def test_a_notice_is_found_with_or_without_loss(notice, old):
    [finding] = check_write("cli.py", old, f"import sys\n{notice}\n")
    assert (finding.rule, finding.line, finding.certain) == ("tool-output", 2, bool(old))


@pytest.mark.parametrize("notice", NOTICES)
@pytest.mark.parametrize(
    ("path", "form"),
    [("a.py", 'NOTE = "%s"'), ("a.js", "x = `\n%s\n`"), ("a.md", "```\n%s\n```"), ("a.log", "%s")],
)
def test_a_quoted_notice_passes(notice, path, form):
    assert not check_write(path, None, form % notice)


def test_a_notice_spliced_into_a_string_is_found():
    old = 'title = "Quarterly report for the board"\nrows = load()\nfooter = "Page one"'
    assert check_edit("a.py", old, 'title = "Quarterly rep…40 tokens truncated…age one"')


@pytest.mark.parametrize("margin", ["{:6}\t", "{:6}→", "{}: ", "{:3} | ", "L{}: ", "{:05}| "])
@pytest.mark.parametrize("old", [CLI, None])
def test_line_numbers_are_found(margin, old):
    new = "".join(margin.format(n) + line for n, line in enumerate(CLI.splitlines(True), 1))
    assert [(f.rule, f.line) for f in check_write("cli.py", old, new)] == [("tool-output", 1)]


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", 'A = [\n"x",\n"y",\n"z",\n]', 'A = {\n1: "x",\n2: "y",\n3: "z",\n}'),
        ("a.yaml", None, "1: one\n2: two\n3: three\n"),
        ("a.tsv", None, "1\tone\n2\ttwo\n3\tthree\n"),
        ("a.dat", None, "1|one|a\n2|two|b\n3|three|c\n"),
        ("a.md", "one\ntwo\nthree\n", "1. one\n2. two\n3. three\n"),
    ],
)
def test_numbered_data_passes(path, old, new):
    assert not check_write(path, old, new)
