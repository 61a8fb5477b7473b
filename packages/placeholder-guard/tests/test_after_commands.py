"""What the model and the person hear after a command has run."""

import pytest

from guard_samples import CLI, LAZY, LONG, SHORT

pytestmark = pytest.mark.usefixtures("files")


def test_a_placeholder_that_a_program_wrote_is_told_and_not_reverted(agent, shell):
    file = agent.workspace / "cli.py"
    text = shell(f"python - <<'EOF'\nopen('cli.py', 'w').write({LAZY!r})\nEOF").text
    assert "line 4: `# ... existing code ...`" in text
    assert "`parse_args` and `main`" in text
    assert file.read_text() == LAZY
    assert agent.notices == [
        "placeholder-guard: a command removed content from cli.py;"
        " `placeholder-guard restore cli.py` undoes that"
    ]
    assert shell(text.splitlines()[-1]) is None
    assert file.read_text() == CLI


@pytest.mark.parametrize(
    "script",
    [
        "head -3 steps.py > tmp && mv tmp steps.py",
        "sed -i '4,$d' steps.py",
        "cat steps.py | grep step_1 | sort -o steps.py",
    ],
)
def test_a_file_that_a_command_cut_short_is_told(shell, command, script):
    assert "steps.py" in shell(script).text
    assert "flagged" in command("restore")[1]


@pytest.mark.parametrize(
    "script",
    [
        "mv steps.py moved.py",
        "mv steps.py old.py && mv cli.py steps.py",
        "tail -n +4 steps.py > rest.py && sed -i '4,$d' steps.py",
        "sed -i 's/step_/stage_/g' steps.py",
        "sed -i '/step_7/,+2d' steps.py",
        "python -c \"import ast; t = ast.unparse(ast.parse(open('steps.py').read()));"
        " open('steps.py', 'w').write(t)\"",
        "rm steps.py",
    ],
)
def test_moves_formatters_and_honest_edits_hear_nothing(agent, shell, script):
    assert shell(script) is None
    assert agent.notices == []


@pytest.mark.parametrize(
    "script",
    ["git checkout -q first", "git checkout -q first steps.py", "git reset -q --hard first"],
)
def test_what_git_brings_hears_nothing(agent, shell, script):
    (agent.workspace / "steps.py").write_text(SHORT)
    shell("git init -q && git add . && git commit -qm first && git tag first")
    agent.write("steps.py", LONG)
    shell("git commit -qam second")
    assert shell(script) is None
    assert (agent.workspace / "steps.py").read_text() == SHORT


def test_uncommitted_work_that_git_throws_away_can_be_restored(agent, shell, command):
    shell("git init -q && git add . && git commit -qm first")
    agent.write("cli.py", f"{CLI}main()\n")
    assert shell("git checkout -q .") is None
    command("restore", "cli.py")
    assert (agent.workspace / "cli.py").read_text() == f"{CLI}main()\n"


def test_a_confirmed_command_is_not_told_again(shell):
    assert shell("echo pass > steps.py").reason
    assert shell("echo pass > steps.py") is None


def test_a_programs_output_may_shrink(shell):
    assert shell("seq 500 > results.txt") is None
    assert shell("seq 2 > results.txt") is None
