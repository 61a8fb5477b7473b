import itertools
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from host_sdk import (
    Ask,
    Capabilities,
    Deny,
    Host,
    Model,
    Plugin,
    Remind,
    Session,
    Steer,
    Tool,
    ToolCall,
    ToolError,
    ToolOutcome,
    TurnEnd,
    UserError,
    load_plugins,
)
from host_sdk.testing import FakeAgent

SESSION = Session("one", ".")
CALL = ToolCall("anything", {})


class Row(Model):
    title: str
    note: str | None = None


class Table(Model):
    row_list: list[Row]


def boom(*_):
    raise RuntimeError("boom")


def with_tool(run, name="p", **options):
    return Plugin(name, tools=[Tool("t", "A tool.", Table, run, **options)])


def deciding(name, decision):
    return Plugin(name, before_tool=lambda call, ctx: decision)


def test_arguments_and_results_are_camel_case():
    result = Host([with_tool(lambda table, ctx: table)]).call("t", {"rowList": []}, SESSION)
    assert (result.value, result.is_error, result.text) == (
        {"rowList": []},
        False,
        '{"rowList": []}',
    )


def test_bad_arguments_are_reported_together_by_place():
    arguments = {"rowList": [{"title": 1}, {}], "rowLst": 1}
    assert Host([with_tool(boom)]).call("t", arguments, SESSION).text.splitlines() == [
        "bad arguments for t:",
        "rowList[0].title: Input should be a valid string",
        "rowList[1].title: Field required",
        "rowLst: unknown key; did you mean rowList?",
    ]


@pytest.mark.parametrize(
    ("error", "text"),
    [
        (ToolError("use fewer rows"), "use fewer rows"),
        (OSError(28, "No space left", "/a"), "/a: No space left"),
        (KeyError("x"), "KeyError: 'x'"),
    ],
)
def test_a_failure_is_a_result_that_names_the_cause(error, text):
    def fail(*_):
        raise error

    result = Host([with_tool(fail)]).call("t", {"rowList": []}, SESSION)
    assert (result.is_error, result.text) == (True, text)


def test_on_error_shapes_a_failure_and_it_stays_an_error():
    result = Host([with_tool(boom, on_error=lambda text: Row(title=text))]).call("t", 5, SESSION)
    assert result.is_error
    assert result.value["title"] == result.text
    assert result.text.startswith("bad arguments for t")


def test_texts_of_several_lines_are_never_escaped():
    row = Row(title="a.py", note='if x:\n    say("é")')
    result = Host([with_tool(lambda *_: row)]).call("t", {"rowList": []}, SESSION)
    assert result.text == '{"title": "a.py"}\n\nnote:\nif x:\n    say("é")'


def test_a_tool_words_its_result_and_says_when_it_is_a_failure():
    options = {"as_text": lambda row: row["title"], "is_error": lambda row: not row["note"]}
    tool = with_tool(lambda *_: Row(title="none found"), **options)
    result = Host([tool]).call("t", {"rowList": []}, SESSION)
    assert result[:3] == ({"title": "none found", "note": None}, "none found", True)


def test_null_and_an_empty_list_mean_not_given_at_any_depth():
    class Cell(Model):
        width: int = 5
        tags: list[str] = ["usual"]  # noqa: RUF012 (pydantic copies it)

    class Sheet(Model):
        cells: list[Cell]
        first_cell: Cell | None = None
        title: str = "none"

    host = Host([Plugin("p", tools=[Tool("t", "A tool.", Sheet, lambda sheet, ctx: sheet)])])
    blank, usual = {"width": None, "tags": []}, {"width": 5, "tags": ["usual"]}
    result = host.call("t", {"cells": [blank], "firstCell": blank, "title": []}, SESSION)
    assert result.value == {"cells": [usual], "firstCell": usual, "title": "none"}
    assert host.call("t", {"cells": []}, SESSION).value["cells"] == []
    assert "cells: Input should be a valid list" in host.call("t", {"cells": None}, SESSION).text


def test_the_schema_has_no_references_titles_or_nulls():
    row = {"title": {"type": "string"}, "note": {"type": "string"}}
    closed = {"type": "object", "additionalProperties": False}
    items = {**closed, "properties": row, "required": ["title"]}
    assert with_tool(boom).tools[0].schema == {
        **closed,
        "properties": {"rowList": {"type": "array", "items": items}},
        "required": ["rowList"],
    }


@pytest.mark.parametrize("safe", [True, False])
def test_only_safe_tools_overlap(safe):
    meeting = threading.Barrier(2)

    def meet(table, ctx):
        meeting.wait(10 if safe else 0.1)
        return table

    host = Host([with_tool(meet, concurrency_safe=safe)])
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: host.call("t", {"rowList": []}, SESSION), range(2)))
    assert [result.is_error for result in results] == [not safe] * 2


@pytest.mark.parametrize("order", list(itertools.permutations([Deny("no"), Ask("may I"), None])))
def test_deny_beats_ask_in_any_order(order):
    plugins = [deciding(f"p{index}", decision) for index, decision in enumerate(order)]
    decision = Host(plugins, capabilities=Capabilities(can_ask=True)).before_tool(CALL, SESSION)
    assert (type(decision), decision.reason) == (Deny, "no")


@pytest.mark.parametrize(("can_ask", "kind"), [(True, Ask), (False, Deny)])
def test_a_question_needs_someone_to_ask(can_ask, kind):
    host = Host([deciding("p", Ask("may I"))], capabilities=Capabilities(can_ask=can_ask))
    decision = host.before_tool(CALL, SESSION)
    assert type(decision) is kind
    assert decision.reason.startswith("may I")


@pytest.mark.parametrize("hook", [boom, lambda *_: "no", lambda *_: sys.exit(0)])
def test_a_failing_guard_refuses_writes_and_leaves_the_shell(tmp_path, hook):
    agent = FakeAgent(Plugin("p", before_tool=hook), tmp_path)
    assert "p failed" in agent.write("a.txt", "text").reason
    assert not (agent.workspace / "a.txt").exists()
    assert agent.before_tool("shell", command="pip install p > log") is None


def test_one_plugins_failure_never_stops_another():
    broken = Plugin(
        "broken", tools=boom, guidance=boom, before_tool=boom, after_tool=boom, turn_end=boom
    )
    sound = Plugin(
        "sound",
        tools=with_tool(boom).tools,
        guidance="guide",
        before_tool=lambda *_: Deny("no"),
        after_tool=lambda *_: Remind("note"),
        turn_end=lambda *_: Steer("again"),
    )
    notices = []
    host = Host([broken, sound], notify=notices.append)
    assert [tool.name for tool in host.tools()] == ["t"]
    assert host.guidance(SESSION) == "guide"
    assert host.before_tool(CALL, SESSION).reason == "no"
    assert host.after_tool(ToolOutcome(CALL), SESSION).text == "note"
    assert host.turn_end(TurnEnd("answer"), SESSION).text == "again"
    assert len(notices) == 5
    assert all(notice.startswith("broken") and "boom" in notice for notice in notices)


def test_clashing_and_unknown_names_are_errors():
    with pytest.raises(UserError, match="a and b both have a tool t"):
        Host([with_tool(boom, "a"), with_tool(boom, "b")]).tools()
    with pytest.raises(UserError, match="nothing is not installed"):
        load_plugins("nothing")
    with pytest.raises(ValueError, match="lower-case"):
        Plugin("../up")
    assert (
        "unknown tool tt; did you mean t?" in Host([with_tool(boom)]).call("tt", {}, SESSION).text
    )
