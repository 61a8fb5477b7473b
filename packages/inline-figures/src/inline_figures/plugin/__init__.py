"""inline-figures as a plugin: one tool, its guidance, and the nudges."""

from collections.abc import Sequence
from typing import Any

from host_sdk import Context, Plugin, Tool
from inline_figures.guidance import GUIDANCE_TEXT, READ_ONLY_GUIDANCE_TEXT, TERMINAL_GUIDANCE_TEXT
from inline_figures.plugin import nudges
from inline_figures.plugin.settings import Settings


def _tools() -> Sequence[Tool[Any]]:
    from inline_figures.plugin.tool import DRAW_FIGURE

    return [DRAW_FIGURE]


def _guidance(ctx: Context[Settings]) -> str:
    if not ctx.settings.guidance:
        return ""
    if ctx.host.read_only:
        return READ_ONLY_GUIDANCE_TEXT
    return GUIDANCE_TEXT if ctx.host.shows_markdown_images else TERMINAL_GUIDANCE_TEXT


def _self_check(ctx: Context[Settings]) -> str:
    from inline_figures.figure import draw_figure

    edges = [{"from": "spec", "to": "图"}]
    flow = {"kind": "flow", "title": "Check", "nodes": ["spec", "图"], "edges": edges}
    raw = {"kind": "raw_svg", "svg": '<svg viewBox="0 0 64 36"><text y="20">ok</text></svg>'}
    size = sum(len(draw_figure(spec).to_png(ctx.settings.theme)) for spec in (flow, raw))
    return f"drew a flow and a raw SVG ({size // 1024} KB of PNG)"


plugin = Plugin(
    "inline-figures",
    description={
        "en": "Clean diagrams between the paragraphs of an agent's answer.",
        "zh": "在智能体回答的段落之间插入清晰的图示。",
    },
    settings=Settings,
    tools=_tools,
    guidance=_guidance,
    after_tool=nudges.after_tool,
    turn_end=nudges.turn_end,
    self_check=_self_check,
)
