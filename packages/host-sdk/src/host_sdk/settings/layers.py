"""Where settings come from, and what they resolve to."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic

from ..context import S
from ..files import UserDirs

if TYPE_CHECKING:
    from pydantic import BaseModel

WORKSPACE_FILE = ".agent-plugins.yaml"


class LeanSettings(Generic[S]):
    """Settings for a plugin with hooks, whose processes can't afford to import pydantic.

    `plain` is a NamedTuple with the defaults, and is what `ctx.settings` holds, filled with
    JSON values (so a list field is a `Sequence`). `model` is the `module:Name` of the pydantic
    model with the same fields and defaults, imported only when the user's settings change.
    """

    def __init__(self, plain: type[S], model: str) -> None:
        self.plain = plain
        self.model = model


class Resolved:
    """The settings in force, the origin of each key that isn't a default, and what was ignored."""

    def __init__(self, values: Any, origins: Mapping[str, str], problems: Sequence[str]) -> None:
        self.values = values
        self.origins = origins
        self.problems = problems


def settings_files(dirs: UserDirs, workspace: str) -> tuple[str, str]:
    """The user's file and the workspace's."""
    return os.path.join(dirs.config, "config.yaml"), os.path.abspath(
        os.path.join(workspace, WORKSPACE_FILE)
    )


def model_of(declared: type[Any] | LeanSettings[Any] | None) -> "type[BaseModel]":
    """The pydantic model behind a plugin's `settings`."""
    from importlib import import_module

    from ..models import Model

    if not isinstance(declared, LeanSettings):
        return declared or Model
    module, _, name = declared.model.partition(":")
    model: type[BaseModel] = getattr(import_module(module), name)
    return model
