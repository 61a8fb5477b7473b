"""Cuts a long result at maxOutputChars, and keeps it so that the rest costs no second reading."""

import os
import re
from typing import Any

from host_sdk import Context, ToolError, UserError

from ..options import Options
from ..results import OcrResult, Reading

_KEPT = 8
"""Results for each conversation."""
_CURSOR = re.compile(r"text-([0-9a-f]{8})-(\d{1,9})")

Json = dict[str, Any]


def owns(cursor: str) -> bool:
    return cursor.startswith("text-")


def fit(result: Reading, ctx: Context[Options]) -> Json:
    whole, limit = result.as_json(), ctx.settings.max_output_chars
    if len(result.text) <= limit:
        return whole
    key = os.urandom(4).hex()
    try:
        with ctx.state() as state:
            state[key] = whole
            for old in list(state)[:-_KEPT]:
                del state[old]
    except (UserError, OSError) as error:
        note = f"Cut at maxOutputChars. Read the rest with pages or region, since: {error}"
        return _piece(whole, key, 0, limit) | {"cursor": None, "note": note}
    return _piece(whole, key, 0, limit)


def resume(cursor: str, ctx: Context[Options]) -> Json:
    match = _CURSOR.fullmatch(cursor)
    with ctx.state() as state:
        if not match or match[1] not in state:
            raise ToolError("cursor: unknown or expired; read the image again without it")
        whole = state[match[1]]
    piece = _piece(whole, match[1], int(match[2]), ctx.settings.max_output_chars)
    return OcrResult(ok=True, exit_code=0).as_json() | piece


def _piece(whole: Json, key: str, start: int, limit: int) -> Json:
    """The pieces' texts, joined as they are, make the whole text."""
    text: str = whole["text"]
    end = min(start + limit, len(text))
    if end < len(text):
        end = text.rfind("\n", start + limit // 2, end) + 1 or end
    piece = whole | {"text": text[start:end]}
    before, last = text.count("\n", 0, start), text.count("\n", 0, end - 1) + 1
    for name in {"lines", "doubtful"} & whole.keys():
        inside = (line for line in whole[name] if before < line["line"] <= last)
        piece[name] = [line | {"line": line["line"] - before} for line in inside]
    if end < len(text):
        note = (
            f"Cut at character {end} of {len(text)}: call ocr_image with this cursor for the rest."
        )
        notes = " ".join(filter(None, (whole.get("note"), note)))
        piece |= {"truncated": True, "cursor": f"text-{key}-{end}", "note": notes}
    return piece
