"""Serves a plugin's tools to any MCP client, on stdio."""

import asyncio
import base64
import os
import uuid
from functools import partial
from typing import Any

from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from ..compat import installed_version
from ..context import Capabilities, Session
from ..host import Host
from ..plugin import Plugin
from ..tools import Tool
from .command_hooks import SESSION_ARGUMENT, Dialect
from .threads import off_loop

CAPABILITIES = Capabilities(shows_tool_images=True)


def serve(plugin: Plugin[Any], dialect: Dialect | None) -> None:
    """`dialect` is the host's, when it also runs the plugin's hooks."""
    server = make_server(plugin, dialect)

    async def main() -> None:
        async with stdio_server() as (requests, replies):
            await server.run(requests, replies, server.create_initialization_options())

    asyncio.run(main())


def make_server(plugin: Plugin[Any], dialect: Dialect | None = None) -> Server[Any]:
    host = Host([plugin], capabilities=dialect.capabilities if dialect else CAPABILITIES)
    workspace = dialect.workspace(os.getcwd()) if dialect else os.getcwd()
    own_session = Session(f"mcp-{uuid.uuid4()}", workspace)

    async def list_tools(_ctx: object, _params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_describe(tool, dialect) for tool in host.tools()])

    async def call_tool(
        ctx: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        arguments = dict(params.arguments or {})
        known = arguments.pop(SESSION_ARGUMENT, None)
        if not (dialect and isinstance(known, dict)):
            known = {"id": (ctx.meta or {}).get("sessionId")}
        conversation = str(known.get("id") or own_session.conversation)
        session = Session(conversation, workspace, known.get("cwd"))
        result = await off_loop(partial(host.call, params.name, arguments), session)
        images = [
            types.ImageContent(data=base64.b64encode(png).decode(), mime_type="image/png")
            for png in (result.images if host.capabilities.shows_tool_images else ())
        ]
        text = types.TextContent(text=result.text)
        return types.CallToolResult(content=[text, *images], is_error=result.is_error)

    return Server(
        plugin.name,
        version=installed_version(plugin.name) or "",
        # A host with hooks gets the guidance from them, whole and for each session.
        instructions=None if dialect else host.guidance(own_session) or None,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _describe(tool: Tool[Any], dialect: Dialect | None) -> types.Tool:
    schema = dict(tool.schema)
    if dialect and dialect.arguments_field:
        schema.pop("additionalProperties", None)  # our hook adds an argument
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=schema,
        annotations=types.ToolAnnotations(
            read_only_hint=tool.read_only,
            destructive_hint=not (tool.read_only or tool.own_files_only),
            open_world_hint=False if tool.own_files_only else None,
        ),
        _meta={"anthropic/alwaysLoad": True},  # not hidden behind Claude Code's tool search
    )
