"""Every part of the SDK in real DSH, through a plugin made for the purpose."""

import os
import re
import shutil
import signal
from pathlib import Path

import pytest

from rig.dsh import TEXT_ONLY_MODEL
from rig.machine import eventually, need
from rig.model import call
from rig.samples import SCREENSHOT


def act(do="report"):
    return call("probe_act", do=do)


def write(path, content):
    return call("write", file_path=path, content=content)


def bash(command, **more):
    return call("bash", command=command, description="Run it", **more)


def pid(request):
    return int(re.search(r'"pid": (\d+)', request.news)[1])


@pytest.fixture(autouse=True)
def probe(machine, dsh):
    script = machine.add_probe()
    dsh.install("probe")
    return script


def test_tool_guidance_reminder_and_steer(dsh, machine):
    seen = dsh.run(act(), act("fail"), call("probe_act", doo=1), "AGAIN one", "AGAIN two")
    assert seen[0].tools["probe_act"]["input_schema"]["properties"]["do"]["type"] == "string"
    assert "PROBE-GUIDANCE {{usual}}" in seen[0].system
    assert '"conversation": "session-' in seen[1].news
    assert "PROBE-REMINDER 1" in seen[1].news
    assert "Error: PROBE-FAILURE" in seen[2].news
    assert "doo: unknown key; did you mean do?" in seen[3].news
    assert "PROBE-STEER after AGAIN one" in seen[4].news
    assert len(seen) == 5, "a turn is steered once"
    assert dsh.output.stderr == ""
    assert machine.model.strays == []
    eventually(lambda: not machine.processes("bridge"))


def test_every_file_tool_is_a_file_change(dsh, machine):
    need("bwrap")
    dsh.patch({"insert": [{"id": "editor", "name": "@deepseek-ai/dsh-tool-str-replace-editor"}]})
    path = str(machine.put("sub/a.txt", "one\ntwo\n"))
    seen = dsh.run(
        write("sub/a.txt", "probe-DENY"),
        call("edit", file_path=path, old_string="two", new_string="probe-DENY"),
        call("str_replace_editor", command="create", path=path, file_text="probe-DENY"),
        call(
            "str_replace_editor",
            command="str_replace",
            path=path,
            old_str="one",
            new_str="probe-DENY",
        ),
        call(
            "str_replace_editor", command="insert", path=path, insert_line=1, new_str="probe-DENY"
        ),
        bash("cat > a.txt <<'EOF'\nprobe-DENY\nEOF", workdir="sub"),
        call("working_directory", cd="sub"),
        write("a.txt", "probe-DENY"),
        write("b.txt", "fine"),
    )
    kinds = {1: "write", 2: "edit", 3: "write", 4: "edit", 5: "edit", 6: "write", 8: "write"}
    for step, kind in kinds.items():
        assert f"PROBE-SAW sub/a.txt {kind} 'one\\ntwo\\n'" in seen[step].news
    assert (machine.read("sub/a.txt"), machine.read("sub/b.txt")) == ("one\ntwo\n", "fine")


def test_headless_turns_a_question_into_a_refusal_with_its_reason(dsh, machine):
    seen = dsh.run(write("a.txt", "probe-ASK"), write("a.txt", "RAISE"))
    assert "PROBE-SAW a.txt" in seen[1].news
    assert "nobody can be asked" in seen[1].news
    assert "probe failed: RuntimeError: PROBE-BUG" in seen[2].news
    assert machine.read("a.txt") is None


def test_safe_calls_run_at_once(dsh):
    assert dsh.run([act("meet")] * 3)[1].news.count('"pid"') == 3


def test_settings_layers(dsh, machine):
    machine.put(machine.home / ".config/agent-plugins/config.yaml", "probe: {word: user}")
    assert "{{user}}" in dsh.run()[0].system
    machine.put(".agent-plugins.yaml", "probe: {word: workspace}")
    assert "{{workspace}}" in dsh.run()[0].system
    dsh.patch({"id": "probe", "config": {"word": "profile"}})
    assert "{{profile}}" in dsh.run()[0].system
    dsh.patch({"id": "probe", "config": {"word": "home"}}, profile=None)
    assert '"word": "home"' in dsh.run(act())[1].news


@pytest.mark.parametrize(
    ("config", "notice"),
    [({"word": [1], "wrod": 1}, "wrod: unknown setting; did you mean word?"), (5, "name: value")],
)
def test_a_bad_setting_is_reported_and_the_plugin_keeps_guarding(dsh, config, notice):
    dsh.patch({"id": "probe", "config": config})
    seen = dsh.run(write("a.txt", "probe-DENY"), act())
    assert "PROBE-SAW" in seen[1].news
    assert seen[2].text.count(notice) == 1, "with no page, only the model can pass it on"
    assert dsh.output.stderr.count(notice) == 1


def test_a_crashed_or_hung_child_is_replaced(dsh, machine):
    seen = dsh.run(act(), act("crash"), act(), act("freeze"), act())
    assert "its process ended (code 3)" in seen[2].news
    assert "its process hung" in seen[4].news
    assert len({pid(seen[1]), pid(seen[3]), pid(seen[5])}) == 3
    eventually(lambda: not machine.processes("bridge"))


def test_a_hung_guard_refuses_the_write_and_then_recovers(dsh, machine):
    def freeze_then_write(request):
        os.kill(pid(request), signal.SIGSTOP)
        return write("a.txt", "first")

    seen = dsh.run(act(), freeze_then_write, write("b.txt", "second"))
    assert "The file was not changed" in seen[2].news
    assert (machine.read("a.txt"), machine.read("b.txt")) == (None, "second")


def test_a_guard_whose_program_is_gone_refuses_writes_but_not_the_shell(dsh, machine, probe):
    need("bwrap")
    source = probe.read_bytes()
    probe.unlink()

    def repair_then_write(_):
        probe.write_bytes(source)
        probe.chmod(0o755)
        return write("c.txt", "after")

    seen = dsh.run(write("a.txt", "fine"), bash("echo hi > b.txt"), repair_then_write)
    assert "probe install dsh --profile headless" in seen[1].news
    assert str(dsh.home / "profiles/headless/package.json") in seen[1].news
    assert [machine.read(f"{name}.txt") for name in "abc"] == [None, "hi\n", "after"]


def test_nested_calls_from_run_code_are_guarded(dsh, machine):
    # The sandbox hides the temporary folder, and with it DSH itself in a checkout there.
    machine.env |= {"DSH_TOOLS_MODE": "ptc", "DSH_PERMISSION_MODE": "danger-full-access"}
    code = "await tools.write({file_path: 'a.txt', content: 'probe-DENY'})"
    assert "PROBE-SAW" in dsh.run(call("run_code", description="Write", code=code))[1].news
    assert machine.read("a.txt") is None


def test_state_and_settings_follow_a_conversation_across_turns(dsh, machine):
    dsh.install("probe", profile="sdk")
    with dsh.conversation() as turn:
        first = turn(act())
        machine.put(".agent-plugins.yaml", "probe: {word: changed}")
        second = turn(act(), "AGAIN")
    assert "PROBE-REMINDER 2" in second[1].news
    assert "{{changed}}" in second[0].text
    assert "PROBE-STEER" in second[2].news
    assert pid(first[1]) == pid(second[1])
    eventually(lambda: not machine.processes("bridge"))


def test_in_the_web_page_a_person_decides_cancels_and_unloads(dsh, machine):
    machine.add_probe("other")
    dsh.install("probe", "other", profile="web")
    with dsh.web() as web:
        seen = web.say("one", write("a.txt", "probe-ASK"), write("b.txt", "probe-ASK"), "Ended one")
        web.see("PROBE-SAW a.txt")
        web.button("Allow once").click()
        web.see("PROBE-SAW b.txt")
        web.button("Reject").click()
        web.see("Ended one")
        assert (machine.read("a.txt"), machine.read("b.txt")) == ("probe-ASK", None)
        assert "PROBE-SAW b.txt" in seen[2].news

        # One plugin's refusal beats the other's question, in either order.
        both = write("c.txt", "probe-ASK other-DENY"), write("c.txt", "probe-DENY other-ASK")
        web.say("two", *both, "Ended two")
        web.see("Ended two")
        assert machine.read("c.txt") is None

        web.say("three", act("wait"))
        child = int(eventually(lambda: machine.read("started")))
        web.button("Stop generating").click()
        eventually(lambda: machine.read("cancelled") is not None)
        (machine.workspace / "started").unlink()

        web.say("four", act("ignore"))
        assert int(eventually(lambda: machine.read("started"))) == child
        web.button("Stop generating").click()
        eventually(lambda: child not in machine.processes("bridge"))

        dsh.patch({"id": "other", "disabled": True}, profile="web")
        eventually(lambda: not machine.processes("bin/other"))
        seen = web.say("five", write("d.txt", "other-DENY"), act(), "Ended five")
        web.see("Ended five")
        assert machine.read("d.txt") == "other-DENY"
        assert pid(seen[2]) != child
    eventually(lambda: not machine.processes("bridge"))


def test_apply_patch_of_newer_releases_is_a_file_tool(dsh, machine, probe):
    dsh.add_stand_ins()
    machine.put("a.txt", "old\n")

    def patch(path, text):
        return call(
            "apply_patch", input=f"*** Begin Patch\n*** Add File: {path}\n+{text}\n*** End Patch"
        )

    seen = dsh.run(patch("a.txt", "probe-DENY"), patch("b.txt", "fine"))
    assert "PROBE-SAW a.txt write 'old\\n'" in seen[1].news
    probe.unlink()
    assert "could not be checked" in dsh.run(patch("c.txt", "fine"))[1].news
    assert [machine.read(f"{name}.txt") for name in "abc"] == ["old\n", "fine\n", None]


def test_a_shell_that_remembers_cd_is_followed(dsh, machine):
    need("bwrap")
    rows = ("terminal", "terminal-bash", "tool-bash-persistent")
    persistent = [{"id": row, "name": f"@deepseek-ai/dsh-{row}"} for row in rows]
    dsh.patch({"id": "tool-bash", "disabled": True}, {"insert": persistent})
    machine.put("a.txt", "top")
    machine.put("sub/a.txt", "inner")
    refused = "echo probe-DENY > a.txt"
    lost = 'cd missing; eval "$(echo :)"'
    commands = "ls && cd sub", refused, f"{refused}; cd ..", lost, refused, "exit", refused
    seen = dsh.run(*(call("bash", command=command) for command in commands))
    for step in (2, 3, 5):
        assert "PROBE-SAW sub/a.txt write 'inner'" in seen[step].news
    assert "PROBE-SAW a.txt write 'top'" in seen[7].news


def test_a_message_gets_a_note_and_a_call_is_paired_or_its_result_replaced(dsh, machine):
    need("bwrap")
    dsh.patch(TEXT_ONLY_MODEL)
    size = Path(shutil.copy(SCREENSHOT, machine.workspace / "a.png")).stat().st_size
    machine.put("secret.txt", "swap-me\n")
    seen = dsh.run(
        [bash("echo PAIR one"), bash("echo PAIR two; exit 3")],
        bash("cat secret.txt"),
        call("read_image", file_path="a.png"),
        act("lines"),
        act("fail"),
    )
    assert "PROBE-MESSAGE 'go' [], sees False, read-only False" in seen[0].text
    assert seen[-1].text.count("PROBE-MESSAGE") == 1
    assert "PROBE-PAIRED echo PAIR one" in seen[1].news
    assert "PROBE-PAIRED echo PAIR two" in seen[1].news
    assert "PROBE-REPLACED" in seen[2].news
    assert "swap-me" not in seen[2].news
    assert f"PROBE-IMAGE {size} bytes" in seen[3].news
    assert 'one "1"\n  two' in seen[4].news
    assert [request.has_error for request in seen[4:]] == [False, True]

    dsh.patch()
    machine.env["DSH_PERMISSION_MODE"] = "read-only"
    assert "sees True, read-only True" in dsh.run()[0].text


def test_a_failed_request_withdraws_no_guidance_and_a_late_steer_breaks_no_turn(
    dsh, machine, probe
):
    dsh.add_stand_ins()
    assert len(dsh.run(call("refuse_steers"), "AGAIN one")) == 2
    assert (dsh.output.stdout.strip(), dsh.output.stderr) == ("AGAIN one", "")

    def remove_then_crash(_):
        probe.unlink()
        return act("crash")

    seen = dsh.run(remove_then_crash)
    assert "PROBE-GUIDANCE" in seen[1].system
    assert seen[1].system == seen[0].system
