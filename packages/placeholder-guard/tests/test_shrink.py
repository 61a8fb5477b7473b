import json

import pytest

from guard_samples import LONG, SHORT
from placeholder_guard import check_edit, check_write

DATA = {f"key{n}": {"limit": n, "label": f"row {n}"} for n in range(200)}
BLOCKS = "".join(f"function f{n}(a) {{\n  log({n});\n  return a;\n}}\n" for n in range(20))


def test_a_write_that_drops_most_lines_is_refused():
    [finding] = check_write("steps.py", LONG, SHORT)
    assert finding.text == "only 2 of its 90 lines would be left"
    assert (finding.lost_lines, finding.lost_names[:2]) == (58, ("step_1", "step_2"))
    assert not finding.certain


@pytest.mark.parametrize(
    ("before", "after", "refused"), [(40, 19, True), (40, 20, False), (39, 0, False)]
)
def test_the_limits_are_exact(before, after, refused):
    lines = [f"call({n:03})\n" for n in range(before)]
    assert bool(check_write("a.py", "".join(lines), "".join(lines[:after]))) == refused


def test_the_settings_move_the_limits():
    assert not check_write("a.py", LONG, SHORT, shrink_ratio=0)
    assert not check_write("a.py", LONG, SHORT, min_lines_for_shrink=91)
    assert check_write("a.py", LONG, LONG[: LONG.index("def step_24")], shrink_ratio=0.9)


def test_edits_are_exempt():
    assert not check_edit("steps.py", LONG, SHORT)


def test_reformatting_passes_both_ways():
    pretty, flat = json.dumps(DATA, indent=2), json.dumps(DATA, separators=(",", ":"))
    assert not check_write("a.json", pretty, flat)
    assert not check_write("a.json", flat, pretty)


def test_gutting_a_one_line_file_is_refused():
    [finding] = check_write("a.json", json.dumps(DATA), json.dumps({"key0": DATA["key0"]}))
    assert "characters would be left" in finding.text


@pytest.mark.parametrize(
    ("path", "old", "stop"),
    [
        ("a.js", BLOCKS, "  return a;\n}\nfunction f16"),
        ("a.js", BLOCKS, "g(15)"),
        ("a.py", LONG, "    return job.run(22)"),
        ("a.py", LONG, "ep_22"),
        ("a.json", json.dumps(DATA), '"key150"'),
        ("a.md", "".join(f"Point {n} is worth making.\n" for n in range(50)), "40 is worth"),
    ],
)
def test_a_write_that_is_cut_off_is_refused_though_most_is_left(path, old, stop):
    [finding] = check_write(path, old, old[: old.index(stop)])
    assert "stops part-way" in finding.text


def test_deleting_the_last_functions_passes():
    assert not check_write("a.js", BLOCKS, BLOCKS[: BLOCKS.index("function f15")])
    assert not check_write("a.py", LONG, LONG[: LONG.index("\n\ndef step_22")])


def test_a_file_may_shrink_when_its_lines_were_written_elsewhere():
    cut = LONG.index("def step_1("), LONG.index("def step_12"), LONG.index("def step_24")
    first, second = LONG[cut[0] : cut[1]], LONG[cut[1] : cut[2]]
    assert not check_write("steps.py", LONG, SHORT, written_elsewhere=[first, "", second])
    assert check_write("steps.py", LONG, SHORT, written_elsewhere=[first, first, first])
    assert check_write("steps.py", LONG, SHORT, written_elsewhere=[BLOCKS])


def test_moved_lines_may_be_indented_exported_and_saved_with_other_line_endings():
    moved = BLOCKS.replace("function", "export function").replace("\n", "\r\n  ")
    assert not check_write("a.js", BLOCKS, 'export * from "./b";\n', written_elsewhere=[moved])


def test_a_move_does_not_excuse_a_write_that_is_cut_off():
    [finding] = check_write(
        "a.js", BLOCKS, BLOCKS[: BLOCKS.index("g(3)")], written_elsewhere=[BLOCKS]
    )
    assert "stops part-way" in finding.text


def test_the_other_files_are_read_only_for_a_write_that_would_be_refused():
    others = iter([LONG])
    assert not check_write(
        "steps.py", LONG, LONG.replace("run(3)", "run()"), written_elsewhere=others
    )
    assert list(others) == [LONG]


def test_the_explanation_gives_the_numbers_that_decided():
    [finding] = check_write("steps.py", LONG, SHORT)
    assert finding.explanation == (
        "3% of the content is left, under the limit of 75%, and 2% of the lines, under 50%"
    )
