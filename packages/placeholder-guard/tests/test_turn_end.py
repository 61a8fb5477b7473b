"""Definitions that a turn dropped in silence."""

import pytest

TOTAL = "def total(rows):\n    return sum(rows)\n"
COUNT = "def count(rows):\n    return len(rows)\n"


@pytest.fixture(autouse=True)
def project(agent):
    (agent.workspace / "cart.py").write_text(f"{TOTAL}\n\n{COUNT}")
    (agent.workspace / "shop.py").write_text("from cart import total\n\nprint(total([1]))\n")


def test_one_that_is_still_imported_is_named_once(agent):
    assert agent.write("cart.py", COUNT) is None
    assert agent.edit("cart.py", "len(rows)", "len(list(rows))") is None
    assert "`total` is gone from cart.py, and used at shop.py:1" in agent.end_turn("Done").text
    assert "removed `total`" in agent.notices[0]
    assert agent.end_turn("It is meant") is None


def test_so_is_one_that_a_command_dropped(agent, shell):
    assert shell("sed -i 1,2d cart.py") is None
    assert "`total`" in agent.end_turn("Done").text


def test_a_refactoring_that_is_finished_by_then_hears_nothing(agent):
    agent.write("cart.py", COUNT)
    agent.write("sums.py", TOTAL)
    agent.edit("shop.py", "from cart", "from sums")
    assert agent.end_turn("Done") is None


def test_nor_does_one_that_nothing_uses(agent):
    agent.write("cart.py", TOTAL)
    assert agent.end_turn("Done") is None
    assert agent.notices == []
