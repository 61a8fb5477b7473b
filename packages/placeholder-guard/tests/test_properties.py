"""Claims about every input. The real code is the standard library's."""

import colorsys
import fnmatch
import inspect
import shlex
import textwrap

from hypothesis import assume, given
from hypothesis import strategies as st

from placeholder_guard import check_edit, check_write
from placeholder_guard.diff.hunks import hunks
from placeholder_guard.syntax.languages import syntax_of
from placeholder_guard.syntax.source import Source

MODULES = [inspect.getsource(module) for module in (colorsys, fnmatch, shlex, textwrap)]
STAND_INS = [
    "# ... existing code ...",
    "# rest of the function unchanged",
    "# (other methods as before)",
    "# 其余代码保持不变",
    "# ... остальной код ...",
    "[... 40 lines truncated ...]",
]
PIECES = [
    *"\"'`\n\r\t #;%{}[]()<>:=,\\*/-|…。（）_1\ufeff\ud800é码のا",
    *['"""', "...", "/*", "*/", "//", "<!--", "<<EOF\n", "```", "|\n  ", "r#", "1→", "\n\n    "],
    *["existing code ", "rest ", "unchanged", "5 lines truncated", "def f(x):", "return ", "省略"],
]
extensions = "py js rs rb yaml md rst html vim lua json ipynb sh ps1 tex txt clj x"
paths = st.sampled_from([f"a.{extension}" for extension in extensions.split()])
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=60).map("".join)


@st.composite
def blocks(draw):
    """A module's lines, and a range of them that starts and ends outside any string."""
    text = draw(st.sampled_from(MODULES))
    layers = Source(text, syntax_of("a.py")).layers
    code = [at for at, line in enumerate(layers.code) if line and at not in layers.quoted]
    start = draw(st.integers(0, len(code) - 2))
    stop = draw(st.integers(start + 1, min(start + 60, len(code) - 1)))
    return text.splitlines(keepends=True), code[start], code[stop]


@given(paths, texts)
def test_an_unchanged_text_passes_in_any_line_endings(path, text):
    assume("\r" not in text)
    assert not check_write(path, text, text)
    assert not check_write(path, text, text.replace("\n", "\r\n"))


@given(blocks(), st.sampled_from(STAND_INS))
def test_replacing_any_block_by_a_stand_in_is_caught(block, stand_in):
    lines, start, stop = block
    assume(stop - start >= 3 or "existing" in stand_in)
    new = "".join([*lines[:start], f"    {stand_in}\n", *lines[stop:]])
    assert start + 1 in [finding.line for finding in check_write("a.py", "".join(lines), new)]


@given(blocks(), blocks())
def test_adding_code_alone_passes(target, addition):
    (lines, at, _), (source, start, stop) = target, addition
    new = "".join([*lines[:at], *source[start:stop], *lines[at:]])
    assert not check_write("a.py", "".join(lines), new)


@given(blocks())
def test_an_edit_that_only_deletes_passes(block):
    lines, start, stop = block
    assert not check_edit("a.py", "".join(lines), "".join(lines[:start] + lines[stop:]))


@given(paths, st.none() | texts, texts)
def test_no_input_raises(path, old, new):
    assert all(finding.line >= 1 for finding in check_write(path, old, new, min_lines_for_shrink=1))


@given(paths, texts)
def test_the_scanner_keeps_every_line_in_its_place(path, text):
    source = Source(text, syntax_of(path))
    assert len(source.layers.code) == len(source.lines)


@given(*[st.lists(st.sampled_from(["", "}", *(f"line {n}" for n in range(9))]))] * 2)
def test_the_hunks_turn_the_old_lines_into_the_new(old, new):
    assume(any(old))
    patched = list(old)
    for gone, added in reversed(hunks(old, new)):
        patched[gone.start : gone.start + len(gone)] = [new[at] for at in added]
    assert patched == new
