import builtins
import itertools
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guard_samples import EMPTY_GO, GO, PY, TS
from placeholder_guard.usage import DanglingUse, find_dangling_uses
from placeholder_guard.usage import workspace as workspace_module


def test_a_use_names_both_files_and_the_line(tmp_path):
    store, main = tmp_path / "store.py", tmp_path / "main.py"
    main.write_text("import os\nfrom store import load\n", encoding="utf-8")
    assert find_dangling_uses(str(tmp_path), {str(store): PY}) == [
        DanglingUse("load", str(store), str(main), 2)
    ]


def test_a_workspace_reached_through_a_link_is_the_same_workspace(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.mkdir()
    link.symlink_to(real, target_is_directory=True)
    (real / "main.py").write_text("from store import load\n", encoding="utf-8")
    assert find_dangling_uses(str(link), {str(real / "store.py"): PY}) == [
        DanglingUse("load", str(real / "store.py"), str(real / "main.py"), 1)
    ]


def test_only_the_first_two_uses_are_given_the_own_file_first(turn):
    today = {"z.py": "load()\n", **{f"{name}.py": "from z import load\n" for name in "abc"}}
    assert turn({"z.py": PY}, today) == ["load z.py:1", "load a.py:1"]


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", PY, "def run():\n    return load()\n"),
        ("a.py", "load = 1\n", "\nprint(f'{load}')\n"),
        ("a.py", "from b import load\n", "\nload()\n"),
        ("a.py", "def run():\n    def load(): ...\n", "def run():\n    load()\n"),
        ("a.py", PY, "class A:\n    def load(self): return load()\n"),
        ("a.py", PY, "def other(load): return load\nload()\n"),
        ("a.ts", TS, "export const run = () =>\n  load();\n"),
        ("a.ts", TS, "// load\nitems.map(load);\n"),
        ("a.ts", TS, "\nconst text = `got ${load()}`;\n"),
        ("a.ts", "interface load {}\n", "\nconst run = (a: load) => a as load;\n"),
        ("a.js", TS, "module.exports = {\n  load,\n};\n"),
        ("a.js", TS, "\nexport { load };\n"),
        ("a.jsx", "function A() {\n  const load = () => 1;\n}", "\nconst a = <b c={load} />;"),
        ("a.jsx", "const [data, load] = useState();\n", "\nif (load) {\n}\n"),
        ("a.go", "package a\nfunc load() {}\n", "package a\nfunc run() { load() }\n"),
        ("a.go", "package a\nconst (\n\tx = iota\n\tload\n)\n", "package a\nvar y = load * 2\n"),
    ],
)
def test_a_use_in_the_same_file_is_named(turn, path, old, new):
    assert turn({path: old}, {path: new}) == [f"load {path}:2"]


@pytest.mark.parametrize(
    "new",
    [
        "# load()\nx = 'load()'\n'''\nload()\n'''\n",
        "from b import load\nload()\n",
        "from b import *\nload()\n",
        "def run(load):\n    return lambda: load()\n",
        "x = [load for load in range(3)]\n",
        "def start():\n    global load\n    load = 1\nprint(load)\n",
        "try:\n    load\nexcept NameError:\n    pass\n",
        "globals().update(table)\nload()\n",
        "other.load(load=1)\n",
        "def broken(:\n    load()\n",
    ],
)
def test_python_that_does_not_need_the_name_is_quiet(turn, new):
    assert turn({"a.py": PY}, {"a.py": new}) == []


@pytest.mark.parametrize(
    "new",
    [
        "// load()\n/* load() */\nconst a = ['load()', `\nload()\n`, /load(s)/];\n",
        "const patterns = [\n  /^re-load/,\n  /\\s(load)/,\n];\n",
        "import { other as load } from './b';\nload();\n",
        "import load, { other } from './b';\nload();\n",
        "export type { other, load } from './b';\n",
        "const { a: load } = require('./b');\nload();\n",
        "function run({ a, load }: Props) {\n  load();\n}\n",
        f"function run(\n  /* {'long ' * 60} */\n  load: () => void,\n) {{\n  load();\n}}\n",
        "function f() {\n  return (a, load: Next): void => load();\n}\n",
        "class A {\n  constructor(private readonly load: F) {\n    load();\n  }\n}\n",
        "let a, load;\nload();\n",
        "const a = `${all.map((load) => `${load(1)}`)}`;\n",
        "const a = { load: 1, b: other.load(), load() {} };\n",
        "interface A {\n  load(): void;\n  load?: number;\n  load<T>(a: T): T;\n}\n",
        "const a = <p load>Save, load, or load(s) {n} more: load, go</p>;\n",
        "if (typeof load !== 'undefined') load();\n",
        "function cutShort() {\n  load();\n",
        "load();" + "a=b+c;" * 100,
    ],
)
def test_javascript_that_does_not_need_the_name_is_quiet(turn, new):
    assert turn({"a.tsx": TS}, {"a.tsx": new}) == []


@pytest.mark.parametrize(
    "new",
    [
        '// load()\nvar a = "load()" + `\nload()\n`\n',
        "func run(\n\ta, load func(),\n) {\n\tload()\n}\n",
        "func run() {\n\tload, err := get()\n\tload()\n}\n",
        "func run() {\n\tconst (\n\t\tload = 1\n\t)\n\tprint(load)\n}\n",
        "type A struct {\n\tload int\n}\nvar a = A{load: b.load}\n",
        "type A interface {\n\tload()\n}\nfunc (b B) load() {}\n",
        'import "example.com/load/v2"\nvar a = load.New()\n',
    ],
)
def test_go_that_does_not_need_the_name_is_quiet(turn, new):
    assert turn({"a.go": "package a\nfunc load() {}\n"}, {"a.go": f"package a\n{new}"}) == []


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", "def open(): ...\n", "open('a')\n"),
        ("a.js", "function fetch() {}\n", "fetch('a');\n"),
        ("a.js", "const { mock } = require('tests');\n", "mock('a');\n"),
        ("a.go", "package a\nfunc min() {}\n", "package a\nvar a = min(1, 2)\n"),
    ],
)
def test_a_built_in_may_take_a_definition_s_place(turn, path, old, new):
    assert turn({path: old}, {path: new}) == []


PY_CLASS = "class Store{}:\n    def run(self):\n        self.load()\n"
JS_CLASS = "export class Store{} {{\n  run() {{\n    this.load();\n  }}\n"
GO_TYPE = "package a\ntype Store struct {{{}}}\nfunc (s *Store) run() {{ s.load() }}\n"
CLASSES = {
    "a.py": (PY_CLASS, "    def load(self): ...\n", "", "(Base)"),
    "a.js": (JS_CLASS, "  load() {}\n}\n", "}\n", " extends Base"),
    "a.go": (GO_TYPE, "func (s *Store) load() {}\n", "", " Base "),
}


@pytest.mark.parametrize("path", CLASSES)
def test_a_lost_method_is_named_unless_it_may_be_inherited(turn, path):
    head, method, end, base = CLASSES[path]
    plain, derived = head.format(""), head.format(base)
    assert turn({path: plain + method}, {path: plain + end}) == [f"Store.load {path}:3"]
    assert turn({path: derived + method}, {path: derived + end}) == []


@pytest.mark.parametrize(
    ("path", "added", "other"),
    [
        ("a.py", "    def __getattr__(self, name): ...\n", {}),
        ("a.py", "    def __init__(self, f):\n        self.load = f\n", {}),
        ("a.py", "", {"b.py": "class Both(Store, Loader): ...\n"}),
        ("a.py", "", {"b.py": "class Disk(Store):\n    def load(self): ...\n"}),
        ("a.js", "  constructor(f) {\n    this.load = f;\n  }\n", {}),
        ("a.js", "", {"b.js": "Object.assign(Store.prototype, loader);\n"}),
        ("a.go", "", {"b.go": "package a\nfunc (s Store) load() {}\n"}),
    ],
)
def test_a_method_that_other_code_supplies_is_quiet(turn, path, added, other):
    head, method, end, _ = CLASSES[path]
    plain = head.format("")
    assert turn({path: plain + method}, {path: plain + added + end, **other}) == []


def test_an_unknown_language_reports_nothing(turn):
    assert turn({"a.rb": "def load\nend\nload()\n"}, {"a.rb": "load()\n"}) == []


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", PY, "\nload()\n"),
        ("a.ts", TS, "\nload()\n"),
        ("a.go", GO, EMPTY_GO + "var a = Load"),
    ],
)
def test_crlf_and_a_bom_change_nothing(turn, path, old, new):
    clean = turn({path: old}, {path: new})
    old, new = ("\ufeff" + text.replace("\n", "\r\n") for text in (old, new))
    assert turn({path: old}, {path: new}) == clean != []


def test_ignored_vendored_and_unreadable_files_are_passed_over(turn):
    use = "from store import load\n"
    skipped = ["node_modules/a.py", ".hidden/a.py", "out/a.py", "env/a.py", "app/gen_a.py"]
    today = {
        **dict.fromkeys([*skipped, "app/gen_kept.py", "folder.py/a.txt"], use),
        ".gitignore": "/out/\nbad\\\n!\ngen_*\n",
        "app/.gitignore": "!gen_kept.py\n",
        "env/pyvenv.cfg": "",
        "binary.py": use.encode() + b"\0\xff",
        "broken.py": use + "def (",
    }
    assert turn({"store.py": PY}, today) == ["load app/gen_kept.py:1"]


def test_a_changed_file_that_cannot_be_read_is_not_taken_for_deleted(turn):
    assert turn({"a.py": PY}, {"a.py": b"\0", "b.py": "from a import load\n"}) == []


@pytest.mark.parametrize(("path", "text"), [("a.py", PY), ("a.ts", TS), ("a.go", GO)])
def test_no_other_file_is_looked_at_when_nothing_was_dropped(tmp_path, monkeypatch, path, text):
    (tmp_path / path).write_text(text.replace("1", "2"), encoding="utf-8")
    (tmp_path / f"other_{path}").write_text(text, encoding="utf-8")
    opened, real_open = [], open
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", opened.append)
        patch.setattr(
            builtins, "open", lambda p, *a, **k: opened.append(p) or real_open(p, *a, **k)
        )
        assert find_dangling_uses(str(tmp_path), {str(tmp_path / path): text}) == []
    assert opened == [str(tmp_path / path)]


def test_a_search_that_runs_out_of_time_has_seen_the_nearest_files(turn, monkeypatch):
    far = {f"far/{number}.py": "" for number in range(300)}
    far["far/z.py"] = "from near.store import load\n"
    ticks = itertools.count(step=0.01)
    monkeypatch.setattr(workspace_module.time, "monotonic", lambda: next(ticks))
    today = {**far, "near/main.py": "from .store import load\n"}
    assert turn({"near/store.py": PY}, today) == ["load near/main.py:1"]


WORDS = "load a class def func function const export import from package self this type struct"
CODE = st.lists(st.sampled_from([*WORDS.split(), *"(){}[]<>.,:;=*/\\'\"`$\n \r"]), max_size=40)


@given(
    old=CODE, new=CODE, ending=st.sampled_from(["py", "tsx", "go"]), gap=st.sampled_from(["", " "])
)
def test_any_text_gives_only_real_lines_and_no_change_gives_none(
    tmp_path_factory, old, new, ending, gap
):
    folder = tmp_path_factory.mktemp("any")
    file, text = folder / f"a.{ending}", gap.join(new)
    file.write_bytes(text.encode())
    assert find_dangling_uses(str(folder), {str(file): text}) == []
    for use in find_dangling_uses(str(folder), {str(file): gap.join(old)}):
        assert use.name.rpartition(".")[2] in text.splitlines()[use.line - 1]
