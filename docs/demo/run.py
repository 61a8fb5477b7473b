"""Sends real inputs through all three plugins, as an agent loop would. No model is needed."""

import shutil
import tempfile
from pathlib import Path
from textwrap import indent

from host_sdk import Capabilities, Host, Session, ToolCall, UserDirs, load_plugins
from host_sdk.changes import write_tool

FLOW = {
    "kind": "flow",
    "title": "How an edit reaches the disk",
    "nodes": [
        {"id": "model", "label": "Model's edit", "shape": "terminal"},
        {"id": "check", "label": "Code lost?", "shape": "decision"},
        {"id": "refuse", "label": "Refusal", "note": "names what would go", "tone": "danger"},
        {"id": "disk", "label": "Your file", "shape": "store", "tone": "ok"},
    ],
    "edges": [
        {"from": "model", "to": "check"},
        {"from": "check", "to": "disk", "label": "no"},
        {"from": "check", "to": "refuse", "label": "yes"},
        {"from": "refuse", "to": "model", "label": "write it out"},
    ],
}
CODE = """\
def parse_args(argv):
    month, *flags = argv
    return month, "--all" in flags


def total(rows):
    return sum(row["amount"] for row in rows)
"""
LAZY_CODE = """\
# ... existing code ...


def total(rows):
    return sum(row["net_amount"] for row in rows)
"""


def show(heading, text):
    print(f"\n{heading}\n{indent(text, '    ')}")


def demonstrate(workspace, dirs):
    host = Host(
        load_plugins(),
        capabilities=Capabilities(shows_markdown_images=True),
        writers={"write": write_tool()},
        dirs=dirs,
    )
    session = Session("demo", str(workspace))

    def call(tool, **arguments):
        result = host.call(tool, arguments, session)
        if result.value.get("error"):
            raise SystemExit(f"{tool} failed: {result.value['error']}")
        return result.value

    screenshot = shutil.copy(Path(__file__).with_name("screenshot.png"), workspace)
    show(f"vision-ocr reads {screenshot}:", call("ocr_image", imagePath=screenshot)["text"])

    (workspace / "report.py").write_text(CODE, encoding="utf-8")
    for name, content in (("lazy", LAZY_CODE), ("full", CODE.replace("amount", "net_amount"))):
        write = ToolCall("write", {"path": "report.py", "content": content})
        decision = host.before_tool(write, session)
        verdict = decision.reason if decision else "No objection."
        show(f"placeholder-guard checks a {name} rewrite of report.py:", verdict)

    figure = call("draw_figure", spec=FLOW, alt=FLOW["title"])
    show("inline-figures draws, and gives the model one line to paste:", figure["markdown"])
    print(f"\nOpen {workspace / figure['path']}")


if __name__ == "__main__":
    output = Path("demo-output").absolute()
    output.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as private:  # so your own settings play no part
        demonstrate(output, UserDirs(private, private, private))
