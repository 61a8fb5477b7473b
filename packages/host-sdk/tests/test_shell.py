import os
import random
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sdk.changes import shell_tool
from host_sdk.changes.draft import Draft
from host_sdk.changes.shell import read_script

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
    # The folder and the variables belong to one shell.
    "cd sub & wait; echo one > f",
    "cd sub && true & wait; echo one > f",
    "cd sub | cat; true | cd sub; echo one > f",
    "x=$(cd sub; echo one > g); echo two > f",
    "go() { cd sub; }; echo one > f; go; echo two > f",
    "go() ( cd sub ); go; echo one > f",
    "function never { echo one > f; }; echo two > g",
    "cd missing; echo one > f",
    "ls; cd missing && echo one > f; cd missing || echo two > g",
    "mkdir -p a/b; cd a; echo one > f",
    "a=f; (a=g); a=g | cat; a=g true; echo one > $a",
    "a=f; set_a() { local a=g; echo one > $a; }; set_a; echo two > $a",
    "a=f; set_a() { a=g; }; set_a; echo one > $a",
    "a=one; export b=two; c=three bash -c 'echo $b $c > f'; echo $a > g",
    "a=f; a+=.bak; echo one > ${a}; echo two > ${UNSET_HERE:-g}",
    "a='one   two'; echo $a \"$a\" > f",
    'put() { mkdir -p sub; cat > "$1"; }; put f <<< one; put "sub/a b" <<< two',
    'put() { to=$1; shift; printf "%s\\n" "$@" > $to; }; put f "a b" c',
    # Branches and loops.
    "for name in f sub/f; do echo $name > $name; done",
    "for a in f g h; do [ $a = f ] && continue; echo one > $a; break; done",
    "case a.py in *.js) echo one > f;; (*.py | b) echo two > g;; *) echo three > f; esac",
    "while false; do echo one > f; done; until true; do echo one > f; done; echo two > g",
    "stop() { return; echo one > f; }; stop; echo two > g; exit; echo three > f",
    "check() { ls > /dev/null && return; exit 1; }; check; echo one > f",
    "[ -f missing ] && echo one > f; ! false && echo two > g",
    # Streams.
    "echo one >& f",
    "cat > f <<EOF",
    "echo one 3> /dev/null 1>f; echo two &>> f",
    "{ echo one; echo two >&2; } > f",
    "{ echo one; echo two >&2; } > f 2>&1",
    "{ cat > f; cat > g; } <<< one",
    'echo one > g; cat < g > f; echo "$(< g) two" > h',
    "cat <<A <<B > f\none\nA\ntwo\nB",
    "cat > f <<EOF\na $(echo one | tee g) `printf two`\nEOF",
    "echo one | tee >(cat > /dev/null) f",
    # Scripts inside scripts.
    "eval 'cd sub'; echo one > f",
    "bash -c 'cd sub; echo $1 > f' name one; echo two > f",
    "echo 'echo one > f' > s; sh s",
    "echo 'cd sub' > s; . ./s; echo one > f",
    "((cd sub; echo one > f) ); a=(x y); echo $(case a in a) echo two;; esac) > f",
    "echo one | /usr/bin/t'e'e f 2>&1 >/dev/null",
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
        ("echo header > f; while read a; do echo row >> f; done < sub/f", "unseen"),
        ("{ echo header; make -q && echo a || echo b; } > f", "unseen"),
        ('a=short; if make; then a=$(cat f); fi; echo "($a)" > f', "unseen"),
        ('a=$(cat f); echo "(${a/x/y})" > f', "unseen"),
        ('a=$(date); echo "$a" > f', "unseen"),
        ("{ read a; cat > f; } <<< one", "unseen"),
        ("exec 3> f", "unseen"),
        ("apply_patch <<EOF\n*** Add File: f\n+a = $(cat f)\nEOF", "unseen"),
        ("bash -c \"echo 'a $(cat f)' > f\"", "unseen"),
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


@pytest.mark.parametrize("command", ['echo "seen$(cat g)" > f', "echo seen > f; date >> f"])
def test_the_visible_part_of_an_unknown_text_is_a_fragment(command):
    changes = shell_tool()({"command": command}, os.getcwd())
    assert [c[1:] for c in changes] == [(None, None, "unseen"), ("", "seen\n", "fragment")]


def test_a_file_too_large_to_compare_does_not_lock_the_shell(project):
    (project / "f").write_text("x" * 9000)
    os.truncate(project / "f", 65 << 20)
    assert read(": > f")["f"].kind == "unseen"


def test_an_expansion_inside_a_line_stays_as_written():
    assert read("cat > f <<EOF\nname = $NAME\nEOF")["f"].after == "name = $NAME\n"


@pytest.mark.parametrize(
    "text",
    [
        "const a = `Hello ${name}, ${user.age + 1}`;",
        "return `<li>${items.map((a) => `${a}`).join('')}</li>`;",
        "Run `npm install`, then `python f` or `git log`. See `src/app.py` and `grep`.",
        "Test it:\n```bash\ncd sub\nnpm test\n```",
        "a = `" + "if (b) {\n" * 50 + "`;",
        "One ` alone, and it's the end.",
        "$(document).ready(() => $('#a', b).hide());",
        "all: $(wildcard *.c)\n\t$(CC) -o $@ $(OBJECTS)",
        "Built $(date +%F) by $(whoami) at $(git rev-parse HEAD), $((1 + 2)) times",
        "version: $(git describe || echo dev), see `a || b`",
        "node: $(node --version | tr -d v), first: $(sort f | head -n 1)",
    ],
)
def test_a_short_substitution_is_kept_as_spelled(text):
    changes = read(f"cat > f <<EOF\n{text}\nEOF")
    assert [c[1:] for c in changes.values()] == [("old\n", f"{text}\n", "write")]


@pytest.mark.parametrize(
    "line",
    [
        "$(date)",
        "  `generate`",
        "a = $(cat f)",
        "a = `cat f`",
        "a = $(< f)",
        "a = `sed s/a/b/ f`",
        "a = $(tail -n 10 f)",
        "a = $(git show HEAD:f)",
        "a = $(python generate.py)",
        "a = $(./generate)",
        "a = $(curl -s $URL | jq .)",
        "a = $(body)",
        f"a = $(date || echo {'long ' * 50})",
        "a = ${UNSET_HERE:-$(cat f)}",
    ],
)
def test_a_substitution_that_could_bring_in_much_text_is_unseen(line):
    assert read(f"body() {{ cat f; }}; cat > f <<EOF\nheader\n{line}\nEOF")["f"].kind == "unseen"


@pytest.mark.parametrize(
    ("command", "folder"),
    [
        ("ls -la", "."),
        ("cd sub; make", "sub"),
        ("cd sub && make && make install", "sub"),
        ("make; cd sub || exit 1", "sub"),
        ("make || exit 1; cd sub", "sub"),
        ("(cd sub); cd sub & cd sub | cat", "."),
        ("cd missing", "."),
        ("cd f", "."),
        ("echo x > sub; cd sub", "sub"),
        ("rm -r sub; cd sub", "."),
        ("mkdir -p a/b && cd a/b", "a/b"),
        ("pushd sub; pushd ..; popd", "sub"),
        ("cd", "../home"),
        ("source f; cd sub", "sub"),
        ("make && cd sub; cd ~", "../home"),
        ("if make; then cd sub; else cd ./sub; fi", "sub"),
        ("make && cd sub", "sub"),
        ("make || cd sub", "."),
        ("git clone url new; cd new", "new"),
        ("mkdir sub && cd sub", "sub"),  # as it is read after it has run
        ('eval "$(tool init)"', "."),
        ("source missing", "."),
        ("cd sub; fi", "sub"),
    ],
)
def test_the_folder_that_a_script_ends_in(project, command, folder):
    assert read_script(Draft(), command, str(project)) == os.path.abspath(folder)


@pytest.mark.parametrize(
    "command",
    [
        *(f"{test} || echo new > f" for test in ("[ -s f ]", "test -r f", "ls f", "stat f")),
        "if [ ! -w f ]; then echo new > f; fi",
        "echo new > g; cp -n g f",
        "echo new > g; mv --no-clobber g f",
    ],
)
def test_a_script_that_spares_an_existing_file_does_not_write_it(command):
    assert "f" not in read(command)
    assert "f" in read(f"rm f; {command}")


@pytest.mark.parametrize("source", ["envsubst < f", "cat f | envsubst"])
def test_a_program_that_is_fed_a_text_may_print_much(source):
    assert read(f'echo "$({source})" > f')["f"].kind == "unseen"


@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("make && cd sub\necho new > f", "sub/f"),
        ("make && a=sub && echo new > $a/f", "sub/f"),
        ("make || cd sub; echo new > f", "f"),
        ("make || { cd sub; exit 1; }; echo new > f", "f"),
        ("git clone url new; cd new; echo new > f", "new/f"),
        ("if make; then cd sub; else echo new > f; fi", "f"),
        ("(make || exit 1; true) || echo new > f", "f"),
        ("cd sub\r\necho new > f\r\n", "sub/f"),
    ],
)
def test_a_program_is_taken_to_succeed_but_either_branch_may_write(command, path):
    assert {name: change.after for name, change in read(command).items()} == {path: "new\n"}


def test_a_command_that_cannot_write_does_not_load_the_parser():
    code = "import sys, host_sdk.changes as c; c.shell_tool()({'command': 'ls 2>&1 | wc'}, '/');"
    code += "assert 'host_sdk.changes.shell.parser' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "rest",
    [
        *(part * 5000 for part in ("(", "{ ", "$(", '"$(', "${a:-", "a=(", "if ", "a() ", "eval ")),
        "cat <<A\n$(" * 5000,
        "a() { a; a; }; a",
        "a() { echo " + "${b:-" * 30 + "$(a)" + "}" * 30 + "; }; a",
        "a() { x && eval '" + "$(" * 30 + "a" + ")" * 30 + "' > g; }; a",
        "for a in 1 2 3 4 5 6 7 8 9; do " * 12 + "echo $a >> g" + "; done" * 12,
    ],
    ids=lambda rest: rest[:16],
)
def test_nesting_and_recursion_have_a_bound(rest):
    assert read(f"echo new > f\n{rest}")["f"].after == "new\n"


@pytest.mark.parametrize("form", ["apply_patch <<'EOF'\n{}\nEOF", "apply_patch '{}'"])
def test_a_patch_through_the_shell(form):
    patch = "*** Begin Patch\n*** Update File: f\n@@\n-old\n+new\n*** End Patch"
    assert read(f"cd sub && {form.format(patch)}")["sub/f"][1:] == ("old\n", "new\n", "edit")


def test_runaway_expansion_is_unknown():
    assert read("a=xx; " + "a=$a$a; " * 60 + "echo $a > f")["f"].kind == "unseen"


TOKENS = "cat echo printf tee cd mv bash -c for do done f a=b $a $( ${ ) ( { } ' \" ` \\ > >> <<"
TOKENS += " if then elif else fi ! [ -f ] || * <<< | && ; # $' % %s \\x EOF apply_patch"
TOKENS += " case esac in ;; while until f() function return break exit & >& 2 [[ ]] (( )) eval ."
TOKENS += " local shift $1 $@ ${a:- mkdir rm -r .. pushd popd sudo <( a=( unset read -v \0"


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


class RandomScript:
    """Valid scripts in which everything can be worked out, so that any difference is a fault."""

    def __init__(self, seed):
        self.rng, self.count, self.functions = random.Random(seed), 0, []

    def __str__(self):
        return "a=f; b=g; export b\n" + "".join(self.step(2) for _ in range(6))

    def pick(self, *forms, depth=0):
        """One of the forms, with each capital letter after `<:` filled in."""
        first, *pieces = self.rng.choice(forms).split("<:")
        for piece in pieces:
            first += self.fill(piece[0], depth - 1) + piece[1:]
        return first

    def fill(self, kind, depth):
        self.count += 1
        match kind:
            case "F":
                return self.pick("f", "g", "'h i'", '"$a"', "$b", "${a}.x")
            case "T":
                return self.pick(f"t{self.count}", '"$a  $b"', "'$a > f'", "\\#x", "$(echo $a)")
            case "N":  # a name that nothing else writes to while it is open
                return f"n{self.count}"
            case "C":
                return self.command(depth)
            case "S":  # Bash 5.2 misreads what follows a here-document inside `$(...)`.
                return self.command(0)
            case "B":
                return "".join(self.step(depth) for _ in range(self.rng.randint(1, 2)))
        return self.rng.choice([*self.functions, "true"])

    def step(self, depth):
        if depth == 2 and self.rng.random() < 0.2:
            bodies = ("{ <:B}", "{ local a=l; <:B}", "(\n<:B)", "{ <:Breturn 1; cd sub; }")
            body = self.pick(*bodies, depth=depth)
            self.functions.append(f"run{len(self.functions)}")
            return f"{self.functions[-1]}() {body}\n"
        joined = ("<:C; ", "<:C\n", "<:C && <:C; ", "<:C || <:C\n", "! <:C &&\n<:C || <:C; ")
        heredocs = ("cat > <:F <<E\n<:T\nE\n", "cat <<'E' | tee <:F\n<:T\nE\n")
        return self.pick(*joined, *heredocs, "<:C & wait $!; true\n", depth=depth + 1)

    def command(self, depth):
        simple = ["echo <:T > <:F", "echo <:T >> <:F", "echo <:T >& <:F", "echo <:T", "echo e >&2"]
        simple += ["printf '%s,' <:T <:T &> <:F", "tee <:F <<< <:T", "true", "false", "<:R"]
        simple += ["cd sub", "cd missing", "cd new", "mkdir -p new", 'cd "$HOME"', "rm -f <:F"]
        simple += ["a=<:N", "b=<:N", "a=<:N <:R", "[ -f <:F ]", "[[ -d sub ]]", '[ "$a" = f ]']
        compound = ["{ <:B}", "( <:B)", "{ <:B} > <:N", "( <:B) >> <:N 2>&1", "c=$( <:S; <:S)"]
        compound += [
            "{ { <:Btrue; } > <:N | true; }",
            "{ true | <:C; }",
            "bash -c 'cd sub; echo > $b'",
        ]
        compound += ["if <:C; then <:Bfi", "if <:C; then <:Belif <:C; then <:Belse <:Bfi"]
        compound += ["for a in f <:N; do <:Bdone", "for c in 1 2; do <:C && break; <:Bdone"]
        compound += ["case $a in n*) <:B;; f | g) <:B;; esac", "( <:C || exit 1; <:B)"]
        return self.pick(*simple, *compound * (depth > 0) * 2, depth=depth)


def compare_with_bash(script, folder):
    """Returns how many files' text was known, after checking that it is right."""
    before, draft = texts(folder), Draft()
    end = read_script(draft, script, str(folder))
    env = {"PATH": os.defpath, "HOME": str(folder)}
    command = [BASH, "-c", f"{script}\necho; pwd"]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    assert end == done.stdout.splitlines()[-1], script
    after, expected, known = texts(folder), dict(before), 0
    for path, _, text, kind in draft.changes():
        name = os.path.relpath(path, folder)
        if kind == "delete":
            del expected[name]
        elif kind in ("write", "append"):
            expected[name] = before.get(name, "") * (kind == "append") + text
            known += 1
        elif kind == "unseen":
            expected[name] = after.get(name)
    assert expected == after, script
    return known


@pytest.mark.skipif(not BASH, reason="needs bash")
def test_random_scripts_do_what_bash_does(project, monkeypatch):
    known = 0
    for seed in range(150):
        folder = project / str(seed)
        (folder / "sub/sub").mkdir(parents=True)
        for name in ("f", "sub/f"):
            (folder / name).write_text("old\n")
        monkeypatch.setenv("HOME", str(folder))
        known += compare_with_bash(str(RandomScript(seed)), folder)
    assert known > 300
