import tomllib

import pytest

from host_sdk.hosts.codex.toml_file import with_table

OURS = {"command": 'C:\\a "b"', "args": ["mcp"]}
CONFIGS = [
    "",
    '# mine\nmodel = "x"  # why\n',
    'model = "x"',
    '\ufeff# mine\r\nmodel = "x"\r\n',
    '[mcp_servers.mine]\ncommand = "x"\n\n# about tui\n[tui]\nx = 1\n',
    '[mcp_servers]\nmine.command = "x"\n',
    'mcp_servers.mine.command = "x"\n',
]


def edit(text, values, name="ours"):
    return with_table(text, "mcp_servers", name, values)


def servers(text):
    return tomllib.loads(text.removeprefix("\ufeff")).get("mcp_servers", {})


@pytest.mark.parametrize("original", CONFIGS)
@pytest.mark.parametrize("order", [("ours", "other"), ("other", "ours")])
def test_removing_undoes_adding_to_the_byte(original, order):
    text = edit(edit(original, OURS), OURS, "other")
    assert servers(text) == servers(original) | {"ours": OURS, "other": OURS}
    for name in order:
        text = edit(text, None, name)
    assert text == original


def test_an_inline_table_of_servers():
    text = edit('mcp_servers = { mine = { command = "x" } } # why\n', OURS)
    assert servers(text) == {"mine": {"command": "x"}, "ours": OURS}
    assert servers(edit(text, None)) == {"mine": {"command": "x"}}


def test_what_the_user_wrote_in_and_after_our_table():
    text = edit("", OURS) + "timeout=5 # slow\n\n# about tui\n[tui]\nx = 1\n"
    assert "timeout=5 # slow" in edit(text, OURS | {"command": "new", "timeout": 5})
    assert edit(text, None).strip() == "# about tui\n[tui]\nx = 1"
