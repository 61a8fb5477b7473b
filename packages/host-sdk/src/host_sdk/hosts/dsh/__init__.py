"""DeepSeek Harness: a JavaScript bundle in the profile talks to one long-lived Python child."""

from ...changes import edit_tool, editor_tool, shell_tool, write_tool
from ...context import Capabilities

CAPABILITIES = Capabilities(
    can_ask=True, shows_markdown_images=True, shows_linked_svg=True, image_box=(640, 360)
)
WRITERS = {
    "write": write_tool("file_path"),
    "edit": edit_tool("file_path"),
    "str_replace_editor": editor_tool(),
    "bash": shell_tool(folder="workdir"),
}
