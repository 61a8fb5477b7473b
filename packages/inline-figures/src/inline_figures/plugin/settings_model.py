"""Validates the settings. It stands apart because hook processes can't afford pydantic."""

from typing import Annotated, Literal

from pydantic import Field

from host_sdk import Model, UserOnly
from inline_figures.plugin.settings import Settings

_DEFAULT = Settings()


class SettingsModel(Model):
    theme: Literal["light", "dark"] = Field(
        _DEFAULT.theme, description="The colours of the PNG. The SVG follows the reader's scheme."
    )
    nudge: bool | None = Field(
        _DEFAULT.nudge,
        description="Prompt the model when it forgets to draw. Unset: on where images show.",
    )
    guidance: bool = Field(
        _DEFAULT.guidance, description="Tell the model, in the system prompt, when to draw."
    )
    keep: Annotated[int, UserOnly] = Field(
        _DEFAULT.keep, ge=1, description="How many of a conversation's newest figures are kept."
    )
