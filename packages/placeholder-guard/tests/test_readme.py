import doctest

import pytest
from pydantic.alias_generators import to_camel

from guard_samples import CLI, LAZY, LONG, README, SHORT, readme_blocks
from placeholder_guard.plugin.settings import Settings


@pytest.mark.parametrize(("name", "old", "new"), [("cli.py", CLI, LAZY), ("steps.py", LONG, SHORT)])
def test_the_quoted_refusals_are_current(agent, name, old, new):
    (agent.workspace / name).write_text(old)
    assert f"{agent.write(name, new).reason}\n" in readme_blocks("text")


def test_the_other_quoted_sentences_are_current(agent):
    agent.settings.update(mode="ask", extraPatterns=["SNAP"])
    for path, text in (("a.py", "[9 lines truncated]"), ("a.py", "SNAP"), (agent.user_file, "")):
        opening, _, advice = agent.write(str(path), text).reason.split("\n\n")
        assert opening in README
        assert advice in README
    (agent.workspace / "cli.py").write_text(CLI)
    assert f"> {agent.write('cli.py', LAZY).question['en']}\n" in README


def test_the_python_example_runs():
    [example] = readme_blocks("pycon")
    test = doctest.DocTestParser().get_doctest(example, {}, "README", None, 0)
    assert doctest.DocTestRunner().run(test) == (0, 5)


def test_the_settings_example_is_valid_and_every_setting_is_listed(agent):
    [example] = [block for block in readme_blocks("yaml") if "repos:" not in block]
    agent.workspace_file.write_text(example)
    agent.write("docs/a.py", LONG)
    assert agent.write("docs/a.py", SHORT) is None
    assert agent.notices == []
    assert all(f"| `{to_camel(name)}` |" in README for name in Settings._fields)
