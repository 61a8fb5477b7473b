"""What Claude Code, Codex and Gemini CLI share: a process for each hook, and tools over MCP."""

from .dialect import SESSION_ARGUMENT, Dialect, dialect_of

__all__ = ["SESSION_ARGUMENT", "Dialect", "dialect_of"]
