"""The settings in force. `settings_model.py` validates and documents them."""

from typing import Literal, NamedTuple


class Settings(NamedTuple):
    theme: Literal["light", "dark"] = "light"
    nudge: bool | None = None
    guidance: bool = True
    keep: int = 200
