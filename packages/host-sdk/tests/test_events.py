"""The user's message, the pair of events round a tool, and shown text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sdk import (
    Ask,
    Fence,
    Host,
    Picture,
    Plugin,
    Remind,
    Replace,
    Session,
    TextArt,
    ToolCall,
    ToolOutcome,
)
from host_sdk.fences import split
from host_sdk.testing import CHAT, FakeAgent


def test_a_plugin_adds_text_to_a_message_with_images(tmp_path):
    def read(message, ctx):
        return None if ctx.host.sees_images else Remind(f"{message.text}: {message.images}")

    agent = FakeAgent(Plugin("p", user_message=read), tmp_path)
    assert agent.say("look", "a.png").text == f"look: {[str(agent.workspace / 'a.png')]}"
    agent.capabilities = CHAT._replace(sees_images=True)
    assert agent.say("look", "a.png") is None


def test_the_events_round_a_shell_call_share_its_id_script_and_folder(tmp_path):
    seen = []

    def before(call, ctx):
        seen.append((call.id, call.command, ctx.cwd))

    plugin = Plugin(
        "p",
        before_tool=before,
        after_tool=lambda outcome, ctx: before(outcome.call, ctx),
        before_kinds=["shell"],
        after_kinds=["shell"],
    )
    agent = FakeAgent(plugin, tmp_path)
    agent.before_tool("shell", command="make", cwd="sub")
    agent.before_tool("shell", command="ls")
    agent.write("a.txt", "not a shell")
    agent.after_tool("read")
    agent.after_tool("shell", command="make", cwd="sub")
    first, other, after = seen
    assert first == after
    assert first[1:] == ("make", str(agent.workspace / "sub"))
    assert first[0] != other[0]


def test_a_result_can_be_replaced_by_an_images_text(tmp_path):
    plugin = Plugin("p", after_tool=lambda outcome, ctx: outcome.image and Replace(outcome.image))
    agent = FakeAgent(plugin, tmp_path)
    reply = agent.after_tool("view", path="a.png", is_error=True)
    assert (type(reply), reply.text) == (Replace, str(agent.workspace / "a.png"))
    assert agent.after_tool("read", path="a.png") is None


@pytest.mark.parametrize("order", [1, -1])
def test_a_replacement_keeps_the_other_plugins_notes(order):
    plugins = [
        Plugin("a", after_tool=lambda *_: Remind("note")),
        Plugin("b", after_tool=lambda outcome, ctx: Replace(outcome.text.upper())),
    ]
    outcome = ToolOutcome(ToolCall("read", {}), text="result")
    reply = Host(plugins[::order]).after_tool(outcome, Session("one", "."))
    assert (type(reply), reply.text) == (Replace, "RESULT\n\nnote")


def test_a_question_reaches_the_person_in_each_language():
    plugins = [
        Plugin("a", before_tool=lambda *_: Ask("for the model", {"en": "Sure?", "zh": "确定吗？"})),
        Plugin("b", before_tool=lambda *_: Ask("Really?")),
    ]
    decision = Host(plugins, capabilities=CHAT).before_tool(ToolCall("t", {}), Session("one", "."))
    assert decision.question == {"en": "Sure? Really?", "zh": "确定吗？ Really?"}
    assert decision.reason == "for the model\n\nReally?"


@pytest.mark.parametrize(
    ("screen", "shown"),
    [("picture", [Picture, TextArt]), ("text", [None, TextArt]), (None, [None] * 2)],
)
def test_a_fence_is_shown_only_as_the_screen_can_show_it(tmp_path, screen, shown):
    fences = {"pic": lambda *_: Picture("<svg/>", "alt"), "art": lambda *_: TextArt("+-+")}
    capabilities = CHAT._replace(shows_fences=screen)
    agent = FakeAgent(Plugin("p", fences=fences), tmp_path, capabilities=capabilities)
    views = [agent.show(language, "source") for language in ("pic", "art")]
    assert [view and type(view) for view in views] == shown
    assert agent.show("python", "source") is None


def test_a_hook_that_fails_or_answers_wrongly_changes_nothing(tmp_path):
    plugin = Plugin("p", user_message=lambda *_: "text", fences={"a": lambda *_: 1 / 0})
    agent = FakeAgent(plugin, tmp_path)
    assert (agent.say("hello"), agent.show("a", "")) == (None, None)
    assert [notice.split(": ")[1] for notice in agent.notices] == ["TypeError", "ZeroDivisionError"]


@pytest.mark.parametrize(
    ("text", "fences"),
    [
        ("a\n```Mermaid title\nx\n\ny\n```\nb", [("mermaid", "x\n\ny")]),
        ("```a\r\nx\r\ny\r\n```\r\n", [("a", "x\ny")]),
        ("1. item\n   ~~~ a\n   x\n     y\n   ~~~~\n", [("a", "x\n  y")]),
        ("````md\n```a\nx\n```\n````\n", [("md", "```a\nx\n```")]),
        ("```a\n    ```\n```b\n```", [("a", "    ```\n```b")]),
        ("```a``` is code in a line\n", []),
    ],
)
def test_fences_are_found_as_markdown_has_them(text, fences):
    assert [span.fence for span in split(text) if span.fence] == [Fence(*f) for f in fences]
    assert not any(span.is_open for span in split(text))


@given(st.lists(st.sampled_from(["```", "~~~", "`", "a", " ", "\n", "\r\n", "\t"]) | st.text()))
def test_splitting_loses_no_text(pieces):
    assert "".join(span.text for span in split("".join(pieces))) == "".join(pieces)


def test_text_art_cannot_end_its_own_fence():
    [span] = split("  ```a\n  x\n  ```\n")
    assert span.showing(TextArt("```\n# text")) == "  ````\n  ```\n  # text\n  ````\n"
