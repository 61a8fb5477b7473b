"""Replies to Gemini CLI."""

from ...hooks import Ask, Deny
from ...tools import Json
from ..adapter import Request
from ..hook.claude_style import ClaudeStyleEncoder


class GeminiEncoder(ClaudeStyleEncoder):
    arguments_field = "tool_input"

    def objection(self, request: Request, decision: Deny | Ask) -> Json:
        return {"decision": "deny", "reason": decision.reason}


ENCODER = GeminiEncoder
