"""What the settings mean, and which values are valid."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from host_sdk import Model, UserOnly
from placeholder_guard.plugin import Settings

_DEFAULT = Settings()


def _usable_pattern(pattern: str) -> str:
    try:
        matches_everything = re.search(pattern, "")
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"not a regular expression: {error}") from None
    if matches_everything:
        raise ValueError("matches empty text, so it would refuse every edit; narrow it")
    return pattern


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


class SettingsSchema(Model):
    mode: Annotated[Literal["deny", "ask"], UserOnly] = Field(
        default="deny", description="Refuse a flagged change, or ask a person to approve it."
    )
    shrink_ratio: float = Field(
        default=_DEFAULT.shrink_ratio,
        ge=0,
        le=1,
        description="Flag a whole-file write that keeps less than this share. 0 turns this off.",
    )
    min_lines_for_shrink: int = Field(
        default=_DEFAULT.min_lines_for_shrink,
        ge=0,
        description="Files with fewer lines than this may shrink freely.",
    )
    allow_identical_retry: Annotated[bool, UserOnly] = Field(
        default=_DEFAULT.allow_identical_retry,
        description="Let the agent confirm a refused change by sending the same call again.",
    )
    extra_patterns: Annotated[
        list[Annotated[str, AfterValidator(_usable_pattern)]], BeforeValidator(_as_list)
    ] = Field(default=[], description="Regular expressions. An added line that matches is flagged.")
    ignore: Annotated[list[str], BeforeValidator(_as_list)] = Field(
        default=[], description="Globs of files to skip, such as docs/**."
    )
