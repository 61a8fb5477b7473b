"""Uses that reach a dropped definition from another file."""

import pytest

from guard_samples import EMPTY_GO, GO, GO_MOD, PY, TS


@pytest.mark.parametrize(
    ("path", "importer", "text"),
    [
        ("store.py", "main.py", "from store import (\n    load as get,\n)\n"),
        ("store.py", "main.py", "import store as s\ns.load()\n"),
        ("store.py", "main.py", "from store import *\nload()\n"),
        ("store.py", "main.py", "def run():\n    import store; store.load()\n"),
        ("app/store.py", "app/web/main.py", "\nfrom ..store import load\n"),
        ("app/store.py", "app/main.py", "from . import store\nstore.load()\n"),
        ("app/__init__.py", "app/main.py", "\nfrom . import load\n"),
        ("src/app/store.py", "tests/main.py", "import app.store\napp.store.load()\n"),
        ("store.ts", "main.ts", "import {\n  load as get,\n} from './store';\n"),
        ("store.ts", "web/main.ts", "\nimport a, { type load } from '../store.js';\n"),
        ("store.ts", "main.ts", "import * as s from './store';\ns.load();\n"),
        ("store.ts", "index.ts", "\nexport { load } from './store';\n"),
        ("store.js", "main.js", "\nconst { load } = require('./store');\n"),
        ("store.js", "main.js", "const s = require('./store');\ns.load();\n"),
        ("store.js", "main.js", "\nconst { load } = await import('./store.js');\n"),
        ("store/index.ts", "main.ts", "\nimport { load } from './store';\n"),
        ("store/index.ts", "store/main.ts", "\nimport { load } from '.';\n"),
        ("src/lib/store.ts", "src/web/main.tsx", "\nimport { load } from '@/lib/store';\n"),
        ("store.ts", "Main.vue", "<script setup>\nimport { load } from './store'\n</script>\n"),
    ],
)
@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_use_through_an_import_is_named(turn, path, importer, text, is_deleted):
    today = {importer: text} if is_deleted else {importer: text, path: ""}
    assert turn({path: PY if path.endswith("py") else TS}, today) == [f"load {importer}:2"]


@pytest.mark.parametrize(
    "today",
    [
        {"main.py": "from other import load\nimport store\nload()\n"},
        {"main.py": "# from store import load\nx = 'from store import load'\n"},
        {"main.py": "import store\ndef run(store):\n    store.load()\n"},
        {"main.py": "try:\n    from store import load\nexcept ImportError:\n    pass\n"},
        {"main.py": "import store\nif hasattr(store, 'load'):\n    store.load()\n"},
        {"store.py": "from other import load\n"},
        {"store.py": "from other import *\n"},
        {"store.py": "def __getattr__(name): ...\n"},
        {"store/__init__.py": "from .disk import load\n"},
        {"store/__init__.py": "", "store/load.py": ""},
        {"lib/store.py": PY},
        {"main.py": "", "tool/main.py": "from store import load\n", "tool/store.py": PY},
    ],
)
def test_a_python_import_that_still_works_is_quiet(turn, today):
    assert turn({"store.py": PY}, {"main.py": "from store import load\n", **today}) == []


@pytest.mark.parametrize(
    "today",
    [
        {"main.ts": "import { load } from 'store';\nimport { a } from './store';\n"},
        {"main.ts": "// import { load } from './store';\n"},
        {"main.ts": "const a = `\nimport { load } from './store';\n`;\n"},
        {"main.ts": "import { other as load } from './store';\n"},
        {"main.ts": "import * as s from './store';\nconst f = (s) => s.load();\n"},
        {"store.ts": "export * from './disk';\n"},
        {"store.ts": "export { read as load } from './disk';\n"},
        {"store.ts": "export const { load } = makeStore();\n"},
        {"store.ts": "export const save = 1, load = 2;\n"},
        {"store.ts": "module.exports = { ...require('./disk') };\n"},
        {"store.ts": "module.exports = makeStore();\n"},
        {"store.tsx": TS},
        {"store/index.ts": TS},
    ],
)
def test_a_javascript_import_that_still_works_is_quiet(turn, today):
    assert turn({"store.ts": TS}, {"main.ts": "import { load } from './store';\n", **today}) == []


def test_renaming_a_script_that_hid_a_library_is_quiet(turn):
    text = "from requests import get\nget('a')\n"
    assert turn({"requests.py": text}, {"download.py": text}) == []


def test_a_lost_default_export_goes_by_its_old_name(turn):
    old = {"Card.jsx": "const Card = () => 1;\nexport default Card;\n"}
    today = {"Card.jsx": "const Card = () => 1;\n", "App.jsx": "import Box from './Card';\n"}
    assert turn(old, today) == ["Card App.jsx:1"]


def test_a_key_lost_from_module_exports_is_named(turn):
    old = {"a.js": "module.exports = { save, load: read };\n"}
    today = {"a.js": "module.exports = { save };\n", "b.js": "require('./a').load();\n"}
    assert turn(old, today) == ["load b.js:1"]


def test_an_alias_is_read_from_the_importer_s_own_project(turn):
    today = {
        "web/tsconfig.json": '{\n// Aliases.\n"paths": {"#lib/*": ["./code/*"]},\n}',
        "web/main.ts": "import { load } from '#lib/store';\n",
        "admin/package.json": "{}",
        "admin/main.ts": "import { load } from '@/store';\n",
    }
    assert turn({"web/code/store.ts": TS, "src/store.ts": TS}, today) == ["load web/main.ts:1"]


@pytest.mark.parametrize(
    ("user", "other", "expected"),
    [
        ("load();\n", {"b.js": "function load() {}\n"}, []),
        ("load();\n", {"b.html": "<script>function load() {}</script>"}, []),
        ("load();\nexport {};\n", {"b.js": "window.load = () => 1;\n"}, []),
        ("load();\nexport {};\n", {"b.d.ts": "declare function load(): void;\n"}, []),
        ("load();\nexport {};\n", {"b.js": TS}, ["load a.js:1"]),
    ],
)
def test_a_moved_function_needs_an_import_unless_it_is_global(turn, user, other, expected):
    assert turn({"a.js": TS}, {"a.js": user, **other}) == expected


def test_go_names_are_shared_by_a_package(turn):
    user = {"store/use.go": "package store\nvar a = Load()\n"}
    assert turn({"store/a.go": GO}, user) == ["Load store/use.go:2"]
    assert turn({"store/a.go": GO}, {"store/gen.go": GO, ".gitignore": "gen.go\n"}) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('import "example.com/app/store"\nvar a = store.Load()\n', ["Load main.go:3"]),
        ('import (\n\ts "example.com/app/store"\n)\nvar a = s.Load()\n', ["Load main.go:5"]),
        ('import "example.com/other/store"\nvar a = store.Load()\n', []),
        ('import "example.com/app/store"\nfunc f(store store.DB) { store.Load() }\n', []),
    ],
)
def test_go_names_reach_other_packages_by_import(turn, text, expected):
    today = {**GO_MOD, "store/a.go": EMPTY_GO, "main.go": f"package main\n{text}"}
    assert turn({"store/a.go": GO}, today) == expected
