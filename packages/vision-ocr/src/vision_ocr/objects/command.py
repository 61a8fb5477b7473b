"""Asks the user's own detector."""

import json
import math
import os
from typing import Any

from ..engines import ProgramError
from ..images import Page
from ..options import Options
from ..process import Completed, RunCommand
from ..results import DetectedObject

_SHAPE = '{"label": text, "confidence": number, "box": [x, y, w, h]}'


class CommandDetector:
    def __init__(self, options: Options, run: RunCommand) -> None:
        self._options = options
        self._run = run

    def detect(self, page: Page, threshold: float | None) -> list[DetectedObject]:
        with page.as_file() as path:
            argv = [os.path.expanduser(self._options.detect_command), "--source", path, "--json"]
            run = Completed(*self._run(argv, self._options.timeout_ms))
        if problem := run.problem("detector"):
            raise ProgramError(problem, run)
        try:
            answer = json.loads(run.stdout)
        except (ValueError, RecursionError):
            raise ProgramError("detector output not JSON", run) from None
        items = answer.get("objects") if isinstance(answer, dict) else answer
        try:
            found = [_parse(item, page.scale) for item in _listed(items)]
        except (TypeError, KeyError, ValueError, OverflowError):
            raise ProgramError(f"detector output is not a list of {_SHAPE}", run) from None
        return [item for item in found if item.confidence >= (threshold or 0)]


def _listed(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise TypeError
    return value


def _parse(item: Any, scale: float) -> DetectedObject:
    x, y, width, height = (number * scale for number in _listed(item["box"]))
    if not all(map(math.isfinite, (x, y, width, height, item["confidence"]))):
        raise ValueError
    box = x, y, width, height
    return DetectedObject(label=str(item["label"]), confidence=item["confidence"], box=box)
