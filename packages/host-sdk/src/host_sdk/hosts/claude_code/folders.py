"""Claude Code's own folder."""

import os
from pathlib import Path


def chosen_folder() -> Path | None:
    folder = os.environ.get("CLAUDE_CONFIG_DIR")
    return Path(folder).absolute() if folder else None


def user_folder() -> Path:
    return chosen_folder() or Path.home() / ".claude"
