import pytest

from placeholder_guard import check_edit, check_write

SECRET = "mk-4f9a1c77e2"
FORMS = [
    (".env", "LEVEL=info\nAPI_KEY=%s\n"),
    ("a.json", '{"level": "info",\n "token": "%s"}\n'),
    ("a.yaml", "level: info\npassword: '%s'\n"),
    ("a.py", 'import os\nKEY: str = "%s"\n'),
    ("a.xml", "<server>\n<password>%s</password>\n"),
    ("a.toml", '[db]\nurl = "postgres://app:%s@db/main"\n'),
]


@pytest.mark.parametrize(("path", "form"), FORMS)
@pytest.mark.parametrize(
    "mask",
    ["***", "REDACTED", "***REDACTED***", "[redacted]", "••••••", "mk-4***e2", "mk-4f9...7e2"],
)
def test_a_mask_over_a_real_value_is_refused_but_can_be_confirmed(path, form, mask):
    [finding] = check_write(path, form % SECRET, form % mask)
    assert (finding.rule, finding.line, finding.certain) == ("placeholder", 2, False)
    assert SECRET not in repr(finding)


@pytest.mark.parametrize(("path", "form"), FORMS)
def test_a_mask_that_hides_nothing_passes(path, form):
    assert not check_write(path, None, form % "***")
    assert not check_write(path, form % "***", form % "REDACTED")
    assert not check_write(path, form % "***", form % SECRET)
    assert not check_write(path, form % "${KEY}", form % "***")


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", "shown = user.password", 'shown = "***"'),
        ("a.py", "shown = read(key)", 'shown = "***"'),
        ("a.py", 'assert line == "hunter2"', 'assert line == "***"'),
        ("a.jsx", '<input placeholder="Password" />', '<input placeholder="••••••" />'),
        ("a.js", 'title = "Quarterly report"', 'title = "***"'),
        ("a.md", f"KEY={SECRET}", "KEY=***"),
    ],
)
def test_code_and_documents_may_show_masks(path, old, new):
    assert not check_edit(path, old, new)
