"""Names the definitions that a turn dropped and that code still uses or imports."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping

from placeholder_guard.usage.files import File
from placeholder_guard.usage.go import GoLoss
from placeholder_guard.usage.javascript import JavaScriptLoss
from placeholder_guard.usage.loss import USES_PER_NAME, DanglingUse, Loss
from placeholder_guard.usage.python import PythonLoss
from placeholder_guard.usage.workspace import COMPARE_SECONDS, Workspace

__all__ = ["DanglingUse", "find_dangling_uses"]

_LANGUAGES = (PythonLoss, JavaScriptLoss, GoLoss)


def find_dangling_uses(workspace: str, old_texts: Mapping[str, str]) -> list[DanglingUse]:
    """The first uses of each definition that is in `old_texts` and no longer on disk.

    `old_texts` maps the absolute path of each changed file to its text at the start of the turn.
    The paths in the answer have their links resolved.
    """
    files = Workspace(workspace)
    losses = list(_losses(files, old_texts))
    searching = [loss for loss in losses if loss.words]
    if searching:
        files.search(
            words={word for loss in searching for word in loss.words},
            extensions=tuple({ending for loss in searching for ending in loss.readers}),
            near=[loss.path for loss in searching],
        )
    first: dict[tuple[str, str], list[DanglingUse]] = defaultdict(list)
    for loss in losses:
        for use in loss.uses():
            uses = first[use.defined_in, use.name]
            if len(uses) < USES_PER_NAME and use not in uses:
                uses.append(use)
    return [use for key in sorted(first) for use in first[key]]


def _losses(files: Workspace, old_texts: Mapping[str, str]) -> Iterator[Loss]:
    for path, text in files.while_there_is_time(old_texts.items(), COMPARE_SECONDS):
        for language in _LANGUAGES:
            if path.endswith(language.extensions):
                yield language(File.of(os.path.realpath(path), text), files)
