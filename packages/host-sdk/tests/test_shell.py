import os
import shutil
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sdk.changes import shell_tool

BASH = shutil.which("bash")

# Each is checked against what bash really writes.
VISIBLE = [
    "cat > f <<'EOF'\n$a `b` \\n\nEOF",
    'cat <<"END" >"a b"\n"quoted"\n END\nEND\n',
    'cat <<EOF > f\n\\$a \\\\ "q" \\"\nEOF',
    "cat >f <<-EOF\n\tone\n\t\ttwo\n\tEOF",
    "cat <<A >f; cat <<B >g\none\nA\ntwo\nB",
    "cat <<'EOF' | tee f g > /dev/null\ntext\nEOF",
    "cat <<'EOF' |\ntext\nEOF\ntee f",
    "tee f <<< 'here string'",
    "cat - > f <<EOF && echo done\ntext\nEOF",
    "cd sub && echo 'a  b' c\\ d > f",
    "(cd sub; echo one > f); echo two > f",
    "mkdir -p new; cd new\necho -n one >| ../f",
    "pushd sub; echo one > f; popd; echo two > g",
    "echo -e 'a\\tb\\nc' > f # a comment > g",
    "echo $'a\\nb\\'' 1> f",
    "echo a#b \\\n c &> f",
    "printf '%s\\n' one two > f",
    "printf -- '%s=%d%%\\n%b' a 1 'x\\ty' > f",
    "> f",
    ": > f",
    "echo one > f; echo two >> f; echo three | tee -a f",
    "{ echo one; echo two; } > f",
    "(echo one; printf two) > f",
    "rm f; echo one >> f",
    "echo one > tmp && mv tmp f",
    "echo one > g; cp g sub",
    'D=sub; export N=f; echo "in $D" > "$D/${N}"',
    "echo one > ~/../project/g; echo two > $PWD/f",
    'echo "$(cat <<\'EOF\'\none ) "\nEOF\n)" > f',
    "bash -c 'echo one > f'",
    "sh <<'OUTER'\ncat > f <<EOF\none\nEOF\nOUTER",
    "if true; then echo one > f; fi",
    "env A=1 tee f <<EOF\none\nEOF",
    "echo one 2>&1 > f",
    "echo $((1 << 2)); echo one > f",
    "cd sub; cd -; echo one > f; cd $(pwd)/sub; echo two > f",
    "timeout 5 bash -euo pipefail -c 'echo one > f'",
    "test -f f || echo one > f; [ -e g ] || echo two > g",
    "[ -f f ] ||\n{ echo one > f; }; [[ -d sub ]] && echo two > g",
    "test -f f || (echo one | tee f) && echo two > g",
    "if [ ! -f f ]; then echo one > f; elif test -d sub; then echo two > g; else echo 3 > f; fi",
    "cd sub || cd ..; cat /dev/stdin > f <<< one; cat f f > ../g",
    "echo \"$(cat <<'EOF'\none\nEOF)\" > f; echo two > g",
    "write() { echo one > f; }; write",
]


def read(command):
    changes = shell_tool()({"command": command}, os.getcwd())
    # By path, with a fragment behind the change that it is a part of.
    return {os.path.relpath(change.path): change for change in reversed(changes)}


def texts(project):
    files = (file for file in project.rglob("*") if file.is_file())
    return {str(file.relative_to(project)): file.read_text() for file in files}


@pytest.fixture(autouse=True)
def files(project):
    (project / "sub").mkdir()
    for name in ("f", "sub/f"):
        (project / name).write_text("old\n")


@pytest.mark.skipif(not BASH, reason="needs bash")
@pytest.mark.parametrize("command", VISIBLE)
def test_visible_writes_are_what_bash_writes(project, command):
    before, changes = texts(project), read(command)
    assert texts(project) == before
    subprocess.run([BASH, "-c", command], check=True, env=os.environ | {"PATH": os.defpath})
    written = {name: text for name, text in texts(project).items() if before.get(name) != text}
    assert written
    assert {
        name: (change.before, change.after, change.kind) for name, change in changes.items()
    } == {name: (before.get(name), text, "write") for name, text in written.items()}


@pytest.mark.parametrize(
    "command",
    [
        "cat f | grep '... existing code ...' 2>/dev/null",
        "echo 'a > f'",
        "git commit -m \"$(cat <<'EOF'\necho x > f\nEOF\n)\"",
        "python <<'EOF'\nif a > f: pass\nEOF",
        "ls >&2; echo x > /dev/stderr",
        "sed -n 1,5p f",
        "perl -Mstrict -e 1 f",
        "[[ a > f ]] && echo yes",
        "(( a > f ))",
        "diff <(echo a) <(echo b)",
        'cd "$UNKNOWN" && echo x > ../f',
    ],
)
def test_other_commands_change_nothing_that_is_known(command):
    assert read(command) == {}


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        ("echo one >> f", "append"),
        ("rm -f f", "delete"),
        ("sort g > f", "unseen"),
        ("sed -i.bak s/a/b/ f", "unseen"),
        ("perl -pi -e s/a/b/ f", "unseen"),
        ("cp sub/f f", "unseen"),
        ("make 2> f", "unseen"),
        ('echo "$(sort f)" > f', "unseen"),
        ("cat > f <<EOF\nheader\n$BODY\nEOF", "unseen"),
        ("echo header > f; cat g >> f", "unseen"),
        ("{ echo header; cat g; } > f", "unseen"),
        ("for a in 1 2; do echo x; done > f", "unseen"),
        ("echo x | tr x y > f", "unseen"),
        ('echo -e "header\\n$(cat f)" > f', "unseen"),
        ('old=$(cat f); echo "header;$old" > f', "unseen"),
        ("cat > f <<EOF\n(\n  $BODY\n)\nEOF", "unseen"),
        ("env > f", "unseen"),
        ("echo {1..99} > f", "unseen"),
        ("exec > f 2>&1", "unseen"),
        ("printf '%s\\n' sub/* > f", "unseen"),
    ],
)
def test_text_that_the_command_does_not_show_is_never_guessed(command, kind):
    assert read(command)["f"].kind == kind


@pytest.mark.parametrize(
    "command",
    ['cd "$UNKNOWN" && echo new > f', "a=f; a+=.bak; echo new > $a", "git mv f g; echo new > f"],
)
def test_a_file_that_is_unknown_or_moved_away_is_new(command):
    assert [c[1:] for c in read(command).values() if c.whole_file] == [(None, "new\n", "write")]


@pytest.mark.parametrize(
    "command",
    [
        "echo new > f; sed -i s/a/b/ f",
        "echo new > f && format f > t && mv t f",
        "t=$(mktemp); echo new > $t; mv $t f",
        'cd sub; cd "$(git rev-parse --show-toplevel)"; echo new > f',
        'cd "$HOME/../project"; echo new | sudo -u nobody tee f',
    ],
)
def test_visible_text_is_followed_to_its_file(project, command):
    (project / ".git").mkdir()
    assert read(command)["f"][1:] == ("old\n", "new\n", "write")


@pytest.mark.parametrize("command", ['echo "seen$(date)" > f', "echo seen > f; date >> f"])
def test_the_visible_part_of_an_unknown_text_is_a_fragment(command):
    changes = shell_tool()({"command": command}, os.getcwd())
    assert [c[1:] for c in changes] == [(None, None, "unseen"), ("", "seen\n", "fragment")]


def test_a_file_too_large_to_compare_does_not_lock_the_shell(project):
    (project / "f").write_text("x" * 9000)
    os.truncate(project / "f", 65 << 20)
    assert read(": > f")["f"].kind == "unseen"


def test_an_expansion_inside_a_line_stays_as_written():
    assert read("cat > f <<EOF\nname = $NAME\nEOF")["f"].after == "name = $NAME\n"


@pytest.mark.parametrize("form", ["apply_patch <<'EOF'\n{}\nEOF", "apply_patch '{}'"])
def test_a_patch_through_the_shell(form):
    patch = "*** Begin Patch\n*** Update File: f\n@@\n-old\n+new\n*** End Patch"
    assert read(f"cd sub && {form.format(patch)}")["sub/f"][1:] == ("old\n", "new\n", "edit")


def test_runaway_expansion_is_unknown():
    assert read("a=xx; " + "a=$a$a; " * 60 + "echo $a > f")["f"].kind == "unseen"


TOKENS = "cat echo printf tee cd mv bash -c for do done f a=b $a $( ${ ) ( { } ' \" ` \\ > >> <<"
TOKENS += " if then elif else fi ! [ -f ] || * <<< | && ; # $' % %s \\x EOF apply_patch"


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*TOKENS.split(), " ", " ", "\n"]) | st.text(max_size=3)))
def test_no_script_raises(tokens):
    for separator in ("", " "):
        assert all(os.path.isabs(change.path) for change in read(separator.join(tokens)).values())


@pytest.mark.parametrize(
    "there_and_back", ["mv f g; mv g f", "mv f g; cp g f", "mv f g; cat g > f"]
)
def test_a_file_that_comes_back_is_no_longer_new(there_and_back):
    assert read(f"{there_and_back}; echo new > f")["f"][1:] == ("old\n", "new\n", "write")
