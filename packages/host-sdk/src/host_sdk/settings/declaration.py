"""How a plugin declares its settings. Hook processes load this, so it needs no pydantic."""

from collections.abc import Callable, Mapping
from typing import Any, Generic

from ..context import S
from ..errors import BadSetting
from ..wording import Wording


class Setting:
    """What a field's type and default don't say: `Annotated[int, Setting("Figures to keep")]`.

    `choices` names the values of a `Literal` for people. `check(value, earlier)` gets the value,
    or each item of a list, and the settings declared above it, and raises `BadSetting`.
    A workspace file can't set what is `user_only`: it arrives with a cloned repository, so it
    must not choose a program to run or weaken a safeguard.
    """

    def __init__(
        self,
        label: Wording = "",
        help: Wording = "",
        *,
        choices: Mapping[str, Wording] | None = None,
        at_least: float | None = None,
        at_most: float | None = None,
        check: Callable[[Any, Mapping[str, Any]], object] | None = None,
        user_only: bool = False,
    ) -> None:
        self.label = label
        self.help = help
        self.choices = choices or {}
        self.user_only = user_only
        self._at_least = at_least
        self._at_most = at_most
        self._check = check

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core.core_schema import with_info_after_validator_function

        return with_info_after_validator_function(self._validate, handler(source))

    def _validate(self, value: Any, info: Any) -> Any:
        if value is None:
            return None
        least, most = self._at_least, self._at_most
        if least is not None and not value >= least:  # so that NaN fails too
            raise BadSetting({"en": f"use {least} or more", "zh": f"不能小于 {least}"})
        if most is not None and not value <= most:
            raise BadSetting({"en": f"use {most} or less", "zh": f"不能大于 {most}"})
        if self._check:
            for item in value if isinstance(value, list) else [value]:
                self._check(item, info.data)
        return value


UserOnly = Setting(user_only=True)
"""For a field with nothing else to say: `Annotated[str, UserOnly]`."""


class LeanSettings(Generic[S]):
    """Settings as a NamedTuple with defaults, which a hook process can have without pydantic.

    `Plugin` makes one from a bare NamedTuple. Make your own to give each field's `Setting` by
    name, for a tuple that you can't annotate, or to validate with the pydantic `model` at
    `module:Name`. `ctx.settings` is filled with JSON values, so a list field is a `Sequence`.
    """

    def __init__(self, plain: type[S], /, model: str | None = None, **fields: Setting) -> None:
        self.plain = plain
        self.model = model
        self.fields = fields
