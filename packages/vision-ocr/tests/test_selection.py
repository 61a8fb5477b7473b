import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision_ocr import ocr_image
from vision_ocr.selection import Selection

sides = st.integers(1, 60_000)


@given(
    st.sets(st.integers(1, 40), min_size=1).map(sorted),
    st.none() | st.tuples(sides, sides, sides, sides),
    sides,
    st.integers(0, 3),
)
def test_a_cursor_holds_all_of_a_selection(pages, region, top, turns):
    selection = Selection(pages, region, top, turns)
    assert Selection.from_cursor(40, selection.cursor) == selection


def test_a_range_may_be_open_spaced_or_past_the_end():
    assert Selection.of(6, " 5-99, 1 – 2,2,6-", None).pages == [1, 2, 5, 6]


@pytest.mark.parametrize(
    "argument",
    [
        *({"pages": pages} for pages in ("0", "2", "3-1", "one", "1,,")),
        *({"region": region} for region in ([1, 2], [0, 0, 0, 5], [-1, 0, 5, 5], [900, 0, 5, 5])),
        {"cursor": "next"},
    ],
    ids=str,
)
def test_a_bad_choice_names_its_argument(note, argument):
    assert ocr_image(note, **argument).error.startswith(*argument)
